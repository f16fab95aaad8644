from dataclasses import replace
from typing import get_args

import pytest

from cli.client.circumstances import Circumstances
from cli.client.commands import COMMANDS, HAND, Lookup
from cli.client.wording.line import Tone
from cli.client.wording.news import farewell, narrate
from cli.i18n import ENGLISH, LANGUAGES, Style, Voice
from daifugo import Game, Lineup, Rules
from daifugo.cards import parse_cards
from daifugo.engine import events
from daifugo.engine.round import Action
from daifugo.phrase import Phrase
from net.api import news
from net.api.snapshot import Ending, Outcome, Phase, Request, Result, Snapshot, Wait
from tests.cli.client.positions import NAMES, facing, lobby, random_round, snapshot_of

FOUR = NAMES[:4]
WHY = Phrase("The round is over.")
POINTS = dict(zip(FOUR, (3, 2, 1, 0), strict=True))
RESULT = Result(1, FOUR, FOUR, POINTS, POINTS, {"Hana": parse_cards("4S")}, b"")
SHOWN_BY_THE_STATE = [
    news.HostChanged("Uo", "Uo"),
    news.Seated("Kitchen", FOUR, "Uo"),
    news.HandChanged(()),
    news.ChanceOpened(()),
    news.TurnDue("Uo", Action.PLAY, None),
    *(news.HostChanged("Uo", poor) for poor in (None, "Robo")),
]
TOLD = [
    *(news.SteppedAway("Uo", away) for away in (True, False)),
    news.TookHint("Uo"),
    *(news.HintsChanged("Uo", on) for on in (True, False)),
    news.PhoneChanged("Momiji"),
    news.RematchCalled("Uo"),
    news.RematchBegan(),
    news.Nudged("Hana", "Uo"),
    *(news.TimerChanged("Uo", seconds) for seconds in (2.5, None)),
    news.KickProposed("Hana", "Uo", 1),
    news.Renamed("Uo", "Arisa"),
    news.LastRound("Uo"),
    *(news.MatchEnded(winners, POINTS, 1) for winners in ((), ("Uo",), ("Tohru", "Kyo"))),
    *(news.Came("Uo", how) for how in ("sat", "watching", "queued", "back")),
    *(news.Went("Uo", how) for how in ("quit", "away", "overdue", "kicked")),
    *(news.Knocked(Request("Uo", wish)) for wish in ("sit", "watch", "bots")),
    news.RulesChanged("Uo", Rules(five_skip=True)),
    news.Dealt(2, Lineup.draw_up(Rules(), FOUR, FOUR), "Uo"),
    news.Happened(FOUR, events.Passed(2), facing("", "4S").round),
    news.Closed(RESULT),
    news.Closed(replace(RESULT, cheats=("Momiji",))),
    news.Voided(1, WHY, ("Uo",)),
    news.Notice(WHY),
    news.Paused(("Uo",), WHY),
    news.Said("Uo", "hello"),
    news.RequestRefused(WHY),
]


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_kind_of_news_is_told(language):
    voice = Voice(language)
    assert {type(item) for item in TOLD + SHOWN_BY_THE_STATE} == set(get_args(news.News))
    assert not any(narrate(item, "Kyo") for item in SHOWN_BY_THE_STATE)
    for item in TOLD:
        lines = [voice.say(line.text) for line in narrate(item, "Kyo")]
        assert lines
        assert all(line and "{" not in line and "None" not in line for line in lines)
    assert len({voice.say(farewell(Ending(outcome))) for outcome in Outcome}) == len(Outcome)


@pytest.mark.parametrize("me", ["Uo", "Hana"])
def test_a_player_is_you_and_never_their_own_name(me):
    lists_of_names = (news.Knocked, news.Voided)
    for item in TOLD:
        if not isinstance(item, lists_of_names):
            assert me not in " ".join(ENGLISH.say(line.text) for line in narrate(item, me)), item


def test_the_line_for_a_play_says_which_cards_had_been_given():
    game = Game(Rules(), ["7S 7H 3S", "4S", "5S", "6S"])
    played, *_ = game.play("7S 7H")
    item = news.Happened(FOUR, played, game.round, (news.Given(1, parse_cards("7H")[0]),))
    told = {me: [ENGLISH.say(line.text) for line in narrate(item, me)] for me in ("Uo", "Kyo")}
    assert told == {
        "Uo": ["Tohru plays 7♠ 7♥. Given by Kyo: 7♥."],
        "Kyo": ["Tohru plays 7♠ 7♥. Given by you: 7♥."],
    }


def test_chat_stays_text():
    (line,) = narrate(news.Said("{Uo}", "\x1b[2J{name}\u202e\n<b>"), "Kyo")
    assert (ENGLISH.say(line.text), line.tone) == ("{Uo} says: [2J{name}<b>", Tone.CHAT)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_question_has_an_answer_at_every_moment(language):
    voice = Voice(language, Style.WORDS)
    moments = [Snapshot("Uo"), lobby(wait=Wait(WHY, paused=True))]
    moments += [replace(lobby(), phase=phase) for phase in Phase]
    moments += [snapshot_of(game, seat=1) for game in random_round(len(language) + 1)]
    for snapshot in moments:
        for command in (it for it in COMMANDS if isinstance(it.does, Lookup)):
            lines = [
                voice.say(phrase)
                for phrase in command.answer(Circumstances(snapshot, address="10.0.0.7:4321"))
            ]
            assert lines
            assert not any("{" in line or "None" in line for line in lines)


def test_a_hand_in_words_names_each_rank_once():
    (hand,) = HAND.answer(Circumstances(facing("", "7S 7H 7C QD JK")))
    assert (
        Voice("en", Style.WORDS).say(hand)
        == "Your hand (5): 7 of spades, hearts and clubs; queen of diamonds; joker."
    )
