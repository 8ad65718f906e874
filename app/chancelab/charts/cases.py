"""Cases on a chart: label 1 is always an orange triangle, label 0 a blue circle."""

from collections.abc import Callable

import numpy as np
from numpy.typing import ArrayLike

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Dots
from chancelab.widgets.text import Markup
from chancelab_core.arrays import Flags, Floats, Ints
from chancelab_core.randomness import Purpose, Stream

MOST_DRAWN = 1_000


def drawn(count: int, most: int = MOST_DRAWN) -> Ints:
    """The places of the cases to draw: all of them, or an even sample."""
    return np.arange(min(count, most)) * count // min(max(count, 1), most)


def sample_note(count: int, noun: str, most: int = MOST_DRAWN) -> str:
    """Says so if a chart draws only a sample."""
    return f"{count:,} {noun}" if count <= most else f"{most:,} of {count:,} {noun} drawn"


def scatter(count: int) -> Floats:
    """Fixed offsets from −1 to 1, which keep cases with one value from hiding each other."""
    return 2 * Stream(0, Purpose.DISPLAY).uniform(count) - 1


class CaseDots:
    def __init__(self, chart: Chart, size: float = 10) -> None:
        self.zeros = chart.add(Dots("zero", "o", size))
        self.ones = chart.add(Dots("one", "t1", size * 1.2))

    def show(self, x: ArrayLike, y: ArrayLike, labels: Flags, name: Callable[[int], str]) -> None:
        for dots, places in (
            (self.zeros, np.flatnonzero(~labels)),
            (self.ones, np.flatnonzero(labels)),
        ):
            dots.show(np.asarray(x)[places], np.asarray(y)[places], _among(places, name))

    def key(self, classes: tuple[str, str]) -> list[tuple[Markup, str]]:
        return [(self.ones.mark, classes[1]), (self.zeros.mark, classes[0])]


def _among(places: Ints, name: Callable[[int], str]) -> Callable[[int], str]:
    return lambda place: name(int(places[place]))
