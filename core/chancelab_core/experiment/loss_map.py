"""The training loss over two weights, with the bias held. With one input, over weight and bias."""

import math
from functools import cache

import numpy as np

from chancelab_core.experiment.by_hand import Attempt
from chancelab_core.experiment.hand_rows import HandRows
from chancelab_core.experiment.surface import Span
from chancelab_core.models import logistic
from chancelab_core.support.arrays import Floats
from chancelab_core.support.cache import remembered

CELLS = 256
_KNOTS = 25  # the loss is smooth, so it is worked out at these and interpolated between them


def spans(attempt: Attempt) -> tuple[Span, Span]:
    """A square round zero, the best fit and the whole trail. It grows by jumps, so it mostly rests."""
    rows = attempt.judged_on
    spots = [np.zeros(2), rows.start.vector[:2], *np.array(attempt.trail)[:, :2]]
    spots.append(
        rows.best.parameters.vector[:2] if rows.best.is_finite else 2 * rows.start.vector[:2]
    )
    low, high = np.min(spots, axis=0), np.max(spots, axis=0)
    size = max(float((high - low).max()), 2.0)
    unit = 2.0 ** math.floor(math.log2(size / 2))
    low, high = np.floor(low / unit - 0.4) * unit, np.ceil(high / unit + 0.4) * unit
    spare = ((high - low).max() - (high - low)) / 2
    (left, bottom), (right, top) = (low - spare).tolist(), (high + spare).tolist()
    return (left, right), (bottom, top)


@remembered(1)
def heights(rows: HandRows, held: tuple[float, ...], view: tuple[Span, Span]) -> Floats:
    """The loss at the centre of each cell, indexed upwards and then across.

    `held` is the bias, or nothing if that is on an axis.
    """
    places = np.arange(-1, _KNOTS + 1) / (_KNOTS - 1)
    across, up = (low + places * (high - low) for low, high in view)
    x, y = rows.cases.x, rows.cases.y
    rest = np.outer(across, x[0]) + sum(held)
    knots = np.array([logistic.penalties(rest + one * x[1], y).mean(axis=1) for one in up])
    return np.asarray(_between_knots() @ knots @ _between_knots().T)


@cache
def _between_knots() -> Floats:
    """What each knot counts for in each cell (a Catmull-Rom spline)."""
    cells = (np.arange(CELLS) + 0.5) / CELLS * (_KNOTS - 1)
    gap = np.abs(cells[:, None] - np.arange(-1, _KNOTS + 1))
    near, far = np.polyval([1.5, -2.5, 0, 1], gap), np.polyval([-0.5, 2.5, -4, 2], gap)
    return np.select([gap < 1, gap < 2], [near, far])
