"""A model's scores before and after a repair."""

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.experiment import repair
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.cache import remembered

_before_and_after = remembered(1)(repair.before_and_after)


def _repair(meaning: str, name: str, after: bool) -> Quantity:
    """Of the repair in use or, with none, of the one that its page offers first."""

    def of(experiment: Experiment) -> Value:
        data, base = experiment.data, experiment.model.unrepaired
        model = repair.in_use(experiment) or repair.offers(data, base).repairs["platt"]
        value: Value = getattr(_before_and_after(data, model)[after], name)
        return value

    return Quantity(meaning, of, chance=name != "loss")


def _by_hand(experiment: Experiment) -> repair.Judged:
    return repair.before_and_after(experiment.data, repair.by_hand(experiment))[1]


QUANTITIES = {
    "unrepaired_loss": _repair("the loss before the repair", "loss", after=False),
    "repaired_loss": _repair("the loss after the repair", "loss", after=True),
    "unrepaired_brier": _repair("the Brier score before the repair", "brier", after=False),
    "repaired_brier": _repair("the Brier score after the repair", "brier", after=True),
    "unrepaired_auc": _repair("the AUC before the repair", "auc", after=False),
    "repaired_auc": _repair("the AUC after the repair", "auc", after=True),
    "hand_repair_loss": Quantity(
        "the validation loss with every z multiplied by `confidence`", lambda e: _by_hand(e).loss
    ),
    "hand_repair_brier": Quantity(
        "the Brier score with every z multiplied by `confidence`", lambda e: _by_hand(e).brier
    ),
}
