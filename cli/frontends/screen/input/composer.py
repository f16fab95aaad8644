"""What keys and clicks do to the draft, and what the draft would do at the table."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property

from cli.client.choices import choices, playable
from cli.client.parsing.commands import split
from cli.client.parsing.completion import completions
from cli.client.parsing.previews import Preview, preview
from cli.client.wording.vocabulary import SPELLINGS, Verb, fold, word_for
from cli.frontends.screen.input.draft import (
    Draft,
    Slot,
    hand_of,
    names_a_bomb,
    next_bind,
    next_choice,
    pile_of,
    slots_in,
)
from cli.frontends.screen.toolkit.canvas import Span
from cli.frontends.screen.toolkit.field import Field
from cli.frontends.screen.toolkit.text import cells
from cli.i18n import ENGLISH
from daifugo.cards import Card
from daifugo.engine.view import View
from daifugo.moves import PASS, Move, Play
from daifugo.phrase import Phrase
from daifugo.rules.ruleset import Rules
from net.api.snapshot import Snapshot
from net.wire.names import CHAT_LENGTH

LONGEST_LINE = CHAT_LENGTH + 20
_BINDS = [word for word, verb in SPELLINGS.items() if verb is Verb.BIND]


def looks_mistyped(text: str) -> bool:
    """One plain word is as likely a misspelt command as a message, so it is not sent unasked."""
    return text.strip().isalpha() and cells(text) == len(text)


class ShownTable:
    """A snapshot as it was drawn, with a cache of what each key would otherwise work out anew."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.snapshot = snapshot
        self.hand = hand_of(snapshot)
        self.turn: View | None = snapshot.view if snapshot.decision else None
        """This player's view, while the move is theirs."""
        self._read: tuple[str, Preview | None] = "", None

    @cached_property
    def playable(self) -> frozenset[Card] | None:
        if names_a_bomb(self.snapshot):
            return frozenset(card for card, _ in self.hand)
        return playable(self.turn) if self.turn else None

    def preview(self, text: str, saved_rules: Mapping[str, Rules]) -> Preview | None:
        if self._read[0] != text:
            self._read = text, preview(text, self.snapshot, saved_rules)
        return self._read[1]


