"""The scores of each model on the Compare page, and the lead of the best."""

from collections.abc import Callable

from chancelab_core.classifiers.kinds import AnyModel
from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import comparison
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.cache import remembered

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


def _lead(experiment: Experiment) -> Value:
    gaps = comparison.behind_the_best(comparison.contenders(experiment))
    return min((gap.mean / gap.margin for gap in gaps if gap and gap.margin), default=None)


COMPARED = {f"{k}_{score}": _compared(k, score) for k in _CONTENDERS for score in _SCORES}


QUANTITIES = {
    "lead_over_luck": Quantity("above 1 if the best model leads every other beyond luck", _lead),
    **COMPARED,
}
