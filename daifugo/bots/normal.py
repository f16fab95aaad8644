"""The default level: a forced way out if there is one, else the ply that the policy likes best."""

from daifugo.bots.fouls import sound_plies
from daifugo.bots.learned import policy_for
from daifugo.bots.ply import Ply
from daifugo.bots.position import Position
from daifugo.bots.wayout import way_out


def choose(position: Position) -> Ply:
    return way_out(position) or at_a_glance(position)


def at_a_glance(position: Position) -> Ply:
    """The policy alone, which is what playouts can afford."""
    plies = sound_plies(position)
    if len(plies) == 1:
        return plies[0]
    scores = policy_for(position.rules).scores(position, plies)
    return plies[scores.index(max(scores))]
