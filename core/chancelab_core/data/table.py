"""A table of named columns in which cells may be unknown, as naive Bayes and splits take it."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

import numpy as np

from chancelab_core.support import number_format, number_parsing
from chancelab_core.support.arrays import Flags, Floats, Ints, frozen
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import ENGLISH, Word, shown, speaking, tr

MISSING = frozenset(
    {"", "?", "na", "n/a", "nan", "null", "<na>"}
    | {"#n/a", "#div/0!", "#value!", "#ref!", "#name?", "#num!", "#null!"}
)
"""The cells, once folded, that mean "not known"."""

_YES_OR_NO = {"1": "yes", "true": "yes", "0": "no", "false": "no"}
_PAIRS = (("y", "n"), ("t", "f"), ("+", "-"), ("pos", "neg"), ("positive", "negative"))


def fold(text: str) -> str:
    """Text with letter case and stray spaces set aside, for comparing names and categories."""
    return " ".join(text.split()).casefold()


def meaning(text: str) -> str:
    """Folded text, with 1 and true as "yes" and their opposites as "no"."""
    return _YES_OR_NO.get(fold(text), fold(text))


def affirmative(values: Sequence[str]) -> str | None:
    """Of two values, the one that says yes, if either clearly does."""
    meanings = {meaning(value): value for value in values}
    if len(values) != 2 or len(meanings) != 2:
        return None
    return meanings.get(next((yes for yes, no in _PAIRS if {yes, no} == set(meanings)), "yes"))


def find_column(name: str, names: Sequence[str]) -> int:
    place = place_of(name, names)
    if place is None:
        raise InputError(
            tr(
                "There is no column “{name}”. The table has: {items}.",
                name=name,
                items=", ".join(names),
            )
        )
    return place


def place_of(name: str, names: Iterable[str]) -> int | None:
    """Where a name stands among others, whatever its case and spacing."""
    return next((i for i, other in enumerate(names) if fold(other) == fold(name)), None)


@dataclass(frozen=True, eq=False)
class Column:
    name: str
    values: Floats
    """Numbers, or places in `levels` if there are any. NaN is unknown."""
    levels: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        if frozen(self.values).ndim != 1 or np.isinf(self.values).any():
            raise InputError(
                tr("“{name}” holds a value that is not a usable number.", name=self.name)
            )
        known = self.values[~np.isnan(self.values)] if self.levels else np.empty(0)
        if ((known < 0) | (known >= len(self.levels)) | (known != np.rint(known))).any():
            raise InputError(tr("“{name}” holds a category that it does not name.", name=self.name))

    @classmethod
    def of_words(cls, name: str, cells: Iterable[str]) -> "Column":
        """A categorical column. Each category keeps the spelling of its first cell."""
        found: dict[str, tuple[int, str]] = {}
        places = [
            np.nan if key in MISSING else found.setdefault(key, (len(found), cell.strip()))[0]
            for cell in cells
            for key in [fold(cell)]
        ]
        return cls(name, np.array(places, dtype=float), tuple(word for _, word in found.values()))

    def own_words(self, levels: Iterable[str]) -> None:
        """Mark the name and these categories as the lab's own, to be read in any language."""
        ours = {level: Word(level) for level in levels}
        object.__setattr__(self, "name", Word(self.name))
        object.__setattr__(self, "levels", tuple(ours.get(one, one) for one in self.levels))

    def text(self, row: int) -> str:
        value = float(self.values[row])
        if np.isnan(value):
            return ""
        return self.levels[int(value)] if self.levels else number_format.plain(value, 12)

    def matches(self, category: str) -> Flags:
        """The rows that have this category. It may be one that none has."""
        flags: Flags = self.values == (
            self.levels.index(category) if category in self.levels else -1
        )
        return flags

    def as_categories(self) -> "Column":
        """Each different number as a category of its own."""
        if self.levels:
            return self
        unknown = np.isnan(self.values)
        numbers = np.unique(self.values[~unknown])
        places = np.where(unknown, np.nan, np.searchsorted(numbers, self.values))
        with speaking(ENGLISH):
            names = [number_format.plain(one, 12).replace("−", "-") for one in numbers.tolist()]
        return Column(self.name, places, tuple(map(number_format.Numerals, names)))

    def pruned(self) -> "Column":
        """Without the categories that no row has."""
        return self._keeping(np.flatnonzero(self._first_rows() < len(self.values)).tolist())

    def in_order_of_appearance(self) -> "Column":
        return self._keeping(np.argsort(self._first_rows(), kind="stable").tolist())

    def with_yes_first(self) -> "Column":
        """The category that means yes, if one does, is the one asked about and drawn as label 1."""
        yes = affirmative(self.levels)
        return self._keeping(sorted(range(len(self.levels)), key=lambda i: self.levels[i] != yes))

    def _first_rows(self) -> Ints:
        rows = np.flatnonzero(~np.isnan(self.values)) if self.levels else np.empty(0, np.int64)
        first = np.full(len(self.levels), len(self.values))
        np.minimum.at(first, self.values[rows].astype(np.int64), rows)
        return first

    def _keeping(self, places: list[int]) -> "Column":
        if places == list(range(len(self.levels))):
            return self
        moved = np.full(len(self.levels) + 1, np.nan)
        moved[places] = range(len(places))
        values = moved[np.nan_to_num(self.values, nan=-1).astype(np.int64)]
        return Column(self.name, values, tuple(self.levels[place] for place in places))

    def with_cell(self, row: int, text: str) -> "Column":
        """The column after typing in one cell. The first value typed settles its kind."""
        values = self.values.copy()
        values[row] = np.nan
        first = bool(np.isnan(values).all())
        levels = () if first else self.levels
        if fold(text) in MISSING:
            return Column(self.name, values, levels).pruned()
        if not levels and (not first or _is_number(text)):
            try:
                values[row] = float(number_parsing.parse(text))
            except InputError as error:
                raise InputError(
                    tr("“{name}” holds numbers. {error}", name=self.name, error=error)
                ) from None
            return Column(self.name, values)
        place = place_of(text, map(shown, levels))
        place = place_of(text, levels) if place is None else place
        values[row] = len(levels) if place is None else place
        added = (text.strip(),) if place is None else ()
        return Column(self.name, values, levels + added).pruned()


