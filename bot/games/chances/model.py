"""A fitted model: one hidden layer scores each side, and a softmax turns the scores into chances."""

from collections.abc import Mapping
from functools import cached_property
from math import exp, tanh
from operator import mul

from msgspec import Struct

Features = Mapping[str, float]
"""Figures that describe a side, by name. One that is left out is 0."""
LEAST = 0.001
"""The lowest chance of a side that can still win."""


class Weights(Struct, frozen=True):
    """What a feature adds to the score directly, and to each hidden unit. It is held to the range that was fitted."""

    low: float
    high: float
    direct: float
    hidden: tuple[float, ...]


class Model(Struct, frozen=True, dict=True):
    """A file of data/chances: each hidden unit's bias and weight in the score, and the weights of each feature."""

    biases: tuple[float, ...]
    outputs: tuple[float, ...]
    features: dict[str, Weights]

    @cached_property
    def _columns(self) -> list[tuple[float, ...]]:
        """List the features' direct weights, and then their weights in each hidden unit."""
        return list(zip(*((one.direct, *one.hidden) for one in self.features.values()), strict=True))

    def score(self, features: Features) -> float:
        values = [min(max(features.get(name, 0), one.low), one.high) for name, one in self.features.items()]
        direct, *units = (float(sum(map(mul, values, column))) for column in self._columns)
        return direct + sum(
            output * tanh(unit + bias) for unit, bias, output in zip(units, self.biases, self.outputs, strict=True)
        )

    def estimate(self, running: Mapping[int, Features], sides: int) -> list[float]:
        """Share the whole chance among the sides that are still in the running."""
        if len(running) == 1:
            return [float(side in running) for side in range(sides)]
        scores = {side: self.score(features) for side, features in running.items()}
        best = max(scores.values())
        odds = {side: exp(score - best) for side, score in scores.items()}
        scale = (1 - LEAST * len(odds)) / sum(odds.values())
        return [LEAST + odds[side] * scale if side in odds else 0.0 for side in range(sides)]
