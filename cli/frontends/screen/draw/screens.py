"""Chooses the screen to draw for the phase that the table is in."""

from cli.frontends.screen.draw.frame import FOOT
from cli.frontends.screen.draw.lobby import draw_arrival, draw_lobby
from cli.frontends.screen.draw.results import draw_results
from cli.frontends.screen.draw.scene import Scene
from cli.frontends.screen.draw.table import draw_table
from cli.frontends.screen.draw.winners import draw_winners
from cli.frontends.screen.input.controls import ABANDON, CARRY_ON, WAIT
from cli.frontends.screen.toolkit.canvas import Area
from cli.frontends.screen.toolkit.widgets import draw_dialog
from daifugo.phrase import Phrase
from net.api.snapshot import Phase, Wait


def draw_scene(area: Area, scene: Scene) -> None:
    snapshot = scene.snapshot
    if snapshot.phase is Phase.ARRIVING or not (snapshot.players or snapshot.spectators):
        draw_arrival(area, scene)
    elif snapshot.phase in (Phase.DEALING, Phase.PLAYING):
        draw_table(area, scene)
    elif snapshot.phase is Phase.OVER and snapshot.winners:
        draw_winners(area, scene)
    elif snapshot.results:
        draw_results(area, scene)
    else:
        draw_lobby(area, scene)


def draw_pause(area: Area, wait: Wait) -> None:
    """The input line stays in use below it."""
    text = Phrase(
        "{reason} You can wait, carry on without them from the last result, or abandon the match.",
        reason=wait.reason,
    )
    draw_dialog(
        area.split_bottom(FOOT)[0],
        area.say(Phrase("Paused")),
        area.say(text),
        (WAIT, CARRY_ON, ABANDON),
    )
