"""Mappings from a model's estimates to ones that come true more often.

Platt scaling   p′ = sigmoid(slope × z + intercept), a logistic fit to the model's logit z
isotonic        p′ = the fraction of label 1 in the pool that p falls into
"""

from dataclasses import dataclass
from functools import cached_property
from typing import Literal, Self

import numpy as np

from chancelab_core.metrics import isotonic
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.models import best_fit
from chancelab_core.models.logistic import Cases, Parameters, log_odds
from chancelab_core.support.arrays import Floats
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_ROWS
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import Phrase, tr

Method = Literal["platt", "isotonic"]
METHODS: dict[Method, Phrase] = {"platt": Phrase("Platt scaling"), "isotonic": Phrase("Isotonic")}
LEAST_DOUBT = 1e-6
"""A stated 0 or 1 has no logit, so Platt scaling keeps a stated p this far from both."""


def logits(estimates: Estimates) -> Floats:
    if estimates.z is not None:
        most = -log_odds(LEAST_DOUBT)
        return np.nan_to_num(estimates.z, posinf=most, neginf=-most)
    p = np.clip(estimates.p, LEAST_DOUBT, 1 - LEAST_DOUBT)
    return np.asarray(np.log(p / (1 - p)))


@dataclass(frozen=True)
class Platt:
    slope: float
    intercept: float
    softened: bool = False
    """The estimates separated the labels, which leaves no finite fit. So a case of each label was
    imagined at the lowest estimate, and again at the highest."""
    kind: Literal["platt"] = "platt"

    def __post_init__(self) -> None:
        if not Parameters((self.slope,), self.intercept).fits(1):
            raise InputError(tr("The slope or the intercept of the repair is too large."))

    @classmethod
    def fitted(cls, estimates: Estimates, progress: Progress = unwatched) -> Self:
        z, y = logits(estimates), estimates.y
        ones, zeros = z[y], z[~y]
        overlap = len(ones) and len(zeros) and ones.min() < zeros.max() and zeros.min() < ones.max()
        softened = not overlap and not (len(ones) and len(zeros) and z.min() == z.max())
        if softened:
            z, y = np.append(z, [z.min(), z.max()] * 2), np.append(y, [False, False, True, True])
        centre, scale = float(z.mean()), float(z.std()) if z.min() < z.max() else np.inf
        line = best_fit.find(Cases.of(((z - centre) / scale)[:, None], y), progress).parameters
        slope = line.weights[0] / scale
        return cls(slope, line.bias - slope * centre, softened)

    def applied(self, estimates: Estimates) -> Estimates:
        return Estimates.of_logits(self.slope * logits(estimates) + self.intercept, estimates.y)


@dataclass(frozen=True)
class Pool:
    low: float
    high: float
    count: int
    positives: int

    @property
    def fraction(self) -> float:
        return self.positives / self.count


@dataclass(frozen=True)
class Isotonic:
    """Level within a pool and beyond the outer ones, and a straight line from each to the next."""

    pools: tuple[Pool, ...]
    kind: Literal["isotonic"] = "isotonic"

    def __post_init__(self) -> None:
        counted = all(
            0 <= one.positives <= one.count and 0 < one.count <= MAX_ROWS for one in self.pools
        )
        if not (self.pools and counted) or (np.diff(self.corners, prepend=0, append=1) < 0).any():
            raise InputError(tr("The pools of the repair do not make a rising curve."))

    @classmethod
    def fitted(cls, estimates: Estimates, progress: Progress = unwatched) -> Self:
        found = isotonic.pools(estimates)
        columns = (found.low, found.high, found.counts, found.positives)
        return cls(tuple(map(Pool, *(column.tolist() for column in columns))))

    @cached_property
    def count(self) -> int:
        return sum(one.count for one in self.pools)

    def level(self, pool: Pool) -> float:
        """Its fraction, unless that is 0 or 1: a single surprise would make the loss infinite."""
        return min(max(pool.fraction, 1 / (self.count + 2)), (self.count + 1) / (self.count + 2))

    @property
    def corners(self) -> Floats:
        """The curve's estimates before the repair, and those after it."""
        points = [(end, self.level(one)) for one in self.pools for end in (one.low, one.high)]
        return np.array(points).T

    def applied(self, estimates: Estimates) -> Estimates:
        before, after = self.corners
        p = np.interp(estimates.p, before, after)
        # The line between two very near pools is steep enough to overflow.
        return Estimates.stated(p.clip(after[0], after[-1]), estimates.y)


Mapping = Platt | Isotonic


def fitted(method: Method, estimates: Estimates, progress: Progress = unwatched) -> Mapping:
    return (Platt if method == "platt" else Isotonic).fitted(estimates, progress)


def mapped(mapping: Mapping, p: Floats | list[float]) -> Floats:
    """What some probabilities become."""
    return mapping.applied(Estimates.stated(p, np.zeros(len(p)))).p
