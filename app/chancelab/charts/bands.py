"""A landscape seen from above, in bands of equal height."""

import numpy as np
from PySide6.QtCore import QRectF

from chancelab.charts.axes import Span
from chancelab.charts.layers import Layer
from chancelab.charts.library import pg
from chancelab.style import theme
from chancelab_core.support.arrays import Floats

_BANDS = 11


class Bands(Layer):
    """The higher, the stronger the colour. Round the bottom of a bowl they are equally wide."""

    def __init__(self) -> None:
        self.item = pg.ImageItem()
        low, high = (np.array(theme.colour(name).getRgb()) for name in ("card", "accent"))
        colours = np.linspace(low, low + 0.58 * (high - low), 256)
        self.item.setLookupTable(colours.astype(np.uint8))
        self.heights: Floats = np.empty(0)

    def show(self, heights: Floats, spans: tuple[Span, Span]) -> None:
        if heights is self.heights:
            return
        self.heights = heights
        above = (heights - heights.min()).astype(np.float32)
        level = np.sqrt(above / (above.max() or 1)) * (_BANDS - 0.01)
        # An edge fades over one cell, or it would look like a staircase.
        up, across = np.gradient(level)
        band = np.floor(level)
        short = np.maximum(1 - (level - band) / (abs(up) + abs(across) + 1e-9), 0)
        shade = np.maximum(band - short, 0) * (255 / (_BANDS - 1))
        (left, right), (low, high) = spans
        self.item.setImage(shade.astype(np.uint8), autoLevels=False)
        self.item.setRect(QRectF(left, low, right - left, high - low))
