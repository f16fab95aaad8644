"""What the plain front end says and sends, at a table that the test moves by hand."""

import asyncio
from dataclasses import replace

import pytest
from msgspec import structs

from cli.app.launch import Launcher
from cli.args.arguments import Options
from cli.frontends import client_loop
from cli.frontends.plain.plain_client import PlainClient
from daifugo import Game, Rules
from daifugo.coach.hints import Hint
from daifugo.moves import PASS, parse_move
from daifugo.phrase import Phrase
from net.api.intents import (
    CarryOn,
    ChangeRules,
    ComeBack,
    LetIn,
    MakeMove,
    Quit,
    Rematch,
    Say,
    SetAutoPass,
)
from net.api.news import Happened, Knocked, Nudged, Paused, Said, SteppedAway
from net.api.snapshot import Phase, Player, Snapshot, Wait
from tests.cli.client.positions import NAMES, facing, knocks, lobby, snapshot_of


class Table:
    address = "127.0.0.1:4000"
    autoplay = False
    clock = 100.0

    def __init__(self, capsys, monkeypatch, home):
        self.capsys, self.monkeypatch = capsys, monkeypatch
        self.acts, self.snapshot = [], Snapshot("")
        self.client = PlainClient(Launcher(Options(home=home)), self)

    def now(self):
        return self.clock

    def act(self, intent):
        self.acts.append(intent)

    async def hint(self):
        return Hint(parse_move("9H"), Phrase("It is cheap.")) if self.snapshot.decision else None

    def shows(self, snapshot, *news):
        self.snapshot = snapshot
        self.client.receive(news)
        return self.capsys.readouterr().out.splitlines()

    async def types(self, *lines):
        rest = iter(lines)

        async def read_line():
            return next(rest, None)

        self.monkeypatch.setattr(client_loop, "read_line", read_line)
        await self.client.read_commands()
        assert self.acts.pop() == Quit()
        return self.capsys.readouterr().out.splitlines()


@pytest.fixture
def at(capsys, monkeypatch, home):
    monkeypatch.setattr(Launcher, "attended", True)
    return Table(capsys, monkeypatch, home)


def test_a_turn_is_announced_once_with_the_hand_and_a_possible_bind(at):
    turn = facing("4H", "9H 9S")
    assert at.shows(turn)[-3:] == [
        "Your turn: a card or a set above 4.",
        "Your hand (2): 9 of spades and hearts.",
        "You can bind hearts: type bind after your cards.",
    ]
    assert at.shows(turn, Said("Uo", "\x1b]0;hi\x07\r")) == ["Uo says: ]0;hi"]


def test_nothing_passes_unasked(at):
    assert (
        at.shows(facing("AH", "9H"))[-1]
        == "You have nothing to play here: press Enter or type pass."
    )
    assert at.acts == []


async def test_enter_alone_passes_only_when_nothing_else_can_be_done(at):
    at.shows(facing("4H", "9H"))
    assert await at.types("") == ["Your turn: a card or a set above 4."]
    at.shows(hopeless := facing("AH", "9H"))
    await at.types("")
    assert at.acts == [MakeMove(PASS, hopeless.decision)]


async def test_enter_alone_completes_and_a_lost_race_gets_a_friendly_line(at):
    game = Game(Rules(completion="any_time"), ["7S 7H 3S", "9S 9H 4S", "5S 6S", "7D 7C 6H"])
    at.shows(snapshot_of(game, 3))
    game.play("7S 7H")
    assert at.shows(chance := snapshot_of(game, 3))[-2:] == [
        "You can complete the four with 7 of diamonds, 7 of clubs!",
        "To do it, press Enter or type complete.",
    ]
    await at.types("", "7 7", "complete")
    assert at.acts == [MakeMove(parse_move("7D 7C"), chance.chance.decision)] * 3
    game.play("9S 9H")
    at.shows(snapshot_of(game, 3))
    assert await at.types("", "7 7") == ["Someone was quicker this time. You keep your cards."] * 2
    assert len(at.acts) == 3


async def test_a_yes_answers_a_knock_a_full_table_and_an_invitation(at):
    at.shows(lobby())
    (knock,) = knocks("Uo", wish="watch")
    told = at.shows(lobby(knocking=(knock,)), Knocked(knock))
    assert told == ["Uo asks to watch.", "Let Uo in? Type yes or no."]
    await at.types("y")
    assert "Add a second deck?" in at.shows(lobby(spectators=("Uo",), queue=("Uo",)))[0]
    await at.types("yes")
    assert "Will you play a rematch?" in at.shows(
        replace(lobby(), phase=Phase.OVER, rematch=("Uo",))
    )
    await at.types("y")
    assert at.acts == [LetIn("Uo"), ChangeRules(Rules(decks=2)), Rematch()]


