"""Whether one model's lower loss could be luck. Both are judged on the very same cases."""

import math
from dataclasses import dataclass

import numpy as np

from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.arrays import Ints


@dataclass(frozen=True)
class Difference:
    mean: float
    """Of the first model's penalty less the second's, case by case."""
    standard_error: float

    @property
    def margin(self) -> float:
        """Luck alone stays within two standard errors about 95 times in 100."""
        return 2 * self.standard_error

    @property
    def could_be_luck(self) -> bool:
        return abs(self.mean) <= self.margin


def between(first: Estimates, second: Estimates) -> Difference | None:
    """None if there are too few cases, or either loss is infinite."""
    ours, theirs = first.penalties, second.penalties
    if len(ours) < 2 or not (np.isfinite(ours).all() and np.isfinite(theirs).all()):
        return None
    gaps = ours - theirs
    error = float(gaps.std(ddof=1)) / math.sqrt(len(gaps))
    return Difference(float(gaps.mean()), error)


def widest(first: Estimates, second: Estimates, count: int) -> Ints:
    """The cases on which the two estimates lie furthest apart, the furthest first."""
    gaps = -np.abs(first.p - second.p)
    places = np.sort(np.argpartition(gaps, min(count, len(gaps) - 1))[:count])
    return places[np.argsort(gaps[places], kind="stable")]
