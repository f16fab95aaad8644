import re
import subprocess
import sys
from importlib.metadata import version
from importlib.util import find_spec
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cli.args.arguments import Misuse, Options, parse
from cli.args.usage import COMMANDS, FLAGS


def test_options_go_before_or_after_the_command():
    before = parse(["--name", "Uo", "--rule=count=exact", "--no-bell", "new", "--rule", "a=b"], {})
    assert before == Options("new", name="Uo", rule=("count=exact", "a=b"), bell=False)
    assert parse(["export", "ab12", "--json", "out"], {}) == Options(
        "export", "ab12", "out", json=True
    )
    assert parse(["export", "out"], {}) == Options("export", None, "out")
    assert parse(["export", "--format", "CSV"], {}) == Options("export", format="csv")
    assert parse(["new", "--bot", "Easy", "--bot=my:Bot"], {}).bot == ("easy", "my:Bot")
    assert parse(["join", "--", "--odd"], {}).target == "--odd"
    assert parse(["arena", "easy", "--seed", "-3", "hard"], {}).contestants == ("easy", "hard")


def test_the_environment_gives_what_the_line_does_not():
    environ = {"DAIFUGO_HOME": "there", "DAIFUGO_INTERFACE": "127.0.0.1"}
    assert parse([], environ) == Options(home=Path("there"), interface="127.0.0.1")
    assert parse(["--home", "here"], environ).home == Path("here")
    with pytest.raises(Misuse, match="DAIFUGO_INTERFACE cannot be 'eth0'"):
        parse([], {"DAIFUGO_INTERFACE": "eth0"})


def test_values_are_read_as_people_type_them():
    options = parse(["--pace", "0,5", "--level", "HARD", "--name", " Zoe\u0308 "], {})
    assert (options.pace, options.level, options.name) == (0.5, "hard", "Zoë")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("jion", "Did you mean join?"),
        ("xyzzy", "daifugo --help"),
        ("solo --bot 3", "Did you mean --bots?"),
        ("solo -name Uo", "Did you mean --name?"),
        ("solo --bot clever", "MODULE:NAME"),
        ("new --protocol 3", "There is no option"),
        ("export --format xlsx", "csv, json"),
        ("solo --bots 7", "decks=2"),
        ("solo --bots three", "from 0 to 11"),
        ("solo --pace nan", "seconds"),
        ("new --grace 0", "seconds"),
        ("new --port 70000", "65535"),
        ("solo --name", "--name NAME"),
        ("solo --name --json", "--name NAME"),
        ("solo --name \x1b[31mred", "control"),
        ("solo --name " + "x" * 25, "24"),
        ("solo --json=yes", "takes no value"),
        ("solo --json --plain", "either"),
        ("solo --lang sv", "en, fi, ja"),
        ("join --rounds 3", "It is for: new, solo."),
        ("join my kitchen", "in quotes"),
        ("solo now", "too many"),
        ("export", "export [MATCH] FILE"),
        ("--json", "It is for: solo"),
    ],
)
def test_wrong_usage_is_one_line_with_a_remedy(daifugo, home, line, words):
    complaint = daifugo(*line.split()).refused(2)
    assert words in complaint
    assert complaint.isprintable()
    assert not home.exists()


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.lists(st.sampled_from([*COMMANDS, *FLAGS, "help", "--", "1"]) | st.text(), max_size=6))
def test_any_line_is_read_or_refused(arguments):
    try:
        assert parse(arguments, {}).command in COMMANDS
    except Misuse as misuse:
        assert str(misuse.reason).isprintable()


def options_in_help(daifugo, *command):
    return re.findall("^  (--[a-z-]+)", daifugo(*command, "--help").out, re.MULTILINE)


@pytest.mark.parametrize("command", [name for name in COMMANDS if name != "home"])
def test_each_command_exists_and_its_help_lists_the_options_that_affect_it(daifugo, command):
    assert find_spec(f"cli.commands.{command}")
    affecting = {name for name, flag in FLAGS.items() if flag.affects(command)}
    assert set(options_in_help(daifugo, command)) == affecting - {"--help", "--version"}
    assert daifugo(command, "--help") == daifugo("help", command)


def test_a_command_accepts_personal_options_that_its_help_leaves_out(daifugo):
    assert options_in_help(daifugo, "tables") == ["--lang", "--json", "--home", "--interface"]
    personal = "--name Uo --level easy --pace 1 --autoplay --plain --theme dark --port 9 --no-bell"
    assert daifugo("rules", *personal.split()) == daifugo("rules")


def test_the_overview_has_every_command_and_leads_with_playing(daifugo):
    text = daifugo("--help").out
    commands = re.findall("^  ([a-z]+)", text, re.MULTILINE)
    assert commands[:4] == ["daifugo", "new", "join", "solo"]
    assert sorted(commands[1:]) == sorted(COMMANDS.keys() - {"home"})
    assert text.index("--name") < text.index("history") < text.index("arena")
    assert "--interface" not in text and "daifugo new --help" in text


def test_the_way_to_the_home_screen_loads_no_engine_network_or_cryptography():
    modules = "cli.main, cli.commands.home, cli.commands.solo, cli.frontends.screen.entry"
    code = f"import sys, {modules}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert "cli.app.launch" in loaded
    assert "cli.frontends.screen.pages.home" in loaded
    engine = {"daifugo.engine.round", "daifugo.engine.events", "daifugo.bots.bot"}
    libraries = {"zeroconf", "nacl", "numpy", "msgspec", "sqlite3"}
    assert not {*engine, "daifugo.rules", "net.node", *libraries}.intersection(loaded)


def test_ctrl_c_while_the_program_loads_leaves_no_traceback():
    code = """if True:
        import signal, sys
        from importlib.metadata import entry_points
        (command,) = entry_points(group="console_scripts", name="daifugo")
        def interrupt(event, arguments):
            if event == "import" and arguments[0] == "cli.config.settings":
                signal.raise_signal(signal.SIGINT)
        sys.addaudithook(interrupt)
        sys.exit(command.load()())
    """
    done = subprocess.run([sys.executable, "-c", code, "--version"], capture_output=True)
    assert (done.returncode, done.stdout, done.stderr) == (1, b"", b"")


def test_the_version_is_the_packages(daifugo):
    assert daifugo("--version") == (0, f"daifugo {version('daifugo')}\n", "")


def test_a_wrong_rule_is_told_before_anything_is_made(daifugo, home):
    assert "eight_cut" in daifugo("solo", "--json", "--rule", "eigth_cut=yes").refused()
    assert not home.exists()


def test_the_manual_names_every_command_and_option():
    manual = (Path(__file__).parents[3] / "docs" / "commands.md").read_text(encoding="utf-8")
    assert set(FLAGS) == set(re.findall("--[a-z][a-z-]+", manual))
    for command in COMMANDS.values():
        assert f"`{command.usage}`".replace("|", r"\|") in manual


def test_the_manual_names_every_json_event():
    root = Path(__file__).parents[3]
    source = (root / "cli/frontends/jsonl.py").read_text(encoding="utf-8")
    manual = (root / "docs/commands.md").read_text(encoding="utf-8").partition("## JSON")[2]
    events = set(re.findall(r'_line\(\s*"(\w+)"', source))
    first_cells = " ".join(re.findall(r"(?m)^\| (`.*?) \|", manual))
    assert len(events) > 30 and events <= set(re.findall(r"`(\w+)`", first_cells))
