"""What surrounds every screen at a table: the header above, the prompt and input line below."""

from collections.abc import Sequence
from dataclasses import replace

from cli.client import commands
from cli.client.circumstances import Circumstances
from cli.client.wording.people import others_present, with_owner
from cli.frontends.screen.draw.feed import draw_feed
from cli.frontends.screen.draw.scene import Scene
from cli.frontends.screen.input.controls import YES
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
from net.api.snapshot import Snapshot

FOOT = 3
"""Rows for the input line, the note and the keys."""

_FOR_ENTER = {
    commands.BACK: Phrase("A bot plays for you. Press Enter when you are back."),
    commands.SIT: Phrase("You are watching. Enter takes a free seat at the next deal."),
    commands.START: Phrase("When everyone is here, press Enter. Bots fill empty seats."),
    commands.READY: Phrase("Press Enter for the next round."),
}


def draw_frame(area: Area, scene: Scene) -> Area:
    """Draw the header, the prompt and the foot, and return the room between them."""
    draw_header(area, scene.view.at)
    rest, foot = area.part(0, 1).split_bottom(FOOT)
    rest, prompt = rest.split_bottom(prompt_rows(scene, area.width, area.voice))
    draw_prompt(prompt, scene)
    draw_foot(foot, scene)
    return rest


def draw_header(area: Area, at: Circumstances) -> None:
    """When room is short the verdict shrinks first, and then the name."""
    bar, snapshot = title_bar(area), at.snapshot
    if snapshot.settings is None:
        bar.line(0, "Daifugo", "gold")
        return
    name, round = snapshot.settings.name, ""
    if snapshot.number:
        rounds = snapshot.number if snapshot.last_round else snapshot.settings.rounds
        number = f"{snapshot.number}/{rounds}" if rounds else snapshot.number
        round = area.say(Phrase("round {number}", number=number))
    room = bar.width - (cells(round) + 3 if round else 0)
    if found := _verdict(at):
        mark, words, ink = found
        verdict = f"{mark} {area.say(words)}" if words else mark
        if cells(verdict) > room - min(cells(name), 12) - 2:
            verdict = mark
        bar.right(0, verdict, ink)
        room -= cells(verdict) + 2
    x = bar.put(0, 0, fit(name, room), "gold")
    if round:
        bar.spans(x, 0, ((" · " if x else "", "faint"), (round, "")))


def _verdict(at: Circumstances) -> tuple[str, Phrase | None, str] | None:
    """A mark for the deal's fairness, words if something is wrong with it, and an ink."""
    snapshot = at.snapshot
    if at.solo:
        return None
    if snapshot.exposed_to:
        return (
            "!",
            Phrase("{name}'s computer can work out your hand", name=snapshot.exposed_to),
            "gold",
        )
    if at.in_round:
        return "✓", None, "good"
    if not snapshot.results:
        return None
    if snapshot.results[-1].verified:
        return "✓", None, "good"
    return "✗", Phrase("last deal not verified"), "red"


def draw_company(area: Area, snapshot: Snapshot, most: int = 2) -> int:
    """Whose the players' own bots are, and who is here with no seat. Returns the rows taken."""
    bots = (with_owner(it, snapshot.me) for it in snapshot.players if it.bot and it.owner)
    watching = tuple(it for it in snapshot.spectators if it != snapshot.me or it in snapshot.queue)
    others = others_present(replace(snapshot, spectators=watching))
    text = " · ".join(map(area.show, (*bots, *others)))
    return area.row(0, most).paragraph(0, text, "faint")


def draw_talk(area: Area, room: Area, scene: Scene) -> None:
    """The feed in the room that is left, or with none, in the note's row of the whole `area`."""
    if room.height:
        draw_feed(room, scene.feed)
    elif scene.note is None:
        draw_feed(area.row(area.height - 2).inset(1), scene.feed)


def prompt_rows(scene: Scene, width: int, voice: Voice) -> int:
    return len(wrap(_prompt(scene, voice), width - _margin(scene), 4))


def draw_prompt(area: Area, scene: Scene) -> None:
    """What the table is waiting for. It lights up when that is this player."""
    snapshot, mine = scene.snapshot, scene.view.may_move
    surface = "alarm" if scene.view.at.paused else "lit" if mine else "rail"
    bar = area.paint(surface)
    lines = wrap(_prompt(scene, area.voice), area.width - _margin(scene), area.height)
    top = (area.height - len(lines)) // 2
    if mine:
        bar.put(1, top, "▶")
    for y, line in enumerate(lines, top):
        bar.put(
            3 if mine else 1,
            y,
            line,
            "gold" if snapshot.wait and surface == "rail" else "",
        )
    if (until := scene.view.deadline) is not None:
        bar.inset(1).right(top, countdown(bar, until), "strong")


def _prompt(scene: Scene, voice: Voice) -> str:
    """The view's prompt, or where a key takes the evening on, a sentence that names that key."""
    view, snapshot = scene.view, scene.snapshot
    if scene.coach or view.wait:
        return voice.say(scene.coach or view.prompt)
    if view.next_step and view.next_step.command in _FOR_ENTER:
        return voice.say(_FOR_ENTER[view.next_step.command])
    if view.at.in_lobby and view.at.playing and snapshot.steward:
        waiting = Phrase(
            "Waiting for {name} to start. You can type start too.", name=snapshot.steward
        )
        return voice.say(waiting)
    return voice.say(view.prompt)


def _margin(scene: Scene) -> int:
    return (4 if scene.view.may_move else 2) + 7 * (scene.view.deadline is not None)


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
    """To fit the room, drop the word Enter, then the Pass button, then buttons from the left.

    The yes to a question is kept to the last, since nothing else shows how to answer.
    """
    short = [key._replace(cap="") if key.sends == "enter" else key for key in buttons]
    fewer = sorted((key for key in short if key.sends != "pass"), key=lambda key: key.cap == YES)
    brief = [key._replace(does=Phrase("yes")) for key in fewer if key.cap == YES]
    tries = (buttons, short, *(fewer[at:] for at in range(len(fewer))), brief)
    return next((keys for keys in tries if buttons_width(keys, voice) <= room), ())
