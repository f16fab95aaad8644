"""The guided first game."""

import asyncio

import pytest

from cli.client.tutorial.guide import Guide
from cli.client.tutorial.lessons import LESSONS
from daifugo.errors import Refusal
from daifugo.moves import parse_move
from net.api.intents import GetReady, MakeMove
from net.api.snapshot import Outcome, Phase
from tests.cli.client.positions import understand
from tests.cli.frontends.screen.tables import (
    FINNISH,
)


async def test_the_guided_game_holds_to_its_lesson_and_can_be_finished_on_hints():
    guide = Guide("Kyo", "Lesson", 0)
    assert len({player.name for player in guide.snapshot.players}) == 4
    assert guide.snapshot.rules == FINNISH
    with pytest.raises(Refusal, match="4S"):
        guide.act(MakeMove(parse_move("3C"), guide.snapshot.decision))

    changed, heard = asyncio.Event(), []
    guide.subscribe(lambda news: changed.set())
    running = asyncio.create_task(guide.run())
    while guide.snapshot.ending is None:
        changed.clear()
        heard.append(guide.coach())
        if guide.snapshot.decision:
            guide.act(MakeMove((await guide.hint()).move, guide.snapshot.decision))
        elif guide.snapshot.phase is Phase.RESULTS:
            guide.act(GetReady())
        await changed.wait()
    assert (await running).outcome is Outcome.FINISHED
    assert guide.snapshot.results[0].order[0] == "Kyo"
    assert all(lesson.says in heard for lesson in LESSONS)


async def test_in_plain_mode_each_lesson_says_a_line_that_makes_its_move():
    guide, changed = Guide("Kyo", "Lesson", 0, typed=True), asyncio.Event()
    guide.subscribe(lambda news: changed.set())
    running = asyncio.create_task(guide.run())
    for line in ("4", "9 9", "pass", "q bind", "6 6 6 joker", "10", "3"):
        while guide.snapshot.decision is None:
            changed.clear()
            await changed.wait()
        assert f"type {line}" in str(guide.coach()).lower()
        guide.act(understand(line, guide.snapshot))
    assert guide.snapshot.view.hand == ()
    running.cancel()
