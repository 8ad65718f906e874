"""Probabilities beside the labels that occurred. One sort serves bins, counts and curves."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike

from chancelab_core.models import in_blocks, logistic
from chancelab_core.support.arrays import Flags, Floats, Ints, frozen

_ALMOST_ONE = 1 - 2.0**-53


@dataclass(frozen=True, eq=False)
class Ranking:
    """The cases from the lowest probability to the highest."""

    p: Floats
    positives_below: Ints
    """How many of the first i cases have label 1, for i from 0 to all."""


@dataclass(frozen=True, eq=False)
class Ties:
    """Each different probability in order, with counts of the cases below it (and of all)."""

    p: Floats
    below: Ints
    positives_below: Ints


@dataclass(frozen=True, eq=False)
class Estimates:
    p: Floats
    y: Flags
    z: Floats | None = None
    """The logits, where known: the loss is taken from them."""

    @classmethod
    def of_logits(cls, z: Floats, y: Flags) -> "Estimates":
        # A logit over 37 rounds to p = 1, which a threshold of 1 would take for certainty.
        p = logistic.sigmoid(z)
        return cls(frozen(np.minimum(p, _ALMOST_ONE, out=p)), y, z)

    @classmethod
    def of_parameters(cls, parameters: logistic.Parameters, cases: logistic.Cases) -> "Estimates":
        return cls.of_logits(in_blocks.logit(parameters, cases), cases.y)

    @classmethod
    def stated(cls, p: ArrayLike, y: ArrayLike) -> "Estimates":
        return cls(frozen(np.abs(np.asarray(p, dtype=float))), frozen(np.array(y, dtype=bool)))

    def __len__(self) -> int:
        return len(self.p)

    @cached_property
    def positives(self) -> int:
        return int(np.count_nonzero(self.y))

    @cached_property
    def loss(self) -> float | None:
        if not len(self):
            return None
        if self.z is None:
            return float(self.penalties.mean())
        return in_blocks.mean_penalty(self.z, self.y)

    @property
    def penalties(self) -> Floats:
        if self.z is None:
            return logistic.stated_penalties(self.p, self.y)
        return logistic.penalties(self.z, self.y)

    @cached_property
    def brier(self) -> float | None:
        return float(np.mean((self.p - self.y) ** 2)) if len(self) else None

    @cached_property
    def ranking(self) -> Ranking:
        # The bits of a probability sort as it does and leave room for one more. With the label in
        # that bit a plain sort will do, which is many times quicker than sorting indices.
        keys = self.p.view(np.int64) << 1
        keys |= self.y
        keys.sort()
        positives = np.zeros(len(keys) + 1, dtype=np.int64)
        np.bitwise_and(keys, 1, out=positives[1:])
        np.cumsum(positives, out=positives)
        keys >>= 1
        return Ranking(frozen(keys.view(np.float64)), frozen(positives))

    @cached_property
    def ties(self) -> Ties:
        ranked = self.ranking
        starts = np.ones(len(self) + 1, dtype=bool)
        starts[1:-1] = ranked.p[1:] != ranked.p[:-1]
        below = np.flatnonzero(starts)
        if len(below) == len(starts):  # no ties, as is usual: nothing needs copying
            return Ties(ranked.p, below, ranked.positives_below)
        return Ties(ranked.p[below[:-1]], below, ranked.positives_below[below])

    def sharpened(self, factor: float) -> "Estimates":
        """A copy with every logit multiplied: over-confident above 1, under-confident below."""
        if self.z is not None:
            return Estimates.of_logits(factor * self.z, self.y)
        yes, no = self.p**factor, (1 - self.p) ** factor
        return Estimates.stated(yes / (yes + no), self.y)

    def take(self, places: Ints) -> "Estimates":
        return Estimates(self.p[places], self.y[places], None if self.z is None else self.z[places])
