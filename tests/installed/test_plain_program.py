"""The installed program with `--plain`, played by reading its lines and typing others."""

import re
import signal
import subprocess
from contextlib import ExitStack

import pytest

from cli.client.tutorial.lessons import LESSONS
from tests.installed.programs import DAIFUGO, PATIENCE, environment

pexpect = pytest.importorskip("pexpect")

QUICK = ("--plain", "--pace", "0", "--level", "easy")


@pytest.fixture
def start(tmp_path):
    with ExitStack() as programs:

        def spawn(*arguments):
            program = pexpect.spawn(
                DAIFUGO,
                [*arguments, *QUICK],
                env={**environment(tmp_path), "TERM": "dumb"},
                encoding="utf-8",
                timeout=PATIENCE,
                echo=False,
            )
            program.delaybeforesend = None
            return programs.enter_context(program)

        yield spawn


def piped(home, *arguments, lines="", **variables):
    done = subprocess.run(
        [DAIFUGO, *arguments, *QUICK],
        input=lines.encode(),
        env={**environment(home), **variables},
        capture_output=True,
        timeout=PATIENCE,
    )
    assert (done.returncode, done.stderr) == (0, b"")
    return done.stdout


def play_a_round(player):
    """Always the first move that is read out, typed back just as it was worded."""
    heard = ""
    while player.expect([r"Your (turn|lead)|Exchange: give", "Scores: "]) == 0:
        heard += player.before + player.after
        player.sendline("moves")
        player.expect(r"You can: (.*?)[;.]")
        player.sendline(player.match[1])
    return heard + player.before


@pytest.mark.usefixtures("short_deck")
def test_from_the_menu_through_an_exchange_to_a_replay(start):
    player = start()
    player.expect("What is your name")
    player.sendline("Uo")
    player.expect("1. Play alone")
    player.sendline("1")
    heard = play_a_round(player)
    player.expect("Type ready")
    player.sendline("ready")
    heard += play_a_round(player)
    assert re.search(r"You give .* to Bot", heard)
    assert re.search(r"gives you \w+", heard)
    assert not re.search(r"[^\r\n -~]", heard)
    player.sendline("quit")
    player.expect("The match is saved")

    player.sendline("4")
    player.expect(r"1\. Uo, .* Rounds: 2\.")
    player.sendline("1")
    player.expect(r"Uo holds (.*?)\r")
    dealt = player.match[1]
    player.sendline("")
    player.expect(r"(Bot \w+ plays .*?)\r")
    first = player.match[1]
    for line, reply in [("", r"pass|plays"), ("back", first), ("2", "Round 2"), ("1", dealt)]:
        player.sendline(line)
        player.expect(reply)
    player.sendline("quit")

    player.sendline("3")
    player.sendline("1")
    player.expect("Type ready")
    player.sendline("scores")
    player.expect("Scores: ")
    player.sendline("quit")
    player.expect("The match is saved")
    player.sendline("quit")
    player.expect(pexpect.EOF)
    assert player.wait() == 0


def test_two_languages_at_one_table(start):
    uo = start("new", "--name", "Uo", "--private", "--lang", "fi")
    uo.expect(r"daifugo join (\d\S+)\r")
    kyo = start("join", uo.match[1], "--name", "夾", "--lang", "ja")
    uo.expect("Päästä 夾 sisään")
    uo.sendline("kyllä")
    kyo.expect("「開始」")
    kyo.sendline("チャット {name} <b>やあ</b>")
    uo.expect_exact("夾 sanoo: {name} <b>やあ</b>")
    uo.sendline("sääntö eight_cut=on")
    kyo.expect("変更点：8切り")
    uo.sendline("aloita")
    kyo.expect("第1ラウンド")
    kyo.sendline("手札")
    kyo.expect(r"手札（1[34]枚）：\S+の")
    kyo.sendline("終了")
    kyo.sendline("はい")
    uo.expect("夾 lähti pöydästä")


@pytest.mark.usefixtures("short_deck")
def test_output_is_utf_8_whatever_the_system_would_choose(tmp_path):
    match = ("solo", "--autoplay", "--rounds", "1", "--name", "夾", "--lang", "fi")
    heard = piped(tmp_path, *match, PYTHONIOENCODING="ascii").decode()
    assert "Köyhä mies" in heard
    assert "夾" in heard


