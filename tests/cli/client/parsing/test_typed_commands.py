from contextlib import suppress
from dataclasses import replace

import pytest

from cli.client import commands
from cli.client.acts import SaveRules
from cli.client.circumstances import Circumstances
from cli.client.commands import SPELLINGS, typing_help
from cli.client.parsing import typed_lines
from cli.client.parsing.card_patterns import read_pattern
from cli.client.parsing.typed_lines import MaybeChat, split
from cli.client.wording.vocabulary import agrees, fold, spellings_of
from cli.i18n import ENGLISH, LANGUAGES, Voice
from daifugo import Game, Rules, UnreadableMove
from daifugo.errors import Refusal
from daifugo.phrase import Phrase
from net.api import intents
from net.api.snapshot import Phase, Player, Wait
from tests.cli.client.positions import (
    completions,
    facing,
    knocks,
    lobby,
    preview,
    snapshot_of,
    understand,
)

COMMANDS = {
    "rematch|uusinta|再戦": intents.Rematch(),
    "watch|katso|観戦": intents.Watch(),
    "hints on|vihjeet päälle|ヒント許可 オン": intents.AllowHints(True),
    "hints off|vihjeet pois": intents.AllowHints(False),
    "add deck|add a deck|lisää pakka": intents.ChangeRules(Rules(decks=2)),
    'name "big bear"|nimi ”big bear”': intents.Rename("big bear"),
    "start|START|/start|ready|aloita|valmis|開始|ｓｔａｒｔ": intents.GetReady(),
    "carry on|carryon|Carry-On|jatka|続ける": intents.CarryOn(),
    "abandon|keskeytä|中止": intents.Abandon(),
    "quit|exit|lopeta|終了": intents.Quit(),
    "sit|istu|座る": intents.Sit(),
    "add bot|+bot|bots +1|bots 2|lisää botti|ボット追加": intents.ChangeBots(1),
    "remove bot|-bot|bot-|bots 0|poista botti|ボット削除": intents.ChangeBots(-1),
    "admit Uo Tani|admit uo tani|admit|päästä UO TANI": intents.LetIn("Uo Tani"),
    "say Give me a ７!|SAY  Give me a ７! |チャット\u3000Give me a ７!": intents.Say(
        "Give me a ７!"
    ),
    "rule eight_cut=on|rule Eight-Cut = yes": intents.ChangeRules(Rules(eight_cut="sets")),
    "rule classic|rules CLASSIC": intents.ChangeRules(Rules.preset("classic")),
    "rule tycoon points=3, 1 jokers=1": intents.ChangeRules(
        Rules.preset("tycoon", points=(3, 1), jokers=1)
    ),
    "help|?|？|ohje|ヘルプ": commands.HELP.does,
    "hint|vihje|ヒント": commands.HINT.does,
    "rules|säännöt|ルール": commands.RULES.does,
    "hand|käsi|手札": commands.HAND.does,
    "away|poissa|離席": intents.StepAway(),
    "back|takaisin|戻る": intents.ComeBack(),
    "pass all|Pass-All|passaa kaikki|全部パス": intents.PassAll(),
    "auto pass|autopass on|auto pass yes|autopassi päälle|自動パス オン": intents.SetAutoPass(True),
    "auto pass off|autopassi pois|自動パス なし": intents.SetAutoPass(False),
    "nudge|tönäise|呼ぶ": intents.Nudge(),
    "nudge kyo|呼ぶ Kyo Sohma": intents.Nudge("Kyo Sohma"),
    "timer 2.5|timer 2,5 s|ajastin 2,5|タイマー ２．５秒": intents.SetTimer(2.5),
    "timer off|timer 0|ajastin pois|タイマー オフ": intents.SetTimer(None),
    "wait|odota|待つ": intents.KeepWaiting(),
    "go on|älä odota|待たない": intents.GoOn(),
    "kick KYO SOHMA|kick kyo|erota Kyo|退場 Kyo": intents.Kick("Kyo Sohma"),
    "name Äiti H|nimi A\u0308iti H|名前 Äiti H": intents.Rename("Äiti H"),
    "finish|päätä ottelu|お開き": intents.Finish(),
    "level robo hard|level hard Robo|level hard|taso Robo vaikea|レベル Robo 強い": (
        intents.SetBotLevel("Robo", "hard")
    ),
    "save rules Ours|tallenna säännöt Ours|ルール保存 Ours": SaveRules("Ours", Rules()),
    "played|pelatut|出たカード": commands.PLAYED.does,
    "last|viimeisin|直前": commands.LAST.does,
    "log|loki|ログ": commands.LOG.does,
    "replay|toisto|リプレイ": commands.REPLAY.does,
    "review|analyysi|振り返り": commands.REVIEW.does,
}


PAUSE = Wait(Phrase("Paused."), paused=True)


def question_before(intent, table):
    rows = (row for row in commands.COMMANDS if row.does == intent)
    return next(rows, commands.KICK).asks(intent, Circumstances(table))


