"""The intermediate figures of a prediction and of an update, laid out to be checked by hand."""

from dataclasses import dataclass

from chancelab_core import logistic
from chancelab_core.arrays import Floats
from chancelab_core.logistic import Cases, Model


@dataclass(frozen=True)
class Prediction:
    model: Model
    inputs: tuple[float, ...]

    @property
    def products(self) -> list[float]:
        return [w * x for w, x in zip(self.model.weights, self.inputs, strict=True)]

    @property
    def z(self) -> float:
        return float(logistic.logit(self.model, Cases.of([self.inputs], [0]))[0])

    @property
    def p(self) -> float:
        return float(logistic.sigmoid(self.z))

    def bias_for(self, z: float) -> float:
        """The bias, to two decimals, that brings the logit to z."""
        return round(z - sum(self.products), 2)


@dataclass(frozen=True, eq=False)
class Update:
    """Each array has one figure for each weight, then one for the bias."""

    before: Floats
    gradient: Floats
    change: Floats
    after: Floats

    @classmethod
    def of(cls, model: Model, cases: Cases, rate: float) -> "Update":
        gradient = logistic.gradient(model, cases)
        change = -rate * gradient
        return cls(model.parameters, gradient, change, model.parameters + change)


def contribution(model: Model, cases: Cases, row: int) -> tuple[float, Floats]:
    """One row's p, and its share of the gradient before averaging."""
    one = Cases(cases.x[:, row : row + 1], cases.y[row : row + 1])
    p = float(logistic.sigmoid(logistic.logit(model, one))[0])
    return p, logistic.gradient(model, one)
