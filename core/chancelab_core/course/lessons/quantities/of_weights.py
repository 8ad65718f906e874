"""Figures of what the weights say, how far to trust them, and what the penalty costs."""

from chancelab_core.classifiers.coefficients import Z_95
from chancelab_core.classifiers.curved_model import CurvedModel
from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity, worked
from chancelab_core.experiment import results, studies
from chancelab_core.experiment.experiment import Experiment


def _clearances(experiment: Experiment) -> list[float]:
    """1 where an interval just touches no effect, and more where it is clear."""
    return [abs(one.z or 0) / Z_95 for one in results.coefficients(experiment)[:-1]]


def _terms(experiment: Experiment) -> Value:
    model = experiment.model.unrepaired
    if isinstance(model, CurvedModel):
        return len(model.parameters.weights)
    return len(experiment.data.input_names) if model.family == "logistic" else None


def _penalty_cost(experiment: Experiment) -> Value:
    model = experiment.model.unrepaired
    if not isinstance(model, CurvedModel):
        return 0 if model.family == "logistic" else None
    return model.shape.penalty / 2 * sum(weight**2 for weight in model.parameters.weights)


QUANTITIES = {
    "own_bias": Quantity(
        "the bias, in the table’s own units", lambda e: results.coefficients(e)[-1].weight
    ),
    "odds_ratio": Quantity(
        "the first input’s odds ratio, for a step of 1",
        lambda e: results.coefficients(e)[0].odds_ratio(),
    ),
    "standard_error": Quantity(
        "the first weight’s standard error", lambda e: results.coefficients(e)[0].standard_error
    ),
    "least_clearance": Quantity(
        "above 1 if every input’s interval excludes no effect", lambda e: min(_clearances(e))
    ),
    "most_clearance": Quantity("above 1 if any does", lambda e: max(_clearances(e))),
    "studies": worked("the studies made so far", lambda x: x.games.studies),
    "studies_missing": Quantity(
        "the studies whose interval misses the true weight", lambda e: sum(studies.misses(e))
    ),
    "step_w1": worked("the weight that is set by hand", lambda x: x.update.step_w1),
    "terms": Quantity("the number of the model’s terms", _terms),
    "penalty_cost": Quantity("what the L2 penalty adds to the loss", _penalty_cost),
}
