"""Pale discs of many sizes, which can all change at every frame of a drag."""

import numpy as np

from chancelab.charts.layers import Points
from chancelab.charts.library import pg
from chancelab.style import theme
from chancelab.widgets.text import Markup, glyph
from chancelab_core.support.arrays import Floats


class Rings(Points):
    def __init__(self, colour: str) -> None:
        super().__init__()
        edge, fill = theme.colour(colour), theme.colour(colour)
        edge.setAlpha(170)
        fill.setAlpha(26)
        self.item = pg.ScatterPlotItem(pen=pg.mkPen(edge, width=theme.mark(1)), brush=fill)
        self.mark: Markup = glyph("○", colour)
        self.sizes: Floats = np.empty(0)

    def show(self, x: Floats, y: Floats, sizes: Floats) -> None:
        """Sizes are rounded to whole pixels, since each new one has to be drawn afresh."""
        before, self.sizes = self.sizes, np.rint(sizes * theme.mark(1))
        if self._take(x, y) or not np.array_equal(before, self.sizes):
            self.item.setData(self.x, self.y, size=self.sizes)