async def test_only_the_steward_is_asked_about_a_player_s_bots(at):
    asking = lobby(knocking=knocks("Uo", wish="bots"))
    assert at.shows(asking)[-1] == "Seat the bots of Uo? Type yes or no."
    at.shows(replace(asking, steward="Kyo"))
    assert (await at.types("admit Uo"))[0] == "Nobody is waiting to be let in."
    mine = replace(asking, steward="Kyo", knocking=knocks("Tohru", wish="bots"))
    assert at.shows(mine) == ["Your bots sit down when Kyo agrees."]


async def test_whose_a_bot_or_a_guest_is_and_an_exposed_hand_are_told(at):
    at.shows(before := lobby())
    brought = Player("Beep", bot=True, owner="Uo"), Player("Mika", owner="Uo")
    after = replace(before, players=(*before.players, *brought), exposed_to="Uo")
    warning = "The computer of Uo holds every hand but yours, so it could work yours out."
    assert at.shows(after) == [
        "At the table: Tohru, Robo, Beep (Uo's bot), Mika (Uo's guest).",
        warning,
    ]
    assert at.shows(after) == []
    status = await at.types("status")
    assert {"Beep: Uo's bot, score 0.", "Mika: Uo's guest, score 0.", warning} <= set(status)


def test_a_long_deal_tells_how_far_it_has_come(at):
    at.shows(lobby())
    told = []
    for second in range(6):
        at.clock = 200.0 + second
        told += at.shows(replace(lobby(), phase=Phase.DEALING, progress=(second, 24)))
    assert told == ["Shuffling and dealing: 4 of 24."]


async def test_forbidden_hints_are_refused_and_two_decks_are_explained_once(at):
    turn = facing("4H", "9H", decks=2)
    at.shows(replace(turn, settings=structs.replace(turn.settings, hints=False)))
    assert await at.types("hint") == ["Hints are off at this table."]
    at.shows(turn)
    _, first, _, second = await at.types("hint", "hint")
    assert "rules of thumb" in first and second == "It is cheap."


def test_a_wait_and_a_pause_are_each_told_once(at):
    idle = replace(facing("4H", "9H"), decision=None)
    at.shows(idle)
    waiting = replace(idle, wait=Wait(Phrase("Waiting."), until=129.5))
    assert at.shows(waiting) == ["Waiting.", "Seconds left: 30."]
    assert at.shows(waiting) == []
    reason = Phrase("Paused.")
    assert at.shows(replace(idle, wait=Wait(reason, paused=True)), Paused(("Uo",), reason)) == [
        "Paused.",
        "The table is paused. Wait, or type carry on or abandon.",
    ]


def test_a_bot_that_is_added_is_named(at):
    at.shows(before := lobby())
    after = replace(before, players=(*before.players, Player("Beep", bot=True)))
    assert at.shows(after) == ["At the table: Tohru, Robo, Beep."]


def test_the_turn_timer_says_that_it_moved(at):
    at.shows(turn := replace(facing("4H", "9H"), turn_ends=at.now()))
    assert at.shows(replace(turn, decision=None)) == ["Time is up, so a move is made for you."]


async def test_a_turn_that_was_only_interrupted_needs_no_second_typing(at):
    turn = facing("4H", "9H KS")
    for snapshot in (turn, replace(turn, decision=None), turn):
        at.shows(snapshot)
    await at.types("k")
    assert at.acts == [MakeMove(parse_move("KS"), turn.decision)]


async def test_a_hint_is_given_on_one_s_turn_alone(at):
    at.shows(turn := facing("4H", "9H"))
    assert await at.types("hint") == ["Hint: Play 9 of hearts", "It is cheap."]
    at.shows(replace(turn, decision=None))
    assert await at.types("hint") == ["You can have a hint when it is your turn."]


async def test_a_forbidden_finish_has_to_be_typed_twice(at):
    at.shows(turn := facing("4H", "2S", "federation"))
    assert "Nobody may go out on a 2" in (await at.types("2"))[0]
    assert at.acts == []
    await at.types("2")
    assert at.acts == [MakeMove(parse_move("2S"), turn.decision)]


async def test_a_line_begun_on_a_turn_that_ran_out_is_not_played_on_the_next(at):
    at.shows(first := facing("4H", "9H KS"))
    at.shows(second := replace(facing("5H", "9H KS"), decision=first.decision._replace(number=9)))
    assert "the pile has changed" in (await at.types("k"))[0]
    assert at.acts == []
    await at.types("k")
    at.shows(replace(second, decision=second.decision._replace(number=13)))
    await at.types("9")
    assert [str(intent.move) for intent in at.acts] == ["KS", "9H"]


def paused():
    return replace(facing("4H", "9H"), decision=None, wait=Wait(Phrase("Paused."), paused=True))