class Composer:
    def __init__(self, me: str, saved_rules: Mapping[str, Rules]) -> None:
        self.saved_rules = saved_rules
        self.draft = Draft()
        self.voice = ENGLISH
        """The one that the table was last drawn in."""
        self.shown = ShownTable(Snapshot(me))
        """Keys are read against this, even if the table has moved on since it was drawn."""

    def see(self, snapshot: Snapshot) -> None:
        before = self.shown
        if snapshot is before.snapshot:
            return
        self.shown = shown = ShownTable(snapshot)
        draft = self.draft
        if (snapshot.number != before.snapshot.number and draft.picking) or (
            draft.picked and not draft.picked <= set(shown.hand)
        ):
            self.draft = draft.cleared()
        elif draft.cursor is not None and shown.hand != before.hand:
            under = before.hand[draft.cursor]
            cursor = shown.hand.index(under) if under in shown.hand else None
            self.draft = replace(draft, cursor=cursor)
        if shown.turn and snapshot.decision != before.snapshot.decision:
            debts = shown.turn.round.debts
            if debts and (debts[0].forced or debts[0].lowest) and self.draft.picking:
                self.offer(choices(shown.turn)[0])

    @property
    def reading(self) -> Preview | None:
        return self.shown.preview(self.draft.text, self.saved_rules)

    @property
    def move(self) -> Move | None:
        return self.reading.move if self.reading else None

    @property
    def chatting(self) -> bool:
        return not self.draft.picking and split(self.draft.text)[0] is Verb.SAY

    @property
    def offered_as_chat(self) -> bool:
        """Whether Enter would send the line as chat. It never sends picked cards."""
        return self.draft.picked is None and bool(self.reading and self.reading.chat)

    @property
    def commanding(self) -> bool:
        """Whether the line is a command that Enter would carry out, rather than a move."""
        return self.reading is not None and self.reading.ok and self.move is None

    @property
    def stale(self) -> bool:
        """Whether Enter would play, on this pile, a move that was chosen for another."""
        playing = self.reading is not None and self.reading.ok and self.move is not None
        return playing and self.draft.pile != pile_of(self.shown.snapshot)

    @property
    def raised(self) -> frozenset[Slot]:
        if self.draft.picked is not None:
            return self.draft.picked
        return slots_in(self.move) if self.move else frozenset()

    @property
    def bind(self) -> Play | None:
        """What the bind key would turn the move into."""
        move, turn = self.move, self.shown.turn
        return next_bind(turn, move) if turn and isinstance(move, Play) else None

    @property
    def completion(self) -> str | None:
        draft = self.draft
        if draft.picking or draft.field.after or self.chatting:
            return None
        return next(
            iter(completions(draft.text, self.shown.snapshot, self.voice, self.saved_rules)), None
        )

    def note(self) -> Span | None:
        """What Enter will do."""
        reading, say = self.reading, self.voice.say
        if reading is None:
            return None
        if self.stale:
            changed = Phrase("The pile has changed since you chose this. Enter twice plays it.")
            return say(changed), "gold"
        if reading.chat and self.offered_as_chat and not looks_mistyped(self.draft.text):
            return say(Phrase("Say to everyone: {text}", text=reading.chat.text)), "chat"
        if not reading.ok:
            return say(reading.text), "faint"
        if reading.warnings:
            return "! " + " ".join(map(say, reading.warnings)), "alarm"
        # The last note says that a bind could be added, which here a button does.
        notes = reading.notes[:-1] if reading.bindable else reading.notes
        return " · ".join(map(say, (reading.text, *notes))), "good"

    def press(self, key: str) -> None:
        draft, turn = self.draft, self.shown.turn
        on_cards = bool(self.shown.hand) and (draft.picking or self.move is not None)
        match key:
            case "left" | "right" | "home" | "end" if on_cards:
                self._walk(key)
            case " " | "\u3000" if draft.picking:
                if draft.cursor is None:
                    self._walk("right")
                if self.draft.cursor is not None:
                    self.toggle(self.draft.cursor)
            case "tab" | "s-tab":
                self._tab(1 if key == "tab" else -1)
            case "up" if bind := self.bind:
                self._set(replace(draft.making(bind, self.voice), picked=self.raised))
            case "down" if turn and turn.round.may_pass:
                self.offer(PASS)
            case "escape":
                self.draft = draft.cleared()
            case "backspace" if draft.picked is not None:
                self._set(
                    draft.holding(
                        draft.picked - set(sorted(draft.picked, key=self.shown.hand.index)[-1:]),
                        self.voice,
                    )
                )
            case "chat" if not self.chatting:
                self.begin(self.voice.show(word_for(Verb.SAY)) + " ")
            case _ if len(key) == 1:
                self.type(key)
            case _ if (field := draft.field.press(key, LONGEST_LINE)) != draft.field:
                self._set(draft.typed(field))

    def type(self, text: str) -> None:
        """After picked cards, `bind` adds to them, and any other word takes their place."""
        draft = self.draft
        field, picked_text = draft.field, draft.picked_text
        if draft.picked is not None:
            picked_text = f"{draft.text} " if draft.picked else ""
            field = Field(picked_text)
        field = field.insert(text, LONGEST_LINE)
        word = fold(field.text.removeprefix(picked_text)).strip()
        if word in _BINDS:
            picked_text = ""
        elif picked_text and not any(bind.startswith(word) for bind in _BINDS):
            field, picked_text = Field(field.text.removeprefix(picked_text)), ""
        self._set(replace(draft.typed(field), picked_text=picked_text))

    def begin(self, text: str) -> None:
        """Replace the line with this text, for the player to go on from."""
        self._set(self.draft.typed(Field(text)))

    def toggle(self, at: int) -> None:
        """Pick a card, or put it back."""
        if at < len(self.shown.hand):
            cards = self.raised ^ {self.shown.hand[at]}
            self._set(replace(self._with_chat_saved().holding(cards, self.voice), cursor=at))

    def offer(self, move: Move) -> None:
        draft = self._with_chat_saved().making(move, self.voice)
        cursor = min(map(self.shown.hand.index, draft.picked or ()), default=None)
        self._set(replace(draft, cursor=cursor))

    def confirm(self) -> None:
        """Accept the drafted move for the pile as it is now."""
        self._set(self.draft)

    def _set(self, draft: Draft) -> None:
        self.draft = replace(draft, pile=pile_of(self.shown.snapshot))

    def _with_chat_saved(self) -> Draft:
        return replace(self.draft, saved_chat=self.draft.field) if self.chatting else self.draft

    def _walk(self, key: str) -> None:
        """The first arrow lands on the weakest card that can be played, or the strongest."""
        hand, cursor = self.shown.hand, self.draft.cursor
        if not hand:
            return
        if key in ("home", "end"):
            cursor = 0 if key == "home" else len(hand) - 1
        elif cursor is not None:
            cursor = (cursor + (1 if key == "right" else -1)) % len(hand)
        else:
            useful = self.shown.playable or {card for card, _ in hand}
            places = [at for at, (card, _) in enumerate(hand) if card in useful]
            cursor = places[0 if key == "right" else -1]
        self.draft = replace(self.draft, picked=self.raised, cursor=cursor)

    def _tab(self, step: int) -> None:
        if step > 0 and (line := self.completion):
            self.begin(line)
        elif self.shown.turn and not self.chatting:
            self.offer(next_choice(self.shown.turn, self.move, step))
