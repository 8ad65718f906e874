"""Naive Bayes: one factor for each observation, as if they were independent within a class."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from math import prod

import numpy as np

from chancelab_core.counting import bayes
from chancelab_core.counting.ranges import HIGHEST, LOWEST, Grouping
from chancelab_core.data.table import MISSING, Column, Table, fold, meaning, place_of
from chancelab_core.support import number_parsing
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import shown, tr

MAX_CLASSES = 20


@dataclass(frozen=True)
class Observation:
    """In each class, `matches` of the `known` rows are like the new case."""

    name: str
    matches: tuple[int, ...]
    known: tuple[int, ...]
    values: int = 2
    """How many values the feature can take; smoothing adds one imaginary row for each."""
    repeated: bool = False
    """It has been counted once already."""

    def counts(self, smooth: bool) -> list[tuple[int, int]]:
        """The top and bottom of each class's likelihood."""
        pairs = zip(self.matches, self.known, strict=True)
        return [(m + 1, n + self.values) if smooth else (m, n) for m, n in pairs]


@dataclass(frozen=True)
class Factor:
    observation: Observation
    counts: list[tuple[int, int]]
    before: tuple[Fraction, ...] | None
    after: tuple[Fraction, ...] | None

    def move(self, place: int) -> Fraction | None:
        """How far this observation moved one class's estimate."""
        return self.after[place] - self.before[place] if self.before and self.after else None


@dataclass(frozen=True)
class Verdict:
    classes: tuple[str, ...]
    sizes: tuple[int, ...]
    factors: tuple[Factor, ...]
    products: tuple[Fraction, ...]
    """For each class, the prior times all the likelihoods."""
    why_undefined: str = ""

    @property
    def priors(self) -> tuple[Fraction, ...] | None:
        return bayes.normalised(self.sizes)

    @property
    def posteriors(self) -> tuple[Fraction, ...] | None:
        return bayes.normalised(self.products)


def weigh(
    classes: Sequence[str], sizes: Sequence[int], observations: Sequence[Observation], smooth: bool
) -> Verdict:
    """Multiply each class's prior by its likelihood for every observation in turn."""
    products = bayes.normalised(sizes) or (Fraction(0),) * len(sizes)
    factors, why = (
        [],
        "" if any(products) else tr("No row has a label yet. Type some rows in the table."),
    )
    for observation in observations:
        counts, before = observation.counts(smooth), bayes.normalised(products)
        if all(bottom for _, bottom in counts):
            products = bayes.Weighing(products, tuple(Fraction(*c) for c in counts)).joints
        else:
            products = (Fraction(0),) * len(sizes)
            why = why or tr(
                "One class has no row in which “{name}” is known.", name=observation.name
            )
        factors.append(Factor(observation, counts, before, bayes.normalised(products)))
    if not any(products) and any(sizes):
        why = tr(
            "{why} Smoothing gives an answer.", why=why or tr("Every class gets a likelihood of 0.")
        )
    return Verdict(tuple(classes), tuple(sizes), tuple(factors), products, why)


def posteriors(
    sizes: Sequence[int], observations: Sequence[Observation], smooth: bool
) -> tuple[Fraction, ...] | None:
    """Where `weigh` ends, without the steps on the way, for judging many cases."""
    by_class = zip(*(one.counts(smooth) for one in observations), strict=True)
    products = [Fraction(size) for size in sizes]
    for place, counts in enumerate(by_class):
        tops, bottoms = zip(*counts, strict=True)
        if not all(bottoms):
            return None
        products[place] *= Fraction(prod(tops), prod(bottoms))
    return bayes.normalised(products)


