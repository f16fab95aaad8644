import pytest

from cli.config.settings import Preferences
from cli.frontends.screen.toolkit.theme import Theme

ASKED = "PROMPT_TOOLKIT_COLOR_DEPTH"


@pytest.mark.parametrize(
    ("environ", "wanted", "theme"),
    [
        ({}, "auto", Theme("either")),
        ({"COLORFGBG": "0;15"}, "auto", Theme("light")),
        ({"COLORFGBG": "0;15"}, "dark", Theme("dark")),
        ({"NO_COLOR": "1"}, "dark", Theme("mono")),
        ({"NO_COLOR": ""}, "dark", Theme("dark")),
        ({"TERM": "linux"}, "auto", Theme("sixteen", ascii=True, emoji=False)),
        ({"TERM": "vt100"}, "auto", Theme("mono", ascii=True, emoji=False)),
        ({"TERM": "vte-256color"}, "auto", Theme("either")),
        ({"TERM": "xterm-16color"}, "light", Theme("sixteen")),
        ({"TERM": "screen"}, "auto", Theme("sixteen")),
        ({"TERM": "xterm", "COLORTERM": "truecolor"}, "auto", Theme(true_colour=True)),
        ({ASKED: "DEPTH_1_BIT"}, "dark", Theme("mono")),
        ({ASKED: "DEPTH_4_BIT", "COLORTERM": "truecolor"}, "dark", Theme("sixteen")),
        ({ASKED: "DEPTH_8_BIT", "TERM": "xterm"}, "dark", Theme("dark")),
        ({ASKED: "DEPTH_24_BIT"}, "dark", Theme("dark", true_colour=True)),
        ({ASKED: "many"}, "dark", Theme("dark")),
    ],
)
def test_the_theme_follows_the_terminal_and_the_settings(environ, wanted, theme):
    assert Theme.choose(Preferences(theme=wanted), environ) == theme
