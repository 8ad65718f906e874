"""How naive Bayes sorts a column's values into the few groups that it counts."""

from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from chancelab_core.support.arrays import Floats, Ints
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import Limit
from chancelab_core.support.number_format import Numerals, in_full, plain
from chancelab_core.support.translation import ENGLISH, Phrase, speaking, tr

RANGES = Limit(Phrase("The number of ranges"), 2, 20, whole=True)
LOWEST, HIGHEST = "≤ ", "> "
"""How the names of the two outer ranges begin."""


@dataclass(frozen=True)
class Grouping:
    """Either ranges between cuts, or a group for each value."""

    cuts: tuple[float, ...] = ()
    """A number that equals a cut belongs to the range below it."""
    values: tuple[float, ...] = ()
    """Numbers, or places among a column's categories."""

    def __post_init__(self) -> None:
        in_order = all(low < high for low, high in pairwise(self.cuts or self.values))
        if not in_order or (self.cuts and self.values) or len(self.cuts) >= RANGES.high:
            raise InputError(tr("A clue needs either cuts or values, in rising order."))

    @classmethod
    def of_numbers(cls, numbers: Floats, ranges: int) -> "Grouping":
        """Ranges of about equal count, none empty. So few numbers that each has its own are kept."""
        ordered = np.sort(numbers[~np.isnan(numbers)])
        steps = ordered[1:] != ordered[:-1]
        if np.count_nonzero(steps) < ranges:
            return cls(values=(*ordered[:1].tolist(), *ordered[1:][steps].tolist()))
        # Nothing would lie above a cut at the largest value, so such a cut moves down.
        below_largest = int(np.searchsorted(ordered, ordered[-1]))
        if ranges == 2:
            middle = ordered[(len(ordered) - 1) // 2 : len(ordered) // 2 + 1].mean()
            return cls((float(middle if middle < ordered[-1] else ordered[below_largest - 1]),))
        lasts = ordered[(np.arange(1, ranges) * len(ordered) - 1) // ranges]
        ends = np.unique(np.minimum(np.searchsorted(ordered, lasts, "right"), below_largest))
        return cls(tuple(_round_between(*ordered[end - 1 : end + 1].tolist()) for end in ends))

    @property
    def size(self) -> int:
        return len(self.cuts) + 1 if self.cuts else len(self.values)

    def places(self, cells: Floats) -> Ints:
        """The group of each cell. One that is unknown or in no group gets the place after the last."""
        if self.cuts:
            passed = np.zeros(len(cells), np.uint8)
            for cut in self.cuts:  # with so few cuts, this is quicker than a search
                passed += cells > cut
            passed[np.isnan(cells)] = self.size
            return passed.astype(np.int64)
        values = np.array((*self.values, np.nan))
        places = np.searchsorted(values, cells)
        return np.where(values[places] == cells, places, self.size)

    def count(self, cells: Floats, classes: Ints, class_count: int) -> list[list[int]]:
        """By class, then by group."""
        width = self.size + 1
        found = np.bincount(classes * width + self.places(cells), minlength=class_count * width)
        counts: list[list[int]] = found.reshape(class_count, width)[:, :-1].tolist()
        return counts

    def names(self, levels: tuple[str, ...]) -> tuple[str, ...]:
        if levels:
            return tuple(levels[int(place)] for place in self.values)
        numbers = self.cuts or self.values
        with speaking(ENGLISH):
            texts = [plain(number, 12) for number in numbers]
            if len(set(texts)) < len(texts):
                texts = [in_full(number) for number in numbers]
        if not self.cuts:
            return tuple(Numerals(text.replace("−", "-")) for text in texts)
        inner = (f"({low}, {high}]" for low, high in pairwise(texts))
        return tuple(map(Numerals, (LOWEST + texts[0], *inner, HIGHEST + texts[-1])))


def _round_between(low: float, high: float) -> float:
    """The middle of two numbers, with as few decimals as keep it between them."""
    rounded = (round(low / 2 + high / 2, places) for places in range(16))
    return next((cut + 0.0 for cut in rounded if low < cut < high), low)
