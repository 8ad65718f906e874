"""Logistic regression as a model, with the history of its updates."""

from dataclasses import dataclass, replace
from itertools import groupby
from typing import Any, Literal, Self

from chancelab_core.classifiers.model import Model
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.models import best_fit, training
from chancelab_core.models.best_fit import BestFit
from chancelab_core.models.training import History
from chancelab_core.support.cache import remembered
from chancelab_core.support.number_format import counted, fixed, plain
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import in_a_row, tr


@remembered(1)
def best_fit_to(data: Data, progress: Progress = unwatched) -> BestFit:
    return best_fit.find(data.training_cases, progress)


@dataclass(frozen=True)
class LogisticModel(Model):
    history: History
    earlier_updates: int = 0
    """Those made before the history begins. A snapshot keeps only their number."""
    fitted: bool = False
    """The history holds the best fit alone, which was found without updates."""
    kind: Literal["logistic"] = "logistic"

    @classmethod
    def untrained(cls, data: Data) -> Self:
        return cls(History.start(len(data.input_names)))

    @classmethod
    def best(cls, data: Data, progress: Progress = unwatched) -> Self:
        return cls(History((best_fit_to(data, progress=progress).parameters,)), fitted=True)

    def estimates(self, data: Data, rows: Rows, progress: Progress = unwatched) -> Estimates:
        return Estimates.of_parameters(self.history.latest, data.cases(rows, progress))

    def refitted(self, data: Data, progress: Progress = unwatched) -> Self:
        """A snapshot no longer knows its updates, and gives the best fit."""
        if self.fitted or self.earlier_updates:
            return self.best(data, progress)
        history, rates = History.start(self.history.inputs), self.history.rates
        for rate, run in groupby(rates):
            count = len(list(run))
            stage = part(
                progress, history.updates / len(rates), (history.updates + count) / len(rates)
            )
            history = training.train(history, data.training_cases, rate, count, stage)
        return type(self)(history)

    @property
    def family(self) -> str:
        return "logistic"

    def reads(self, data: Data) -> bool:
        return not data.predictions and self.history.inputs == len(data.input_names)

    def in_own_units(self, data: Data) -> list[str]:
        """The weights and the bias. A table's may be tiny or nearly cancel, so they keep more digits."""
        if data.truth:
            return [fixed(value, 2) for value in self.history.latest.vector]
        own = data.in_own_units(self.history.latest)
        return [plain(value, data.digits - 2) for value in own.vector]

    def describe(self, data: Data) -> str:
        return listed(self.in_own_units(data))

    def describe_training(self) -> str:
        if self.fitted:
            return tr("the best fit")
        return counted("{count} update", "{count} updates", self.updates)

    def as_json(self, data: Data) -> dict[str, Any]:
        own = data.in_own_units(self.history.latest)
        return {
            "kind": self.kind,
            "features": data.input_names,
            "weights": own.weights,
            "bias": own.bias,
            "updates": self.updates,
        }

    @property
    def updates(self) -> int:
        return self.earlier_updates + self.history.updates

    @property
    def is_untrained(self) -> bool:
        return not (self.updates or self.fitted)

    @property
    def can_be_certain(self) -> bool:
        return False

    @property
    def why_no_updates(self) -> str:
        return ""

    def snapshot(self) -> Self:
        return replace(self, history=History((self.history.latest,)), earlier_updates=self.updates)


def listed(values: list[str]) -> str:
    """Weights and then a bias, as one short line."""
    *weights, bias = values
    if len(weights) > 3:
        return tr("{count} weights, b = {bias}", count=len(weights), bias=bias)
    return f"w = ({in_a_row(weights)}), b = {bias}"
