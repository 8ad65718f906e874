"""Logistic regression with extra terms, a penalty on large weights, or both."""

from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, Self

import numpy as np

from chancelab_core.classifiers.coefficients import Coefficient
from chancelab_core.classifiers.logistic_model import LogisticModel
from chancelab_core.classifiers.model import Model
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.models import best_fit, in_blocks
from chancelab_core.models.best_fit import BestFit
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.models.polynomial import Polynomial
from chancelab_core.support.arrays import Floats
from chancelab_core.support.cache import remembered
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_INPUTS, Limit
from chancelab_core.support.number_format import counted, grouped, plain
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import Phrase, tr

MAX_DEGREE = 8
MAX_TERMS = MAX_INPUTS
MAX_VALUES = 50_000_000
"""Terms × training rows, all of which a fit holds in memory."""
DEGREE = Limit(Phrase("The degree"), 1, MAX_DEGREE, whole=True)
PENALTY = Limit(Phrase("The L2 penalty"), 0, 1_000)
_BLOCK = 8192
_polynomial = cache(Polynomial)


@dataclass(frozen=True)
class Shape:
    """How far the boundary may bend, and what large weights cost."""

    degree: int = 1
    penalty: float = 0.0

    def __post_init__(self) -> None:
        DEGREE.check(self.degree)
        PENALTY.check(self.penalty)

    @property
    def is_plain(self) -> bool:
        return self == Shape()

    def polynomial(self, data: Data) -> Polynomial:
        numbers = [level is None for _, level in data.sources]
        return _polynomial(len(numbers), tuple(np.flatnonzero(numbers).tolist()), self.degree)

    def why_not(self, data: Data) -> str:
        """Why these rows cannot be fitted so, or nothing if they can."""
        if data.predictions:
            return tr("These probabilities come from another model, so there is nothing to fit.")
        if self.degree == 1:
            return ""
        terms = self.polynomial(data)
        if not terms.numeric:
            return tr("Every feature is a category. A degree above 1 needs a column of numbers.")
        most = min(MAX_TERMS, MAX_VALUES // len(data.training))
        if len(terms) <= most:
            return ""
        return tr(
            "Degree {degree} would make {terms} terms, and a model of {rows} training rows can "
            "have at most {most}. Choose a lower degree, or fewer columns of numbers.",
            degree=self.degree,
            terms=grouped(len(terms)),
            rows=grouped(len(data.training)),
            most=most,
        )

    def fitted(self, data: Data, progress: Progress = unwatched) -> "CurvedModel | LogisticModel":
        """With no extra terms and no penalty, it is the plain best fit."""
        if self.is_plain and not data.predictions:
            return LogisticModel.best(data, progress)
        return CurvedModel.best(data, self, progress)


def degrees(data: Data) -> list[int]:
    """Those that these rows allow."""
    return [degree for degree in range(1, MAX_DEGREE + 1) if not Shape(degree).why_not(data)]


@remembered(40)
def _weights(data: Data, shape: Shape, progress: Progress = unwatched) -> tuple[Parameters, bool]:
    best, sizes = _fit(data, shape, progress=progress)
    return Parameters.of(best.parameters.vector / sizes), best.is_finite


@remembered(1)
def _fit(data: Data, shape: Shape, progress: Progress = unwatched) -> tuple[BestFit, Floats]:
    """High powers dwarf low ones, so each term is divided by its size while the fit is found."""
    if reason := shape.why_not(data):
        raise InputError(reason)
    x = shape.polynomial(data).expanded(data.training_cases.x)
    progress(0.1)
    sizes = np.sqrt(np.maximum(1, np.einsum("ij,ij->i", x, x) / x.shape[1]))
    x /= sizes[:, None]
    cases, strengths = Cases(x, data.training.labels), shape.penalty / sizes[:-1] ** 2
    return best_fit.find(cases, part(progress, 0.2, 1), strengths), sizes


@dataclass(frozen=True)
class CurvedModel(Model):
    shape: Shape
    parameters: Parameters
    """For the terms of the scaled inputs."""
    finite: bool
    """Otherwise larger weights would always fit better, and these are where the search stopped."""
    kind: Literal["curved"] = "curved"

    @classmethod
    def best(cls, data: Data, shape: Shape, progress: Progress = unwatched) -> Self:
        return cls(shape, *_weights(data, shape, progress=progress))

    def estimates(self, data: Data, rows: Rows, progress: Progress = unwatched) -> Estimates:
        terms, x = self.shape.polynomial(data), data.cases(rows, part(progress, 0, 0.3)).x
        z = np.empty(len(rows))
        for start in range(0, len(rows), _BLOCK):
            progress(0.3 + 0.7 * start / len(rows))
            block = slice(start, start + _BLOCK)
            cases = Cases(terms.expanded(x[:, block]), rows.labels[block])
            z[block] = in_blocks.logit(self.parameters, cases)
        return Estimates.of_logits(z, rows.labels)

    def refitted(self, data: Data, progress: Progress = unwatched) -> Self:
        return self.best(data, self.shape, progress)

    @property
    def family(self) -> str:
        return "logistic"

    def reads(self, data: Data) -> bool:
        terms = len(self.shape.polynomial(data))
        return not data.predictions and terms <= MAX_TERMS and self.parameters.fits(terms)

    def describe(self, data: Data) -> str:
        count = len(self.parameters.weights)
        shape = self.describe_training()
        return counted("{shape}, {count} weight", "{shape}, {count} weights", count, shape=shape)

    def describe_training(self) -> str:
        degree, penalty = self.shape.degree, self.shape.penalty
        if not penalty:
            return tr("degree {degree}", degree=degree)
        return tr("degree {degree}, penalty {penalty}", degree=degree, penalty=plain(penalty))

    def as_json(self, data: Data) -> dict[str, Any]:
        terms = self.shape.polynomial(data)
        own = Parameters.of(terms.multiplied_out(*data.scaling) @ self.parameters.vector)
        return {
            "kind": self.family,
            "features": terms.names(data.input_names),
            "weights": own.weights,
            "bias": own.bias,
            "updates": 0,
            "degree": self.shape.degree,
            "penalty": self.shape.penalty,
        }

    def coefficients(self, data: Data) -> list[Coefficient]:
        """In own units. A penalty pulls weights towards 0, so they then have no standard errors."""
        terms = self.shape.polynomial(data)
        names, mixtures = (
            [*terms.names(data.input_names), "bias"],
            terms.multiplied_out(*data.scaling),
        )
        errors: list[float | None] = [None] * len(names)
        if not self.shape.penalty:
            best, sizes = _fit(data, self.shape)
            errors = [best.standard_error(mixture / sizes) for mixture in mixtures]
        weights = (mixtures @ self.parameters.vector).tolist()
        return [
            Coefficient(name, None, weight, error)
            for name, weight, error in zip(names, weights, errors, strict=True)
        ]

    @property
    def warnings(self) -> tuple[str, ...]:
        if self.finite:
            return ()
        if self.shape.penalty:
            return (tr("Larger weights or a larger bias would fit better still, without end."),)
        return (
            tr(
                "The boundary parts some or all of the training rows without a mistake, so the "
                "weights run away: there is no finite best fit. A penalty cures that."
            ),
        )

    @property
    def can_be_certain(self) -> bool:
        return False

    @property
    def why_no_updates(self) -> str:
        return tr(
            "This model has extra terms or a penalty, and was fitted without updates. “Reset the "
            "model”, in the Train menu, brings the updates back."
        )
