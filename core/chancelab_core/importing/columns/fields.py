"""What a whole column is: numbers, categories or text, and what is wrong with it, if anything."""

import re
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from chancelab_core.data.table import Column, fold
from chancelab_core.importing.cells.cell_text import quoted
from chancelab_core.importing.columns import spellings
from chancelab_core.importing.columns.column_builder import (
    DOUBTFUL,
    JOINT,
    PERCENT,
    WORD,
    ColumnBuilder,
)
from chancelab_core.importing.size_limits import MAX_CATEGORIES
from chancelab_core.support import number_format
from chancelab_core.support.arrays import Flags, Floats, Ints
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import Phrase, tr

FEW = 20
"""So many different values can still be listed, or be categories written as numbers."""

_WITH_UNIT = re.compile(r"[-+−]?\d[\d.,]* ?(\D{1,12})")
_CODE = re.compile(r"(?=.*\d)(?:[A-Z]|\d+[-/]?[A-Z]+[-/]?\d).{0,30}")
_AMOUNT = re.compile(r"(\D+) [\d.,]+")


@dataclass(frozen=True, eq=False)
class Field:
    """A column of the user's table, typed once."""

    column: Column
    missing: Flags
    problem: str = ""
    """Why the column cannot be used, naming a line and a value."""
    texts: dict[int, str] = field(default_factory=dict, repr=False)
    note: str = ""
    """What was taken for granted in reading its numbers."""
    gap_words: tuple[str, ...] = ()
    """The cells other than empty ones that were read as missing, such as NA."""
    merged: str = ""
    """A note on the spellings that were taken for one category."""
    left_out: Phrase | None = None
    """Why the file itself shows that the column is no feature, if it does."""

    @property
    def name(self) -> str:
        return self.column.name

    @cached_property
    def known(self) -> int:
        return len(self.missing) - int(np.count_nonzero(self.missing))

    @cached_property
    def categories(self) -> Column | None:
        """The column with each different value as a category, unless it is one of many numbers."""
        values = self.column.values
        if self.column.levels or (_are_few(values[:1000]) and _are_few(values)):
            return self.column.as_categories()
        return None

    @cached_property
    def counts(self) -> list[tuple[str, int]]:
        """Each category and its number of rows, the commonest first."""
        if self.categories is None:
            return []
        values, levels = self.categories.values, self.categories.levels
        counts = np.bincount(values[~np.isnan(values)].astype(np.intp), minlength=len(levels))
        return sorted(zip(levels, counts.tolist(), strict=True), key=lambda pair: -pair[1])

    def usable(self) -> Column:
        if self.problem:
            raise InputError(self.problem)
        if len(self.column.levels) > MAX_CATEGORIES:
            raise InputError(
                tr(
                    "“{name}” holds more than {max_categories} different texts, which is too many "
                    "to use as categories.",
                    name=self.name,
                    max_categories=grouped(MAX_CATEGORIES),
                )
            )
        return self.column

    def cells(self) -> list[str]:
        """The text of every cell, for a table short enough to hold messages."""
        found: list[str] = []
        for start, joined in [*self.texts.items(), (len(self.missing), None)]:
            found += map(self.column.text, range(len(found), start))
            found += [] if joined is None else joined.split(JOINT)
        return found


@dataclass(frozen=True)
class Habits:
    """What is known of how the table writes numbers, apart from the column in hand."""

    chosen: str | None
    """The decimal mark that the user named."""
    shown: frozenset[str]
    """The decimal marks that any column shows beyond doubt."""
    separator: str


