"""Two-way splits of a table, scored by the size-weighted Gini index of their groups."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

import numpy as np

from chancelab_core.counting import gini
from chancelab_core.counting.naive_bayes import classes_of
from chancelab_core.data.table import Column, Table, place_of
from chancelab_core.support import number_format
from chancelab_core.support.arrays import Flags, Floats, Ints
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import shown, tr

_EVERY_GROUPING = 10  # up to so many categories, every way of parting them is tried


@dataclass(frozen=True)
class Split:
    column: str
    conditions: tuple[str, str]
    """What the column must be on each side, such as "≤ 3" and "> 3"."""
    groups: tuple[tuple[int, ...], tuple[int, ...]]
    """The count of each class among the rows that follow the rule, and among the others."""
    cut: float | None = None
    members: tuple[float, ...] = ()
    """Of a categorical column, the categories in the first group."""

    @property
    def rule(self) -> str:
        return f"{shown(self.column)} {self.conditions[0]}"

    @property
    def other_rule(self) -> str:
        return f"{shown(self.column)} {self.conditions[1]}"

    @property
    def gini(self) -> Fraction:
        return gini.weighted(self.groups) or Fraction(0)

    @property
    def rows(self) -> int:
        return sum(map(sum, self.groups))

    @property
    def before(self) -> Fraction:
        """The Gini index of its rows while they are still one group."""
        return gini.gini([a + b for a, b in zip(*self.groups, strict=True)]) or Fraction(0)

    def gain(self, total: int) -> Fraction:
        """How far it lowers the index, times the share of all rows that it can sort."""
        return (self.before - self.gini) * Fraction(self.rows, total)


@dataclass(frozen=True, eq=False)
class Candidates:
    """Every split of one column. Rows in which it is unknown take no part."""

    column: Column
    totals: Ints
    first_groups: Ints
    """For each candidate, the count of each class in its first group."""
    distinct: Floats
    """The column's different values in order. Numeric candidate i cuts just above value i."""
    chosen: Flags | None = None
    """For each categorical candidate, which of the distinct values are in its first group."""
    counts: Ints | None = None
    """For each category, the count of each class."""
    midway_digits: int | None = None
    """If given, cuts lie exactly midway, as a tree's do, and are written to so many digits."""

    @cached_property
    def scores(self) -> Floats:
        first = self.first_groups
        groups = (first, self.totals - first)
        purity = sum(np.einsum("ij,ij->i", g, g) / np.einsum("ij->i", g) for g in groups)
        return np.asarray(1 - purity / self.totals.sum())

    @cached_property
    def best(self) -> Split:
        near = np.flatnonzero(self.scores <= self.scores.min() + 1e-15)[:50]
        return min((self._split(int(i)) for i in near), key=lambda split: split.gini)

    @property
    def surely_best(self) -> bool:
        """Many categories among three or more classes have too many groupings to try them all."""
        many = bool(self.column.levels) and len(self.distinct) > _EVERY_GROUPING
        return not many or int(np.count_nonzero(self.totals)) <= 2

    def at(self, cut: float) -> Split:
        """The split of a numeric column at any value, even one that leaves a group empty."""
        below = int(np.searchsorted(self.distinct, cut, side="right"))
        ends = {0: 0 * self.totals, len(self.distinct): self.totals}
        first = ends[below] if below in ends else self.first_groups[below - 1]
        name, value = self.column.name, number_format.plain(cut, self.midway_digits or 15)
        return Split(name, (f"≤ {value}", f"> {value}"), self._groups(first), cut)

    def chosen_split(self, cut: float | None) -> Split:
        """The split at the learner's cut, or else the best."""
        return self.best if cut is None or self.column.levels else self.at(cut)

    def cut_beside(self, cut: float, steps: int) -> float:
        """The candidate so many places above or below the one that `cut` falls in."""
        low, high = neighbours(self.distinct, cut, steps)
        if self.midway_digits:
            return midway(low, high)
        short = (float(f"{(low + high) / 2:.{digits}g}") for digits in range(1, 18))
        return float(next((value for value in short if low < value < high), low))

    def among(self, members: Sequence[float]) -> Split:
        """The split of a categorical column whose first group has these categories."""
        assert self.counts is not None
        inside, outside = map(self._condition, (members, np.setdiff1d(self.distinct, members)))
        groups = self._groups(self.counts[np.isin(self.distinct, members)].sum(axis=0))
        return Split(self.column.name, (inside, outside), groups, members=tuple(members))

    def _split(self, place: int) -> Split:
        if self.chosen is None:
            return self.at(self.cut_beside(float(self.distinct[place]), 0))
        return self.among(self.distinct[self.chosen[place]].tolist())

    def _condition(self, places: Iterable[float]) -> str:
        levels = f" {tr('or')} ".join(shown(self.column.levels[int(place)]) for place in places)
        return f"= {levels}"

    def _groups(self, first: Ints) -> tuple[tuple[int, ...], tuple[int, ...]]:
        return tuple(first.tolist()), tuple((self.totals - first).tolist())


