"""A set of cases: their values, labels and names."""

from dataclasses import dataclass

import numpy as np

from chancelab_core.support.arrays import Flags, Floats, Ints, frozen
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import LARGEST_VALUE
from chancelab_core.support.translation import tr

_LAST_LINE = 300_000_000


@dataclass(frozen=True, eq=False)
class Rows:
    values: Floats
    """One row for each case and one column for each feature, in the feature's own units."""
    labels: Flags
    lines: Ints
    """What each case is called: its line in the user's table, or its place in the draw."""
    groups: Ints | None = None
    """Each case's place among the levels of the data's group column, if it has one."""

    def __post_init__(self) -> None:
        beside = [one for one in (self.labels, self.lines, self.groups) if one is not None]
        if self.values.ndim != 2 or {one.shape for one in beside} != {(len(self.values),)}:
            raise InputError(tr("The rows and their labels do not match in number."))
        if self.values.size and not max(self.values.max(), -self.values.min()) <= LARGEST_VALUE:
            raise InputError(tr("The rows hold a value that is not a usable number."))
        if len(self) and not 0 <= self.lines.min() <= self.lines.max() <= _LAST_LINE:
            raise InputError(tr("The rows are numbered beyond the lines of any table."))
        for array in (self.values, *beside):
            frozen(array)

    def __len__(self) -> int:
        return len(self.labels)

    def take(self, places: Ints) -> "Rows":
        groups = None if self.groups is None else self.groups[places]
        return Rows(self.values[places], self.labels[places], self.lines[places], groups)

    @classmethod
    def joined(cls, sets: "tuple[Rows, ...]") -> "Rows":
        """The rows of all these sets, in the order of their lines."""
        parts = ((rows.values, rows.labels, rows.lines) for rows in sets)
        values, labels, lines = map(np.concatenate, zip(*parts, strict=True))
        every = cls(values, labels, lines, joined_groups(sets))
        return every.take(np.argsort(every.lines, kind="stable"))


def joined_groups(sets: tuple[Rows, ...]) -> Ints | None:
    """Set after set. None unless every row has a group."""
    known = [rows.groups for rows in sets if rows.groups is not None]
    return np.concatenate(known) if known and sum(map(len, known)) == sum(map(len, sets)) else None
