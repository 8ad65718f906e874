"""Calibration without bins: the best rising curve (CORP), and the Brier score in three parts."""

from dataclasses import dataclass

import numpy as np

from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Pools:
    """Runs of neighbouring cases, from `low` to `high`, whose fractions of label 1 only rise."""

    low: Floats
    high: Floats
    counts: Ints
    positives: Ints

    @property
    def fractions(self) -> Floats:
        return self.positives / self.counts


@dataclass(frozen=True)
class BrierParts:
    """brier = miscalibration − discrimination + uncertainty."""

    brier: float
    recalibrated: float
    """The Brier score if each case were given its pool's fraction."""
    uncertainty: float
    """The Brier score if each case were given the overall fraction."""

    @property
    def miscalibration(self) -> float:
        return max(0.0, self.brier - self.recalibrated)

    @property
    def discrimination(self) -> float:
        return max(0.0, self.uncertainty - self.recalibrated)


def pools(estimates: Estimates) -> Pools:
    """Start with one pool for each different probability; merge neighbours that fail to rise."""
    ties = estimates.ties
    below, positives_below = ties.below, ties.positives_below
    while True:
        counts, positives = np.diff(below), np.diff(positives_below)
        keep = np.ones(len(below), dtype=bool)
        keep[1:-1] = positives[:-1] * counts[1:] < positives[1:] * counts[:-1]
        if keep.all():
            p = estimates.ranking.p
            return Pools(p[below[:-1]], p[below[1:] - 1], counts, positives)
        below, positives_below = below[keep], positives_below[keep]


def brier_parts(estimates: Estimates, pooled: Pools) -> BrierParts | None:
    if estimates.brier is None:
        return None
    overall = estimates.positives / len(estimates)
    recalibrated = float((pooled.positives * (1 - pooled.fractions)).sum()) / len(estimates)
    return BrierParts(estimates.brier, recalibrated, overall * (1 - overall))
