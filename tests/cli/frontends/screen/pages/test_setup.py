"""The form for a new table."""

from cli.frontends.screen.pages.setup import TableForm
from daifugo import Rules
from daifugo.rules.ruleset import PRESETS
from daifugo.rules.sheets import exact_sheet
from net.protocol.settings import Settings, rules_of


class Keyboard:
    """Stands in for the terminal. It presses the keys on whichever page is shown."""

    def __init__(self, *keys):
        self._keys = iter(keys)

    async def ask(self, page):
        answers = []
        page.close = answers.append
        while not answers:
            page.press(next(self._keys))
        return answers[0]


async def rules_after(given, *arrows):
    form = TableForm(Settings("Kitchen", exact_sheet(given)), alone=True)
    return rules_of((await form.fill_in(Keyboard("down", *arrows, "up", "enter"))).rules)


async def test_the_arrows_go_through_the_presets_and_back_to_ones_own_rules():
    own, presets = Rules.preset("president", five_skip=True), [*PRESETS.values()]
    seen = [await rules_after(own, *["right"] * steps) for steps in range(len(presets) + 2)]
    assert seen == [own, *presets, own]
    assert await rules_after(presets[1], "left") == presets[0]


async def test_the_points_that_win_can_be_set():
    form = TableForm(Settings("Kitchen", exact_sheet(Rules())), alone=True)
    keys = ("s-tab", "right", "right", "tab", "enter")
    assert (await form.fill_in(Keyboard(*keys))).play_to == 20
