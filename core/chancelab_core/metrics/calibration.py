"""Do the estimates come true? Equal-width bins, with an interval for each. No threshold enters."""

import math
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support import number_format
from chancelab_core.support.arrays import Ints
from chancelab_core.support.translation import separator

Z_95 = 1.959963984540054
"""A normal variable lies within this many standard deviations 95% of the time."""


@dataclass(frozen=True)
class Bin:
    low: float
    high: float
    count: int
    positives: int
    mean_probability: float | None

    @property
    def observed_fraction(self) -> float | None:
        return self.positives / self.count if self.count else None

    @property
    def gap(self) -> float:
        """From its dot to the diagonal."""
        return abs((self.observed_fraction or 0) - (self.mean_probability or 0))

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson(self.positives, self.count)

    @property
    def name(self) -> str:
        low, high = (number_format.plain(edge, 3) for edge in (self.low, self.high))
        return f"[{low}{separator()}{high}{']' if self.high == 1 else ')'}"


def bins(estimates: Estimates, count: int) -> list[Bin]:
    """Every bin, empty or not. Each is [low, high); the last also holds 1."""
    ranked = estimates.ranking
    edges = np.arange(count + 1) / count  # linspace would put 0.3 a hair above 0.3
    starts = [*np.searchsorted(ranked.p, edges[:-1]).tolist(), len(estimates)]
    return [
        Bin(
            low=i / count,
            high=(i + 1) / count,
            count=end - start,
            positives=int(ranked.positives_below[end] - ranked.positives_below[start]),
            mean_probability=float(ranked.p[start:end].mean()) if end > start else None,
        )
        for i, (start, end) in enumerate(pairwise(starts))
    ]


def members(estimates: Estimates, one: Bin) -> Ints:
    """The places of the cases in a bin."""
    return np.flatnonzero((estimates.p >= one.low) & ((estimates.p < one.high) | (one.high == 1)))


def wilson(positives: int, count: int) -> tuple[float, float] | None:
    """The 95% Wilson interval for the rate behind an observed fraction."""
    if not count:
        return None
    centre = (positives + Z_95**2 / 2) / (count + Z_95**2)
    half = Z_95 * math.sqrt(positives * (count - positives) / count + Z_95**2 / 4)
    half /= count + Z_95**2
    return (centre - half if positives else 0.0, centre + half if positives < count else 1.0)
