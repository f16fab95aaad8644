"""The default level: a certain win if it sees one, else the ply that the policy scores highest."""

from daifugo.bots.model import bits
from daifugo.bots.model.ply import Ply
from daifugo.bots.model.position import Position
from daifugo.bots.network.batch import PositionBatch
from daifugo.bots.network.networks import networks_for
from daifugo.bots.network.policy_inputs import policy_inputs
from daifugo.bots.policy.certain_wins import forced_win, winning_ply
from daifugo.bots.policy.shortlist import plies_without_fouls

ENDGAME_POSITIONS = 800
"""A few milliseconds' worth."""


def choose(position: Position) -> Ply:
    plies = plies_without_fouls(position)
    if len(plies) == 1:
        return plies[0]
    if forced := forced_win(position):
        return forced
    plies = list(scored(position, plies))
    return winning_ply(position, plies, ENDGAME_POSITIONS, lambda: False) or plies[0]


def scored(position: Position, plies: list[Ply]) -> dict[Ply, int]:
    """The policy's score for each ply, highest first."""
    policy = networks_for(position.rules.count).policy
    scores = policy.scores(policy_inputs(PositionBatch([position]), [plies])).tolist()
    # The policy was trained without completions. One is best, unless it spends the best cards.
    best_rank = bits.THREE if position.revolution else bits.TWO
    if position.completes(plies[0]) and (plies[0].rank != best_rank or plies[0].size == 1):
        scores[0] = max(scores) + 1
    return dict(sorted(zip(plies, scores, strict=True), key=lambda pair: -pair[1]))