@dataclass(frozen=True, eq=False)
class Survey:
    classes: Column
    sizes: tuple[int, ...]
    ranked: tuple[Split, ...]
    """Each column's best split, by falling gain. Ties keep the order of the columns."""

    @property
    def rows(self) -> int:
        return sum(self.sizes)

    def chosen(self, column: str | None) -> Split | None:
        """The best split of the named column or, if it has none, the best of all."""
        place = place_of(column or "", (split.column for split in self.ranked))
        return self.ranked[place or 0] if self.ranked else None

    @property
    def has_gaps(self) -> bool:
        """Without gaps, the lowest score is also the highest gain."""
        return any(split.rows < self.rows for split in self.ranked)


def neighbours(distinct: Floats, cut: float, steps: int = 0) -> tuple[float, float]:
    """The values on each side of the gap so many places from the one that `cut` falls in."""
    place = int(np.searchsorted(distinct, cut, side="right")) - 1 + steps
    place = min(max(place, 0), len(distinct) - 2)
    return float(distinct[place]), float(distinct[place + 1])


def midway(low: float, high: float) -> float:
    """The cut between two neighbouring values, without the noise of binary arithmetic."""
    middle = (low + high) / 2
    return next((cut for cut in (float(f"{middle:.15g}"), middle) if low <= cut < high), low)


def candidates(
    column: Column, classes: Column, midway_digits: int | None = None
) -> Candidates | None:
    """None if the column has fewer than two different values."""
    known: Flags = ~np.isnan(column.values)
    by_class = [
        np.unique(column.values.compress(known & (classes.values == place)), return_counts=True)
        for place in range(len(classes.levels))
    ]
    distinct = np.unique(np.concatenate([(), *(values for values, _ in by_class)]))
    if len(distinct) < 2:
        return None
    counts = np.zeros((len(distinct), len(by_class)), np.int64)
    for place, (values, times) in enumerate(by_class):
        counts[np.searchsorted(distinct, values), place] = times
    totals = counts.sum(axis=0)
    if not column.levels:
        return Candidates(
            column, totals, np.cumsum(counts, axis=0)[:-1], distinct, midway_digits=midway_digits
        )
    parts, first_groups = groupings(counts, column.name)
    return Candidates(column, totals, first_groups, distinct, parts, counts)


def groupings(counts: Ints, name: str) -> tuple[Flags, Ints]:
    """Ways to part categories: which are in each first group, and its count of each class."""
    size = len(counts)
    if size > 1_000:
        raise InputError(
            tr(
                "“{name}” has {size} categories; a split can sort 1,000.",
                name=name,
                size=grouped(size),
            )
        )
    if size <= _EVERY_GROUPING:
        parts = np.arange(1, 2 ** (size - 1))[:, None] >> np.arange(size) & 1
        return parts.astype(bool), parts @ counts
    # With two classes the best grouping is a cut in the order of one class's share. With more,
    # those cuts are good candidates, though the very best may not be among them.
    orders = np.argsort(counts / counts.sum(axis=1, keepdims=True), axis=0, kind="stable").T
    inside = np.argsort(orders)[:, None, :] < np.arange(1, size)[:, None]
    return inside.reshape(-1, size), np.concatenate(counts[orders].cumsum(axis=1)[:, :-1])


def survey(
    table: Table, label: str, progress: Progress = unwatched, midway_digits: int | None = None
) -> Survey:
    classes = classes_of(table, label)
    known = classes.values[~np.isnan(classes.values)].astype(np.int64)
    best = []
    for done, column in enumerate(table.columns):
        progress(done / len(table.columns))
        if column.name != classes.name and (found := candidates(column, classes, midway_digits)):
            best.append(found.best)
    sizes = tuple(np.bincount(known, minlength=len(classes.levels)).tolist())
    return Survey(classes, sizes, tuple(sorted(best, key=lambda split: -split.gain(len(known)))))
