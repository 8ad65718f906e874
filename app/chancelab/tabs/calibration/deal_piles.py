"""Deals of a few cases, piled up by how many came true."""

import numpy as np

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Note
from chancelab.style.motion import Glide
from chancelab_core.support.arrays import Floats, Ints
from chancelab_core.support.number_format import counted, grouped
from chancelab_core.support.translation import tr


class DealPiles(Chart):
    def __init__(self) -> None:
        super().__init__(tr("The groups so far"))
        self._few, self._many = self.add(Areas("accent")), self.add(Areas("soft"))
        self._notes: list[Note] = []
        self.piles: Ints = np.empty(0, np.int64)
        self._most = 0
        self._glide = Glide(self, self._draw)

    def show_piles(self, piles: Ints, most: int) -> None:
        """Those with `most` triangles or fewer stand out."""
        self.piles, self._most = piles, most
        while len(self._notes) < len(piles):
            self._notes.append(self.add(Note("ink", 16, bold=True)))
        self.titles(tr("Triangles in the group"), tr("Groups"))
        words = counted(
            "{most} or fewer: {few} of {count} group",
            "{most} or fewer: {few} of {count} groups",
            int(piles.sum()),
            most=most,
            few=grouped(int(piles[: most + 1].sum())),
        )
        self.key((self._few.mark, words))
        self.describe(words)
        self._glide.to(piles.astype(float))

    def _draw(self, heights: Floats) -> None:
        ticks = [(at, str(at)) for at in range(len(heights))]
        self.frame((-0.6, len(heights) - 0.4), (0, 1.12 * max(heights.max(), 10)), ticks)
        bars = [(at - 0.4, 0, at + 0.4, height) for at, height in enumerate(heights.tolist())]
        self._few.show(*bars[: self._most + 1])
        self._many.show(*bars[self._most + 1 :])
        for at, (note, count) in enumerate(zip(self._notes, self.piles.tolist(), strict=False)):
            note.show(grouped(count) if count else "", at, heights[at], (0.5, 1))
