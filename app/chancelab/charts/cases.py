"""Cases on a chart: label 1 is always an orange triangle, label 0 a blue circle."""

from collections.abc import Callable, Iterable
from typing import Literal

import numpy as np
from numpy.typing import ArrayLike

from chancelab.charts.chart import Chart, Point
from chancelab.charts.layers import Dots, MixedDots, Note
from chancelab.charts.placing import CROWD, MOST_DRAWN, Lanes
from chancelab.widgets.text import Markup
from chancelab_core.data.dataset import Data
from chancelab_core.support.arrays import Flags, Ints
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import Phrase

_SAMPLE_NOTES = {
    "training": (Phrase("{count} training rows"), Phrase("{drawn} of {count} training rows drawn")),
    "validation": (
        Phrase("{count} validation rows"),
        Phrase("{drawn} of {count} validation rows drawn"),
    ),
    "any": (Phrase("{count} rows"), Phrase("{drawn} of {count} rows drawn")),
}


def sample_note(
    count: int, rows: Literal["training", "validation", "any"], most: int = MOST_DRAWN
) -> str:
    """Says so if a chart draws only a sample."""
    whole, part = _SAMPLE_NOTES[rows]
    return (whole if count <= most else part)(count=grouped(count), drawn=grouped(most))


def judged_note(data: Data) -> str:
    """The same for the rows that judge the model."""
    return sample_note(len(data.validation), "training" if data.flatters else "validation")


class CaseDots:
    """For a chart on which each label has a lane of its own."""

    def __init__(self, chart: Chart, size: float = 10) -> None:
        self.zeros, self.ones = (chart.add(dots) for dots in _looks(size))
        self._chart = chart
        self._places: list[tuple[Dots, Ints]] = []

    def show(self, x: ArrayLike, y: ArrayLike, labels: Flags, name: Callable[[int], str]) -> None:
        self._places = [(self.zeros, np.flatnonzero(~labels)), (self.ones, np.flatnonzero(labels))]
        for dots, places in self._places:
            at = np.asarray(x)[places], np.asarray(y)[places]
            dots.show(*at, _among(places, name), crowded=len(labels) > CROWD)

    def at(self, point: Point | None) -> int | None:
        """The place, among those shown, of the case that is pointed at."""
        hits = [
            (hit[0], int(places[hit[1]]))
            for dots, places in self._places
            if point and (hit := self._chart.nearest(dots, *point))
        ]
        return min(hits)[1] if hits else None

    def key(self, classes: tuple[str, str]) -> list[tuple[Markup, str]]:
        return [(self.ones.mark, classes[1]), (self.zeros.mark, classes[0])]


class MixedCases(MixedDots):
    """For a chart on which the labels mingle."""

    def __init__(self) -> None:
        super().__init__(*_looks(10))

    def key(self, classes: tuple[str, str]) -> list[tuple[Markup, str]]:
        return [(self.looks[1].mark, classes[1]), (self.looks[0].mark, classes[0])]


class Counts:
    """The number of cases in each stack of marks that is too dense to count."""

    def __init__(self, chart: Chart, size: int = 12) -> None:
        self._chart, self._size = chart, size
        self._notes: list[Note] = []
        self._asked: object = None
        self.shown: list[tuple[float, float, int]] = []

    def show(self, counts: Iterable[tuple[float, float, int]], anchor: float = 0.5) -> None:
        """Each is (x, y, count). Of two that would collide, the first is shown.

        An anchor of 0 hangs the count below its point, and 0.5 centres it there.
        """
        wanted, (left, right) = list(counts), self._chart.spans[0]
        if (wanted, left, right) == self._asked:
            return
        self._asked, self.shown = (wanted, left, right), []
        letter = (right - left) * self._size / 620  # its width on a narrow chart
        for x, y, count in wanted:
            if all(
                y != height
                or abs(x - other) > letter * len(f"×{grouped(count)} ×{grouped(more)} ") / 2
                for other, height, more in self.shown
            ):
                self.shown.append((x, y, count))
        while len(self._notes) < len(self.shown):
            note = Note(size=self._size, bold=True, backed=True)
            note.item.textItem.document().setDocumentMargin(0)
            self._notes.append(self._chart.add(note))
        for note, (x, y, count) in zip(self._notes, self.shown, strict=False):
            note.show(f"×{grouped(count)}", x, y, (0.5, anchor))
        for note in self._notes[len(self.shown) :]:
            note.show()


def inside_the_edges(lanes: Lanes) -> list[tuple[float, float, int]]:
    """Where the counts go on a calibration plot, whose lanes run along its top and bottom."""
    return [(stack.x, 0.945 if stack.label else 0.055, stack.count) for stack in lanes.stacks]


def _looks(size: float) -> tuple[Dots, Dots]:
    return Dots("zero", "o", size), Dots("one", "t1", size * 1.2)


def _among(places: Ints, name: Callable[[int], str]) -> Callable[[int], str]:
    return lambda place: name(int(places[place]))