def settle(gathered: ColumnBuilder, lines: Ints, habits: Habits, nominal: bool) -> Field:
    name = gathered.name
    values = np.frombuffer(gathered.values, np.float64)
    tags = np.frombuffer(gathered.tags, np.int16)
    words = [word for _, word in gathered.words.values()]
    gap_words = list(gathered.gap_words.values())
    if not nominal and not np.isnan(values).all():
        for key, (tag, word) in gathered.words.items():
            if key in gathered.gaps.among_numbers:
                tags[tags == tag] = 0
                gap_words.append(word)
    wordy = tags >= WORD
    missing = np.isnan(values) & ~wordy

    def at(flags: Flags) -> str:
        return tr("Line {lines}, column “{name}”", lines=lines[flags.argmax()], name=name)

    problem = note = ""
    flags = np.where(wordy, 0, tags)
    for mark, cell in gathered.doubts.items():
        doubtful = flags & DOUBTFUL[mark] > 0
        decimal = _decimal_mark(mark, gathered.marks, habits, bool((doubtful | missing).all()))
        if decimal is None:
            problem = tr(
                "{at}: in {cell}, the “{mark}” could mark decimals or thousands. Choose the "
                "table's decimal mark.",
                at=at(doubtful),
                cell=quoted(cell),
                mark=mark,
            )
        elif decimal != mark:
            values[doubtful] = np.round(values[doubtful] * 1000, 2)
        if decimal and mark == "," and not (habits.chosen or habits.shown):
            note = tr(
                "{cell} in “{name}” was read as {values}. If that is wrong, choose the table's decimal mark.",
                cell=quoted(cell),
                name=name,
                values=number_format.plain(values[doubtful.argmax()], 12),
            )
    for code, cell in gathered.gaps.codes.items():
        if (coded := values == code).any():
            values[coded], missing[coded], flags[coded] = np.nan, True, 0
            gap_words.append(cell)
    percent = flags & PERCENT > 0
    if percent.any() and (bare := ~percent & (np.abs(values) > 1)).any():
        problem = tr(
            "{at}: “{values}” has no % sign, but other cells in the column have one. Write them all in one way.",
            at=at(bare),
            values=number_format.plain(values[bare.argmax()], 12),
        )
    if nominal or (wordy.any() and not _meant_as_numbers(values, wordy, words)):
        column, merged = _categorical(name, values, tags, words), ""
        if len(words) <= max(FEW, min(MAX_CATEGORIES, len(values) // 2)):  # so not free text
            column, merged = spellings.merged(column)
        return Field(column, missing, "", gathered.texts, "", tuple(gap_words), merged)
    if wordy.any():
        problem = tr(
            "{at}: {words} is not a number. Correct or empty the cell, or leave the column out.",
            at=at(wordy),
            words=quoted(words[tags[wordy.argmax()] - WORD]),
        )
    return Field(Column(name, values), missing, problem, note=note, gap_words=tuple(gap_words))


def _decimal_mark(mark: str, own: set[str], habits: Habits, throughout: bool) -> str | None:
    """The decimal mark of a column with cells like 1,234, or None if nothing settles it."""
    if habits.chosen:
        return habits.chosen
    if own:
        return mark if mark in own else min(own)
    if len(habits.shown) == 1:
        return min(habits.shown)
    if habits.separator == "," and not habits.shown:
        return "."
    usual = "," if habits.separator == ";" else "."
    return mark if throughout and mark == usual else None


def _are_few(values: Floats) -> bool:
    ordered = np.sort(values[~np.isnan(values)])
    return bool(np.count_nonzero(ordered[1:] != ordered[:-1]) < FEW)


def _meant_as_numbers(values: Floats, wordy: Flags, words: list[str]) -> bool:
    """Whether the words are slips among numbers (7.5h), and not categories (0, 1, 2, 3+)."""
    units = {found and found[1].strip() for found in map(_WITH_UNIT.fullmatch, words)}
    if len(words) > FEW // 2 and len(units) == 1 and None not in units:
        return True
    numbers, strays = np.count_nonzero(~np.isnan(values)), np.count_nonzero(wordy)
    if strays * 100 >= numbers and _are_codes(words):
        return False
    if _are_few(values) and strays >= 3 * len(words) and strays * 20 >= numbers:
        return False
    return bool(numbers >= strays)


def _are_codes(words: list[str]) -> bool:
    """Whether there are many like PC 17599 or A/5, which are not amounts such as USD 12."""
    codes = [word for word in words if _CODE.fullmatch(word)]
    signs = {found and found[1] for found in map(_AMOUNT.fullmatch, codes)}
    return len(codes) >= max(5, len(words) / 2) and (None in signs or len(signs) > 1)


def _categorical(name: str, values: Floats, tags: NDArray[np.int16], words: list[str]) -> Column:
    """Words, and any numbers among them, as categories in alphabetical order."""
    numeric = ~np.isnan(values)
    numbers = Column(name, np.unique(values[numeric])[: MAX_CATEGORIES + 1]).as_categories()
    places = np.where(tags >= WORD, tags - WORD, -1).astype(np.intp)
    ranks = np.unique(values[numeric], return_inverse=True)[1]
    places[numeric] = len(words) + np.minimum(ranks, MAX_CATEGORIES)
    levels = [*words, *numbers.levels]
    used = np.flatnonzero(np.bincount(places + 1)[1:]).tolist()
    if words:
        used.sort(key=lambda place: fold(levels[place]))
    renumbered = np.full(len(levels) + 1, np.nan)
    renumbered[used] = np.arange(len(used))
    return Column(name, renumbered[places], tuple(levels[place] for place in used))
