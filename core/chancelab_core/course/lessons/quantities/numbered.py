"""The figures of one weight, one bin or one group, such as `weight_3` and `group_2_miss_rate`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.of_calibration import plotted_bins
from chancelab_core.course.lessons.quantities.of_groups import group_outcomes
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment


@dataclass(frozen=True)
class Series:
    pattern: str
    most: int
    items: Callable[[Experiment], Sequence[Any]]
    """Each has a `name`."""
    figures: Mapping[str, tuple[str, Callable[[Any], Value], bool]]
    """The meaning of each, how it is read from an item, and whether it is a chance."""

    @property
    def places(self) -> dict[str, tuple[int, str]]:
        """By the name of each quantity, the place of its item and its figure."""
        return {
            self.pattern.format(n=place + 1, figure=figure): (place, figure)
            for place in range(self.most)
            for figure in self.figures
        }

    def quantity(self, place: int, figure: str) -> Quantity:
        meaning, of, chance = self.figures[figure]
        return Quantity(meaning, lambda e: next(map(of, self.items(e)[place:]), None), chance)


def _rate(meaning: str, rate: str) -> tuple[str, Callable[[Any], Value], bool]:
    return meaning, lambda outcome: outcome.rates[rate].value, True


WEIGHTS = Series(
    "{figure}_{n}",
    40,
    lambda e: results.coefficients(e)[:-1],
    {
        "weight": ("the weight, in its own units", lambda one: one.weight, False),
        "odds_ratio": (
            "the odds ratio, for the step shown",
            lambda one: one.odds_ratio(one.term.step),
            False,
        ),
    },
)
BINS = Series(
    "bin_{n}_{figure}",
    20,
    plotted_bins,
    {
        "count": ("the cases", lambda one: one.count, False),
        "mean": ("the mean estimate", lambda one: one.mean_probability, True),
        "fraction": ("the share of label 1", lambda one: one.observed_fraction, True),
    },
)
GROUPS = Series(
    "group_{n}_{figure}",
    12,
    group_outcomes,
    {
        "base_rate": _rate("the base rate", "base_rate"),
        "miss_rate": _rate("the miss rate", "miss_rate"),
        "false_alarm_rate": _rate("the false-alarm rate", "false_alarm_rate"),
        "precision": _rate("precision", "precision"),
    },
)
_SERIES = {name: series for series in (WEIGHTS, BINS, GROUPS) for name in series.places}
QUANTITIES = {
    name: series.quantity(*place)
    for series in (WEIGHTS, BINS, GROUPS)
    for name, place in series.places.items()
}


def subject(name: str, experiment: Experiment) -> str:
    """The input, bin or group that a quantity with a value is about, if it is one of these."""
    series = _SERIES.get(name)
    return str(series.items(experiment)[series.places[name][0]].name) if series else ""
