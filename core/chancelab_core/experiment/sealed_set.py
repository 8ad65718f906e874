"""The sealed third set. Opening it is recorded, and any later change spends the result."""

from dataclasses import dataclass

from chancelab_core.classifiers.kinds import AnyModel
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics import decision
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.threshold_sweep import Sweep
from chancelab_core.support.codec import Unbounded
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import Phrase, tr

SHOWN = Phrase(
    "Some of the sealed rows have been on show in this file, under another seed, split or "
    "order of the same table. They are no longer unseen, so this final test cannot vouch for a "
    "rule."
)
APART = Phrase(
    "The final test tries one threshold for all, and cannot vouch for one for each group. Choose "
    "“One for all” on the page Who bears it? first."
)


@dataclass(frozen=True)
class Result:
    loss: Unbounded | None
    brier: float | None
    auc: float | None
    confusion: decision.Confusion

    @classmethod
    def of(cls, estimates: Estimates, threshold: float) -> "Result":
        matrix = decision.confusion(estimates, threshold)
        loss = None if estimates.loss is None else Unbounded(estimates.loss)
        return cls(loss, estimates.brier, Sweep.of(estimates).auc, matrix)


@dataclass(frozen=True)
class Opening:
    """The rule that was tested, with what validation had promised and what the test showed."""

    model: AnyModel
    threshold: float
    costs: decision.Costs
    looks: int
    validation: Result
    result: Result
    lesson: str = ""
    """The lesson in whose experiment the seal was opened, if any."""
    spent: bool = False
    shown_before: bool = False
    """Some of the sealed rows had already been on show, so the test was spent from the start."""

    def tested(self, experiment: Experiment) -> bool:
        return (
            self.threshold == experiment.settings.threshold
            and not experiment.settings.treats_groups_apart
            and self.model == experiment.model.snapshot()
        )


def why_none(data: Data) -> str:
    """Why there is no final test, or nothing if there is one."""
    if len(data.sealed):
        return ""
    if data.predictions:
        return tr("Every row of a predictions table is used for checking, so none is sealed.")
    if data.flatters:
        return tr("Every row trains the model, so none is left unseen to test it.")
    if len(data.training) + len(data.validation) < 200:
        return tr(
            "This table has under 200 rows, too few to spare a third set. They were shared "
            "between training and validation."
        )
    return tr("The split chosen at import set no rows aside for a final test.")


def sealed_estimates(experiment: Experiment) -> Estimates:
    data = experiment.data
    if reason := why_none(data):
        raise InputError(tr("There is no final test. {reason}", reason=reason))
    if experiment.settings.treats_groups_apart:
        raise InputError(APART())
    return experiment.model.estimates(data, data.sealed)
