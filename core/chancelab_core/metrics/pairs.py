"""Scores on pairs of cases, one of each label: few enough to work out by hand."""

from dataclasses import dataclass

import numpy as np

from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.arrays import Floats
from chancelab_core.support.randomness import Purpose, Stream


def brier_of_two(p: float) -> float:
    """If both were given this estimate."""
    return (p**2 + (1 - p) ** 2) / 2


@dataclass(frozen=True, eq=False)
class Pairs:
    ones: Floats
    zeros: Floats
    """The estimates of each pair's two cases."""

    @classmethod
    def drawn(cls, estimates: Estimates, count: int, seed: int) -> "Pairs":
        """A longer run starts with the shorter one. With one label only, there are no pairs."""
        ones, zeros = estimates.p[estimates.y], estimates.p[~estimates.y]
        spots = Stream(seed, Purpose.PAIRS).uniform(count if len(ones) and len(zeros) else 0, 2)
        first, second = (spots * [len(ones), len(zeros)]).astype(np.int64).T
        return cls(ones[first], zeros[second])

    @property
    def _credits(self) -> Floats:
        return np.where(self.ones == self.zeros, 0.5, self.ones > self.zeros)

    @property
    def right(self) -> float:
        """How many are in the right order. A tie counts half."""
        return float(self._credits.sum())

    @property
    def shares_so_far(self) -> Floats:
        """After each pair in turn."""
        return np.cumsum(self._credits) / np.arange(1, len(self.ones) + 1)

    @property
    def share(self) -> float | None:
        return self.right / len(self.ones) if len(self.ones) else None
