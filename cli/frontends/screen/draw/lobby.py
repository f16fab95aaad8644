"""The screens before the first deal: joining, and the lobby with its players and rules."""

import re
from collections.abc import Sequence

from cli.client import commands
from cli.client.circumstances import Circumstances
from cli.client.seating import absence
from cli.client.wording.people import whose
from cli.client.wording.vocabulary import word_for_level
from cli.frontends.screen.draw.art import draw_title
from cli.frontends.screen.draw.cards import CardSize
from cli.frontends.screen.draw.frame import draw_company, draw_frame, draw_talk
from cli.frontends.screen.draw.players import points, status_span
from cli.frontends.screen.draw.scene import PhoneCode, Scene
from cli.frontends.screen.input.controls import sending
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.text import cells, fit, widest, wrap
from cli.frontends.screen.toolkit.widgets import draw_progress
from cli.i18n import Voice
from daifugo.bots.levels import LEVELS
from daifugo.phrase import Phrase
from daifugo.rules.descriptions import OPTIONS
from daifugo.rules.ruleset import ABOUT_PRESETS, PRESET_NAMES
from net.api.snapshot import Player, Snapshot


def draw_arrival(area: Area, scene: Scene) -> None:
    felt = draw_frame(area, scene).paint("felt")
    middle = felt.middle(40, CardSize.MEDIUM + 2)
    draw_title(middle.row(0, CardSize.MEDIUM), CardSize.MEDIUM)
    if scene.snapshot.progress:
        draw_progress(middle.row(CardSize.MEDIUM + 1), *scene.snapshot.progress)