@dataclass(frozen=True, eq=False)
class Tally:
    """How often each value of one column occurs in each class."""

    name: str
    values: tuple[str, ...]
    counts: Sequence[Sequence[int]]
    """By class, then by value."""
    cuts: tuple[float, ...] = ()
    """Where a numeric column was cut."""

    def place(self, text: str) -> int:
        """Which value the text gives. An outer range, as "≤ 3" is, stays so if its cut moves."""
        place = place_of(meaning(text), map(meaning, self.values))
        if place is None and self.cuts:
            place = {LOWEST: 0, HIGHEST: len(self.cuts)}.get(text[:2])
        if place is None and self.cuts:
            try:
                number = np.array([float(number_parsing.parse(text))])
                place = int(Grouping(self.cuts).places(number)[0])
            except InputError as error:
                raise InputError(
                    tr("“{name}” holds numbers. {error}", name=self.name, error=error)
                ) from None
        if place is None:
            raise InputError(
                tr(
                    "“{name}” is never “{text}”. Its values are: {items}.",
                    name=self.name,
                    text=text,
                    items=", ".join(self.values[:20]),
                )
            )
        return place

    def observe(self, text: str) -> Observation:
        return self.observation(self.place(text))

    def observation(self, place: int) -> Observation:
        return Observation(
            f"{shown(self.name)}: {shown(self.values[place])}",
            tuple(row[place] for row in self.counts),
            tuple(sum(row) for row in self.counts),
            len(self.values),
        )


@dataclass(frozen=True, eq=False)
class Tallies:
    """All that naive Bayes keeps of a table."""

    classes: tuple[str, ...]
    sizes: tuple[int, ...]
    columns: tuple[Tally, ...]

    def still_valid(self, given: Mapping[str, str]) -> dict[str, str]:
        """The clues that this table can weigh, in its own spelling. An edit may have cost some."""
        texts = {fold(name): text for name, text in given.items()}
        valid = {}
        for column in self.columns:
            with suppress(InputError):
                if fold(column.name) in texts:
                    valid[column.name] = column.values[column.place(texts[fold(column.name)])]
        return valid

    def verdict(self, given: Mapping[str, str], smooth: bool, twice: str | None = None) -> Verdict:
        """For the pages and the lessons' keys, which pass over a clue that is no longer valid."""
        return self.classify(self.still_valid(given), smooth, twice)

    def classify(self, given: Mapping[str, str], smooth: bool, twice: str | None = None) -> Verdict:
        """A column that is not given is unknown, and adds no factor. One may add its factor twice."""
        names, seen = [column.name for column in self.columns], {}
        for name, text in given.items():
            place = place_of(name, names)
            if place is None:
                raise InputError(
                    tr(
                        "“{name}” is not a feature. The features are: {items}.",
                        name=name,
                        items=", ".join(names),
                    )
                )
            if (
                fold(text) not in MISSING | {"unknown", fold(tr("unknown"))}
                or place_of(text, self.columns[place].values) is not None
            ):
                seen[place] = self.columns[place].observe(text)
        observations = []
        for place in sorted(seen):
            observations.append(seen[place])
            if twice and fold(names[place]) == fold(twice):
                observations.append(replace(seen[place], repeated=True))
        return weigh(self.classes, self.sizes, observations, smooth)


def classes_of(table: Table, label: str) -> Column:
    column = table.column(label)
    distinct = len(column.levels) or len(np.unique(column.values[~np.isnan(column.values)]))
    if distinct > MAX_CLASSES:
        raise InputError(
            tr(
                "“{name}” has {distinct} different values; a label can have {max_classes}.",
                name=column.name,
                distinct=grouped(distinct),
                max_classes=MAX_CLASSES,
            )
        )
    return column.as_categories().with_yes_first()


def tally(table: Table, label: str, progress: Progress = unwatched, ranges: int = 2) -> Tallies:
    """Count a table. An empty cell is unknown: it counts neither for a value nor against it."""
    classes = classes_of(table, label)
    labelled = ~np.isnan(classes.values)
    y, count = classes.values[labelled].astype(np.int64), len(classes.levels)
    columns = []
    for done, column in enumerate(table.columns):
        progress(done / len(table.columns))
        if column.name != classes.name:
            cells = column.values[labelled]
            grouping = (
                Grouping(values=tuple(range(len(column.levels))))
                if column.levels
                else Grouping.of_numbers(cells, ranges)
            )
            values, counts = grouping.names(column.levels), grouping.count(cells, y, count)
            # "no" is possible even if every row says "yes".
            if len(values) == 1 and (other := {"yes": "no", "no": "yes"}.get(meaning(values[0]))):
                values, counts = (*values, other), [[*row, 0] for row in counts]
            columns.append(Tally(column.name, values, counts, grouping.cuts))
    return Tallies(classes.levels, tuple(np.bincount(y, minlength=count).tolist()), tuple(columns))
