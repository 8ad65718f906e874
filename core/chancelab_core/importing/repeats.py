"""Rows that are in both the training and the validation set because the table has them twice."""

import numpy as np
from numpy.typing import NDArray

from chancelab_core.data.rows import Rows

_BLOCK = 8192
_SAMPLE = 2_000


def copies(training: Rows, validation: Rows) -> int:
    """How many validation rows repeat a training row; 0 where equal rows are only natural.

    Copies are far more than columns with these values would give by chance, and unlike cases
    that merely look alike, they hardly ever differ in their label.
    """
    if not len(validation) or (expected := _by_chance(training, validation)) > len(validation) / 20:
        return 0
    known, asked = np.sort(_marks(training)), np.sort(_marks(validation))
    same, contrary = (
        int(np.count_nonzero(known.take(np.searchsorted(known, marks), mode="clip") == marks))
        for marks in (asked, asked ^ np.uint64(1))
    )
    return same if same >= max(2, 20 * expected, 20 * contrary) else 0


def _by_chance(training: Rows, validation: Rows) -> float:
    """The number of equal pairs to expect, were the columns independent."""
    pairs = float(len(training) * len(validation))
    sample = slice(None, None, 1 + len(training) // _SAMPLE)
    for column in (*training.values[sample].T, training.labels[sample]):
        counts = np.unique(column, return_counts=True)[1]
        pairs *= float(counts @ counts) / len(column) ** 2
    return pairs


def _marks(rows: Rows) -> NDArray[np.uint64]:
    """A checksum of each row's values, with its label as the last bit."""
    mixers = np.random.PCG64(0).random_raw(2 * rows.values.shape[1])
    marks = np.empty(len(rows), np.uint64)
    for start in range(0, len(rows), _BLOCK):
        block = np.ascontiguousarray(rows.values[start : start + _BLOCK])
        marks[start : start + _BLOCK] = block.view(np.uint32) @ mixers
    return marks << np.uint64(1) | rows.labels
