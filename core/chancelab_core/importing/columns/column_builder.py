"""Turning a column's cells into arrays, a block at a time, so that the strings can be let go."""

import math
from array import array
from collections.abc import Sequence

import numpy as np

from chancelab_core.importing.cells import cell_text as spelling
from chancelab_core.importing.columns.gaps import Gaps
from chancelab_core.importing.size_limits import MAX_CATEGORIES, MAX_MESSAGES
from chancelab_core.support.arrays import Floats
from chancelab_core.support.limits import LARGEST_VALUE

# Each cell has a tag. Below WORD it holds these flags; from WORD on it is a place among the words.
DOUBTFUL = {".": 1, ",": 2}
PERCENT = 4
WORD = 8
JOINT = "\0"


class ColumnBuilder:
    """One column while it is being read. What its cells add up to is decided in `fields`."""

    def __init__(self, name: str, trusted: str, gaps: Gaps) -> None:
        self.name = name
        self.gaps = gaps
        self.gap_words: dict[str, str] = {}
        """The first spelling of each different cell that was read as missing."""
        self.values = array("d")
        self.tags = array("h")
        self.words: dict[str, tuple[int, str]] = {}
        """The tag and the first spelling of each different word."""
        self.marks: set[str] = set()
        """The decimal marks that some cell has shown beyond doubt."""
        self.doubts: dict[str, str] = {}
        """For each mark, the first cell in which it could part thousands or decimals."""
        self.texts: dict[int, str] = {}
        """The joined cells of each block that has words, by its first row: they may be messages."""
        self.is_plain = False
        """Whether it has no words, and its latest block was such as the fast path can read."""
        self._trusted = trusted
        self._word_tags: dict[str, int] = {}
        """By the cell as it was written, since every block brings the same few again."""

    def add(self, cells: Sequence[str]) -> None:
        joined, self.is_plain = JOINT.join(cells), False
        for cell in () if self.marks else cells[:8]:
            self._meaning(cell)  # learns the decimal mark, which the quick path below needs
        if self._add_plain_numbers(cells, joined):
            return
        if len(self.values) < MAX_MESSAGES:
            self.texts[len(self.values)] = joined
        places = {cell: place for place, cell in enumerate(dict.fromkeys(cells))}
        values, tags = zip(*map(self._meaning, places), strict=True)
        index = np.fromiter(map(places.__getitem__, cells), np.intp, len(cells))
        self.values.frombytes(np.array(values, np.float64)[index].tobytes())
        self.tags.frombytes(np.array(tags, np.int16)[index].tobytes())

    def expects(self, mark: str) -> bool:
        """Whether the column is known to use this decimal mark."""
        return mark in self.marks or mark in self._trusted

    def add_numbers(self, values: Floats) -> None:
        self.values.frombytes(values.tobytes())
        self.tags.frombytes(bytes(self.tags.itemsize * len(values)))

    def take_as_gap(self, cell: str) -> bool:
        """Whether the cell means "missing". If so, its spelling is remembered."""
        if not self.gaps.includes(cell):
            return False
        if word := cell.strip():
            self.gap_words.setdefault(word.casefold(), word)
        return True

    def _add_plain_numbers(self, cells: Sequence[str], joined: str) -> bool:
        """The quick way, for a block that `float` reads just as `cells.number` would."""
        settled = self.marks.union(self._trusted)
        if "_" in joined or any(mark in joined and mark not in settled for mark in ".,"):
            return False
        if "," in joined:
            cells = joined.replace(",", ".").split(JOINT)
        try:
            values = np.fromiter(map(float, map(self.gaps.as_nan.get, cells, cells)), np.float64)
        except ValueError:
            return False
        if (np.abs(values) > LARGEST_VALUE).any():
            return False
        unknown = dict.fromkeys(map(cells.__getitem__, np.flatnonzero(np.isnan(values)).tolist()))
        if not all(map(self.take_as_gap, unknown)):
            return False
        self.add_numbers(values)
        common = ("", "nan", "NaN", *self.gaps.likeliest)
        self.is_plain = not self.words and all(cell.strip() in common for cell in unknown)
        return True

    def _meaning(self, cell: str) -> tuple[float, int]:
        if cell in self._word_tags and len(self.words) <= MAX_CATEGORIES:
            return math.nan, self._word_tags[cell]
        word = spelling.tidy(cell)
        if number := spelling.number(word):
            tag = PERCENT * number.percent
            if number.doubtful and number.mark not in self._trusted:
                self.doubts.setdefault(number.mark, word)
                tag += DOUBTFUL[number.mark]
            elif number.mark and not number.doubtful:
                self.marks.add(number.mark)
            return number.value, tag
        if self.take_as_gap(word):
            return math.nan, 0
        if len(self.words) > MAX_CATEGORIES:
            return math.nan, WORD + len(self.words) - 1
        tag = self.words.setdefault(word.casefold(), (WORD + len(self.words), word))[0]
        if len(self._word_tags) < MAX_CATEGORIES:
            self._word_tags[cell] = tag
        return math.nan, tag
