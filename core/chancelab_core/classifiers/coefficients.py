"""What each weight says, in the table's own units: its odds ratio, and how far it can be trusted."""

import math
from dataclasses import dataclass

import numpy as np

from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.models.best_fit import BestFit
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.arrays import Floats
from chancelab_core.support.cache import remembered

Z_95 = 1.959963984540054
"""95% of a normal distribution lies within so many standard errors of its middle."""


@dataclass(frozen=True)
class Term:
    """What one weight multiplies."""

    column: str
    category: str | None = None
    reference: str | None = None
    """What the category is set against."""
    step: float = 1.0
    """A change of the number that is worth speaking of, such as 10 for an age."""


@dataclass(frozen=True)
class Coefficient:
    name: str
    term: Term | None
    """None for the bias."""
    weight: float
    standard_error: float | None = None
    """Known only at a best fit, and only if the rows settle this weight."""

    @property
    def z(self) -> float | None:
        return self.weight / self.standard_error if self.standard_error else None

    @property
    def p_value(self) -> float | None:
        """Wald's: the chance of a z this far from 0, if the true weight were 0."""
        return None if self.z is None else math.erfc(abs(self.z) / math.sqrt(2))

    def odds_ratio(self, step: float = 1) -> float:
        return _exp(step * self.weight)

    def interval(self, step: float = 1) -> tuple[float, float] | None:
        """Wald's 95% interval of the odds ratio."""
        if not self.standard_error:
            return None
        reach = Z_95 * self.standard_error
        return _exp(step * (self.weight - reach)), _exp(step * (self.weight + reach))


def coefficients(data: Data, parameters: Parameters, best: BestFit | None) -> list[Coefficient]:
    """One for each input and then the bias. `best` is given if these are its parameters."""
    centres, scales = data.scaling
    to_own_units = np.diag([*1 / scales, 1.0])
    to_own_units[-1, :-1] = -centres / scales
    weights = data.in_own_units(parameters).vector.tolist()
    names, meanings = [*data.input_names, "bias"], [*terms(data), None]
    return [
        Coefficient(name, term, weight, best.standard_error(mixture) if best else None)
        for name, term, weight, mixture in zip(names, meanings, weights, to_own_units, strict=True)
    ]


@remembered(1)
def terms(data: Data) -> list[Term]:
    found = []
    for place, level in data.sources:
        feature = data.features[place]
        if level is None:
            found.append(_number(feature, data.training.values[:, place]))
        else:
            found.append(Term(feature.name, feature.levels[level], data.reference(place)))
    return found


def _number(feature: Feature, values: Floats) -> Term:
    some = values[:: 1 + len(values) // 2_000]
    whole = not (some % 1).any()
    if whole and (values.min(), values.max()) == (0, 1):
        return Term(feature.name, "1", "0")
    step = 10.0 ** math.floor(math.log10(feature.scale))
    return Term(feature.name, step=max(step, 1.0) if whole else step)


def _exp(value: float) -> float:
    return math.exp(value) if value < 709 else math.inf


def strongest_inputs(data: Data, found: list[Coefficient]) -> list[int]:
    """By their z, or else by how far they move the logit. One input of each column comes first."""
    some = data.training_cases.x[:-1, :: 1 + len(data.training) // 5_000]
    reach = np.abs([one.weight for one in found[:-1]]) * data.scaling[1] * some.std(axis=1)
    order = sorted(range(len(reach)), key=lambda at: (-abs(found[at].z or 0), -reach[at]))
    firsts = {terms(data)[place].column: place for place in reversed(order)}.values()
    return sorted(order, key=lambda place: place not in firsts)


def is_rare(data: Data, place: int) -> bool:
    """Whether the input is a category that under one training row in twenty has."""
    return data.sources[place][1] is not None and bool(data.training_cases.x[place].mean() < 0.05)
