"""An experiment as it stood at one moment, pinned as evidence for the report."""

from dataclasses import dataclass

from chancelab_core.dataset import Data
from chancelab_core.errors import InputError
from chancelab_core.experiment import Experiment, Settings
from chancelab_core.logistic import Model


@dataclass(frozen=True)
class Moment:
    data: Data
    model: Model
    updates: int
    settings: Settings

    def __post_init__(self) -> None:
        if len(self.model.weights) != len(self.data.input_names):
            raise InputError("The model does not have one weight for each input.")

    @classmethod
    def of(cls, experiment: Experiment) -> "Moment":
        history = experiment.history
        return cls(experiment.data, history.model, history.updates, experiment.settings)
