"""The question that is asked before something that cannot be undone."""

from collections.abc import Callable

from cli.client.view import Question
from cli.client.wording.vocabulary import agrees, word_for_answer
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.field import Field
from cli.frontends.screen.toolkit.page import Page
from cli.frontends.screen.toolkit.widgets import Key, draw_dialog
from cli.i18n import ENGLISH
from daifugo.phrase import Phrase
from net.wire.names import CHAT_LENGTH

_CLICKED = "confirm"


class Confirmation(Page[bool | str]):
    """Closes with True, False, or a typed line that was neither yes nor no.

    The key that raised the question never answers it, so a key pressed twice does no harm: after a
    typed command the answer must be typed too, and only after Esc is Enter alone a yes.
    """

    def __init__(
        self,
        behind: Callable[[Area], None],
        question: Question,
        enter_agrees: bool = False,
    ) -> None:
        self.question = question
        self._behind, self._enter_agrees = behind, enter_agrees
        self._field, self._voice = Field(), ENGLISH

    def draw(self, area: Area) -> None:
        self._behind(area)
        self._voice = area.voice
        keys = (
            Key("Enter" if self._enter_agrees else "", self.question.title, _CLICKED),
            Key("Esc", Phrase("Cancel"), "escape"),
        )
        line = draw_dialog(
            area, area.say(self.question.title), area.say(self.question.text), keys, spare_rows=2
        ).row(1)
        if self._field.text or not self._enter_agrees:
            line = line.paint("rail")
            line.put(1, 0, ">", "gold")
            advice = area.say(Phrase("Type {word} and press Enter", word=word_for_answer(True)))
            self._field.draw(line.part(3, 0), "" if self._field.text else advice)

    def press(self, key: str) -> None:
        text = self._field.text.strip()
        if key in ("escape", _CLICKED):
            self.close(key == _CLICKED)
        elif key == "enter" and text:
            answer = agrees(text)
            self.close(text if answer is None else answer)
        elif key == "enter" and self._enter_agrees:
            self.close(True)
        elif key == "tab":
            self._field = Field(self._voice.show(word_for_answer(True)))
        else:
            self._field = self._field.press(key, CHAT_LENGTH)

    def paste(self, text: str) -> None:
        self._field = self._field.insert(text, CHAT_LENGTH)
