"""After the guided game: how the best-known games differ from it, and a key to try each."""

from cli.client.tutorial.lessons import NEXT_GAMES, WHAT_NEXT
from cli.frontends.screen.pages.text_page import Passage, TextPage
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.keys import latin
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.widgets import Key
from daifugo.phrase import Phrase

_GAMES = {str(number): game for number, game in enumerate(NEXT_GAMES, 1)}


class NextGamePage(Page[str]):
    """Closes with the name of the chosen preset."""

    def __init__(self) -> None:
        passages = [Passage(None), Passage(WHAT_NEXT, "strong")]
        for key, game in _GAMES.items():
            passages += Passage(None), Passage(game.in_words, term=key)
        self._text = TextPage(Phrase("What next?"), lambda: passages)
        self._text.keys = [Key(key, game.name, key) for key, game in _GAMES.items()]
        self._text.close = lambda _: self.close(None)

    def draw(self, area: Area) -> None:
        self._text.draw(area)

    def press(self, key: str) -> None:
        if game := _GAMES.get(latin(key)):
            self.close(game.preset)
        else:
            self._text.press(key)