@pytest.mark.parametrize("reply", ["no", "", "hand", "come back"])
async def test_only_a_yes_throws_the_round_in(at, reply):
    at.shows(paused())
    assert "This round is lost" in (await at.types("carry on", reply, "hand", "yes"))[0]
    assert at.acts == []
    await at.types("jatka", "kyllä")
    assert at.acts == [CarryOn()]


async def test_a_yes_is_asked_for_again_if_more_would_be_lost_by_now(at):
    at.shows(replace(paused(), round=None, view=None))
    await at.types("carry on")
    at.shows(paused())
    assert "This round is lost" in (await at.types("yes"))[0]
    assert at.acts == []


async def test_a_script_is_asked_nothing(capsys, monkeypatch, home):
    monkeypatch.setattr(Launcher, "attended", False)
    at = Table(capsys, monkeypatch, home)
    at.shows(paused())
    await at.types("carry on")
    assert at.acts == [CarryOn()]


async def test_a_sentence_is_offered_as_chat_and_enter_sends_it(at):
    at.shows(lobby())
    assert (await at.types("everyone ready?"))[-1] == "Press Enter to say it to everyone."
    assert at.acts == []
    await at.types("", "", "are you there", "no", "")
    assert at.acts == [Say("everyone ready?")]


async def test_a_bind_is_said_once_and_the_log_last_move_and_cards_can_be_asked_for(at):
    game = Game(Rules(), ["JD 3S", "QD 4S", "KD 5H", "5S"])
    at.shows(snapshot_of(game, 2))
    for move in ("JD", "QD bind"):
        happened = [Happened(NAMES, event, game.round) for event in game.play(move)]
        at.shows(replace(snapshot_of(game, 2), decision=None), *happened)
    turn = replace(snapshot_of(game), history=tuple(game.history))
    prompt = [line for line in at.shows(turn) if not line.startswith("Your hand")]
    assert " ".join(prompt).count("diamonds") == 1
    log = await at.types("log")
    assert log[:2] == ["Tohru plays jack of diamonds.", "Kyo plays queen of diamonds."]
    assert await at.types("last") == log[1:]
    assert await at.types("played") == ["Played so far (2): jack of diamonds; queen of diamonds."]


async def test_auto_pass_is_remembered_and_its_passes_need_no_prompt_or_second_typing(at, home):
    at.shows(lobby())
    await at.types("auto pass on")
    assert at.acts == [SetAutoPass(True)]
    assert Launcher(Options(home=home)).auto_pass
    hopeless = facing("AH", "9H")
    assert at.shows(hopeless) == []
    at.shows(turn := replace(facing("4H", "9H"), decision=hopeless.decision._replace(number=9)))
    await at.types("9")
    assert at.acts[1:] == [MakeMove(parse_move("9H"), turn.decision)]


def test_a_nudge_rings_for_the_one_who_is_nudged(at):
    at.shows(lobby())
    assert at.shows(lobby(), Nudged("Uo", "Tohru")) == ["\a", "Uo nudges you!"]
    assert at.shows(lobby(), Nudged("Uo", "Kyo")) == ["Uo nudges Kyo."]


def test_a_silence_names_the_choices_and_a_longer_wait_is_told(at):
    at.shows(idle := replace(facing("4H", "9H"), decision=None))
    wait = Wait(Phrase("Waiting."), ("Uo",), until=110, silent=True)
    assert "or go on" in at.shows(replace(idle, wait=wait))[1]
    assert at.shows(replace(idle, wait=replace(wait, until=220))) == ["Seconds left: 120."]


async def test_rules_are_saved_and_chosen_by_name_and_replaced_only_after_a_yes(at):
    ours, theirs = Rules(jokers=0), Rules(jokers=1)
    at.shows(replace(lobby(), rules=ours))
    assert "like save rules family" in (await at.types("save rules"))[0]
    await at.types("save rules Mökki")
    at.shows(replace(lobby(), rules=theirs))
    assert "Those are lost" in (await at.types("save rules mökki", "no", "rule Mökki"))[0]
    await at.types("save rules mökki", "yes", "rule Mökki")
    assert at.acts == [ChangeRules(ours), ChangeRules(theirs)]


async def test_a_move_takes_the_seat_back_and_is_then_made(at):
    turn = facing("4H", "9H KS")
    players = tuple(replace(player, stepped_away=player.name == turn.me) for player in turn.players)
    at.shows(replace(turn, players=players, decision=None))
    asyncio.get_running_loop().call_soon(at.shows, turn)
    await at.types("k")
    assert at.acts == [ComeBack(), MakeMove(parse_move("KS"), turn.decision)]


def test_whoever_steps_away_is_told_how_to_come_back(at):
    snapshot = lobby()
    assert "Type back when you return." in at.shows(snapshot, SteppedAway(snapshot.me, True))
    assert "Type back when you return." not in at.shows(snapshot, SteppedAway("Yuki", True))
