"""The quick way through a large file: numpy reads whole runs of regular lines at once."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import repeat
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chancelab_core.arrays import Floats
from chancelab_core.dataset import LARGEST_VALUE
from chancelab_core.importing.gather import Gatherer
from chancelab_core.importing.layout import BLANK, Record


@dataclass(frozen=True)
class Run:
    """Consecutive lines without quotation marks, not yet cut into cells."""

    first: int
    lines: list[str]
    text: str
    separator: str
    records: Callable[[], Iterator[Record]]
    """The careful reading of the same lines."""

    def is_regular(self, header: list[str]) -> bool:
        """Whether every line is a row of data with one cell for each column."""
        heading = self.separator.join(header[:2]) if any(header) else "\n"
        return (
            set(map(str.count, self.lines, repeat(self.separator))) == {len(header) - 1}
            and all(map(str.lstrip, self.lines, repeat(BLANK + self.separator)))
            and not any(map(str.startswith, self.lines, repeat(heading)))
        )

    def add_to(self, columns: Sequence[Gatherer]) -> None:
        mark = "." if self.separator == "," or "." in self.text else ","
        numeric = [place for place, column in enumerate(columns) if column.expects(mark)]
        numbers = dict(zip(numeric, self._numbers(numeric, mark), strict=False))
        for place, values in numbers.items():
            columns[place].add_numbers(values)
        if others := [place for place in range(len(columns)) if place not in numbers]:
            for place, cells in zip(others, self._load(self.lines, others, object), strict=True):
                columns[place].add(cells.tolist())

    def _numbers(self, places: list[int], mark: str) -> list[Floats]:
        """Those columns as numbers, or none of them if any cell needs a closer look."""
        for lines in self._spellings(mark) if places else ():
            with suppress(ValueError):
                values = self._load(lines, places, np.float64)
                return [] if (np.abs(values) > LARGEST_VALUE).any() else list(values)
        return []

    def _spellings(self, mark: str) -> Iterator[list[str]]:
        """The lines with decimal points, and then also with the usual gaps written as nan."""
        text, s = self.text.replace(mark, "."), self.separator
        yield self.lines if mark == "." else text[:-1].split("\n")
        text = "\n" + text.replace("NA", "nan").replace("?", "nan")
        for before, after in ((s, s), (s, s), ("\n", s), (s, "\n")):
            text = text.replace(before + after, f"{before}nan{after}")
        yield text[1:-1].split("\n")

    def _load(self, lines: list[str], places: list[int], kind: type) -> NDArray[Any]:
        return np.loadtxt(
            lines, kind, comments=None, delimiter=self.separator, usecols=places, ndmin=2
        ).T