def draw_lobby(area: Area, scene: Scene) -> None:
    snapshot, room = scene.snapshot, draw_frame(area, scene)
    seats = snapshot.rules.max_players if snapshot.rules else len(snapshot.players)
    tall = room.height >= seats + 10
    if scene.phones:
        room = draw_phone_code(room, scene.phones)
        if scene.view.at.address and snapshot.settings and room.height > seats + 8:
            command = join_command(snapshot.settings.name, scene.view.at.address)
            invitation = Phrase("On a computer: {command}", command=command)
            room = room.part(0, room.inset(1).paragraph(0, area.say(invitation)) + 1)
    elif scene.view.at.address:
        rows = (11 if room.height >= seats + 21 and room.width >= 60 else 4) if tall else 2
        _draw_invitation(room.row(0, rows).paint("felt"), snapshot, scene.view.at.address)
        room = room.part(0, rows + (room.height >= 17))
    room = room.middle(min(room.width - 2, 110))
    lists = room.row(0, max(seats + 1, room.height // 2 + 1))
    if len(snapshot.players) < lists.height and (room.width >= 60 or not scene.phones):
        people, rules = lists.split_right(lists.width // 2 - 1)
        people = people.part(0, 0, people.width - 2)
    else:
        rows = max(len(snapshot.players), min(seats, room.height - 10)) + 1
        people = room.row(0, rows if rows + 2 <= room.height else rows // 2 + 1)
        rules = room.row(people.height, min(room.height - people.height, 6))
        lists = room.row(0, people.height + rules.height)
    rows = _draw_people(people, scene.view.at, seats)
    if rules.height > 1:
        _draw_rules(rules, snapshot)
        rows = lists.height
    below = room.part(0, rows)
    below = below.part(0, draw_company(below, snapshot))
    if below.height > 3:
        below = below.part(0, below.height > 4)
        below.heading(0, area.say(Phrase("Chat")))
        below = below.part(0, 1)
    draw_talk(area, below, scene)


def join_command(table: str, address: str) -> str:
    """The command names the table if that is safe in any shell, and else gives the address."""
    if re.fullmatch(r"\w[\w.-]*", table):
        return f"daifugo join {table}"
    if re.fullmatch(r"\w[\w .,'’&()-]*", table):
        return f'daifugo join "{table}"'
    return f"daifugo join {address}"


def _draw_invitation(area: Area, snapshot: Snapshot, address: str) -> None:
    if area.height > 8:
        draw_title(area.row(1, CardSize.LARGE), CardSize.LARGE)
        area = area.part(0, CardSize.LARGE + 1)
    table = snapshot.settings.name if snapshot.settings else ""
    rows = [
        (area.say(Phrase("A friend types:")), join_command(table, address)),
        (area.say(Phrase("or, by address:")), f"daifugo join {address}"),
    ]
    labels, commands = (widest(column) for column in zip(*rows, strict=True))
    if labels + 1 + commands > area.width:
        for y, (label, command) in enumerate(rows):
            line = f"{label} {command}" if cells(label) + cells(command) < area.width else command
            area.middle(area.width, 2).centre(y, line, "" if y else "gold")
        return
    area = area.middle(labels + 1 + commands, 2)
    for y, (label, command) in enumerate(rows):
        area.part(0, y, labels).right(0, label, "faint")
        area.put(labels + 1, y, command, "" if y else "gold")


def draw_phone_code(area: Area, code: PhoneCode) -> Area:
    """Draw the code whole or not at all, and its address. Returns the room that is left."""
    width = max(map(len, code.rows), default=0)
    if code.rows and 2 * len(code.rows) <= area.height and 2 * width + 50 <= area.width:
        return draw_phone_code(area, code._replace(rows=_doubled(code.rows)))
    if len(code.rows) <= area.height and width + 30 <= area.width:
        area = area.middle(min(area.width, width + 112))
        area = area.part(0, area.height > len(code.rows) + 1)
        paper = area.part(0, 0, width, len(code.rows)).paint("paper")
        for y, row in enumerate(code.rows):
            paper.put(0, y, row)
        area = area.part(width + 1, 0)
    y = 0
    for line in code.lines:
        y = area.inset(1).paragraph(y, area.say(line), "gold" if y == 0 else "")
    return area.part(0, y + (area.height - y > 15))


def _doubled(rows: Sequence[str]) -> list[str]:
    """A code that can be scanned from twice as far."""
    halves = ("▀█", "▄█")
    return ["".join("██" if it in half else "  " for it in row) for row in rows for half in halves]


def _draw_people(area: Area, table: Circumstances, seats: int) -> int:
    """Free seats are shown as far as the players leave rows for them. Returns the rows taken."""
    snapshot, players = table.snapshot, table.snapshot.players
    area.heading(0, area.say(Phrase("Players")))
    count = max(len(players), min(seats, area.height - 1))
    rows = area.part(0, 1).columns(count, gap=2)
    for at, row in enumerate(rows):
        if at >= len(players):
            row.spans(0, 0, (("○ ", "faint"), (area.say(Phrase("free seat")), "faint")))
            continue
        player = players[at]
        role, ink = _role(player, table, area.voice)
        if player.level in LEVELS and row.width >= 34:
            role = f"{area.say(Phrase('bot'))} {role}"
        elif player.level in LEVELS:
            role = role.replace(" ", "") if row.width > 16 else ""
        if snapshot.number:  # a match that has been carried on keeps its scores
            role = f"{role} {points(player.score, area.voice)}".strip()
        mine = player.name == snapshot.me
        name = (
            area.say(Phrase("{name} (you)", name=player.name)) if mine else area.show(player.name)
        )
        if cells(name) + cells(role) + 3 > row.width:
            name = area.show(player.name)
        if player.owner and not absence(player) and cells(name) + cells(role) + 3 > row.width:
            role = ""
        end = row.right(0, fit(role, max(row.width * 2 // 3, row.width - cells(name) - 3)), ink)
        if (level := _next_level(player, table)) is not None:
            row.clickable(sending(commands.LEVEL, f"{player.name} {level}"))
        row.put(0, 0, "●", "backs" if player.bot else "good")
        if cells(name) > end - 3:
            name = area.name(player.name, (each.name for each in players), end - 3)
        row.put(2, 0, name, "gold" if mine else "strong")
    return max(row.y for row in rows) - area.y + 1


def _role(player: Player, table: Circumstances, voice: Voice) -> tuple[str, str]:
    owner = whose(player, table.snapshot.me)
    if absent := absence(player):
        return status_span(absent, voice)
    if player.bot and player.level in LEVELS:
        level = voice.show(word_for_level(player.level))
        return f"‹ {level} ›" if _next_level(player, table) else level, "faint"
    if player.bot:
        return voice.say(owner or Phrase("bot")), "faint"
    if player.ready:
        return f"{voice.say(Phrase('ready'))} ✓", "good"
    return voice.show(owner or ""), "faint"


def _next_level(player: Player, table: Circumstances) -> str | None:
    """The level that a click on this bot would set, if this player may set one."""
    if player.level not in LEVELS or not table.may_change_table:
        return None
    return LEVELS[(LEVELS.index(player.level) + 1) % len(LEVELS)]


def _draw_rules(area: Area, snapshot: Snapshot) -> None:
    if snapshot.rules is None or snapshot.settings is None:
        return
    settings = snapshot.settings
    area.heading(0, area.say(Phrase("Rules")))
    preset, changes = snapshot.rules.nearest_preset()
    about = Phrase("{rule}: {meaning}", rule=PRESET_NAMES[preset], meaning=ABOUT_PRESETS[preset])
    # Where rows are few, they go to what differs from the preset.
    phrases: list[Phrase] = [PRESET_NAMES[preset] if changes and area.width < 30 else about]
    for key, value in changes.items():
        option = OPTIONS[key]
        phrases.append(Phrase("{rule}: {value}.", rule=option.label, value=option.words(value)))
    if settings.rounds:
        phrases.append(Phrase("Rounds: {rounds}", rounds=settings.rounds))
    if settings.play_to:
        phrases.append(Phrase("Points to win: {points}", points=settings.play_to))
    if not settings.hints:
        phrases.append(Phrase("No hints"))
    if settings.turn_timer:
        phrases.append(Phrase("Turn timer: {seconds} s", seconds=settings.turn_timer))
    if settings.private:
        phrases.append(Phrase("Private: a player lets each newcomer in."))
    lines = [
        f"{' ' if at else '·'} {line}"
        for phrase in phrases
        for at, line in enumerate(wrap(area.show(phrase), area.width - 3))
    ]
    shown = lines[: area.height - 2]
    for y, line in enumerate(shown, 1):
        area.put(0, y, line + ("…" if y == len(shown) < len(lines) else ""))
    more = area.row(len(shown) + 1)
    more.spans(
        0, 0, (("? ", "gold"), (fit(area.say(Phrase("All the rules")), area.width - 2), "faint"))
    )
    more.clickable(sending(commands.RULES))
    area.row(0).clickable(sending(commands.RULES))
