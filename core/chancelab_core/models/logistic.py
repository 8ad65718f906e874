"""Logistic regression: from inputs to a chance, its loss, and one update.

    logit        z = w·x + b
    probability  p = 1 / (1 + exp(−z))
    penalty      −ln(p) for label 1, and −ln(1 − p) for label 0
    loss         the mean penalty
    gradient     the mean of (p − y)·x
    update       parameters − rate × gradient

Each function here is one of those lines. `in_blocks` has the same sums, arranged for speed.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from chancelab_core.support.arrays import Flags, Floats, frozen


@dataclass(frozen=True)
class Parameters:
    """What training finds: a weight for each input, and the bias."""

    weights: tuple[float, ...]
    bias: float

    @classmethod
    def zero(cls, inputs: int) -> "Parameters":
        return cls((0.0,) * inputs, 0.0)

    @classmethod
    def of(cls, vector: Floats) -> "Parameters":
        *weights, bias = vector.tolist()
        return cls(tuple(weights), bias)

    @property
    def vector(self) -> Floats:
        """The weights, then the bias."""
        return np.array([*self.weights, self.bias], dtype=float)

    def fits(self, inputs: int) -> bool:
        """Whether there is one weight for each input, none so large that z could overflow."""
        return len(self.weights) == inputs and math.hypot(*self.weights, self.bias) < 1e50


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


def logit(parameters: Parameters, cases: Cases) -> Floats:
    """z = w·x + b, for each case."""
    z = np.zeros(len(cases))
    for weight, x in zip(parameters.vector, cases.x, strict=True):
        z += weight * x
    return z


def sigmoid(z: Floats | float) -> Floats:
    """p = 1 / (1 + exp(−z))."""
    with np.errstate(over="ignore"):  # exp(800) is infinite, and 1 / infinity is the right 0
        p: Floats = 1 / (1 + np.exp(-z))
    return p


def log_odds(p: float) -> float:
    """The z whose sigmoid is p."""
    return math.log(p / (1 - p)) if 0 < p < 1 else math.copysign(math.inf, p - 0.5)


def stated_penalties(p: ArrayLike, y: ArrayLike) -> Floats:
    """−ln(the probability given to the label that occurred). A wrong certainty is infinite."""
    stated = np.asarray(p, dtype=float)
    with np.errstate(divide="ignore"):
        result: Floats = 0.0 - np.where(y, np.log(stated), np.log1p(-stated))
    return result


def penalties(z: Floats, y: Flags) -> Floats:
    """The same penalties from the logits, so that no p is rounded to 0 or 1 on the way."""
    # This is ln(1 + exp(against)), arranged so that exp never overflows and a tiny loss survives.
    against = z * (1 - 2.0 * y)
    result: Floats = np.maximum(against, 0) + np.log1p(np.exp(-np.abs(against)))
    return result


def loss(parameters: Parameters, cases: Cases) -> float:
    """Cross-entropy in nats: the mean penalty."""
    return float(penalties(logit(parameters, cases), cases.y).mean())


def gradient(parameters: Parameters, cases: Cases) -> Floats:
    """The mean of (p − y)·x for each weight, then of (p − y) for the bias."""
    p = sigmoid(parameters.vector @ cases.x)
    mean: Floats = cases.x @ (p - cases.y) / len(cases)
    return mean


def update(parameters: Parameters, gradient: Floats, rate: float) -> Parameters:
    """One step downhill. All of the gradient comes from the parameters as they were before."""
    return Parameters.of(parameters.vector - rate * gradient)
