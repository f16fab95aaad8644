"""Rounds written out move by move, with the moves that must be refused."""

import json
from pathlib import Path

import pytest

from daifugo import Game, IllegalMove, Rules

CASES = [
    json.loads(line)
    for path in sorted((Path(__file__).parent / "cases").glob("*.jsonl"))
    for line in path.read_text(encoding="utf-8").splitlines()
]


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["about"])
def test_case(case):
    rules = Rules.preset(case["rules"], **case.get("set", {}))
    game = Game(rules, case["hands"], leader=case["leader"], rich=case.get("rich"))
    for seat, text, *marks in case["moves"]:
        assert (game.turn != seat) == ("out of turn" in marks), text
        if "out of turn" in marks:
            assert (str(game.completions().get(seat)) == text) == ("refused" not in marks)
        if "refused" in marks:
            before = (game.round, list(game.hands))
            with pytest.raises(IllegalMove):
                game.play(text, seat)
            assert (game.round, game.hands) == before
        else:
            game.play(text, seat)
    assert (game.turn, game.finished) == (case["turn"], case["finished"])
