"""What surrounds every screen at a table: the header above, the prompt and input line below."""

from collections.abc import Sequence

from cli.client.wording.prompts import prompt
from cli.client.wording.vocabulary import Verb
from cli.frontends.screen.draw.scene import Scene
from cli.frontends.screen.draw.seats import host_to_show
from cli.frontends.screen.input.controls import bare_enter, paused
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.text import cells, fit, wrap
from cli.frontends.screen.toolkit.widgets import (
    Key,
    buttons_width,
    countdown,
    draw_buttons,
    draw_keys,
    title_bar,
)
from cli.i18n import Voice
from daifugo.phrase import Phrase
from net.api.snapshot import Phase, Snapshot

FOOT = 3
"""Rows for the input line, the note and the keys."""


def draw_frame(area: Area, scene: Scene) -> Area:
    """Draw the header, the prompt and the foot, and return the room between them."""
    draw_header(area, scene.snapshot)
    rest, foot = area.part(0, 1).split_bottom(FOOT)
    rest, prompt = rest.split_bottom(prompt_rows(scene, area.width, area.voice))
    draw_prompt(prompt, scene)
    draw_foot(foot, scene)
    return rest


def draw_header(area: Area, snapshot: Snapshot) -> None:
    """When room is short the host is left out first, then the verdict shrinks, then the name."""
    bar = title_bar(area)
    if snapshot.settings is None:
        bar.line(0, "Daifugo", "gold")
        return
    name, facts = snapshot.settings.name, []
    if snapshot.number:
        rounds = snapshot.number if snapshot.last_round else snapshot.settings.rounds
        number = f"{snapshot.number}/{rounds}" if rounds else snapshot.number
        facts.append(area.say(Phrase("round {number}", number=number)))
    room = bar.width - sum(cells(text) + 3 for text in facts)
    if found := _verdict(snapshot, area.voice):
        wordings, ink = found
        spare = room - min(cells(name), 12) - 2
        verdict = next((text for text in wordings if cells(text) <= spare), wordings[-1])
        bar.right(0, verdict, ink)
        room -= cells(verdict) + 2
    if snapshot.phase is not Phase.OVER and (host := host_to_show(snapshot)):
        mine = host == snapshot.me
        hosting = area.say(Phrase("you host") if mine else Phrase("{name} hosts", name=host))
        facts += [hosting] if cells(name) + cells(hosting) + 3 <= room else []
    x = bar.put(0, 0, fit(name, room), "gold")
    for fact in facts:
        x = bar.spans(x, 0, ((" · " if x else "", "faint"), (fact, "")))


def _verdict(snapshot: Snapshot, voice: Voice) -> tuple[tuple[str, ...], str] | None:
    """What is known of the deal's fairness: wordings from longest to shortest, and an ink."""
    not_proven = voice.say(Phrase("deal not proven"))
    if snapshot.round is not None and snapshot.proven:
        return _marked("✓", voice, Phrase("deal proven")), "good"
    if snapshot.round is not None or (snapshot.protocol < 2 and not snapshot.results):
        return (not_proven, "!"), "gold"
    if not snapshot.results or not snapshot.results[-1].head:  # the guided game has no audit
        return None
    result = snapshot.results[-1]
    if not result.verified:
        return _marked("✗", voice, Phrase("last deal not verified"), Phrase("not verified")), "red"
    wordings = _marked("✓", voice, Phrase("last deal verified"), Phrase("verified"))
    return wordings if result.proven else (f"{not_proven} · {wordings[0]}", *wordings), "good"


def _marked(mark: str, voice: Voice, *wordings: Phrase) -> tuple[str, ...]:
    return (*(f"{mark} {voice.say(words)}" for words in wordings), mark)


def prompt_rows(scene: Scene, width: int, voice: Voice) -> int:
    return len(wrap(_prompt(scene, voice), width - _margin(scene), 4))


def draw_prompt(area: Area, scene: Scene) -> None:
    """What the table is waiting for. It lights up when that is this player."""
    snapshot = scene.snapshot
    surface = "alarm" if paused(snapshot) else "lit" if snapshot.decision else "rail"
    bar = area.paint(surface)
    lines = wrap(_prompt(scene, area.voice), area.width - _margin(scene), area.height)
    top = (area.height - len(lines)) // 2
    if snapshot.decision:
        bar.put(1, top, "▶")
    for y, line in enumerate(lines, top):
        bar.put(
            3 if snapshot.decision else 1,
            y,
            line,
            "gold" if snapshot.wait and surface == "rail" else "",
        )
    if (until := _deadline(snapshot)) is not None:
        bar.inset(1).right(top, countdown(bar, until), "strong")


def _prompt(scene: Scene, voice: Voice) -> str:
    snapshot = scene.snapshot
    if scene.coach:
        return voice.say(scene.coach)
    if snapshot.wait and (paused(snapshot) or not snapshot.decision):
        return voice.say(snapshot.wait.reason)
    match bare_enter(snapshot):
        case Verb.BACK, _:
            return voice.say(Phrase("A bot plays for you. Press Enter when you are back."))
        case Verb.SIT, _:
            return voice.say(Phrase("You are watching. Enter takes a free seat at the next deal."))
        case Verb.START, _:
            return voice.say(Phrase("When everyone is here, press Enter. Bots fill empty seats."))
        case Verb.READY, _:
            return voice.say(Phrase("Press Enter for the next round."))
    if snapshot.phase is Phase.LOBBY and snapshot.steward:
        waiting = Phrase(
            "Waiting for {name} to start. You can type start too.", name=snapshot.steward
        )
        return voice.say(waiting)
    if snapshot.phase is Phase.OVER and snapshot.winners:
        return voice.say(Phrase("Thanks for playing! For more, type rematch."))
    return voice.say(prompt(snapshot))


def _deadline(snapshot: Snapshot) -> float | None:
    if snapshot.wait and not snapshot.decision:
        return snapshot.wait.until
    return snapshot.turn_ends if snapshot.phase in (Phase.PLAYING, Phase.RESULTS) else None


def _margin(scene: Scene) -> int:
    return (4 if scene.snapshot.decision else 2) + 7 * (_deadline(scene.snapshot) is not None)


def draw_foot(area: Area, scene: Scene) -> None:
    """The input line and its buttons, then the note. A long note takes the keys' row too."""
    line = area.row(0).inset(1)
    buttons = _fitting(scene.buttons, line.width - cells(scene.field.text) - 4, area.voice)
    entry, right = line.split_right(buttons_width(buttons, area.voice))
    entry.put(0, 0, ">", "gold")
    scene.field.draw(entry.part(2, 0), scene.suggestion)
    draw_buttons(right, 1, buttons)
    rows = area.part(0, 1).inset(1)
    if scene.note is None or rows.paragraph(0, *scene.note) < rows.height:
        draw_keys(area.row(FOOT - 1), scene.keys)


def _fitting(buttons: Sequence[Key], room: int, voice: Voice) -> Sequence[Key]:
    """To fit the room, drop the word Enter, then the Pass button, then buttons from the left."""
    short = [key._replace(cap="") if key.sends == "enter" else key for key in buttons]
    fewer = [key for key in short if key.sends != "pass"]
    tries = (buttons, short, *(fewer[at:] for at in range(len(fewer))))
    return next((keys for keys in tries if buttons_width(keys, voice) <= room), ())
