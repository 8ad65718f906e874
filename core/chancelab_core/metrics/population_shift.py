"""A population that changes while the model and the threshold stay as they are, and its cure."""

from dataclasses import dataclass

import numpy as np

from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.metrics import decision
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.arrays import Floats, Ints
from chancelab_core.support.randomness import Purpose, Stream

CASES = 10_000


def drawn(data: Data, moved: int, shift: float) -> Rows:
    """Fresh cases from the truth, with one input moved along by `shift`."""
    assert data.truth
    offsets = (0.0, shift) if moved else (shift, 0.0)
    return synthetic.draw(data.truth, Stream(data.seed, Purpose.POPULATION), CASES, offsets)


def tilted(estimates: Estimates, inputs: Floats, shift: float) -> Estimates:
    """Where no truth is known: the same cases, those high on one input more or less often."""
    return _repeated(estimates, np.exp(shift * np.clip(inputs, -3, 3))) if shift else estimates


def with_base_rate(estimates: Estimates, base_rate: float | None) -> Estimates:
    """The same cases, label 1 more or less often. With one label only, nothing can be mixed."""
    positives, negatives = estimates.positives, len(estimates) - estimates.positives
    if base_rate is None or not positives or not negatives:
        return estimates
    total = max(CASES, len(estimates))
    wanted = round(base_rate * total)
    ones, zeros = np.flatnonzero(estimates.y), np.flatnonzero(~estimates.y)
    return estimates.take(np.concatenate([_spread(ones, wanted), _spread(zeros, total - wanted)]))


@dataclass(frozen=True)
class Correction:
    """Bayes' rule, for when nothing but the base rate has changed."""

    old: float
    new: float

    @property
    def factor(self) -> float:
        """What all odds are multiplied by: the new prior odds over the old."""
        return (self.new / (1 - self.new)) / (self.old / (1 - self.old))


def corrected(estimates: Estimates, correction: Correction) -> Estimates:
    if estimates.z is not None:
        return Estimates.of_logits(estimates.z + np.log(correction.factor), estimates.y)
    yes = estimates.p * correction.factor
    return Estimates.stated(yes / (yes + (1 - estimates.p)), estimates.y)


def per_hundred(amount: float, cases: int) -> float:
    return 100 * amount / cases


@dataclass(frozen=True)
class PerHundred:
    """What a rule does to every 100 cases, so that populations of any size can be compared."""

    positives: float
    expected: float
    acted: float
    false_alarms: float
    misses: float
    cost: float

    @classmethod
    def of(cls, estimates: Estimates, threshold: float, costs: decision.Costs) -> "PerHundred":
        matrix = decision.confusion(estimates, threshold)
        expected = float(estimates.p.sum())
        totals = (
            estimates.positives,
            expected,
            matrix.acted,
            matrix.fp,
            matrix.fn,
            matrix.cost(costs),
        )
        return cls(*(per_hundred(total, len(estimates)) for total in totals))


def _spread(places: Ints, count: int) -> Ints:
    """So many of the places, each as nearly equally often as can be."""
    return places[np.arange(count) * len(places) // count]


def _repeated(estimates: Estimates, weights: Floats) -> Estimates:
    """Each case repeated in proportion to its weight, with no luck involved."""
    reached = np.rint(np.cumsum(weights) * (max(CASES, len(weights)) / weights.sum()))
    repeats = np.diff(reached.astype(np.int64), prepend=0)
    return estimates.take(np.repeat(np.arange(len(weights)), repeats))