def with_guests(*names, **fields):
    table = lobby(**fields)
    return replace(table, players=(*table.players, *map(Player, names)))


@pytest.mark.parametrize(("spellings", "meant"), COMMANDS.items(), ids=range(len(COMMANDS)))
def test_commands_work_in_every_language_at_once(spellings, meant):
    table = with_guests("Kyo Sohma", knocking=knocks("Uo Tani"))
    for text in spellings.split("|"):
        assert understand(text, table) == meant, text
        assert preview(text, table).ok


@pytest.mark.parametrize("words", ["on", "quit", "hello give", "?", "-"])
def test_chat_is_never_taken_for_a_command(words):
    assert understand(f"say {words}", lobby()) == intents.Say(words)


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("say", "like say hello"),
        ("admit Kyo", "one of these names: Uo, Hana"),
        ("admit", "one of these names: Uo, Hana"),
        ("bots many", "like bots 3"),
        ("bots 9", "like bots 3"),
        ("bots 1", "already"),
        ("rule", "like rule eight_cut=on"),
        ("rule eight_cut", "like this: eight_cut=sets"),
        ("rule eigt_cut=on", "Did you mean eight_cut?"),
        ("rule clasic", "Did you mean classic?"),
        ("rule jokers=1 jokers=2", "given twice"),
        ("strat", "Did you mean start?"),
        ("auto", "'auto' is not a card or a command. Did you mean auto pass?"),
        ("auto pass maybe", "auto pass off"),
        ("re", "'re' is not"),
        ("player", "'player' is not"),
        ("given", "'given' is not"),
        ("pass it", "'pass it' is not a command. Type pass alone"),
        ("timer", "like timer 30"),
        ("timer nan", "like timer 30"),
        ("timer -1", "like timer 30"),
        ("timer 99999", "like timer 30"),
        ("kick Robo", "remove bot"),
        ("name", "like name Uo"),
        ("name " + "x" * 25, "Shorten it"),
        ("level Robo good", "like level Robo easy"),
    ],
)
def test_a_command_that_cannot_work_says_what_would(text, said):
    with pytest.raises(Refusal) as caught:
        understand(text, lobby(knocking=knocks("Uo", "Hana")))
    assert said in ENGLISH.say(caught.value.reason)


@pytest.mark.parametrize(
    "talk",
    [
        *("everyone ready?", "ready?", "come back", "wait for me", "finish your tea", "hehe"),
        *(
            "kick me if I am slow",
            "name the day!",
            "rules are silly",
            "give me a minute",
            "もういい？",
        ),
    ],
)
def test_talk_changes_nothing_and_is_offered_as_chat_unless_cards_are_in_play(talk):
    playing = facing("4H", "9H KS")
    paused = replace(playing, decision=None, wait=PAUSE)
    for table in (with_guests("Kyo"), replace(with_guests("Kyo"), phase=Phase.RESULTS), paused):
        with pytest.raises(MaybeChat) as caught:
            understand(talk, table)
        assert caught.value.chat == preview(talk, table).chat == intents.Say(talk)
    assert (preview(talk, playing).ok, preview(talk, playing).chat) == (False, None)


@pytest.mark.parametrize("move", ["9h", "give 9", "k bind", "9を出す"])
def test_a_move_typed_at_a_pause_is_never_offered_as_chat(move):
    shown = preview(move, replace(facing("4H", "9H KS"), decision=None, wait=PAUSE))
    assert (shown.ok, shown.chat) == (False, None)


@pytest.mark.parametrize("text", ["rule eigt_cut=on", "kick Kyoo", "timer soon", "pass"])
def test_a_mistyped_command_is_not_offered_as_chat(text):
    shown = preview(text, with_guests("Kyo"))
    assert (shown.ok, shown.chat) == (False, None)


def test_a_bomb_is_typed_and_offered_in_the_help():
    game = Game(Rules(queen_bomber=True), ["QS QH 4S", "5S 6S", "KS 7S", "8S"])
    assert "name ranks" in ENGLISH.say(preview("q q", snapshot_of(game)).notes[0])
    game.play("QS QH")
    turn = snapshot_of(game)
    for text in ("bomb 5 k", "5 k", "pommi 5 K", "5とKをボンバー"):
        assert str(understand(text, turn).move) == "bomb 5 K"
    assert ENGLISH.say(preview("5 k", turn).text) == "Bomb 5, K"
    assert "bomb 5 k" in [ENGLISH.show(typed) for typed, _ in typing_help(Circumstances(turn))]


def test_saved_rules_are_chosen_by_name():
    saved = {"Mökki": Rules(jokers=0)}
    assert understand("rule mökki", lobby(), saved) == intents.ChangeRules(saved["Mökki"])
    assert completions("rule mö", lobby(), ENGLISH, saved) == ["rule Mökki"]


