"""The quick way through a large file: numpy reads whole runs of regular lines at once."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chancelab_core.data.dataset import LARGEST_VALUE
from chancelab_core.importing.cells.records import Run
from chancelab_core.importing.columns.column_builder import ColumnBuilder
from chancelab_core.support.arrays import Floats

_STAND_IN = 1e300
"""Each kind of gap is read as its own multiple of this, which is larger than any usable number."""


def add_run(run: Run, columns: Sequence[ColumnBuilder]) -> None:
    mark = "." if run.separator == "," or "." in run.text else ","
    numeric = [place for place, column in enumerate(columns) if column.expects(mark)]
    words = ["", *(word for word in columns[0].gaps.likeliest if run.separator not in word)]
    stand_ins = {_STAND_IN * count: word for count, word in enumerate(words, 1)}
    others = set(range(len(columns)))
    for place, values in zip(numeric, _numbers(run, numeric, mark, stand_ins), strict=False):
        if _clear_gaps(run, place, values, columns[place]):
            columns[place].add_numbers(values)
            others.remove(place)
    if places := sorted(others):
        for place, cells in zip(places, _load(run, run.lines, places, object), strict=True):
            columns[place].add(cells.tolist())


def _numbers(run: Run, places: list[int], mark: str, stand_ins: dict[float, str]) -> list[Floats]:
    """Those columns as numbers, or none of them if any cell needs a closer look."""
    for lines in _spellings(run, places, mark, stand_ins) if places else ():
        with suppress(ValueError):
            return list(_load(run, lines, places, np.float64))
    return []


def _spellings(
    run: Run, places: list[int], mark: str, stand_ins: dict[float, str]
) -> Iterator[list[str]]:
    """The lines with decimal points, and then also with a stand-in for each gap."""
    text, s = run.text.replace(mark, "."), run.separator
    yield run.lines if mark == "." else text[:-1].split("\n")
    text = "\n" + text
    for value, word in stand_ins.items():
        if word:  # the sign keeps a stand-in from becoming part of a longer number
            text = text.replace(word, f"{value:+}")
    ends = [("\n", s)] * (places[0] == 0) + [(s, "\n")] * (places[-1] == run.lines[0].count(s))
    for before, after in ((s, s), (s, s), *ends):
        text = text.replace(before + after, f"{before}{_STAND_IN}{after}")
    yield text[1:-1].split("\n")


def _clear_gaps(run: Run, place: int, values: Floats, column: ColumnBuilder) -> bool:
    """Turn the gaps into NaN, and say whether all the other values are usable numbers."""
    rows = np.flatnonzero(~(np.abs(values) <= LARGEST_VALUE))
    if not len(rows):
        return True
    # One cell of each kind is read as it was written. A number that is too large is no gap.
    firsts = rows[np.sort(np.unique(values[rows], return_index=True)[1])]
    values[rows] = np.nan
    return all(column.take_as_gap(run.lines[row].split(run.separator)[place]) for row in firsts)


def _load(run: Run, lines: list[str], places: list[int], kind: type) -> NDArray[Any]:
    return np.loadtxt(
        lines, kind, comments=None, delimiter=run.separator, usecols=places, ndmin=2
    ).T
