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


def add_run(run: Run, columns: Sequence[ColumnBuilder]) -> None:
    mark = "." if run.separator == "," or "." in run.text else ","
    numeric = [place for place, column in enumerate(columns) if column.expects(mark)]
    numbers = dict(zip(numeric, _numbers(run, numeric, mark), strict=False))
    for place, values in numbers.items():
        columns[place].add_numbers(values)
    if others := [place for place in range(len(columns)) if place not in numbers]:
        for place, cells in zip(others, _load(run, run.lines, others, object), strict=True):
            columns[place].add(cells.tolist())


def _numbers(run: Run, places: list[int], mark: str) -> list[Floats]:
    """Those columns as numbers, or none of them if any cell needs a closer look."""
    for lines in _spellings(run, mark) if places else ():
        with suppress(ValueError):
            values = _load(run, lines, places, np.float64)
            return [] if (np.abs(values) > LARGEST_VALUE).any() else list(values)
    return []


def _spellings(run: Run, mark: str) -> Iterator[list[str]]:
    """The lines with decimal points, and then also with the usual gaps written as nan."""
    text, s = run.text.replace(mark, "."), run.separator
    yield run.lines if mark == "." else text[:-1].split("\n")
    text = "\n" + text.replace("NA", "nan").replace("?", "nan")
    for before, after in ((s, s), (s, s), ("\n", s), (s, "\n")):
        text = text.replace(before + after, f"{before}nan{after}")
    yield text[1:-1].split("\n")


def _load(run: Run, lines: list[str], places: list[int], kind: type) -> NDArray[Any]:
    return np.loadtxt(
        lines, kind, comments=None, delimiter=run.separator, usecols=places, ndmin=2
    ).T
