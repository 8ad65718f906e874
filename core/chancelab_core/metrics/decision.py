"""From a chance to an action: the confusion matrix at one threshold, and its cost."""

from dataclasses import dataclass

import numpy as np

from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.arrays import Ints

CELLS = {"fn": (True, False), "tp": (True, True), "tn": (False, False), "fp": (False, True)}
"""For each cell of the matrix: is the label 1, and is the case acted on?"""


@dataclass(frozen=True)
class Costs:
    false_alarm: float
    miss: float

    @property
    def break_even(self) -> float | None:
        """The best threshold if the probabilities were calibrated."""
        return _ratio(self.false_alarm, self.false_alarm + self.miss)

    def with_miss_times(self, factor: float) -> "Costs":
        return Costs(self.false_alarm, self.miss * factor)


@dataclass(frozen=True)
class Confusion:
    tp: int
    fp: int
    fn: int
    tn: int

    def __add__(self, other: "Confusion") -> "Confusion":
        return Confusion(
            self.tp + other.tp, self.fp + other.fp, self.fn + other.fn, self.tn + other.tn
        )

    @property
    def acted(self) -> int:
        return self.tp + self.fp

    @property
    def total(self) -> int:
        return self.tp + self.fp + self.fn + self.tn

    @property
    def precision(self) -> float | None:
        return _ratio(self.tp, self.acted)

    @property
    def recall(self) -> float | None:
        return _ratio(self.tp, self.tp + self.fn)

    @property
    def false_alarm_rate(self) -> float | None:
        return _ratio(self.fp, self.fp + self.tn)

    @property
    def specificity(self) -> float | None:
        return _ratio(self.tn, self.tn + self.fp)

    @property
    def accuracy(self) -> float | None:
        return _ratio(self.tp + self.tn, self.total)

    @property
    def f1(self) -> float | None:
        return _ratio(2 * self.tp, 2 * self.tp + self.fp + self.fn)

    @property
    def acting_on_none(self) -> "Confusion":
        """The same cases, all left alone."""
        return Confusion(tp=0, fp=0, fn=self.fn + self.tp, tn=self.tn + self.fp)

    def cost(self, costs: Costs) -> float:
        return self.fp * costs.false_alarm + self.fn * costs.miss

    def overflow(self, capacity: int) -> int:
        """The cases that the rule asks to act on, beyond those that can be."""
        return max(0, self.acted - capacity)


def confusion(estimates: Estimates, threshold: float) -> Confusion:
    """Act when p ≥ threshold: equality counts as positive."""
    ranked = estimates.ranking
    left_alone = int(np.searchsorted(ranked.p, threshold))
    fn = int(ranked.positives_below[left_alone])
    tp = estimates.positives - fn
    return Confusion(tp=tp, fp=len(estimates) - left_alone - tp, fn=fn, tn=left_alone - fn)


def members(estimates: Estimates, threshold: float, cell: str) -> Ints:
    """The places of the cases in one cell of the matrix."""
    label, acted = CELLS[cell]
    return np.flatnonzero((estimates.y == label) & ((estimates.p >= threshold) == acted))


def _ratio(part: float, whole: float) -> float | None:
    return part / whole if whole else None
