"""Every screen, in a state that fills it. Each function gives a page, and the time to draw it."""

import asyncio
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import date
from functools import cache

from msgspec.structs import replace as changed

from cli.client.controller import Controller
from cli.client.replay_cursor import last_view
from cli.client.season import PlayerSeason, Season
from cli.client.tutorial.guide import Guide
from cli.config.settings import Preferences
from cli.frontends.screen.pages.forms import TextForm
from cli.frontends.screen.pages.history import HistoryPage
from cli.frontends.screen.pages.home import HomePage
from cli.frontends.screen.pages.replay import ReplayPage
from cli.frontends.screen.pages.season import SeasonPage
from cli.frontends.screen.pages.setup import TableForm, preferences_form
from cli.frontends.screen.pages.table.runner import LastResults
from cli.frontends.screen.pages.table.table_page import TableHooks, TablePage
from daifugo import Game, Lineup, Rules
from daifugo.coach.decisions import decisions
from daifugo.coach.reasons import reason_for
from daifugo.coach.review import Mistake, RoundReview
from daifugo.phrase import Phrase
from daifugo.rules.sheets import exact_sheet
from net.api.news import Came, Knocked, Said
from net.api.snapshot import Decision, Ending, Opening, Outcome, Phase, Player, Request, Wait
from net.api.summary import Summary
from net.lan.address import Address
from net.lan.discovery.listing import Listing
from net.protocol.settings import Settings
from tests.cli.frontends.screen.tables import (
    FINNISH,
    NAMES,
    TWELVE,
    TWO_DECKS,
    OpenTable,
    deal,
    play_match,
)

SCREENS = {}
NOW = 10_000.0
_NO_ROUND = {"round": None, "view": None, "history": (), "decision": None}
_KITCHEN = Settings("Kitchen", exact_sheet(FINNISH))


def screen(make):
    SCREENS[make.__name__] = make
    return make


@cache
def _match(players, rounds, decks):
    two = decks == 2 or players > len(NAMES)
    return play_match(TWELVE[:players], rounds, TWO_DECKS if two else FINNISH)


def _seated(players, seed=3, decks=None):
    played, lineup = _match(players, 5, decks)
    results = [each.result for each in played]
    game = deal(lineup, random.Random(seed))
    table = OpenTable(game, lineup, lineup.players.index(NAMES[0]), results)
    table.played = played[-1]
    return table


def _now(table):
    table.clock = NOW
    return table


def _seven(hand):
    played, lineup = _match(7, 5, None)
    me = lineup.players.index(NAMES[0])
    others = ["4S 4D 4C 3S", "5S 5H 5D 5C 3H", "9D 9S 3D", "3C 7C", "AC 2C 8C", "KC QC JC"]
    hands = [hand if seat == me else others[(seat - me - 1) % 7] for seat in range(7)]
    game = Game(FINNISH, hands, (me + 1) % 7)
    return OpenTable(game, lineup, me, [each.result for each in played])


FOURTEEN = "4H 6S 6D 7H 8S 10S 10H 10D JH QD KS AH 2S JK"


@screen
def name():
    return TextForm(Phrase("What is your name?"), "hanajima", str)


def _summary(at):
    standings = tuple((name, 19 - 3 * place) for place, name in enumerate(NAMES[:5]))
    state = "finished" if at else "kept"
    when = 1_790_000_000 - 90_000 * at
    return Summary(
        bytes(16), NAMES[0], _KITCHEN, False, False, NAMES, (), standings, 7, state, when
    )


@screen
def home():
    page = HomePage()
    page.name, page.unfinished = NAMES[0], _summary(0)
    address = Address("10.0.0.7", 4321)
    page.tables = (
        Listing(b"a", "Kitchen", NAMES[1:4], "finnish", False, 4, False, address, {}),
        Listing(b"b", "こたつ", NAMES[4:], "classic", True, 4, True, address, {}),
    )
    return page


@screen
def new_table():
    return TableForm(_KITCHEN, alone=False).page


@screen
def settings():
    return preferences_form(lambda: Preferences(name=NAMES[0]), lambda key, value: None)


@screen
def history():
    return HistoryPage([_summary(at) for at in range(4)])


def in_lobby():
    table = _now(_seated(4))
    players = (*map(Player, NAMES[:2]), Player(NAMES[4]), Player("Shigure", True, level="normal"))
    rules = Rules.preset("classic", eleven_back=True, five_skip=True)
    news = Came("Kyo", "sat"), Said("Kyo", "who has the snacks?")
    table.change(
        *news,
        phase=Phase.LOBBY,
        number=0,
        results=(),
        players=players,
        rules=rules,
        host=NAMES[0],
        lineup=None,
        **_NO_ROUND,
    )
    return table


@screen
def lobby():
    return in_lobby().page


