"""Turns keys and clicks into picks and typing. It keeps the caret and the cursor over the hand."""

from cli.client import commands
from cli.client.controller import Controller
from cli.client.draft import Slot, next_choice
from cli.client.inputs import Choose, Input, Pick, Reply, Typing
from cli.client.offering import Kind, Offer
from cli.client.parsing.previews import completions
from cli.client.parsing.typed_lines import split
from cli.client.view import TableView
from cli.client.wording.vocabulary import BIND, BIND_SPELLINGS, first_of, fold
from cli.frontends.screen.toolkit.field import EMPTY, Field
from cli.i18n import ENGLISH, Voice
from daifugo.moves import PASS, Move
from net.wire.names import CHAT_LENGTH

LONGEST_LINE = CHAT_LENGTH + 20
_MOVE_WORDS = {
    word.en: word for word in (first_of(BIND), *(it.word for it in commands.COMMANDS if it.is_move))
}


class Composer:
    def __init__(self, controller: Controller) -> None:
        self.voice = ENGLISH
        self.cursor: int | None = None
        """The index of the card that Space picks. None until an arrow is pressed."""
        self._controller = controller
        self._drawn = controller.view()
        self._known: tuple[str, frozenset[Slot] | None] = "", None
        """The draft as it was when last looked at, to notice when the controller changes it."""
        self._typed = EMPTY
        self._picked_text = ""
        """The picked cards that begin the line, while the word after them may yet be `bind`."""
        self._saved_chat = EMPTY
        """A half-typed message, which comes back after the move that interrupted it."""

    @property
    def view(self) -> TableView:
        """The table as it was last drawn, even if it has moved on, with the draft as it is now."""
        return self._controller.view(self._drawn.snapshot)

    def see(self, view: TableView, voice: Voice) -> None:
        """This view is about to be drawn, so keys are read against it from now on."""
        before, self._drawn, self.voice = self._drawn, view, voice
        if self.cursor is not None:
            under, hand = before.hand[self.cursor].slot, self._slots
            self.cursor = hand.index(under) if under in hand else None
        self._follow_draft()

    def send(self, input: Input) -> Reply:
        reply = self._controller.handle(input, self.view)
        self._follow_draft()
        return reply

    @property
    def field(self) -> Field:
        """A picked move is written in the player's language."""
        draft = self.view.draft
        if draft.picked is not None:
            words = (self.voice.show(_MOVE_WORDS.get(word, word)) for word in draft.text.split())
            return Field(" ".join(words))
        return self._typed if self._typed.text == draft.text else Field(draft.text)

    @property
    def text(self) -> str:
        return self.field.text

    @property
    def picking(self) -> bool:
        return self.view.draft.picking or self.cursor is not None

    @property
    def move(self) -> Move | None:
        return self.view.preview.move if self.view.preview else None

    @property
    def chatting(self) -> bool:
        return not self.picking and split(self.text)[0] is commands.SAY

    @property
    def offered_as_chat(self) -> bool:
        """Whether Enter would send the line as chat. It never sends picked cards."""
        return not self.picking and bool(self.view.preview and self.view.preview.chat)

    @property
    def commanding(self) -> bool:
        """Whether the line is a command that Enter would carry out, rather than a move."""
        return self.view.preview is not None and self.view.preview.ok and self.move is None

    @property
    def bind(self) -> Offer | None:
        """What the bind key would choose: each bind in turn, and then none."""
        if not (ways := [offer for offer in self.view.offers if offer.kind is Kind.BIND]):
            return None
        following = zip(ways, (*ways[1:], ways[0]), strict=True)
        return next((after for way, after in following if way.chosen), ways[-1])

    @property
    def completion(self) -> str | None:
        if self.picking or self.field.after or self.chatting:
            return None
        return next(iter(completions(self.text, self.view.at, self.voice)), None)

    def press(self, key: str) -> None:
        view = self.view
        on_cards = bool(view.hand) and (self.picking or self.move is not None)
        match key:
            case "left" | "right" | "home" | "end" if on_cards:
                self._walk(key)
            case " " | "\u3000" if self.picking:
                if self.cursor is None:
                    self._walk("right")
                if self.cursor is not None:
                    self.toggle(self.cursor)
            case "tab" | "s-tab":
                self._tab(1 if key == "tab" else -1)
            case "up" if self.bind and isinstance(self.bind.input, Choose):
                self._edit(self.bind.input, self.cursor)
            case "down" if view.offer(Kind.PASS):
                self.offer(PASS)
            case "escape":
                chat, self._saved_chat = self._saved_chat, EMPTY
                self._type(chat)
            case "backspace" if self.picking:
                picked = [slot for slot in self._slots if slot in view.picked]
                self._edit(Pick(frozenset(picked[:-1])), self.cursor)
            case "chat" if not self.chatting:
                self.begin(commands.SAY)
            case _ if len(key) == 1:
                self.type(key)
            case _ if (field := self.field.press(key, LONGEST_LINE)) != self.field:
                self._type(field)

    def type(self, text: str) -> None:
        """After picked cards, `bind` adds to them, and any other word takes their place."""
        field, picked_text = self.field, self._picked_text
        if self.picking and self.text:
            picked_text = f"{self.text} " if self.view.picked else ""
            field = Field(picked_text)
        field = field.insert(text, LONGEST_LINE)
        word = fold(field.text.removeprefix(picked_text)).strip()
        if word in BIND_SPELLINGS:
            picked_text = ""
        elif picked_text and not any(bind.startswith(word) for bind in BIND_SPELLINGS):
            field, picked_text = Field(field.text.removeprefix(picked_text)), ""
        self._type(field)
        self._picked_text = picked_text

    def begin(self, line: commands.TableCommand | str) -> None:
        """Replace the line with this text or command word, for the player to go on from."""
        self._type(Field(line if isinstance(line, str) else f"{self.voice.show(line.word)} "))

    def toggle(self, at: int) -> None:
        """Pick a card, or put it back."""
        if at < len(self._slots):
            self._save_chat()
            self._edit(Pick(self.view.picked ^ {self._slots[at]}), at)

    def offer(self, move: Move) -> None:
        self._save_chat()
        self._edit(Choose(move), None)
        self.cursor = self._first_picked()

    @property
    def _slots(self) -> list[Slot]:
        return [card.slot for card in self.view.hand]

    def _first_picked(self) -> int | None:
        return next((at for at, card in enumerate(self.view.hand) if card.picked), None)

    def _edit(self, input: Pick | Choose | Typing, cursor: int | None) -> None:
        self._controller.handle(input, self.view)
        draft = self.view.draft
        self._known, self.cursor, self._picked_text = (draft.text, draft.picked), cursor, ""

    def _type(self, field: Field) -> None:
        self._typed = field
        self._edit(Typing(field.text), None)

    def _save_chat(self) -> None:
        if self.chatting:
            self._saved_chat = self.field

    def _follow_draft(self) -> None:
        """The controller clears the draft after a move, and fills it for a hint or a gift."""
        draft = self.view.draft
        if (draft.text, draft.picked) == self._known:
            return
        self._known, self._picked_text = (draft.text, draft.picked), ""
        self.cursor = self._first_picked() if draft.picked else None
        if not draft.text and self._saved_chat.text:
            self.press("escape")

    def _walk(self, key: str) -> None:
        """The first arrow lands on the weakest card that can be played, or the strongest."""
        if not (hand := self.view.hand):
            return
        if key in ("home", "end"):
            self.cursor = 0 if key == "home" else len(hand) - 1
        elif self.cursor is not None:
            self.cursor = (self.cursor + (1 if key == "right" else -1)) % len(hand)
        else:
            places = [at for at, card in enumerate(hand) if card.playable] or [0, len(hand) - 1]
            self.cursor = places[0 if key == "right" else -1]

    def _tab(self, step: int) -> None:
        if step > 0 and (line := self.completion):
            self.begin(line)
        elif (turn := self.view.at.turn) and not self.chatting:
            self.offer(next_choice(turn, self.move, step))
