"""Whole matches in which every byte that the laptop sends, shows or logs is searched for cards."""

import json
import re

import pytest

from tests.cli.frontends.phones.phone import dealt, next_to_move, seat
from tests.installed.terminal.program import Program as Terminal

pytestmark = pytest.mark.slow

GIFTS_AND_BOMBS = ("--rule=seven_give=on", "--rule=queen_bomber=on", "--rule=jokers=0")
NAMES = ("Aino", "Mika", "Ren", "Zoe")
_RANK = r"(?<!\w)(10|[2-9JQKA])"
_SPELLINGS = (
    re.compile(rf"{_RANK}([SHDC])\b"),
    re.compile(rf"{_RANK} ?([♠♥♦♣])"),
    re.compile(r'"rank": ?"(\w+)", ?"suit": ?"(\w)"'),
    re.compile(r"(?i)\b(10|[2-9]|jack|queen|king|ace) of (spades|hearts|diamonds|clubs)"),
)


def cards_in(text):
    found = (pair for spelling in _SPELLINGS for pair in spelling.findall(text))
    return {
        (rank if rank == "10" else rank[0].upper())
        + suit[0].upper().translate(str.maketrans("♠♥♦♣", "SHDC"))
        for rank, suit in found
    }


class Eavesdropper:
    """A card that is in a hand now has not been played, so nothing sent before may name it."""

    def __init__(self, phones):
        self.phones = phones
        self.told = dict.fromkeys(phones, -1)
        """The number of the last line of the log. Older ones may be of an earlier round."""
        self.checked = 0

    async def play_round(self, laptop_output):
        for phone in self.phones:
            self._cards_sent(phone, set())  # The last round's cards are no secret.
        await dealt(self.phones)
        once_held = {phone: set() for phone in self.phones}
        while mover := await next_to_move(self.phones):
            shown = cards_in(laptop_output())
            sent = {phone: self._cards_sent(phone, once_held[phone]) for phone in self.phones}
            for holder in self.phones:
                await holder.look()
                hand = set(holder.hand) if not holder.view["namesBomb"] else set()
                assert not hand & shown - {"3D"}
                for phone in set(self.phones) - {holder}:
                    assert not hand & sent[phone] - once_held[phone] - {"3D"}
                self.checked += bool(hand) and hand <= sent[holder]
            await mover.move()

    def _cards_sent(self, phone, once_held):
        cards = set()
        while phone.received:
            answer = json.loads(phone.received.pop(0))
            if view := answer.get("view"):
                once_held |= {card["key"].partition("/")[0] for card in view["hand"]}
                told, numbers = self.told[phone], [line["number"] for line in view["log"]]
                self.told[phone] = max([told, *numbers])
                view["log"] = [line for line in view["log"] if line["number"] > told]
            cards |= cards_in(json.dumps(answer, ensure_ascii=False))
        return cards


def test_every_spelling_of_a_card_is_found():
    text = '10H/0 7♠ {"rank":"A","suit":"C"} Queen of diamonds, Round 4 Dealt'
    assert cards_in(text) == {"10H", "7S", "AC", "QD"}


async def test_a_phone_gets_only_its_own_cards_and_json_and_the_log_get_none(start, home):
    laptop = start("new", "--phones", "--watch", *GIFTS_AND_BOMBS)
    phones = await seat(laptop.expect("phones")["url"], *NAMES)
    spy, read = Eavesdropper(phones), 0

    def output():
        nonlocal read
        laptop.send("scores")
        laptop.expect("answer")
        events, read = laptop.events[read:], len(laptop.events)
        return json.dumps(events)

    laptop.send("start")
    await spy.play_round(output)
    output()
    for phone in phones:
        await phone.press("Ready")
    await spy.play_round(output)
    laptop.send("finish")
    assert laptop.finish() == (0, "")
    assert len(laptop.seen("result")) == 2 and laptop.seen("gift") and spy.checked > 100
    assert set(laptop.seen("end")[0]["scores"]) == set(NAMES)
    assert not laptop.seen("hand") and not (home / "daifugo.log").exists()


async def test_the_laptops_screen_shows_no_guests_card(tmp_path):
    arguments = ("new", "--phones", "--watch", "--name", "Laptop", *GIFTS_AND_BOMBS)
    laptop = Terminal(tmp_path, *arguments, size=(120, 40))
    try:
        laptop.see("Code: ")
        address = re.search(r"127\.0\.0\.1:\d+", laptop.text)[0]
        code = re.search(r"Code: (\d+ \d+)", laptop.text)[1]
        phones, seen = await seat(f"http://{address}/#{code}", *NAMES), set()

        def screen():
            laptop.catch_up()
            seen.update(cards_in(laptop.text))
            return laptop.text

        laptop.enter("start")
        await Eavesdropper(phones).play_round(screen)
        assert len(seen) > 20
    finally:
        laptop.close()
