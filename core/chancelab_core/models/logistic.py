"""Logistic regression: from inputs to a chance, its loss, and one update."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from chancelab_core.support.arrays import Flags, Floats, frozen
from chancelab_core.support.progress import Progress, unwatched

_BLOCK = 8192  # rows handled at once: few enough to stay in the processor's cache


@dataclass(frozen=True)
class Model:
    weights: tuple[float, ...]
    bias: float

    @classmethod
    def zero(cls, inputs: int) -> "Model":
        return cls((0.0,) * inputs, 0.0)

    def fits(self, inputs: int) -> bool:
        """Whether it has one weight for each input, none so large that z could overflow."""
        return len(self.weights) == inputs and math.hypot(*self.weights, self.bias) < 1e50

    @property
    def parameters(self) -> Floats:
        """The weights, then the bias."""
        return np.array([*self.weights, self.bias], dtype=float)


@dataclass(frozen=True, eq=False)
class Cases:
    """Inputs and labels: all that the trainer is ever handed."""

    x: Floats
    """One line for each input and a last line of ones, which the bias multiplies."""
    y: Flags

    @classmethod
    def of(cls, rows: ArrayLike, labels: ArrayLike) -> "Cases":
        """Cases from a table with one row for each case."""
        inputs = np.asarray(rows, dtype=float)
        x = np.ones((inputs.shape[1] + 1, len(inputs)))
        x[:-1] = inputs.T
        return cls(frozen(x), frozen(np.array(labels, dtype=bool)))

    def __len__(self) -> int:
        return len(self.y)


def logit(model: Model, cases: Cases) -> Floats:
    """z = w·x + b, for each case."""
    # A matrix product may round equal rows differently, and a threshold could then part them.
    z = np.zeros(len(cases))
    for block in _blocks(len(cases), 8 * _BLOCK):
        total = z[block]
        for weight, x in zip(model.parameters, cases.x[:, block], strict=True):
            total += weight * x
    return z


def sigmoid(z: Floats | float) -> Floats:
    """p = 1 / (1 + exp(−z))."""
    with np.errstate(over="ignore"):  # exp(800) is infinite, and 1 / infinity is the right 0
        p: Floats = 1 / (1 + np.exp(-z))
    return p


def log_odds(p: float) -> float:
    """The z whose sigmoid is p."""
    return math.log(p / (1 - p)) if 0 < p < 1 else math.copysign(math.inf, p - 0.5)


def penalties(z: Floats, y: Flags) -> Floats:
    """−ln(the probability given to the label that occurred), for each case."""
    # This is ln(1 + exp(against)), arranged so that exp never overflows and a tiny loss survives.
    against = z * (1 - 2.0 * y)
    result: Floats = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))
    return result


def stated_penalties(p: ArrayLike, y: ArrayLike) -> Floats:
    """The same penalties where only p is known. Certainty that proves wrong is infinite."""
    stated = np.asarray(p, dtype=float)
    with np.errstate(divide="ignore"):
        result: Floats = 0.0 - np.where(y, np.log(stated), np.log1p(-stated))
    return result


def mean_penalty(z: Floats, y: Flags) -> float:
    return sum(float(penalties(z[block], y[block]).sum()) for block in _blocks(len(y))) / len(y)


def loss(model: Model, cases: Cases) -> float:
    """Cross-entropy in nats: the mean penalty."""
    return mean_penalty(model.parameters @ cases.x, cases.y)


def gradient(model: Model, cases: Cases) -> Floats:
    """The mean of (p − y)·x for each weight, then of (p − y) for the bias."""
    parameters = model.parameters
    total = np.zeros_like(parameters)
    for block in _blocks(len(cases)):
        x, y = cases.x[:, block], cases.y[block]
        p = sigmoid(parameters @ x)
        total += x @ (p - y)
    return total / len(cases)


def update(model: Model, cases: Cases, rate: float) -> Model:
    """One step downhill. Every part of the gradient comes from the model as it was before."""
    *weights, bias = (model.parameters - rate * gradient(model, cases)).tolist()
    return Model(tuple(weights), bias)


def information(model: Model, cases: Cases, progress: Progress = unwatched) -> Floats:
    """How the loss curves: the mean of p(1 − p)·x·x for each pair of inputs."""
    total = np.zeros((len(cases.x), len(cases.x)))
    for block in _blocks(len(cases)):
        progress(block.start / len(cases))
        x = cases.x[:, block]
        p = sigmoid(model.parameters @ x)
        total += (x * (p * (1 - p))) @ x.T
    return total / len(cases)


def _blocks(count: int, size: int = _BLOCK) -> list[slice]:
    return [slice(start, start + size) for start in range(0, count, size)]
