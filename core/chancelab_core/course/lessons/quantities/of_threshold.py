"""Figures of the decisions at a threshold: now, within a capacity, and in a changed population."""

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.experiment import debrief, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics import decision
from chancelab_core.metrics.decision import Confusion, Costs
from chancelab_core.metrics.population_shift import PerHundred


def _matrix(meaning: str, name: str, chance: bool = False) -> Quantity:
    return Quantity(meaning, lambda e: getattr(results.confusion(e), name), chance)


def _lowest_cost(experiment: Experiment, capacity: int | None) -> Value:
    cheapest = results.cheapest(experiment, capacity)
    return cheapest.cost if cheapest else None


def _within_drag(experiment: Experiment) -> list[Confusion]:
    """At each threshold that dragging can reach."""
    estimates = results.validation(experiment)
    return [decision.confusion(estimates, hundredths / 100) for hundredths in range(101)]


def _overflow(experiment: Experiment) -> int:
    capacity = experiment.settings.capacity
    return 0 if capacity is None else results.confusion(experiment).overflow(capacity)


def _changed(meaning: str, name: str) -> Quantity:
    def of(e: Experiment) -> Value:
        now = PerHundred.of(results.changed_population(e), e.settings.threshold, e.settings.costs)
        value: Value = getattr(now, name)
        return value

    return Quantity(meaning, of)


QUANTITIES = {
    "tp": _matrix("cases caught", "tp"),
    "fp": _matrix("false alarms", "fp"),
    "fn": _matrix("misses", "fn"),
    "tn": _matrix("cases cleared", "tn"),
    "acted": _matrix("cases acted on", "acted"),
    "acted_if_above": Quantity(
        "the same with > wrongly taken for ≥",
        lambda e: int((results.validation(e).p > e.settings.threshold).sum()),
    ),
    "accuracy": _matrix("accuracy", "accuracy", chance=True),
    "precision": _matrix("precision", "precision", chance=True),
    "recall": _matrix("recall", "recall", chance=True),
    "specificity": _matrix("specificity", "specificity", chance=True),
    "false_alarm_rate": _matrix("the false-alarm rate", "false_alarm_rate", chance=True),
    "f1": _matrix("F1", "f1", chance=True),
    "cost": Quantity("the cost", lambda e: results.confusion(e).cost(e.settings.costs)),
    "cost_swapped": Quantity(
        "the same with the two costs wrongly swapped",
        lambda e: results.confusion(e).cost(Costs(e.settings.cost_fn, e.settings.cost_fp)),
    ),
    "break_even": Quantity(
        "the best threshold in theory", lambda e: e.settings.costs.break_even, chance=True
    ),
    "lowest_cost": Quantity("the lowest cost of any threshold", lambda e: _lowest_cost(e, None)),
    "lowest_dragged_cost": Quantity(
        "the lowest cost of a threshold in whole hundredths",
        lambda e: min(one.cost(e.settings.costs) for one in _within_drag(e)),
    ),
    "closest_balance": Quantity(
        "the least difference between false alarms and misses at such a threshold",
        lambda e: min(abs(one.fp - one.fn) for one in _within_drag(e)),
    ),
    "overflow": Quantity("cases beyond the capacity", _overflow),
    "lowest_fitting_cost": Quantity(
        "the lowest cost within the capacity", lambda e: _lowest_cost(e, e.settings.capacity)
    ),
    "mean_p_after": Quantity(
        "the mean estimate in the changed population",
        lambda e: float(results.changed_population(e).p.mean()),
        chance=True,
    ),
    "expected_after": _changed("label 1 expected in 100 of the changed population", "expected"),
    "positives_after": _changed("label 1 found in 100 of the changed population", "positives"),
    "acted_after": _changed("cases acted on in 100 of the changed population", "acted"),
    "cost_after": _changed("the cost of 100 of the changed population", "cost"),
    "acted_after_change": Quantity(
        "cases acted on, of as many as validation has, at the new base rate",
        lambda e: debrief.after_the_change(e).acted,
    ),
}
