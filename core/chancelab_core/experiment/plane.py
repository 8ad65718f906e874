"""Any kind of model, seen along one or two features with the others held at their usual values."""

from dataclasses import dataclass

import numpy as np

from chancelab_core.classifiers.model import Model
from chancelab_core.data import edited_rows
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.surface import Span
from chancelab_core.models import logistic
from chancelab_core.support.arrays import Floats
from chancelab_core.support.cache import remembered

_CELLS = 72
_ROOM = 0.15  # of the rows' range, left free on each side for an outlier


def features_shown(experiment: Experiment) -> tuple[int, ...]:
    """Those behind the training chart's inputs. Two categories of one column count once."""
    every = experiment.data.owners
    return tuple(dict.fromkeys([*(every[place] for place in experiment.axes), *every]))[:2]


@dataclass(frozen=True)
class Plane:
    features: tuple[int, ...]
    spans: tuple[Span, ...]

    @classmethod
    def of(cls, data: Data, features: tuple[int, ...]) -> "Plane":
        """It keeps still while a row moves within it, and grows for one that is typed outside."""
        edited, spans = data.training.values[edited_rows.places(data)], []
        for place in features:
            low, high = _span(data.as_given, place)
            values = edited[:, place]
            spans.append((float(values.min(initial=low)), float(values.max(initial=high))))
        return cls(features, tuple(spans))

    @property
    def centres(self) -> list[Floats]:
        """Of the cells along each axis."""
        cells = _CELLS if len(self.spans) > 1 else 4 * _CELLS
        return [low + (np.arange(cells) + 0.5) / cells * (high - low) for low, high in self.spans]

    def spot(self, data: Data, *point: float) -> dict[int, float]:
        """The nearest values within view that a row can have, in digits that could be typed."""
        found = {}
        for place, (low, high), value in zip(self.features, self.spans, point, strict=False):
            if levels := data.features[place].levels:
                found[place] = float(min(max(round(value), 0), len(levels) - 1))
            else:
                digits = 2 - int(np.floor(np.log10(high - low)))
                found[place] = min(max(round(value, digits), low), high)
        return found

    def grid(self, levels: list[int]) -> list[Floats]:
        """Each cell's values. Along an axis with so many categories, they are the nearest one's."""
        axes = zip(np.meshgrid(*self.centres), levels, strict=True)
        return [np.clip(np.rint(axis), 0, count - 1) if count else axis for axis, count in axes]

    def belief(self, data: Data, model: Model) -> "Belief":
        axes = self.grid([len(data.features[place].levels) for place in self.features])
        values = np.tile(edited_rows.usual_row(data), (axes[0].size, 1))
        for place, axis in zip(self.features, axes, strict=True):
            values[:, place] = axis.ravel()
        rows = Rows(values, np.zeros(len(values), bool), np.zeros(len(values), np.int64))
        found, shape = model.estimates(data, rows), axes[0].shape
        return Belief(
            self, found.p.reshape(shape), None if found.z is None else found.z.reshape(shape)
        )


@remembered(4)
def _span(data: Data, place: int) -> Span:
    if data.truth:
        return -2.6, 2.6
    if levels := data.features[place].levels:
        return -0.5, len(levels) - 0.5
    values = data.training.values[:, place]
    low, high = float(values.min()), float(values.max())
    room = _ROOM * (high - low) or max(1.0, _ROOM * abs(low))
    return low - room, high + room


@dataclass(frozen=True, eq=False)
class Belief:
    plane: Plane
    p: Floats
    """At the centre of each cell, indexed by the second feature and then the first."""
    z: Floats | None

    def boundary(self, threshold: float) -> tuple[Floats, Floats]:
        """Short lines between acting and not acting, parted by NaN (marching squares)."""
        # Where p leaps from 0 to 1 within a cell, the logit still says just where it crosses.
        by_logit = self.z is not None and 0 < threshold < 1
        height = (
            self.p - threshold
            if self.z is None or not by_logit
            else self.z - logistic.log_odds(threshold)
        )
        across, up = self.plane.centres
        round_a_square = np.array([(0, 0), (0, 1), (1, 1), (1, 0), (0, 0)])
        acted, size = height >= 0, len(across) - 1
        corners = np.stack([acted[i : i + size, j : j + size] for i, j in round_a_square], axis=-1)
        row, column, side = np.nonzero(corners[..., 1:] != corners[..., :-1])
        (i, j), (k, m) = (
            (round_a_square[at].T + np.array([row, column])) for at in (side, side + 1)
        )
        share = height[i, j] / (height[i, j] - height[k, m])
        ends = across[j] + share * (across[m] - across[j]), up[i] + share * (up[k] - up[i])
        x, y = (np.insert(one.reshape(-1, 2), 2, np.nan, axis=1).ravel() for one in ends)
        return x, y
