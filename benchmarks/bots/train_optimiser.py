"""A network in floats, with its gradients and its optimiser, for the training scripts."""

import numpy as np

from daifugo.bots.network.encoding import Rows
from daifugo.bots.network.networks import SCALE, Network

UNITS = 192, 48, 1
STEPS_A_BASIS = 20
DECAY = 0.01


class Soap:
    """Adam in the eigenbasis of the gradients' covariance (Vyas and others, 2024).

    Most inputs are thresholds of one count and so are nearly alike, which slows plain Adam.
    """

    def __init__(self, weights: np.ndarray) -> None:
        self.weights = weights
        self.mean, self.square = np.zeros_like(weights), np.zeros_like(weights)
        self.covariances = [np.zeros((size, size), np.float32) for size in weights.shape]
        self.bases = [np.eye(size, dtype=np.float32) for size in weights.shape]
        self.steps = 0

    def ascend(self, rate: float, gradient: np.ndarray) -> None:
        for covariance, side in zip(self.covariances, (gradient, gradient.T), strict=True):
            covariance += 0.02 * (side @ side.T - covariance)
        if self.steps % STEPS_A_BASIS == 0:
            self._turn_bases()
        self.steps += 1
        left, right = self.bases
        self.mean += 0.1 * (gradient - self.mean)
        self.square += 0.02 * ((left.T @ gradient @ right) ** 2 - self.square)
        step = left.T @ self.mean @ right / (np.sqrt(self.square) + 1e-7)
        rate *= min(1, self.steps / 30)
        self.weights += rate * (left @ step @ right.T - DECAY * self.weights)

    def _turn_bases(self) -> None:
        """The squares are carried into the new bases, as variances of independent parts."""
        bases = [np.linalg.eigh(covariance)[1] for covariance in self.covariances]
        left, right = ((new.T @ old) ** 2 for new, old in zip(bases, self.bases, strict=True))
        self.square, self.bases = left @ self.square @ right.T, bases


class Trainee:
    def __init__(self, sample: Rows, rng: np.random.Generator, units=UNITS) -> None:
        first, second, outputs = units
        shapes = (
            (sample.tables.shape[1], first, 0.03),
            (sample.rows.shape[1], first, 0.06),
            (first, second, 0.1),
            (second, outputs, 0.1 / outputs**0.5),
        )
        self.layers = [
            Soap(rng.normal(0, scale, shape).astype(np.float32)) for *shape, scale in shapes
        ]

    def rounded(self) -> Network:
        *hidden, output = (np.rint(layer.weights * SCALE) for layer in self.layers)
        return Network(*hidden, output.squeeze())

    def ascend(self, rate: float, inputs: Rows, slope_at) -> None:
        """One step. `slope_at` is given the rows' scores, and returns the objective's gradient."""
        of_table, of_row, second, output = (layer.weights for layer in self.layers)
        tables, rows = inputs.tables.astype(np.float32), inputs.rows.astype(np.float32)
        inner = rows @ of_row
        inner += np.repeat(tables @ of_table, inputs.sizes, axis=0)
        np.maximum(inner, 0, out=inner)
        outer = np.maximum(inner @ second, 0)
        slope = slope_at(outer @ output.squeeze()) / len(tables)
        slope = slope.astype(np.float32, copy=False).reshape(len(rows), -1)
        outer_slope = slope @ output.T
        outer_slope *= outer > 0
        inner_slope = outer_slope @ second.T
        inner_slope *= inner > 0
        gradients = (
            tables.T @ _sum_by_table(inner_slope, inputs.sizes),
            rows.T @ inner_slope,
            inner.T @ outer_slope,
            outer.T @ slope,
        )
        for layer, gradient in zip(self.layers, gradients, strict=True):
            layer.ascend(rate, gradient)


def _sum_by_table(rows: np.ndarray, sizes: np.ndarray) -> np.ndarray:
    """As `np.add.reduceat`, which is several times slower on a matrix."""
    firsts = np.cumsum(sizes) - sizes
    sums = rows[firsts]
    for at in range(1, sizes.max()):
        longer = (sizes > at).nonzero()[0]
        sums[longer] += rows[firsts[longer] + at]
    return sums
