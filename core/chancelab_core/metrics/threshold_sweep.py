"""Every threshold at once: exact steps of cost and workload, the cheapest of them, and ROC."""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from chancelab_core.metrics.decision import Costs
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.arrays import Floats, Ints


@dataclass(frozen=True)
class Stretch:
    """The thresholds above `low`, up to and including `high`. No `low` means from 0 itself."""

    low: float | None
    high: float

    @property
    def threshold(self) -> float:
        """A threshold in the stretch with as few decimals as can be."""
        if self.low is None:
            return 0.0
        middle = (Fraction(self.low) + Fraction(self.high)) / 2
        short = (float(round(middle, places)) for places in self._places(1))
        return next((t for t in short if self.low < t <= self.high), self.high)

    def rounded_inwards(self) -> tuple[float, float, int]:
        """The first and last thresholds in the stretch with the fewest decimals, three or more."""
        for places in self._places(3):
            scale = 10**places
            first = 0 if self.low is None else math.floor(Fraction(repr(self.low)) * scale) + 1
            last = math.floor(Fraction(repr(self.high)) * scale)
            if first <= last and (self.low is None or first / scale > self.low):
                return first / scale, last / scale, places
        return self.high, self.high, 17

    def _places(self, fewest: int) -> range:
        """The numbers of decimals worth trying. A tiny threshold begins with many zeros."""
        if self.low is None or not self.high:
            return range(fewest, fewest + 1)
        zeros = -math.floor(math.log10(self.high)) - 1
        return range(max(fewest, zeros), max(fewest, zeros) + 18)


@dataclass(frozen=True)
class Cheapest:
    cost: float
    stretches: tuple[Stretch, ...]
    """Every stretch that reaches this cost, from the lowest."""

    @property
    def threshold(self) -> float:
        """Of equally cheap rules, the one that acts on the fewest cases."""
        return self.stretches[-1].threshold


@dataclass(frozen=True, eq=False)
class Sweep:
    """Step i acts on the cases with p ≥ p[i]; one more step at the end acts on none."""

    p: Floats
    tp: Ints
    fp: Ints

    @classmethod
    def of(cls, estimates: Estimates) -> "Sweep":
        ties = estimates.ties
        tp = estimates.positives - ties.positives_below
        return cls(ties.p, tp, len(estimates) - ties.below - tp)

    @cached_property
    def edges(self) -> Floats:
        """Step i holds from edges[i] to edges[i + 1]."""
        return np.concatenate([[0.0], self.p, [1.0]])

    @cached_property
    def acted(self) -> Ints:
        return self.tp + self.fp

    def costs(self, costs: Costs) -> Floats:
        result: Floats = self.fp * float(costs.false_alarm) + (self.tp[0] - self.tp) * costs.miss
        return result

    def extremes(self, costs: Costs) -> tuple[float, float]:
        """The cost of acting on all, and of acting on none."""
        return int(self.fp[0]) * costs.false_alarm, int(self.tp[0]) * costs.miss

    @property
    def certain(self) -> int:
        """The cases with p = 1, on which every threshold acts."""
        return int(self.acted[-2]) if len(self.p) and self.p[-1] == 1 else 0

    def staircase(self, heights: Floats | Ints) -> tuple[Floats, Floats]:
        """The edges and heights of the steps that some threshold reaches."""
        steps = len(heights) - bool(self.certain)
        return self.edges[: steps + 1], np.asarray(heights[:steps], dtype=np.float64)

    def stretch(self, first: int, last: int) -> Stretch:
        return Stretch(float(self.p[first - 1]) if first else None, float(self.edges[last + 1]))

    def threshold_acting_on(self, count: float) -> float:
        """On as nearly that many cases as ties allow, but never on none."""
        step = int(np.abs(self.acted[: len(self.p)] - count).argmin())
        return self.stretch(step, step).threshold

    def overflows_up_to(self, capacity: int | None) -> float | None:
        """The highest threshold that acts on more cases than the capacity, if any does."""
        over = 0 if capacity is None else int(np.count_nonzero(self.acted > capacity))
        return float(self.p[over - 1]) if over else None

    def cheapest(self, costs: Costs, capacity: int | None = None) -> Cheapest | None:
        """The lowest cost among thresholds within the capacity, if there is such a threshold."""
        totals = self.costs(costs)
        if capacity is not None:
            totals[self.acted > capacity] = math.inf
        if self.certain:
            totals[-1] = math.inf  # no threshold leaves out a case with p = 1
        lowest = float(totals.min())
        if math.isinf(lowest):
            return None
        best = totals <= lowest * (1 + 1e-14)  # 3 × 0.1 and 1 × 0.3 are the same cost
        ends = np.flatnonzero(np.diff(best, prepend=False, append=False)).reshape(-1, 2).tolist()
        return Cheapest(lowest, tuple(self.stretch(first, after - 1) for first, after in ends))

    @cached_property
    def roc(self) -> tuple[Floats, Floats] | None:
        """False-alarm rate and recall at each step. It takes cases of both labels."""
        if not self.tp[0] or not self.fp[0]:
            return None
        return self.fp / self.fp[0], self.tp / self.tp[0]

    @cached_property
    def auc(self) -> float | None:
        """The share of (label 1, label 0) pairs ranked the right way round; a tie counts half."""
        pairs = int(self.tp[0]) * int(self.fp[0])
        # The shoelace formula for the area under the ROC curve, in whole numbers.
        twice_area = pairs + int(self.fp[:-1] @ self.tp[1:]) - int(self.fp[1:] @ self.tp[:-1])
        return twice_area / (2 * pairs) if pairs else None

    def threshold_near(self, false_alarm_rate: float, recall: float) -> float | None:
        """A threshold whose ROC point is the nearest to this one."""
        if self.roc is None:
            return None
        distances = (self.roc[0] - false_alarm_rate) ** 2 + (self.roc[1] - recall) ** 2
        step = int(distances.argmin())
        return self.stretch(step, step).threshold

    def threshold_beside(self, threshold: float, steps: int) -> float:
        """A threshold so many steps of the curve above or below this one."""
        step = min(max(int(np.searchsorted(self.p, threshold)) + steps, 0), len(self.p))
        return self.stretch(step, step).threshold
