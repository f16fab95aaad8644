"""A guest's evening, as the page's calls see it."""

import asyncio
import json
from dataclasses import replace

import pytest

from cli.client.inputs import Refused
from cli.frontends.phones import reception
from cli.frontends.phones.guest import PhoneGuest, Pressed
from cli.frontends.phones.guest_list import GuestList
from cli.frontends.phones.words import voice_for
from cli.i18n import ENGLISH, LANGUAGES, Voice
from daifugo.coach.review import review
from net.api.intents import MakeMove
from net.api.snapshot import Phase
from tests.cli.frontends.phones import scenes
from tests.cli.frontends.phones.phone import Phone, TurnedAway, dealt, next_to_move, seat


async def test_a_join_that_is_sent_twice_takes_one_seat(laptop):
    phone = Phone(laptop.url)
    await asyncio.gather(phone.join("Mika"), phone.join("Mika"))
    assert len(laptop.session.guests) == 1
    for name, why in (("mika", "taken"), ("Owner", "taken"), (" \u200d", "name")):
        with pytest.raises(TurnedAway, match=why):
            await Phone(laptop.url).join(name)


async def test_each_phone_is_spoken_to_in_its_own_language(laptop):
    languages = ("en-GB,en;q=0.9", "sv-FI,fi;q=0.8", "ja-JP")
    phones = [await Phone(laptop.url, it).join(f"P{at}") for at, it in enumerate(languages)]
    assert len({phone.view["prompt"] for phone in phones}) == 3
    assert [voice_for(it).language for it in (*languages, "*")] == ["en", "fi", "ja", "en"]


async def test_a_tap_that_is_sent_twice_counts_once_and_never_answers_a_later_pile(laptop):
    (mika,) = phones = await seat(laptop.url, "Mika")
    said = mika.tap("wrote", text="<b>hi</b>")
    await asyncio.gather(mika.call("input", **said), mika.call("input", **said))
    laptop.type("start")
    await dealt(phones)
    tap = await (await next_to_move(phones)).choose_a_move()
    await asyncio.gather(mika.call("input", **tap), mika.call("input", **tap))
    hand = (await next_to_move(phones)).hand
    await mika.call("input", **tap)
    with pytest.raises(TurnedAway):
        await mika.call("input", **{**tap, "id": "another"})
    assert (await mika.look())["myTurn"] and mika.hand == hand
    assert sum("<b>hi</b>" in line for line in mika.log) == 1


async def test_a_review_holds_up_no_other_tap(short_deck, laptop, monkeypatch):
    thought = asyncio.Event()

    async def slowly(view):
        await thought.wait()
        return review(view, lambda: True)

    monkeypatch.setattr(laptop.session.bot_thread, "review", slowly)
    (mika,) = phones = await seat(laptop.url, "Mika")
    laptop.type("start")
    await dealt(phones)
    while await next_to_move(phones):
        await mika.move()
    await mika.press("See which of your moves mattered")
    assert mika.view["note"]["text"] == "Thinking..." and not mika.view["review"]
    await mika.call("input", **mika.tap("wrote", text="hm"))
    thought.set()
    await mika.until(lambda view: view["review"])
    await mika.press("Ready")
    await dealt(phones)
    assert not mika.view["review"]


async def test_a_guest_who_leaves_has_no_seat_and_can_come_back_by_name(laptop):
    mika, _ = await seat(laptop.url, "Mika", "Aino")
    await mika.press("Leave the table")
    with pytest.raises(TurnedAway, match="left"):
        await mika.until(lambda view: False)
    await mika.join("Mika")
    await mika.call("input", **mika.tap("wrote", text="back"))
    await mika.until(lambda view: any("back" in line for line in mika.log))


async def test_a_hand_that_was_left_in_mid_round_goes_back_to_its_own_phone_alone(laptop):
    mika, _ = phones = await seat(laptop.url, "Mika", "Aino")
    laptop.type("start")
    await dealt(phones)
    await (await next_to_move(phones)).move()
    await next_to_move(phones)  # The move counts now. Leaving before any play brings a new deal.
    hand = (await mika.look())["hand"]
    await mika.press("Leave the table")
    await mika.call("input", **mika.tap("decided", yes=True))
    with pytest.raises(TurnedAway, match="left"):
        await mika.until(lambda view: False)
    with pytest.raises(TurnedAway, match="taken"):
        await Phone(laptop.url).join("Mika")
    await mika.join("Mika")
    await dealt([mika])
    assert [card["key"] for card in mika.view["hand"]] == [card["key"] for card in hand]


async def test_phones_off_ends_the_invitation_and_keeps_the_seats(laptop):
    (mika,) = await seat(laptop.url, "Mika")
    code = laptop.phones.poster.code
    laptop.type("phones off")
    assert laptop.phones.poster is None
    for key in (None, code):
        with pytest.raises(TurnedAway):
            await Phone(laptop.url).join("Aino", key)
    assert await mika.look()
    again = laptop.type("phones").poster.url
    assert again != laptop.url
    await seat(again, "Aino")