@pytest.mark.usefixtures("short_deck")
def test_the_end_of_input_leaves_and_a_replay_with_none_tells_all(tmp_path):
    assert b"The match is saved" in piped(tmp_path, "solo", "--name", "Uo", lines="hand\n")
    played = piped(tmp_path, "solo", "--autoplay", "--rounds", "1", "--name", "Uo")
    replayed = piped(tmp_path, "replay", "--name", "Uo")
    others = re.compile(rb"^Bot \w+ (?:plays|passes).*", re.MULTILINE)
    assert others.findall(replayed) == others.findall(played) != []


@pytest.mark.usefixtures("short_deck")
def test_a_round_is_replayed_and_reviewed_and_the_match_is_finished_and_played_again(start):
    player = start("solo", "--name", "Uo")
    player.expect("The order of play")
    play_a_round(player)
    for line, reply in [
        ("replay", "Uo holds"),
        ("", "plays"),
        ("quit", "Type ready"),
        ("finish", "No more rounds can be played"),
        ("yes", r"(wins? the match).*Standings:\s+Place 1: .*Type rematch"),
        ("replay", "Uo holds"),
        ("quit", "Type rematch"),
        ("review", "cost most|Well played|cards alone|no choice"),
        ("rematch", "Round 1"),
    ]:
        player.sendline(line)
        player.expect(reply)
    player.sendintr()
    player.expect(pexpect.EOF)
    assert player.wait() == 0


@pytest.mark.usefixtures("short_deck")
def test_a_newcomer_knocks_and_the_table_outlives_its_match(start):
    uo = start("new", "--name", "Uo", "--rounds", "1", "--rule", "min_players=3")
    uo.expect(r"daifugo join (\d\S+)\r")
    address = uo.match[1]
    kyo = start("join", address, "--name", "Kyo")
    uo.expect("Kyo joins")
    uo.sendline("start")
    kyo.expect("Round 1")

    yuki = start("join", address, "--name", "Yuki", "--watch")
    uo.expect("Yuki asks to watch")
    uo.sendline("y")
    yuki.expect("Welcome, Yuki")

    for player in (uo, kyo):
        player.sendline("away")
    for player in (uo, kyo, yuki):
        player.expect("wins? the match")
    uo.sendline("back")
    kyo.expect("Uo is back")
    kyo.sendline("say gg")
    uo.expect("Kyo says: gg")
    kyo.sendline("rematch")
    yuki.expect("Kyo wants a rematch")
    kyo.expect("Rematch accepted: Kyo. Not yet: Uo.")
    uo.expect("Will you play a rematch")
    uo.sendline("yes")
    for player in (uo, kyo, yuki):
        player.expect(r"The rematch begins.*Round 1\.")
    kyo.sendline("hints off")
    kyo.expect("Only Uo can")


@pytest.mark.usefixtures("short_deck")
def test_whoever_slept_through_the_end_wakes_to_the_result_and_the_rematch(start):
    uo = start("new", "--name", "Uo", "--rounds", "1", "--grace", "1", "--start-at", "3")
    uo.expect(r"daifugo join (\d\S+)\r")
    kyo, yuki = (start("join", uo.match[1], "--name", name) for name in ("Kyo", "Yuki"))
    yuki.expect("Round 1")
    yuki.kill(signal.SIGSTOP)
    for player in (uo, kyo):
        player.sendline("away")
    uo.expect(r"Standings:(.*?Points: \d){4}")
    standings = uo.after
    kyo.sendline("back")
    uo.expect("Kyo is back")
    uo.sendline("rematch")
    kyo.expect("Uo wants a rematch")

    yuki.kill(signal.SIGCONT)
    yuki.expect_exact(standings)
    yuki.expect("Will you play a rematch")
    yuki.sendline("rematch")
    kyo.expect("Yuki wants a rematch")
    kyo.sendline("rematch")
    uo.expect(r"The rematch begins.*The order of play: [^\r]*Yuki")


def test_the_guided_game_is_played_by_typing_and_ctrl_c_prints_the_standings(start):
    player = start("--name", "Hana")
    player.expect(r"(\d)\. Learn to play")
    player.sendline(player.match[1])
    for lesson in LESSONS:
        player.expect(r"Your (turn|lead)")
        player.sendline(lesson.move)
    player.expect("Round 2|ready")
    assert not re.search("[Cc]lick|arrow", player.before)
    player.sendline("quit")
    player.expect(r"Place 1: Hana\. Points: 3")
    player.expect(r"(\d)\. Daifugo \(大富豪\)")
    player.sendline(player.match[1])
    player.expect("Rules: Classic")
    play_a_round(player)
    player.sendintr()
    player.expect(r"Standings:\s+Place 1: ")
    player.expect(pexpect.EOF)
    assert player.wait() == 0
