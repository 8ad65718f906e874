"""Figures of training, calibration and the threshold, on the student’s rows."""

from collections.abc import Callable

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.data import edited_rows
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics.calibration import Bin, bins
from chancelab_core.metrics.decision import Costs
from chancelab_core.support import number_format


def _bins(experiment: Experiment) -> list[Bin]:
    return bins(results.plotted(experiment), experiment.settings.bins)


def _fullest(experiment: Experiment) -> Bin:
    return max(_bins(experiment), key=lambda one: one.count)


def _gradient(experiment: Experiment, place: int) -> float:
    cases, rate = experiment.data.training_cases, experiment.settings.rate
    return float(results.step(cases, experiment.history.latest, rate).gradient[place])


def _next_w1(experiment: Experiment) -> float:
    """As with a pencil, from the gradient that is shown: its rounding must not cost a mark."""
    shown = float(number_format.rounded(_gradient(experiment, 0), 5))
    return experiment.history.latest.weights[0] - experiment.settings.rate * shown


def _highest_loss(experiment: Experiment) -> float:
    return max(results.loss_curves(experiment.data, experiment.history).training)


def _lowest_cost(experiment: Experiment, capacity: int | None) -> Value:
    cheapest = results.cheapest(experiment, capacity)
    return cheapest.cost if cheapest else None


def _overflow(experiment: Experiment) -> int:
    capacity = experiment.settings.capacity
    return 0 if capacity is None else results.confusion(experiment).overflow(capacity)


def _matrix(meaning: str, name: str, chance: bool = False) -> Quantity:
    return Quantity(meaning, lambda e: getattr(results.confusion(e), name), chance)


def _scaled(meaning: str, of: Callable[[Experiment], Value]) -> Quantity:
    return Quantity(meaning, of, scaled=True)


QUANTITIES = {
    "updates": Quantity("accepted updates", lambda e: e.history.updates),
    "training_rows": Quantity("training rows", lambda e: len(e.data.training)),
    "edited_rows": Quantity("those edited by hand", lambda e: len(edited_rows.places(e.data))),
    "validation_rows": Quantity("validation rows", lambda e: len(e.data.validation)),
    "positives": Quantity("those with label 1", lambda e: int(e.data.validation.labels.sum())),
    "w1": _scaled("the model’s first weight", lambda e: e.history.latest.weights[0]),
    "gradient_w1": _scaled("its gradient for the next update", lambda e: _gradient(e, 0)),
    "next_w1": _scaled(
        "what that update makes of it, from the gradient to five decimals", _next_w1
    ),
    "b": _scaled("the model’s bias", lambda e: e.history.latest.bias),
    "gradient_b": _scaled("its gradient for the next update", lambda e: _gradient(e, -1)),
    "training_loss": Quantity("the training loss", results.training_loss),
    "highest_loss": Quantity("the highest it has been", _highest_loss),
    "validation_loss": Quantity("the validation loss", lambda e: results.validation(e).loss),
    "first_p": Quantity(
        "p of the first validation case", lambda e: float(results.validation(e).p[0]), True
    ),
    "first_bin_count": Quantity("cases in the lowest bin", lambda e: _bins(e)[0].count),
    "second_bin_count": Quantity(
        "cases in the next bin", lambda e: sum(one.count for one in _bins(e)[1:2])
    ),
    "bin_low": Quantity("where the fullest bin starts", lambda e: _fullest(e).low),
    "bin_high": Quantity("where it ends", lambda e: _fullest(e).high),
    "bin_count": Quantity("its cases", lambda e: _fullest(e).count),
    "bin_positives": Quantity("those with label 1", lambda e: _fullest(e).positives),
    "bin_mean": Quantity("its mean estimate", lambda e: _fullest(e).mean_probability, True),
    "bin_fraction": Quantity("its share of label 1", lambda e: _fullest(e).observed_fraction, True),
    "tp": _matrix("cases caught", "tp"),
    "fp": _matrix("false alarms", "fp"),
    "fn": _matrix("misses", "fn"),
    "tn": _matrix("cases cleared", "tn"),
    "acted": _matrix("cases acted on", "acted"),
    "acted_if_above": Quantity(
        "the same with > wrongly taken for ≥",
        lambda e: int((results.validation(e).p > e.settings.threshold).sum()),
    ),
    "precision": _matrix("precision", "precision", True),
    "recall": _matrix("recall", "recall", True),
    "cost": Quantity("the cost", lambda e: results.confusion(e).cost(e.settings.costs)),
    "cost_swapped": Quantity(
        "the same with the two costs wrongly swapped",
        lambda e: results.confusion(e).cost(Costs(e.settings.cost_fn, e.settings.cost_fp)),
    ),
    "break_even": Quantity(
        "the best threshold in theory", lambda e: e.settings.costs.break_even, True
    ),
    "overflow": Quantity("cases beyond the capacity", _overflow),
    "lowest_cost": Quantity("the lowest cost of any threshold", lambda e: _lowest_cost(e, None)),
    "lowest_fitting_cost": Quantity(
        "the same within the capacity", lambda e: _lowest_cost(e, e.settings.capacity)
    ),
    "mean_p_after": Quantity(
        "the mean estimate in the changed population",
        lambda e: float(results.changed_population(e).p.mean()),
        True,
    ),
}