def test_what_cannot_be_undone_asks_first_and_says_what_is_lost():
    playing = replace(facing("4H", "9H"), steward="Kyo")
    paused = replace(playing, wait=PAUSE)
    for intent, table, lost in [
        (intents.CarryOn(), paused, "This round is lost"),
        (intents.Abandon(), paused, "an unfinished round is lost"),
        (intents.Kick("Uo"), playing, "Uo loses the seat"),
        (intents.Finish(), playing, "after this round"),
        (intents.Finish(), replace(lobby(), phase=Phase.RESULTS), "now"),
        (intents.Quit(), playing, "you come back to the same hand"),
    ]:
        assert lost in ENGLISH.say(question_before(intent, table))
    for intent in (intents.Quit(), intents.CarryOn(), intents.Kick("Kyo"), intents.StepAway()):
        assert question_before(intent, with_guests("Kyo")) is None


def test_only_a_clear_yes_agrees():
    assert [agrees(word) for word in ("Yes!", "ｙ", "kyllä", "はい")] == [True] * 4
    assert [agrees(word) for word in ("no", "ei", "", "k", "yes?")] == [False] * 2 + [None] * 3


def test_no_two_commands_share_a_word():
    for row in commands.COMMANDS:
        assert {SPELLINGS[fold(word)] for word in spellings_of(row.words)} == {row}


def test_no_command_word_hides_a_play():
    also_cards = []
    for word, command in SPELLINGS.items():
        assert split(word) == (command, "")
        with suppress(UnreadableMove):
            read_pattern(word)
            also_cards.append(word)
    # These are bind A♣ K, and J A 10 K A: neither a set nor a run.
    assert sorted(also_cards) == ["back"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_help_offers_only_what_is_understood(language):
    hand = facing("", "5D 6D 7D 7S 9S QD JK", runs="overlap", ten_discard=True)
    for table in (hand, lobby(knocking=knocks("Uo")), replace(lobby(), phase=Phase.RESULTS)):
        for typed, _ in typing_help(Circumstances(table)):
            command, rest = split(Voice(language).show(typed))
            assert command is not None or read_pattern(rest).faces


def test_commands_names_and_rules_are_completed():
    table = lobby(knocking=knocks("Uo", "Hana"))
    assert completions("st", table, ENGLISH) == ["start"]
    assert completions("admit h", table, ENGLISH) == ["admit Hana"]
    assert completions("rule ei", table, ENGLISH) == ["rule eight_cut="]
    assert completions("rule runs=o", table, ENGLISH) == ["rule runs=off", "rule runs=overlap"]
    assert completions("a", table, Voice("fi")) == ["aloita", "ajastin", "admit", "add bot"]


@pytest.mark.parametrize("line", ["name a time", "name your price", "nimi on Uo", "name I forgot"])
def test_a_sentence_that_begins_with_name_renames_only_a_script(line):
    with pytest.raises(MaybeChat, match="use quotes"):
        understand(line, lobby())
    assert understand("name Anna van Dijk", lobby()) == intents.Rename("Anna van Dijk")
    scripted = typed_lines.understand(line, Circumstances(lobby()), scripted=True)
    assert scripted == intents.Rename(line.partition(" ")[2])


@pytest.mark.parametrize("name", ["\u2800", "\u200d\ufe0f", "\u3164"])
def test_a_name_that_cannot_be_seen_is_refused(name):
    with pytest.raises(Refusal, match="cannot be empty"):
        understand(f"name {name}", lobby())


def test_a_name_is_matched_by_what_can_be_seen_of_it():
    assert understand("admit mika", lobby(knocking=knocks("Mika\u034f"))).name == "Mika\u034f"


@pytest.mark.parametrize(
    ("slip", "language", "suggested"),
    [("pause", "en", "away"), ("pasaa", "en", "pass"), ("pasaa", "fi", "passaa")],
)
def test_a_suggestion_is_in_the_reader_s_language(slip, language, suggested):
    with pytest.raises(Refusal) as caught:
        understand(slip, facing("4H", "9H"))
    assert f" {suggested}?" in Voice(language).say(caught.value.reason)


@pytest.mark.parametrize("line", ["good one", "that was a good one", "pass it here", "gg"])
def test_talk_in_mid_round_is_told_of_the_slash_which_sends_it(line):
    table = facing("4H", "9H")
    with pytest.raises(Refusal, match="To chat, begin with /"):
        understand(line, table)
    assert understand(f"/{line}", table) == intents.Say(line)


def test_cards_after_a_slash_are_never_said_aloud():
    with pytest.raises(Refusal):
        understand("/ks ks", facing("4H", "9H"))


def test_any_player_is_offered_the_timer_while_the_table_waits_for_the_steward():
    game = Game(Rules(), ["3S 4S", "5S 6S", "7S 8S", "9S 10S"])

    def offered():
        at = Circumstances(replace(snapshot_of(game, 2), steward="Tohru"))
        return commands.TIMER in commands.commands_for(at)

    assert offered()
    game.play("3S")
    assert not offered()
