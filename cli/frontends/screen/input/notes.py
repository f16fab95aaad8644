"""The line under the input: what Enter will do, or else something worth knowing."""

from itertools import takewhile

from cli.frontends.screen.input.composer import Composer
from cli.frontends.screen.input.controls import abbreviation
from cli.frontends.screen.input.draft import names_a_bomb
from cli.frontends.screen.toolkit.canvas import Span
from cli.frontends.screen.toolkit.widgets import spell_keys
from daifugo.cards import Card
from daifugo.engine.events import Discarded, Event, Gave, Passed, Played
from daifugo.engine.view import View
from daifugo.phrase import Phrase


def note_for(composer: Composer) -> Span | None:
    line, reading = composer.completion, composer.reading
    if (short := abbreviation(composer.draft.text, composer.shown.snapshot)) and short.does:
        return composer.voice.say(Phrase("Press Enter: {action}", action=short.does)), "good"
    if line and reading and not reading.ok:
        return composer.voice.say(Phrase("Tab completes it: {line}", line=line)), "faint"
    return composer.note() or _idle_note(composer)


def _idle_note(composer: Composer) -> Span | None:
    shown = composer.shown
    view, names = shown.snapshot.view, tuple(player.name for player in shown.snapshot.players)
    gifts = _gifts_in_words(view, names) if view else None
    said = [gifts] if gifts else []
    if view and (lost := _lost_to_bombs(view)):
        said.append(Phrase("The bomb took your {cards}.", cards=lost))
    if names_a_bomb(shown.snapshot):
        said.append(Phrase("Pick the ranks to bomb. The × shows how many you hold yourself."))
    elif shown.snapshot.passing_all:
        said.append(Phrase("You pass until the pile is cleared. Any move of yours ends that."))
    elif shown.turn and not shown.playable:
        said.append(
            Phrase("No card will do. To pass: {keys}", keys=spell_keys("↓ Enter", composer.voice))
        )
    return (" ".join(map(composer.voice.say, said)), "gold") if said else None


def _since_own_move(view: View) -> list[Event]:
    """What has happened since this seat last played or passed."""

    def not_own_move(event: Event) -> bool:
        return not (isinstance(event, Played | Passed) and event.seat == view.seat)

    return [*takewhile(not_own_move, reversed(view.history))][::-1]


def fresh_gifts(view: View) -> list[Gave]:
    """What this seat has given and got since it last played or passed."""
    gifts = (event for event in _since_own_move(view) if isinstance(event, Gave))
    return [gift for gift in gifts if view.seat in (gift.seat, gift.receiver)]


def _lost_to_bombs(view: View) -> tuple[Card, ...]:
    discards = (event for event in _since_own_move(view) if isinstance(event, Discarded))
    return tuple(card for it in discards if it.bombed and it.seat == view.seat for card in it.cards)


def _gifts_in_words(view: View, names: tuple[str, ...]) -> Phrase | None:
    gave: tuple[Card, ...] = ()
    got: tuple[Card, ...] = ()
    other = ""
    for gift in fresh_gifts(view):
        if gift.seat == view.seat:
            gave, other = gave + (gift.cards or ()), names[gift.receiver]
        else:
            got, other = got + (gift.cards or ()), names[gift.seat]
    if gave and got:
        return Phrase("You gave {gave} and got {got}.", gave=gave, got=got)
    if got:
        return Phrase("{name} gave you {cards}.", name=other, cards=got)
    return Phrase("You gave {cards}.", cards=gave) if gave else None
