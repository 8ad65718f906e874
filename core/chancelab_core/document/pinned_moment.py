"""An experiment as it stood at one moment, pinned as evidence for the report."""

from dataclasses import dataclass

import numpy as np

from chancelab_core.data.dataset import Data, Rows
from chancelab_core.experiment.experiment import Experiment, Settings
from chancelab_core.metrics import calibration
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.models.logistic import Model
from chancelab_core.support.cache import remembered
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, unwatched

MAX_MOMENTS = 20


@dataclass(frozen=True)
class PinnedMoment:
    data: Data
    model: Model
    updates: int
    settings: Settings
    number: int = 1
    """What the learner calls it. Removing another moment does not change it."""

    def __post_init__(self) -> None:
        if not self.model.fits(len(self.data.input_names)):
            raise InputError("The model does not have one weight for each input.")

    @classmethod
    def of(cls, experiment: Experiment, number: int = 1) -> "PinnedMoment":
        history = experiment.history
        return cls(experiment.data, history.model, history.updates, experiment.settings, number)

    def estimates(self, rows: Rows, progress: Progress = unwatched) -> Estimates:
        """For some validation rows. Their inputs are not kept: twenty moments would fill memory."""
        if self.data.predictions:
            return Estimates.stated(rows.values[:, 0], rows.labels)
        return Estimates.of_model(self.model, self.data.cases(rows, progress))

    def repeats(self, other: "PinnedMoment") -> bool:
        """Whether the two are the same but for their numbers, also once saved and reopened."""
        ours, theirs = self.data.validation.values, other.data.validation.values
        return (
            (self.model, self.updates, self.settings, self.data.features)
            == (other.model, other.updates, other.settings, other.data.features)
        ) and (ours is theirs or np.array_equal(ours, theirs))


@remembered(1)
def bins_at(moment: PinnedMoment, progress: Progress = unwatched) -> list[calibration.Bin]:
    estimates = moment.estimates(moment.data.validation, progress)
    return calibration.bins(estimates, moment.settings.bins)
