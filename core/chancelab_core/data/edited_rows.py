"""Training rows added, moved or relabelled by hand. No other row is ever touched.

Edited data keeps the data that it came from, and is the same sample: its final test is neither
sealed afresh nor made good again.
"""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.support.arrays import Floats, Ints
from chancelab_core.support.cache import remembered

Spot = Mapping[int, float]
"""Values, by the place of their feature. A category is its place among the levels."""


def usual_row(data: Data) -> Floats:
    """Each number at its training mean, and each category at its reference."""
    given = data.as_given
    return np.array(
        [
            one.levels.index(given.reference(place)) if one.levels else one.centre
            for place, one in enumerate(data.features)
        ],
        dtype=float,
    )


def added(data: Data, spot: Spot, label: bool) -> Data:
    """The new row comes last, and is usual in its group and in all that the spot does not give."""
    rows, values = data.training, usual_row(data)
    values[list(spot)] = list(spot.values())
    taken = [one.lines.max(initial=0) for one in ([rows] if data.truth else data.sets)]
    line = max([*taken, *data.left_out]) + 1
    groups = (
        None if rows.groups is None else np.append(rows.groups, np.bincount(rows.groups).argmax())
    )
    longer = Rows(
        np.vstack([rows.values, values]),
        np.append(rows.labels, label),
        np.append(rows.lines, line),
        groups,
    )
    return _with_training(data, longer)


def moved(data: Data, place: int, spot: Spot) -> Data:
    rows = data.training
    changed = {at: value for at, value in spot.items() if rows.values[place, at] != value}
    if not changed:
        return data
    values = rows.values.copy()
    values[place, list(changed)] = list(changed.values())
    filled = tuple(
        lines[lines != rows.lines[place]] if at in changed else lines
        for at, lines in enumerate(data.filled)
    )
    return _with_training(data, replace(rows, values=values), filled)


def relabelled(data: Data, place: int) -> Data:
    labels = data.training.labels.copy()
    labels[place] = not labels[place]
    return _with_training(data, replace(data.training, labels=labels))


@remembered(1)
def places(data: Data) -> Ints:
    """Of the training rows that are not as they were given."""
    if data.unedited is None:
        return np.empty(0, np.int64)
    old, new = data.unedited.training, data.training
    differs = np.ones(len(new), bool)
    differs[: len(old)] = (old.values != new.values[: len(old)]).any(axis=1)
    differs[: len(old)] |= old.labels != new.labels[: len(old)]
    return np.flatnonzero(differs)


def _with_training(data: Data, rows: Rows, filled: tuple[Ints, ...] | None = None) -> Data:
    """The scaling stays, so that every model can still read the rows."""
    edited = replace(
        data,
        training=rows,
        validation=rows if data.flatters else data.validation,
        filled=data.filled if filled is None else filled,
        unedited=data.as_given,
    )
    return edited if len(places(edited)) else data.as_given
