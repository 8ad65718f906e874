"""Where the dots would fall by luck alone, if every probability were exactly right."""

import math
from dataclasses import dataclass

import numpy as np

from chancelab_core.metrics import calibration
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.randomness import Purpose, Stream

REPEATS = 1_000
EXAMPLES = 30
_AT_ONCE = 100_000  # labels drawn between two looks at the cancel button


@dataclass(frozen=True)
class Band:
    """The middle 95% of the fractions that one bin showed over all the repeats."""

    low: float
    high: float
    examples: tuple[float, ...]
    """The fractions of the first few repeats."""

    def holds(self, fraction: float) -> bool:
        return self.low <= fraction <= self.high


def bands(
    estimates: Estimates, bin_count: int, seed: int = 0, progress: Progress = unwatched
) -> list[Band | None]:
    """Redraw every label from its own probability, many times. An empty bin has no band."""
    counts = np.array([one.count for one in calibration.bins(estimates, bin_count)])
    result: list[Band | None] = [None] * bin_count
    filled = np.flatnonzero(counts)
    if not len(filled):
        return result
    p, starts = estimates.ranking.p, (np.cumsum(counts) - counts)[filled]
    stream, step = Stream(seed, Purpose.CHANCE), max(1, _AT_ONCE // len(p))
    positives = []
    for done in range(0, REPEATS, step):
        progress(done / REPEATS)
        labels = stream.uniform(min(step, REPEATS - done), len(p)) < p
        positives.append(np.add.reduceat(labels, starts, axis=1, dtype=np.int32))
    fractions = np.concatenate(positives) / counts[filled]
    tail = REPEATS // 40  # 2.5%
    for place, column in zip(filled, fractions.T, strict=True):
        ordered = np.sort(column).tolist()
        result[place] = Band(ordered[tail - 1], ordered[-tail], tuple(column[:EXAMPLES].tolist()))
    return result


def luck_of_so_many(outside: int, judged: int) -> float:
    """At most how likely luck is to put this many dots outside their bands, or more."""
    counts = range(outside, judged + 1)
    return sum(math.comb(judged, k) * 0.05**k * 0.95 ** (judged - k) for k in counts)


def could_be_luck(outside: int, judged: int) -> bool:
    """Whether luck gives so many dots outside more often than one time in twenty."""
    return luck_of_so_many(outside, judged) > 0.051  # so that an exact 0.05 is not above it
