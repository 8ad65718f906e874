"""Figures for the goals of calibration, the threshold and groups."""

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.experiment import debrief, groups, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics import calibration, decision
from chancelab_core.metrics.decision import Confusion
from chancelab_core.metrics.groups import Outcome, together, widest_gap


def _farthest_dot(experiment: Experiment) -> Value:
    copy = results.sharpened(results.validation(experiment), experiment.settings.confidence)
    return max(one.gap for one in calibration.bins(copy, experiment.settings.bins))


def _top_bin(experiment: Experiment) -> calibration.Bin:
    return [one for one in results.bins(experiment) if one.count][-1]


def _within_drag(experiment: Experiment) -> list[Confusion]:
    """At each threshold that dragging can reach."""
    estimates = results.validation(experiment)
    return [decision.confusion(estimates, hundredths / 100) for hundredths in range(101)]


def _outcomes(experiment: Experiment) -> list[Outcome]:
    return groups.outcomes(groups.of(experiment), experiment.settings)


def _gap(meaning: str, rate: str) -> Quantity:
    def size(experiment: Experiment) -> Value:
        gap = widest_gap(_outcomes(experiment), rate)
        return gap.size if gap else None

    return Quantity(meaning, size, chance=True)


def _of_first(meaning: str, rate: str) -> Quantity:
    return Quantity(
        meaning, lambda e: next((one.rates[rate].value for one in _outcomes(e)), None), chance=True
    )


QUANTITIES = {
    "top_bin_count": Quantity("cases in the highest bin that has any", lambda e: _top_bin(e).count),
    "top_bin_positives": Quantity("those with label 1", lambda e: _top_bin(e).positives),
    "top_bin_mean": Quantity(
        "its mean estimate, to two decimals",
        lambda e: round(_top_bin(e).mean_probability or 0, 2),
        chance=True,
    ),
    "farthest_dot": Quantity(
        "the widest gap from a bin’s dot to the diagonal, at the set confidence",
        _farthest_dot,
        chance=True,
    ),
    "accuracy": Quantity("accuracy", lambda e: results.confusion(e).accuracy, chance=True),
    "lowest_dragged_cost": Quantity(
        "the lowest cost of a threshold in whole hundredths",
        lambda e: min(one.cost(e.settings.costs) for one in _within_drag(e)),
    ),
    "closest_balance": Quantity(
        "the least difference between false alarms and misses at such a threshold",
        lambda e: min(abs(one.fp - one.fn) for one in _within_drag(e)),
    ),
    "acted_after_change": Quantity(
        "cases acted on, of as many as validation has, at the new base rate",
        lambda e: debrief.after_the_change(e).acted,
    ),
    "miss_rate_gap": _gap("the widest gap between two groups’ miss rates", "miss_rate"),
    "precision_gap": _gap("the same for precision", "precision"),
    "first_miss_rate": _of_first("the first group’s miss rate", "miss_rate"),
    "first_false_alarm_rate": _of_first("its false-alarm rate", "false_alarm_rate"),
    "groups_fp": Quantity(
        "false alarms, with each group’s own threshold", lambda e: together(_outcomes(e)).fp
    ),
    "groups_fn": Quantity("misses, likewise", lambda e: together(_outcomes(e)).fn),
}