def _is_number(text: str) -> bool:
    try:
        return bool(number_parsing.readings(text))
    except InputError:
        return False


@dataclass(frozen=True, eq=False)
class Table:
    columns: tuple[Column, ...]

    def __post_init__(self) -> None:
        if len({len(column.values) for column in self.columns}) != 1:
            raise InputError(tr("A table needs columns, all of one length."))
        if len({fold(name) for name in self.names} - {""}) != len(self.columns):
            raise InputError(tr("Each column needs a name of its own."))

    @classmethod
    def of_words(cls, header: Sequence[str], rows: Sequence[Sequence[str]]) -> "Table":
        return cls(tuple(Column.of_words(n, [r[i] for r in rows]) for i, n in enumerate(header)))

    def __len__(self) -> int:
        return len(self.columns[0].values)

    @property
    def names(self) -> list[str]:
        return [column.name for column in self.columns]

    def column(self, name: str) -> Column:
        return self.columns[find_column(name, self.names)]

    def with_cell(self, row: int, place: int, text: str) -> "Table":
        """Typing in the row after the last adds a row."""
        table = self
        if row == len(self):
            table = Table(
                tuple(replace(c, values=np.append(c.values, np.nan)) for c in self.columns)
            )
        return table._with_column(place, table.columns[place].with_cell(row, text))

    def renamed(self, place: int, name: str) -> "Table":
        return self._with_column(place, replace(self.columns[place], name=name.strip()))

    def with_new_column(self, name: str) -> "Table":
        return Table((*self.columns, Column(name.strip(), np.full(len(self), np.nan))))

    def without_column(self, place: int) -> "Table":
        return Table(self.columns[:place] + self.columns[place + 1 :])

    def without_row(self, row: int) -> "Table":
        shorter = (replace(c, values=np.delete(c.values, row)) for c in self.columns)
        return Table(tuple(column.pruned() for column in shorter))

    def _with_column(self, place: int, column: Column) -> "Table":
        return Table((*self.columns[:place], column, *self.columns[place + 1 :]))