async def test_a_seat_goes_to_a_new_phone_only_while_the_old_is_silent(laptop, monkeypatch):
    old, aino = phones = await seat(laptop.url, "Mika", "Aino")
    laptop.type("start")
    await dealt(phones)
    assert "still answers" in str(laptop.type("new phone Mika").reason)
    assert isinstance(laptop.type("new phone Owner"), Refused)
    with monkeypatch.context() as silence:
        silence.setattr(reception, "SILENCE", 0)
        url = laptop.type("new phone mika").poster.url
    with pytest.raises(TurnedAway, match="still answers"):
        await Phone(url).join("")
    monkeypatch.setattr(reception, "SILENCE", 0)
    new = await Phone(url).join("")
    assert new.hand == old.hand
    with pytest.raises(TurnedAway, match="no seat"):
        await old.look()
    with pytest.raises(TurnedAway, match="ended"):
        await Phone(url).join("")
    await aino.until(lambda view: any("Mika" in it and "phone" in it for it in aino.log))


async def test_the_laptop_calls_the_turn_of_a_sleeping_phone(laptop, monkeypatch):
    monkeypatch.setattr("net.node.people.SILENT_AFTER", 0.5)
    called = asyncio.Event()
    laptop.session.subscribe(lambda news: laptop.heard[-1].calls_a_guest and called.set())
    await seat(laptop.url, "Mika")
    laptop.type("start")
    await asyncio.wait_for(called.wait(), 60)
    (heard,) = (it for it in laptop.heard if it.calls_a_guest)
    assert heard.bell and str(heard.banners[-1].text) == "Mika, it is your turn. Wake your phone!"


def test_the_guest_list_opens_no_hand_and_may_be_damaged(tmp_path):
    path, token = tmp_path / "match.phones", "f" * 32
    GuestList(path).seat(7, token)
    assert token not in path.read_text() and GuestList(path).guest_with(token) == 7
    path.write_bytes(path.read_bytes()[:20])
    assert GuestList(path).guest_with(token) is None


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_scene_can_be_told_and_a_turn_always_begins_alike(language):
    for name, scene in scenes.SCENES.items():
        view = json.loads(json.dumps(PhoneGuest(scene()).json(Voice(language))))
        assert view["prompt"], name
        assert language != "en" or view["prompt"].startswith("Your turn") == view["myTurn"], name
        assert not any("♠" in line["aloud"] for line in view["log"]), name


def pressed(table, label, cards=()):
    guest = PhoneGuest(table)
    view = guest.json(ENGLISH)
    offer = next(it for it in view["offers"] if it["label"] == label)
    guest.take(Pressed("id", view["version"], offer["id"], frozenset(cards)))
    return [str(it.move) for it in table.intents if isinstance(it, MakeMove)]


async def test_the_last_play_of_a_round_is_shown_before_the_results(monkeypatch):
    monkeypatch.setattr("cli.frontends.phones.guest.LAST_PLAY", 0)
    table = scenes.holding("3H 4H")
    guest = PhoneGuest(table)
    table.play_until(lambda game: game.over).change(phase=Phase.RESULTS, round=None, view=None)
    shown = guest.json(ENGLISH)
    assert shown["pile"] and shown["prompt"] == "The round is over." and not shown["board"]
    assert await guest.has_news(shown["version"], 30) and guest.json(ENGLISH)["board"]


def test_names_that_begin_alike_differ_under_their_seats():
    table = scenes.holding("3H")
    names = ("Aino", "Grandmother Margaret", "Grandmother Mary", "Grandpa Joe")
    players = tuple(replace(it, name=names[at]) for at, it in enumerate(table.snapshot.players))
    seats = PhoneGuest(table.change(players=players)).json(ENGLISH)["seats"]
    assert [seat["short"] for seat in seats] == ["G…Margaret", "G…Mary", "Grandpa Joe"]


def test_one_tap_completes():
    assert pressed(scenes.completion(), "Complete") == ["4H"]


def test_play_makes_the_move_that_the_thumb_picked_ahead_of_the_view():
    assert pressed(scenes.eighteen_cards(), "Play", ["10S/0", "10H/0"]) == ["10S 10H"]
    assert pressed(scenes.eighteen_cards(), "Play", ["3H/0"]) == []


def test_twins_are_picked_apart():
    def twins():
        return scenes.holding("7H 7H 9C", leads=True, decks=2)

    assert pressed(twins(), "Play", ["7H/1"]) == ["7H"]
    assert pressed(twins(), "Play", ["7H/0", "7H/1"]) == ["7H 7H"]
