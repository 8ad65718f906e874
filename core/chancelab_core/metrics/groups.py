"""Who bears the errors: each group's own counts and rates, and the gaps between groups."""

from collections.abc import Sequence
from dataclasses import dataclass

from chancelab_core.metrics.calibration import wilson
from chancelab_core.metrics.decision import Confusion


@dataclass(frozen=True)
class Rate:
    count: int
    of: int

    @property
    def value(self) -> float | None:
        return self.count / self.of if self.of else None

    @property
    def interval(self) -> tuple[float, float] | None:
        return wilson(self.count, self.of)


@dataclass(frozen=True)
class Outcome:
    """What a threshold does to one group."""

    name: str
    threshold: float
    matrix: Confusion
    mean_probability: float

    @property
    def rates(self) -> dict[str, Rate]:
        matrix = self.matrix
        return {
            "base_rate": Rate(matrix.tp + matrix.fn, matrix.total),
            "miss_rate": Rate(matrix.fn, matrix.tp + matrix.fn),
            "false_alarm_rate": Rate(matrix.fp, matrix.fp + matrix.tn),
            "precision": Rate(matrix.tp, matrix.acted),
        }


@dataclass(frozen=True)
class Gap:
    """Between the groups with the highest and the lowest of one rate."""

    highest: str
    lowest: str
    high: Rate
    low: Rate
    size: float
    intervals_overlap: bool


def widest_gap(outcomes: Sequence[Outcome], rate: str) -> Gap | None:
    """None unless the rate is defined for two groups."""
    defined = (
        (found.count / found.of, interval, one.name, found)
        for one in outcomes
        if (interval := (found := one.rates[rate]).interval)
    )
    known = sorted(defined, key=lambda entry: entry[0])
    if len(known) < 2:
        return None
    (least, below, lowest, low), (most, above, highest, high) = known[0], known[-1]
    return Gap(highest, lowest, high, low, most - least, above[0] <= below[1])


def together(outcomes: Sequence[Outcome]) -> Confusion:
    return sum((one.matrix for one in outcomes), Confusion(0, 0, 0, 0))
