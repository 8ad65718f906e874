"""Figures of the rows, of the updates, and of the update worked on one row."""

from collections.abc import Callable

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity, worked
from chancelab_core.data import edited_rows
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.worked_examples import WorkedExamples
from chancelab_core.models import logistic
from chancelab_core.models.worked_steps import Prediction
from chancelab_core.support import number_format


def _gradient(experiment: Experiment, place: int) -> float:
    cases, rate = experiment.data.training_cases, experiment.settings.rate
    return float(results.step(cases, experiment.history.latest, rate).gradient[place])


def _next_w1(experiment: Experiment) -> float:
    """As with a pencil, from the gradient that is shown: its rounding must not cost a mark."""
    shown = float(number_format.rounded(_gradient(experiment, 0), 5))
    return experiment.history.latest.weights[0] - experiment.settings.rate * shown


def _highest_loss(experiment: Experiment) -> float:
    return max(results.loss_curves(experiment.data, experiment.history).training)


def _scaled(meaning: str, of: Callable[[Experiment], Value]) -> Quantity:
    return Quantity(meaning, of, scaled=True)


def _w2_after_w1(examples: WorkedExamples) -> float:
    """The slip of moving w₁ first, and working out p afresh for w₂."""
    row = examples.update
    moved = logistic.Parameters((float(row.step.after[0]), row.step_w2), row.step_b)
    error = Prediction(moved, (row.step_x1, row.step_x2)).p - row.step_label
    return row.step_w2 - row.step_rate * error * row.step_x2


def _p_after(examples: WorkedExamples) -> float:
    row = examples.update
    return row.step.prediction(row.prediction.inputs).p


QUANTITIES = {
    "training_rows": Quantity("training rows", lambda e: len(e.data.training)),
    "edited_rows": Quantity("those edited by hand", lambda e: len(edited_rows.places(e.data))),
    "validation_rows": Quantity("validation rows", lambda e: len(e.data.validation)),
    "positives": Quantity("those with label 1", lambda e: int(e.data.validation.labels.sum())),
    "updates": Quantity("accepted updates", lambda e: e.history.updates),
    "w1": _scaled("the model’s first weight", lambda e: e.history.latest.weights[0]),
    "w2": _scaled("the model’s second weight", lambda e: (*e.history.latest.weights, None)[1]),
    "b": _scaled("the model’s bias", lambda e: e.history.latest.bias),
    "gradient_w1": _scaled("its gradient for the next update", lambda e: _gradient(e, 0)),
    "gradient_b": _scaled("its gradient for the next update", lambda e: _gradient(e, -1)),
    "next_w1": _scaled(
        "what that update makes of it, from the gradient to five decimals", _next_w1
    ),
    "training_loss": Quantity("the training loss", results.training_loss),
    "highest_loss": Quantity("the highest it has been", _highest_loss),
    "validation_loss": Quantity("the validation loss", lambda e: results.validation(e).loss),
    "fresh_loss": Quantity(
        "the loss on fresh cases from the truth", lambda e: results.unchanged_population(e).loss
    ),
    "first_p": Quantity(
        "p of the first validation case", lambda e: float(results.validation(e).p[0]), chance=True
    ),
    "step_farthest": worked(
        "the size of its largest weight or bias", lambda x: float(abs(x.update.step.before).max())
    ),
    "step_p": worked("p of the one row", lambda x: x.update.prediction.p, chance=True),
    "step_error": worked(
        "p − y in the one-row update", lambda x: float(x.update.step.gradient[-1])
    ),
    "step_push_w1": worked("its contribution for w₁", lambda x: float(x.update.step.gradient[0])),
    "step_new_w1": worked("w₁ after it", lambda x: float(x.update.step.after[0])),
    "step_new_w2": worked("w₂ after it", lambda x: float(x.update.step.after[1])),
    "step_new_w2_in_turn": worked("w₂ if w₁ were wrongly moved first", _w2_after_w1),
    "step_new_p": worked("its p after the update", _p_after, chance=True),
}
