"""The networks and their learned weights, which `benchmarks/bots/train_networks.py` writes.

A network has two hidden layers, and gives one score to each row of its input. Every weight and
activation is a whole number, and no hidden layer's sum reaches 2**24. So 32-bit floats hold them
exactly in whatever order a matrix library adds them, and every machine gets the same scores.

Whether a pair may go on a single changes the game more than any other rule, so there is one pair
of networks for each value of `count`.
"""

from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from daifugo.bots.network.card_arrays import Array
from daifugo.bots.network.encoding import Rows

SCALE = 128
"""A stored weight, or an activation, is the real one times this."""
MOST_ACTIVE = 32 * SCALE - 1
"""A cap on the first layer that bounds the sums. Trained networks stay far below it."""
LOGIT = SCALE * SCALE
"""A score that is this much higher is e times as likely."""


class Network(NamedTuple):
    of_table: Array
    of_row: Array
    second: Array
    output: Array

    def scores(self, inputs: Rows) -> Array:
        units = inputs.rows.astype(np.float32) @ self.of_row
        units += np.repeat(inputs.tables.astype(np.float32) @ self.of_table, inputs.sizes, axis=0)
        units = np.minimum(np.maximum(units, 0, out=units), MOST_ACTIVE, out=units) @ self.second
        units = np.maximum(np.floor(units / SCALE), 0).astype(np.float64)
        scores: Array = (units @ self.output).astype(np.int64)
        return scores


class Networks(NamedTuple):
    policy: Network
    critic: Network


def weights_path(count: str) -> Path:
    return Path(__file__).with_name(f"{count}.npz")


@cache
def networks_for(count: str) -> Networks:
    with np.load(weights_path(count)) as stored:
        return Networks._make(
            Network._make(stored[f"{name} {layer}"].astype(np.float32) for layer in Network._fields)
            for name in Networks._fields
        )
