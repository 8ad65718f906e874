"""The scores that the pages give a model, as it is, repaired, and in a changed population."""

from collections.abc import Callable

from chancelab_core.classifiers.curved_model import CurvedModel
from chancelab_core.classifiers.kinds import AnyModel
from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import by_hand, comparison, groups, repair, results, tree_results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics import calibration, isotonic, luck_bands
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.groups import Outcome, together, widest_gap
from chancelab_core.metrics.population_shift import PerHundred
from chancelab_core.support.cache import remembered


def _matrix(meaning: str, name: str) -> Quantity:
    return Quantity(meaning, lambda e: getattr(results.confusion(e), name), chance=True)


def _brier_part(meaning: str, name: str) -> Quantity:
    def of(experiment: Experiment) -> Value:
        estimates = results.validation(experiment)
        return getattr(isotonic.brier_parts(estimates, results.pools(estimates)), name, None)

    return Quantity(meaning, of, chance=True)


_before_and_after = remembered(1)(repair.before_and_after)


def _repair(meaning: str, name: str, after: bool) -> Quantity:
    """Of the repair in use or, with none, of the one that its page offers first."""

    def of(experiment: Experiment) -> Value:
        data, base = experiment.data, experiment.model.unrepaired
        model = repair.in_use(experiment) or repair.offers(data, base).repairs["platt"]
        value: Value = getattr(_before_and_after(data, model)[after], name)
        return value

    return Quantity(meaning, of, chance=name != "loss")


def _copy(experiment: Experiment) -> Estimates:
    return results.sharpened(results.validation(experiment), experiment.settings.confidence)


_bands = remembered(1)(luck_bands.bands)


def _outside(experiment: Experiment) -> int:
    copy, settings = _copy(experiment), experiment.settings
    bands = _bands(copy, settings.bins, settings.chance_seed)
    pairs = zip(calibration.bins(copy, settings.bins), bands, strict=True)
    return sum(not band.holds(one.observed_fraction or 0) for one, band in pairs if band)


def _changed(meaning: str, name: str) -> Quantity:
    def of(e: Experiment) -> Value:
        now = PerHundred.of(results.changed_population(e), e.settings.threshold, e.settings.costs)
        value: Value = getattr(now, name)
        return value

    return Quantity(meaning, of)


def group_outcomes(experiment: Experiment) -> list[Outcome]:
    return groups.outcomes(groups.of(experiment), experiment.settings)


def _tree_loss(meaning: str, side: int) -> Quantity:
    def of(experiment: Experiment) -> Value:
        tree = tree_results.own_tree(experiment)
        return tree_results.losses(experiment.data, tree)[side] if tree else None

    return Quantity(meaning, of)


def _penalty_cost(experiment: Experiment) -> Value:
    model = experiment.model.unrepaired
    if not isinstance(model, CurvedModel):
        return 0 if model.family == "logistic" else None
    return model.shape.penalty / 2 * sum(weight**2 for weight in model.parameters.weights)


def _terms(experiment: Experiment) -> Value:
    model = experiment.model.unrepaired
    if isinstance(model, CurvedModel):
        return len(model.parameters.weights)
    return len(experiment.data.input_names) if model.family == "logistic" else None


_SCORES: dict[str, tuple[str, Callable[[comparison.Contender, Experiment], Value]]] = {
    "loss": ("loss", lambda one, _: one.estimates.loss),
    "brier": ("Brier score", lambda one, _: one.estimates.brier),
    "auc": ("AUC", lambda one, _: one.sweep.auc),
    "cost": ("cost", comparison.Contender.cost),
}
_CONTENDERS = {
    "base_rate": "the base rate alone",
    "logistic": "logistic regression",
    "tree": "the tree",
    "naive_bayes": "naive Bayes",
}


@remembered(1)
def _contenders(
    data: Data, model: AnyModel, parked: tuple[AnyModel, ...]
) -> dict[str, comparison.Contender]:
    return {one.key: one for one in comparison.contenders(Experiment(data, model, parked=parked))}


def _compared(kind: str, score: str) -> Quantity:
    words, of = _SCORES[score]

    def value(experiment: Experiment) -> Value:
        every = _contenders(experiment.data, experiment.model, experiment.parked)
        return of(every[kind.replace("_", "-")], experiment)

    return Quantity(f"the {words} of {_CONTENDERS[kind]}", value, score in ("brier", "auc"))


COMPARED = {f"{k}_{score}": _compared(k, score) for k in _CONTENDERS for score in _SCORES}
QUANTITIES = {
    "w2": Quantity(
        "the model’s second weight", lambda e: (*e.history.latest.weights, None)[1], scaled=True
    ),
    "own_bias": Quantity(
        "the bias, in the table’s own units", lambda e: results.coefficients(e)[-1].weight
    ),
    "terms": Quantity("the number of the model’s terms", _terms),
    "penalty_cost": Quantity("what the L2 penalty adds to the loss", _penalty_cost),
    "hand_coin_loss": Quantity(
        "the loss of a coin",
        lambda e: None if by_hand.why_no_line(e) else by_hand.attempt(e).coin_loss,
    ),
    "specificity": _matrix("specificity", "specificity"),
    "false_alarm_rate": _matrix("the false-alarm rate", "false_alarm_rate"),
    "f1": _matrix("F1", "f1"),
    "auc": Quantity("the AUC", lambda e: results.all_thresholds(e).auc, chance=True),
    "brier": Quantity("the Brier score", lambda e: results.validation(e).brier, chance=True),
    "miscalibration": _brier_part("the Brier score’s miscalibration", "miscalibration"),
    "discrimination": _brier_part("the Brier score’s discrimination", "discrimination"),
    "uncertainty": _brier_part("the Brier score’s uncertainty", "uncertainty"),
    "unrepaired_loss": _repair("the loss before the repair", "loss", False),
    "repaired_loss": _repair("the loss after the repair", "loss", True),
    "unrepaired_brier": _repair("the Brier score before the repair", "brier", False),
    "repaired_brier": _repair("the Brier score after the repair", "brier", True),
    "unrepaired_auc": _repair("the AUC before the repair", "auc", False),
    "repaired_auc": _repair("the AUC after the repair", "auc", True),
    "copy_loss": Quantity("the loss at the set confidence", lambda e: _copy(e).loss),
    "dots_outside": Quantity("the dots outside the band of luck", _outside),
    "expected_after": _changed("label 1 expected in 100 of the changed population", "expected"),
    "positives_after": _changed("label 1 found in 100 of the changed population", "positives"),
    "acted_after": _changed("cases acted on in 100 of the changed population", "acted"),
    "cost_after": _changed("the cost of 100 of the changed population", "cost"),
    "false_alarm_rate_gap": Quantity(
        "the widest gap between two groups’ false-alarm rates",
        lambda e: getattr(widest_gap(group_outcomes(e), "false_alarm_rate"), "size", None),
        chance=True,
    ),
    "groups_cost": Quantity(
        "the cost, with each group’s own threshold",
        lambda e: together(group_outcomes(e)).cost(e.settings.costs),
    ),
    "tree_training_loss": _tree_loss("the tree’s training loss", 0),
    "tree_validation_loss": _tree_loss("the tree’s validation loss", 1),
    **COMPARED,
}
