"""The intermediate figures of a prediction and of an update, laid out to be checked by hand."""

from dataclasses import dataclass

from chancelab_core.models import in_blocks, logistic
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.support.arrays import Floats, Ints


@dataclass(frozen=True)
class Prediction:
    model: Parameters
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
    def of(cls, model: Parameters, cases: Cases, rate: float) -> "Update":
        gradient = in_blocks.gradient(model, cases)
        change = -rate * gradient
        return cls(model.vector, gradient, change, model.vector + change)

    def prediction(self, inputs: tuple[float, ...]) -> Prediction:
        """By the model as it is after the update."""
        *weights, bias = self.after.tolist()
        return Prediction(Parameters(tuple(weights), bias), inputs)


def contributions(model: Parameters, cases: Cases, places: Ints | slice) -> tuple[Floats, Floats]:
    """Some rows' p, and their (p − y)·x before averaging: one line for each weight and the bias."""
    some = Cases(cases.x[:, places], cases.y[places])
    p = logistic.sigmoid(logistic.logit(model, some))
    return p, (p - some.y) * some.x


def pulls(parts: Floats) -> tuple[Floats, Floats]:
    """For each line of contributions: the size of those that raise the weight, and that lower it."""
    return -parts.clip(None, 0).sum(axis=1), parts.clip(0, None).sum(axis=1)