@screen
def knock():
    table = in_lobby()
    table.change(Knocked(yuki := Request("Yuki", "sit")), knocking=(yuki,), spectators=("Ayame",))
    return table.page


@screen
def rule_editor():
    table = in_lobby()
    table.press("e", "enter", "down", "down")
    return table.page


@screen
def arriving():
    table = in_lobby()
    table.change(phase=Phase.ARRIVING, settings=None, players=(), progress=(40, 90))
    return table.page


@screen
def dealing():
    table = _now(_seated(5))
    table.change(phase=Phase.DEALING, progress=(9, 20), **_NO_ROUND)
    return table.page


@screen
def exchange():
    table = _seated(4)
    table.play_until(lambda game: game.turn == table.me)
    return _now(table).page


@screen
def four_players():
    table = _seated(4)
    table.play_until(lambda g: g.turn == table.me and len(g.round.pile) > 1 and len(g.history) > 9)
    _now(table).change(Said("Uo", "not again"))
    table.press("tab")
    return table.page


@screen
def seven_players():
    table = _now(_seven(FOURTEEN))
    table.play("4D", "5S 5D", "9D 9S", "pass", "pass", "pass")
    table.change(Said("Uo", "not again"), spectators=("Ayame",))
    table.type("10s 10d")
    return table.page


@screen
def revolution():
    table = _now(_seven(FOURTEEN + " 6H 6C 7S 7D"))
    table.play("4D", "5S 5H 5D 5C", "pass")
    table.draw()
    return table.page


@screen
def waiting():
    table = _now(_seven(FOURTEEN))
    table.play("4D", "5D bind")
    table.draw()
    table.page.hear(())
    players = list(table.snapshot.players)
    turn = table.game.turn
    players[turn] = replace(players[turn], linked=False)
    players[turn - 1] = replace(players[turn - 1], away=True)
    reason = Phrase("{name} has lost the connection. The game goes on.", name=players[turn].name)
    table.change(players=tuple(players), wait=Wait(reason, until=NOW + 21))
    return table.page


@screen
def paused():
    table = _now(_seated(4))
    reason = Phrase("{name} has left the table.", name="Kyo")
    table.change(wait=Wait(reason, ("Kyo",), paused=True), decision=None)
    return table.page


@screen
def keys_and_rules():
    table = _now(_seated(4))
    table.press("?")
    return table.page


def between_rounds(players):
    table = _now(_seated(players))
    ready = tuple(replace(p, ready=p.name == "Kyo") for p in table.snapshot.players)
    table.change(Said("Kyo", "again!"), phase=Phase.RESULTS, number=5, players=ready, **_NO_ROUND)
    return table


@screen
def results_of_four():
    return between_rounds(4).page


@screen
def results_of_seven():
    return between_rounds(7).page


@screen
def abandoned():
    return LastResults(between_rounds(5).snapshot, Ending(Outcome.ABANDONED))


def at_the_end(players, rounds=5):
    table = between_rounds(players)
    results = tuple(each.result for each in _match(players, rounds, None)[0])
    scores = results[-1].scores
    winners = tuple(name for name in scores if scores[name] == max(scores.values()))
    table.change(phase=Phase.OVER, number=rounds, results=results, scores=scores, winners=winners)
    table.draw()
    return table


@screen
def winner_of_four():
    return at_the_end(4).page


@screen
def winner_of_seven():
    return at_the_end(7, 12).page


@screen
def season():
    rows = [
        PlayerSeason(name, at > 4, 412 - 61 * at, 130, 14, 6 - at, [1, 2, at], 40 - 5 * at, at, 4)
        for at, name in enumerate(NAMES)
    ]
    return SeasonPage(Season(rows, rows[:1], date(2026, 9, 1)), NAMES[1])


def in_mid_round(players=5):
    table = _seated(players)
    table.play_until(lambda game: len(game.history) > 40 and game.turn != table.me)
    return _now(table)


@screen
def cards_played():
    table = in_mid_round()
    table.enter("played")
    return table.page


@screen
def menu():
    table = in_mid_round()
    table.press("menu", "down", "down")
    return table.page


@screen
def confirmation():
    table = in_mid_round()
    table.enter("kick Kyo")
    return table.page


@screen
def bomb_among_three():
    rules = Rules.preset("president", queen_bomber=True)
    hands = "QS QH 5S 5D 7C 9H 9C 9D KS 4C", "5C 9S 3D 4D", "KD 8C 8D"
    lineup = Lineup.draw_up(rules, NAMES[:3], NAMES[:3], NAMES[:3])
    table = _now(OpenTable(Game(rules.changed(must_open=False), hands, 0), lineup))
    table.enter("qq")
    table.press("right", "right", "right", "right", " ")
    return table.page


