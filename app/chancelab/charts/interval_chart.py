"""A few figures, each a dot with a bar for its doubt, against one line that matters."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from chancelab.charts.axes import Span, Ticks
from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.style.motion import Glide
from chancelab_core.support.arrays import Floats

MOST_BARS = 5


@dataclass(frozen=True)
class Doubt:
    words: str
    low: float
    middle: float
    high: float
    could_be_luck: bool


class IntervalChart(Chart):
    def __init__(self, name: str) -> None:
        super().__init__(name)
        self._line, self._line_name = self.add(Curve("ink", 2, "dashed")), self.add(Note(size=15))
        self.clear_bars, self.lucky_bars = self.add(Curve("soft", 16)), self.add(Curve("line", 16))
        self._clear = self.add(Dots("accent", size=22))
        self._lucky = self.add(Dots("muted", size=20, hollow=True))
        self._notes = [self.add(Note(size=16, bold=True, backed=True)) for _ in range(MOST_BARS)]
        self._line.item.setZValue(5)
        self.doubts: Sequence[Doubt] = ()
        self._glide = Glide(self, self._draw)

    def show_doubts(
        self, doubts: Sequence[Doubt], line: str, span: Span, ticks: Ticks | None = None
    ) -> None:
        """The line stands at 0. What lies beyond the span is drawn at its end."""
        self.doubts = doubts = doubts[:MOST_BARS]
        up = (0.5 - len(doubts), 0.8)
        self.frame(span, up, ticks, [(up[0], "")])
        self._line.show_vertical(0, (up[0], 0.58))
        self._line_name.show(line, 0, 0.58, (0.5, 1))
        ends = np.array([(one.low, one.middle, one.high) for one in doubts]).reshape(-1, 3)
        self._glide.to(ends.clip(*span))
        self.describe(" ".join(f"{one.words}." for one in doubts))

    def _draw(self, ends: Floats) -> None:
        lucky = np.array([one.could_be_luck for one in self.doubts], dtype=bool)
        heights = -np.arange(len(ends), dtype=float)
        for bars, dots, these in (
            (self.clear_bars, self._clear, ~lucky),
            (self.lucky_bars, self._lucky, lucky),
        ):
            bars.show_segments(
                [(low, y), (high, y)]
                for (low, _, high), y in zip(ends[these], heights[these], strict=True)
            )
            dots.show(ends[these, 1], heights[these])
        left, right = self.spans[0]
        for note, one, x, y in zip(self._notes, self.doubts, ends[:, 1], heights, strict=False):
            note.show(one.words, x, y, ((x - left) / (right - left), 1.55))
        for note in self._notes[len(ends) :]:
            note.show()
