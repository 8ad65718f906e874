"""The quick way through a large file: numpy reads whole runs of regular lines at once."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from chancelab_core.importing.cells.records import Run
from chancelab_core.importing.columns.column_builder import ColumnBuilder
from chancelab_core.support.arrays import Floats
from chancelab_core.support.limits import LARGEST_VALUE

_STAND_IN = "+{}e300"
"""Each kind of gap is read as a number too large to use. The sign keeps it from joining another."""
_WIDTH = 16
"""How much of a whole number's spelling is looked at. A longer one is read the careful way."""


def add_run(run: Run, columns: Sequence[ColumnBuilder]) -> None:
    mark = "." if run.separator == "," or "." in run.text else ","
    numeric = [
        place
        for place, column in enumerate(columns)
        if column.is_plain and (column.expects(mark) or not column.marks)
    ]
    others = set(range(len(columns)))
    if numeric and (found := _numbers(run, numeric, mark, columns)):
        values, unsure = found
        unsure |= _clear_gaps(run, numeric, values, columns)
        for place, line in zip(numeric, values, strict=True):
            if place not in unsure:
                columns[place].add_numbers(line)
                others.remove(place)
    if places := sorted(others):
        for place, cells in zip(places, _load(run, run.lines, places, object).T, strict=True):
            columns[place].add(cells.tolist())


def _numbers(
    run: Run, places: list[int], mark: str, columns: Sequence[ColumnBuilder]
) -> tuple[Floats, set[int]] | None:
    """Those columns as numbers, with the places of any that show a decimal mark for the first time.

    None if some cell needs a closer look.
    """
    whole = [place for place in places if not columns[place].expects(mark)]
    kinds = [("values", "f8", (len(places),)), ("spelt", f"S{_WIDTH}", (len(whole),))]
    for lines in _spellings(run, mark, columns[0].gaps.likeliest):
        with suppress(ValueError):
            read = _load(run, lines, places + whole, kinds).ravel()
            spelt = read["spelt"]
            unsure = set()
            if b"." in (letters := spelt.tobytes()) or letters[_WIDTH - 1 :: _WIDTH].strip(b"\0"):
                odd = (np.strings.find(spelt, b".") >= 0) | (np.strings.str_len(spelt) == _WIDTH)
                unsure = {whole[at] for at in np.flatnonzero(odd.any(axis=0))}
            return read["values"].T.copy(), unsure
    return None


def _spellings(run: Run, mark: str, gaps: list[str]) -> Iterator[list[str]]:
    """The lines with decimal points, and then also with a stand-in for each gap."""
    text, s = run.text.replace(mark, "."), run.separator
    yield run.lines if mark == "." else text[:-1].split("\n")
    text = "\n" + text
    for count, word in enumerate(gaps, 2):
        if s not in word and word[0] in text:  # one letter is far quicker to look for
            text = text.replace(word, _STAND_IN.format(count))
    empty, sign = _STAND_IN.format(1), re.escape(s)
    text = re.sub(f"{sign}(?=[{sign}\n])", lambda _: s + empty, text)
    yield text.replace(f"\n{s}", f"\n{empty}{s}")[1:-1].split("\n")


def _clear_gaps(
    run: Run, places: list[int], values: Floats, columns: Sequence[ColumnBuilder]
) -> set[int]:
    """Turn the gaps into NaN, and give the places of columns with other unusable values."""
    unusable = np.flatnonzero(~(np.abs(values) <= LARGEST_VALUE))
    if not len(unusable):
        return set()
    # In each column, one cell of each kind is read as written. A number too large is no gap.
    at, rows = np.divmod(unusable, len(run.lines))
    kinds = np.unique(values.take(unusable), return_inverse=True)[1]
    firsts = np.sort(np.unique(kinds * len(places) + at, return_index=True)[1])
    values.put(unusable, np.nan)
    cells = cache(lambda row: run.lines[row].split(run.separator))
    unsure = set()
    for place, row in zip(np.take(places, at[firsts]).tolist(), rows[firsts].tolist(), strict=True):
        if place not in unsure and not columns[place].take_as_gap(cells(row)[place]):
            unsure.add(place)
    return unsure


def _load(run: Run, lines: list[str], places: list[int], kind: DTypeLike) -> NDArray[Any]:
    return np.loadtxt(lines, kind, comments=None, delimiter=run.separator, usecols=places, ndmin=2)