@screen
def absences():
    table = in_mid_round()
    changes = {"Kyo": {"away": True}, "Uo": {"stepped_away": True}}
    changes["Tohru"] = {"linked": False}
    players = tuple(replace(p, **changes.get(p.name, {})) for p in table.snapshot.players)
    reason = Phrase("{name} has lost the connection. The game goes on.", name="Tohru")
    wait = Wait(reason, ("Tohru",), NOW + 21, silent=True)
    table.change(players=players, wait=wait)
    return table.page


def _reviewed():
    """The review's page, once the coach has answered."""
    table = between_rounds(4)
    turns = [*decisions(last_view(table.played, NAMES[0]))]
    better = [(view, played, view.legal_moves()[-1]) for view, played in turns[2:5]]
    mistakes = tuple(Mistake(*it, 0.4, reason_for(it[0], it[2])) for it in better)

    async def open_review():
        table.reviewing = lambda view: asyncio.sleep(0, RoundReview(0, 3, 4, 9, 1, mistakes, True))
        table.enter("review")
        await asyncio.gather(*asyncio.all_tasks() - {asyncio.current_task()})

    with ThreadPoolExecutor(1) as thread:  # the caller may be in an event loop of its own
        thread.submit(asyncio.run, open_review()).result()
    return table


@screen
def review():
    return _reviewed().page


@screen
def better_move():
    table = _reviewed()
    table.press("2")
    return table.page


@screen
def lesson():
    guide = Guide(NAMES[0], "Learn to play", 0)
    return TablePage(Controller(guide), TableHooks(coach=guide.coach))


def _replay(players):
    page = ReplayPage("Kitchen", _match(players, 5, None)[0], NAMES[0], lambda: None)
    for key in ("down", *["right"] * (players + 2)):
        page.press(key)
    return page


@screen
def replay_of_four():
    return _replay(4)


@screen
def replay_of_seven():
    return _replay(7)


@screen
def replay_of_twelve():
    return _replay(12)


def facing_a_pile(players):
    table = _seated(players)
    table.play_until(lambda g: g.turn == table.me and len(g.round.pile) > 1)
    return _now(table)


@screen
def twelve_players():
    return facing_a_pile(12).page


def with_two_decks():
    table = _seated(4, decks=2)
    table.play_until(lambda game: game.turn == table.me and game.round.may_pass)
    return _now(table)


@screen
def hand_of_two_decks():
    table = with_two_decks()
    table.press("right", "right", " ", "right")
    return table.page


def watching(players):
    table = in_mid_round(players)
    table.play_until(lambda game: len(game.round.pile) > 1)
    _now(table).change(me="Laptop", spectators=("Laptop",), view=None, decision=None)
    return table


@screen
def table_only_of_five():
    return watching(5).page


@screen
def table_only_of_twelve():
    return watching(12).page


def twelve_in_lobby():
    table = in_lobby()
    players = tuple(Player(it, "Bot" in it, level="easy" if "Bot" in it else None) for it in TWELVE)
    table.change(players=players, rules=TWO_DECKS)
    return table


@screen
def lobby_of_twelve():
    return twelve_in_lobby().page


@screen
def results_of_twelve():
    return between_rounds(12).page


@screen
def winner_of_twelve():
    return at_the_end(12).page


@screen
def played_of_two_decks():
    table = in_mid_round(12)
    table.enter("played")
    return table.page


def with_company(table):
    """One player is a guest, one is someone's bot, and someone waits for a seat."""
    changes = {"Tohru": {"owner": "Kyo"}, "Uo": {"owner": "Kyo", "bot": True, "level": "own"}}
    players = tuple(replace(p, **changes.get(p.name, {})) for p in table.snapshot.players)
    table.change(players=players, spectators=("Yuki", "Ren"), queue=("Yuki",))
    return table


@screen
def company():
    return with_company(in_mid_round()).page


@screen
def company_of_twelve():
    return with_company(in_mid_round(12)).page


@screen
def company_in_lobby():
    table = in_lobby()
    settings = changed(table.snapshot.settings, play_to=20, hints=False)
    table.change(players=tuple(map(Player, NAMES)), settings=settings)
    return with_company(table).page


@screen
def company_at_results():
    return with_company(between_rounds(5)).page


@screen
def exposed():
    table = in_mid_round()
    table.change(exposed_to="Kyo")
    return table.page


@screen
def rematch():
    table = at_the_end(7)
    table.change(Said("Uo", "gg"), rematch=("Kyo", "Uo"))
    return table.page


@screen
def chance():
    rules = FINNISH.changed(completion="any_time")
    table = _now(OpenTable(Game(rules, ["7S 7H 9C", "7D 7C 3S", "4S 4H", "5S 5H"], 1)))
    table.play("7D 7C")
    view = table.game.view(table.me)
    table.change(chance=Opening(Decision(b"t", 1, 1, "chance"), view))
    return table.page
