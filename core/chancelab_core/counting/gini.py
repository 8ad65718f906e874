"""The Gini index: the chance that two draws, with the first put back, differ."""

from collections.abc import Sequence
from fractions import Fraction

import numpy as np

from chancelab_core.support.arrays import Floats, Ints
from chancelab_core.support.randomness import Purpose, Stream


def gini(counts: Sequence[int]) -> Fraction | None:
    """1 − Σ pᵢ². With nothing to draw it is undefined."""
    total = sum(counts)
    return 1 - Fraction(sum(count**2 for count in counts), total**2) if total else None


def weighted(groups: Sequence[Sequence[int]]) -> Fraction | None:
    """The mean of the groups' indices, each counting for its size."""
    total = sum(map(sum, groups))
    return Fraction(sum(sum(g) * (gini(g) or 0) for g in groups), total) if total else None


def draw_pairs(counts: Sequence[int], pairs: int, seed: int) -> Ints:
    """The colours of so many pairs. A longer run starts with the shorter one."""
    balls = np.repeat(np.arange(len(counts)), counts)
    drawn = Stream(seed, Purpose.PAIRS).uniform(pairs if len(balls) else 0, 2) * len(balls)
    return balls[drawn.astype(np.int64)]


def differing(pairs: Ints) -> Ints:
    """How many pairs had differed after each draw."""
    return np.cumsum(pairs[:, 0] != pairs[:, 1])


def running_share(pairs: Ints) -> Floats:
    return differing(pairs) / np.arange(1, len(pairs) + 1)
