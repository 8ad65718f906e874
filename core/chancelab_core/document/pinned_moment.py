"""An experiment as it stood at one moment, pinned as evidence for the report."""

from dataclasses import dataclass

import numpy as np

from chancelab_core.classifiers.kinds import AnyModel, check_reads
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.metrics import calibration
from chancelab_core.support.cache import remembered
from chancelab_core.support.progress import Progress, unwatched

MAX_MOMENTS = 20


@dataclass(frozen=True)
class PinnedMoment:
    data: Data
    model: AnyModel
    settings: Settings
    number: int = 1
    """What the learner calls it. Removing another moment does not change it."""

    def __post_init__(self) -> None:
        check_reads(self.model, self.data)

    @classmethod
    def of(cls, experiment: Experiment, number: int = 1) -> "PinnedMoment":
        return cls(experiment.data, experiment.model.snapshot(), experiment.settings, number)

    def repeats(self, other: "PinnedMoment") -> bool:
        """Whether the two are the same but for their numbers, also once saved and reopened."""
        ours, theirs = self.data.validation.values, other.data.validation.values
        return (
            (self.model, self.settings, self.data.features)
            == (other.model, other.settings, other.data.features)
        ) and (ours is theirs or np.array_equal(ours, theirs))


@remembered(1)
def bins_at(moment: PinnedMoment, progress: Progress = unwatched) -> list[calibration.Bin]:
    estimates = moment.model.estimates(moment.data, moment.data.validation, progress)
    return calibration.bins(estimates, moment.settings.bins)
