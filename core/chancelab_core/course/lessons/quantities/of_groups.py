"""Figures of how the decisions fall on different groups."""

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.experiment import groups
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics.groups import Outcome, together, widest_gap


def group_outcomes(experiment: Experiment) -> list[Outcome]:
    return groups.outcomes(groups.of(experiment), experiment.settings)


def _gap(meaning: str, rate: str) -> Quantity:
    def size(experiment: Experiment) -> Value:
        gap = widest_gap(group_outcomes(experiment), rate)
        return gap.size if gap else None

    return Quantity(meaning, size, chance=True)


def _of_first(meaning: str, rate: str) -> Quantity:
    return Quantity(
        meaning,
        lambda e: next((one.rates[rate].value for one in group_outcomes(e)), None),
        chance=True,
    )


QUANTITIES = {
    "miss_rate_gap": _gap("the widest gap between two groups’ miss rates", "miss_rate"),
    "false_alarm_rate_gap": _gap(
        "the widest gap between two groups’ false-alarm rates", "false_alarm_rate"
    ),
    "precision_gap": _gap("the widest gap between two groups’ precisions", "precision"),
    "first_miss_rate": _of_first("the first group’s miss rate", "miss_rate"),
    "first_false_alarm_rate": _of_first("its false-alarm rate", "false_alarm_rate"),
    "groups_fp": Quantity(
        "false alarms, with each group’s own threshold", lambda e: together(group_outcomes(e)).fp
    ),
    "groups_fn": Quantity("misses, likewise", lambda e: together(group_outcomes(e)).fn),
    "groups_cost": Quantity(
        "the cost, with each group’s own threshold",
        lambda e: together(group_outcomes(e)).cost(e.settings.costs),
    ),
}
