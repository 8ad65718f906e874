"""A model seen along one or two of its inputs: the probability surface and its boundary."""

from dataclasses import dataclass

import numpy as np

from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.models import logistic
from chancelab_core.models.logistic import Parameters
from chancelab_core.support import number_format
from chancelab_core.support.arrays import Floats, Ints
from chancelab_core.support.cache import remembered
from chancelab_core.support.translation import tr

Span = tuple[float, float]


def restricted(data: Data, model: Parameters, axes: tuple[int, ...]) -> Parameters:
    """The model in the axes' own units, with other numbers at their mean and other categories off."""
    kept = tuple(w if place in axes else 0.0 for place, w in enumerate(model.weights))
    own = data.in_own_units(Parameters(kept, model.bias))
    return Parameters(tuple(own.weights[place] for place in axes), own.bias)


@remembered(1)
def held(data: Data, axes: tuple[int, ...]) -> list[tuple[str, str]]:
    """Each feature that is on neither axis, and the value at which `restricted` holds it."""
    shown, result = columns_of(data, axes), []
    for place, feature in enumerate(data.features):
        if feature.levels and feature.indicators and place not in shown:
            result.append((feature.name, data.reference(place)))
        elif not feature.levels and place not in shown:
            result.append((feature.name, number_format.plain(feature.centre, 4)))
    return result


def columns_of(data: Data, axes: tuple[int, ...]) -> list[int]:
    """The feature that each of these inputs comes from."""
    return [data.owners[axis] for axis in axes]


def on_the_axes(data: Data, axes: tuple[int, ...]) -> Ints:
    """The training rows to draw. An axis has room for only one category and its reference."""
    kept, columns = np.ones(len(data.training), bool), columns_of(data, axes)
    for column in set(columns):
        if len(data.features[column].indicators) > 1:
            drawn = data.training.values[:, column] == data.features[column].levels.index(
                data.reference(column)
            )
            for axis, owner in zip(axes, columns, strict=True):
                drawn |= (owner == column) & (data.training_cases.x[axis] == 1)
            kept &= drawn
    return np.flatnonzero(kept if kept.any() else ~kept)


def own_values(data: Data, rows: Rows, place: int) -> Floats:
    """One input of some rows, unscaled: the table's very number, or 0 or 1 for a category."""
    column, level = data.sources[place]
    values: Floats = rows.values[:, column]
    return values if level is None else 1.0 * (values == level)


def span(values: Floats) -> Span:
    """The range of some values with a little room at both ends."""
    low, high = float(values.min()), float(values.max())
    margin = 0.06 * (high - low) or max(1.0, 0.06 * abs(low))
    return low - margin, high + margin


def curve(model: Parameters, x: Floats) -> Floats:
    """The probability along the model's only input."""
    return logistic.sigmoid(model.weights[0] * x + model.bias)


@dataclass(frozen=True)
class Boundary:
    """The line on which p equals the threshold, as far as it is in view, or why there is none."""

    ends: tuple[tuple[float, float], ...] = ()
    why_none: str = ""


def boundary(model: Parameters, threshold: float, spans: tuple[Span, Span]) -> Boundary:
    """The line w·x + b = ln(t / (1 − t))."""
    if threshold == 0:
        return Boundary(why_none=tr("No line: at threshold 0 every case is acted on."))
    if threshold == 1:
        return Boundary(why_none=tr("No line: no estimate ever reaches a threshold of 1."))
    if not any(model.weights):
        return Boundary(why_none=tr("No line: the weights are 0, so p is the same everywhere."))
    level = logistic.log_odds(threshold) - model.bias
    (w1, w2), (across, up) = model.weights, spans
    crossings = [(x, (level - w1 * x) / w2) for x in across if w2]
    crossings += [((level - w2 * y) / w1, y) for y in up if w1]
    ends = sorted((x, y) for x, y in crossings if _within(x, across) and _within(y, up))
    if not ends:
        return Boundary(why_none=tr("The line lies outside this picture."))
    return Boundary((ends[0], ends[-1]))


def _within(value: float, limits: Span) -> bool:
    slack = 1e-9 * (limits[1] - limits[0])
    return limits[0] - slack <= value <= limits[1] + slack
