"""Naive Bayes: one factor for each observation, as if they were independent within a class."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from chancelab_core.counting import bayes
from chancelab_core.data.table import MISSING, Column, Table, fold, meaning, place_of
from chancelab_core.support import number_format, number_parsing
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import tr

MAX_CLASSES = 20
_SIDES = ("≤ ", "> ")


@dataclass(frozen=True)
class Observation:
    """In each class, `matches` of the `known` rows are like the new case."""

    name: str
    matches: tuple[int, ...]
    known: tuple[int, ...]
    values: int = 2
    """How many values the feature can take; smoothing adds one imaginary row for each."""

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


@dataclass(frozen=True, eq=False)
class Tally:
    """How often each value of one column occurs in each class."""

    name: str
    values: tuple[str, ...]
    counts: list[list[int]]
    """By class, then by value."""
    cut: float | None = None
    """Where a numeric column was cut."""

    def place(self, text: str) -> int:
        """Which value the text gives. A side of the cut, as in "≤ 3", stays that side if it moves."""
        place = place_of(meaning(text), map(meaning, self.values))
        if place is None and self.cut is not None and text[:2] in _SIDES:
            place = _SIDES.index(text[:2])
        if place is None and self.cut is not None:
            try:
                place = int(float(number_parsing.parse(text)) > self.cut)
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
        place = self.place(text)
        return Observation(
            f"{self.name}: {self.values[place]}",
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

    def verdict(self, given: Mapping[str, str], smooth: bool) -> Verdict:
        """For the pages and the lessons' keys, which pass over a clue that is no longer valid."""
        return self.classify(self.still_valid(given), smooth)

    def classify(self, given: Mapping[str, str], smooth: bool) -> Verdict:
        """A column that is not given is unknown, and adds no factor."""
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
        return weigh(self.classes, self.sizes, [seen[place] for place in sorted(seen)], smooth)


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


def tally(table: Table, label: str, progress: Progress = unwatched) -> Tallies:
    """Count a table. An empty cell is unknown: it counts neither for a value nor against it."""
    classes = classes_of(table, label)
    labelled = ~np.isnan(classes.values)
    y, count = classes.values[labelled].astype(np.int64), len(classes.levels)
    columns = []
    for done, column in enumerate(table.columns):
        progress(done / len(table.columns))
        if column.name != classes.name:
            sorted_out, cut = _in_categories(
                Column(column.name, column.values[labelled], column.levels)
            )
            known, width = ~np.isnan(sorted_out.values), len(sorted_out.levels)
            cells = y[known] * width + sorted_out.values[known].astype(np.int64)
            counts = np.bincount(cells, minlength=count * width).reshape(count, width)
            columns.append(Tally(column.name, sorted_out.levels, counts.tolist(), cut))
    return Tallies(classes.levels, tuple(np.bincount(y, minlength=count).tolist()), tuple(columns))


def _in_categories(column: Column) -> tuple[Column, float | None]:
    """Numbers are cut at their median, unless there are only two of them, such as 0 and 1."""
    known = column.values[~np.isnan(column.values)]
    if column.levels or not len(known) or ((known == known.min()) | (known == known.max())).all():
        categories = column.as_categories()
        if len(categories.levels) == 1:  # "no" is possible even if every row says "yes"
            other = {"yes": ("no",), "no": ("yes",)}.get(meaning(categories.levels[0]), ())
            categories = Column(column.name, categories.values, categories.levels + other)
        return categories, None
    # Where the median is the largest value, nothing would lie above it.
    cut = float(np.median(known))
    if cut >= known.max():
        cut = float(known[known < known.max()].max())
    places = np.where(np.isnan(column.values), np.nan, column.values > cut)
    value = number_format.plain(cut, 12)
    return Column(column.name, places, tuple(side + value for side in _SIDES)), cut
