"""What a screen at the table is drawn from: the view, the input line and recent events."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from cli.client.hearing import Banner
from cli.client.view import TableView
from cli.frontends.screen.draw.feed import INKS, FeedEntry
from cli.frontends.screen.input import controls
from cli.frontends.screen.input.composer import Composer
from cli.frontends.screen.toolkit.canvas import Span
from cli.frontends.screen.toolkit.field import EMPTY, Field
from cli.frontends.screen.toolkit.widgets import Key
from daifugo.phrase import Phrase
from net.api.snapshot import Snapshot


class PhoneCode(NamedTuple):
    rows: Sequence[str]
    """The QR code in half blocks, with its quiet zone. The ink is the dark modules."""
    lines: Sequence[Phrase]
    """What stands beside it: the address and the short code."""


@dataclass(frozen=True, slots=True)
class Scene:
    view: TableView
    feed: Sequence[FeedEntry] = ()
    banner: Banner | None = None
    coach: Phrase | None = None
    """What to say in place of the prompt, as the guided game does."""
    field: Field = EMPTY
    suggestion: str = ""
    note: Span | None = None
    """What Enter will do, or why the last Enter did nothing."""
    cursor: int | None = None
    buttons: Sequence[Key] = ()
    keys: Sequence[Key] = ()
    phones: PhoneCode | None = None

    @property
    def snapshot(self) -> Snapshot:
        return self.view.snapshot


def scene_of(composer: Composer) -> Scene:
    """The parts of a scene that the input decides. A notice takes the place of the note."""
    view, text, line = composer.view, composer.text, composer.completion
    whole = composer.commanding or controls.abbreviation(text, view)
    suggested = line and line.startswith(text.lower()) and not whole
    notice = view.notice and (composer.voice.say(view.notice.text), INKS[view.notice.tone])
    return Scene(
        view,
        field=composer.field,
        suggestion=line[len(text) :] if line and suggested else "",
        note=notice or controls.note(composer),
        cursor=composer.cursor,
        buttons=controls.buttons(composer),
        keys=controls.hints(composer),
    )
