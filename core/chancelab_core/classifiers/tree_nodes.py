"""The parts of a decision tree. The root is node 1, and node n leads to 2n (yes) and 2n + 1 (no)."""

from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from chancelab_core.counting.gini import gini
from chancelab_core.data.dataset import Data
from chancelab_core.support.arrays import Flags, Floats
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_ROWS, Limit
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import Phrase, shown, tr

ROOT = 1
MAX_DEPTH = 30
DEPTH = Limit(Phrase("The depth"), 0, MAX_DEPTH, whole=True)
MIN_LEAF = Limit(Phrase("The least number of rows in a leaf"), 1, MAX_ROWS, whole=True)
NODE = Limit(Phrase("The number of a node"), ROOT, 2 ** (MAX_DEPTH + 1) - 1, whole=True)


def depth_of(number: int) -> int:
    return number.bit_length() - 1


def path_to(number: int) -> list[int]:
    """The nodes from the root down to this one."""
    return [number >> up for up in range(depth_of(number), -1, -1)]


def is_under(number: int, top: int) -> bool:
    """Whether the node is `top` itself or lies below it."""
    return number >> max(0, depth_of(number) - depth_of(top)) == top


@dataclass(frozen=True)
class Question:
    """Is the number at most `cut`? Or, of a categorical feature: is it one of `members`?"""

    feature: int
    cut: float | None = None
    members: tuple[int, ...] = ()
    own: bool = False
    """The learner set it, so other rows would not change it. Otherwise it was the best."""

    def answers(self, values: Floats) -> Flags:
        """For values of its feature. A category that training never saw answers no."""
        if self.cut is None:
            return np.isin(values, self.members)
        return values <= self.cut

    def is_like(self, other: "Question | None") -> bool:
        """Whether the two ask the same, whoever set them."""
        return replace(self, own=other.own) == other if other else False

    def suits(self, data: Data) -> bool:
        if not 0 <= self.feature < len(data.features):
            return False
        levels = range(len(data.features[self.feature].levels))
        known = all(member in levels for member in self.members)
        return known and (self.cut is None) == bool(levels) == bool(self.members)

    def condition(self, data: Data, yes: bool = True, digits: int = 15) -> str:
        """What the feature must be for this answer, such as "≤ 3" or "= red or blue"."""
        if self.cut is not None:
            return f"{'≤' if yes else '>'} {plain(self.cut, digits)}"
        names = [data.features[self.feature].levels[member] for member in self.members]
        return "= " + f" {tr('or')} ".join(names) if yes else "≠ " + ", ".join(names)

    def rule(self, data: Data) -> str:
        return f"{shown(data.features[self.feature].name)} {self.condition(data)}"


@dataclass(frozen=True)
class Node:
    number: int
    rows: int
    """How many training rows reach it."""
    positives: int
    question: Question | None = None
    """A leaf has none."""

    def __post_init__(self) -> None:
        if not (0 <= self.positives <= self.rows <= MAX_ROWS and ROOT <= self.number <= NODE.high):
            raise InputError(tr("A node of the tree has a number or a count that cannot be."))

    @property
    def depth(self) -> int:
        return depth_of(self.number)

    @property
    def children(self) -> tuple[int, ...]:
        """Yes, then no."""
        return (2 * self.number, 2 * self.number + 1) if self.question else ()

    @property
    def counts(self) -> tuple[int, int]:
        """Of label 1, then of label 0."""
        return self.positives, self.rows - self.positives

    @property
    def gini(self) -> Fraction | None:
        return gini(self.counts)

    @property
    def is_mixed(self) -> bool:
        return 0 < self.positives < self.rows

    def probability(self, smooth: bool) -> float:
        """(k + 1) / (n + 2), or k / n without smoothing. With no rows it is one half."""
        if smooth or not self.rows:
            return (self.positives + 1) / (self.rows + 2)
        return self.positives / self.rows
