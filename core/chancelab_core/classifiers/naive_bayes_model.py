"""Naive Bayes as a model: the counts of the training rows, with add-one smoothing."""

import math
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from chancelab_core.classifiers.model import Model
from chancelab_core.counting.naive_bayes import Observation, Tallies, Tally
from chancelab_core.counting.ranges import RANGES, Grouping
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.arrays import Floats, frozen
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_ROWS
from chancelab_core.support.number_format import counted
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import tr

FAMILY = "naive-bayes"
DEFAULT_RANGES = 5
_PLACES = 12


@dataclass(frozen=True)
class Clue:
    """The training rows in each of one feature's groups. The names stay with the data."""

    grouping: Grouping
    ones: tuple[int, ...]
    zeros: tuple[int, ...]

    def __post_init__(self) -> None:
        same = len(self.ones) == len(self.zeros) == self.grouping.size > 0
        if not same or min(*self.ones, *self.zeros) < 0:
            raise InputError(tr("A clue needs a count of each label for each of its values."))

    @property
    def sizes(self) -> tuple[int, int]:
        return sum(self.ones), sum(self.zeros)

    @cached_property
    def pulls(self) -> Floats:
        """What each group adds to the logit, and last the 0 of a value that training never saw."""
        sizes, pulls = self.sizes, []
        for matches in zip(self.ones, self.zeros, strict=True):
            one, zero = Observation("", matches, sizes, len(self.ones)).counts(smooth=True)
            pulls.append(math.log(one[0] * zero[1] / (one[1] * zero[0])))
        return frozen(np.array([*pulls, 0.0]))


@dataclass(frozen=True)
class NaiveBayesModel(Model):
    clues: tuple[Clue, ...]
    """One for each feature."""
    ranges: int = DEFAULT_RANGES
    twice: int | None = None
    """The place of a feature whose factor is multiplied in twice, as a copy of it would be."""
    kind: Literal["naive-bayes"] = "naive-bayes"

    def __post_init__(self) -> None:
        RANGES.check(self.ranges)
        if len({clue.sizes for clue in self.clues}) != 1 or not 0 < sum(self.sizes) <= MAX_ROWS:
            raise InputError(tr("Every clue must count the same training rows."))
        if self.twice is not None and not 0 <= self.twice < len(self.clues):
            raise InputError(tr("The clue that counts twice is not one of the features."))

    @classmethod
    def counted(
        cls,
        data: Data,
        progress: Progress = unwatched,
        ranges: int = DEFAULT_RANGES,
        twice: int | None = None,
    ) -> Self:
        """Both the ranges and the counts come from the training rows alone."""
        RANGES.check(ranges)
        if data.predictions:
            raise InputError(tr("Imported probabilities have no training rows to count."))
        classes, clues = (~data.training.labels).astype(np.int64), []
        for place, feature in enumerate(data.features):
            progress(place / len(data.features))
            cells = np.ascontiguousarray(data.training.values[:, place])
            grouping = Grouping.of_numbers(cells, len(feature.levels) or ranges)
            ones, zeros = grouping.count(cells, classes, 2)
            clues.append(Clue(grouping, tuple(ones), tuple(zeros)))
        return cls(tuple(clues), ranges, twice)

    @property
    def sizes(self) -> tuple[int, int]:
        """The training rows with label 1, and with label 0."""
        return self.clues[0].sizes

    def tallies(self, data: Data) -> Tallies:
        """The same counts under the data's names, to weigh one case in exact fractions."""
        columns = (
            Tally(one.name, c.grouping.names(one.levels), (c.ones, c.zeros), c.grouping.cuts)
            for one, c in zip(data.features, self.clues, strict=True)
        )
        classes = (tr("label 1"), tr("label 0")) if data.truth else data.classes[::-1]
        return Tallies(classes, self.sizes, tuple(columns))

    def estimates(self, data: Data, rows: Rows, progress: Progress = unwatched) -> Estimates:
        """Multiplying the odds by each clue's factors is adding their logarithms to the logit."""
        ones, zeros = self.sizes
        if self.can_be_certain:
            return Estimates.stated(np.full(len(rows), float(ones > 0)), rows.labels)
        z = np.full(len(rows), math.log(ones / zeros))
        for place, clue in enumerate(self.clues):
            progress(place / len(self.clues))
            groups = clue.grouping.places(np.ascontiguousarray(rows.values[:, place]))
            z += (clue.pulls * (2 if place == self.twice else 1))[groups]
        # Logarithms blur the last digits. Rounded, equal fractions tie and 3/4 meets 0.75.
        z = frozen(z.round(_PLACES) + 0.0)
        p = Estimates.of_logits(z, rows.labels).p
        return Estimates(frozen(np.where(np.abs(z) < 7, p.round(_PLACES), p)), rows.labels, z)

    def refitted(self, data: Data, progress: Progress = unwatched) -> Self:
        return self.counted(data, progress, self.ranges, self.twice)

    @property
    def family(self) -> str:
        return FAMILY

    def reads(self, data: Data) -> bool:
        if data.predictions or len(self.clues) != len(data.features):
            return False
        return all(
            not clue.grouping.cuts and set(clue.grouping.values) <= set(range(len(feature.levels)))
            for feature, clue in zip(data.features, self.clues, strict=True)
            if feature.levels
        )

    def describe(self, data: Data) -> str:
        clues = counted("{count} clue", "{count} clues", len(self.clues))
        if self.twice is None and not self.has_ranges:
            return clues
        return f"{clues}, {self.describe_training()}"

    def describe_training(self) -> str:
        ranges = tr("{count} ranges", count=self.ranges) if self.has_ranges else ""
        twice = "" if self.twice is None else tr("one clue twice")
        return ", ".join(filter(None, (ranges, twice))) or tr("by counting")

    @property
    def has_ranges(self) -> bool:
        return any(clue.grouping.cuts for clue in self.clues)

    def as_json(self, data: Data) -> dict[str, Any]:
        names = [feature.name for feature in data.features]
        return {
            "kind": self.kind,
            "features": names,
            "ranges": self.ranges,
            "twice": None if self.twice is None else names[self.twice],
            "rows": sum(self.sizes),
            "positives": self.sizes[0],
            "clues": [
                {
                    "name": tally.name,
                    "cuts": tally.cuts,
                    "values": tally.values,
                    "positives": tally.counts[0],
                    "negatives": tally.counts[1],
                }
                for tally in self.tallies(data).columns
            ],
        }

    @property
    def can_be_certain(self) -> bool:
        """The prior is never smoothed, so a label that no training row has gets 0."""
        return not all(self.sizes)

    @property
    def why_no_updates(self) -> str:
        return tr("Naive Bayes counts the training rows once, so it makes no updates.")
