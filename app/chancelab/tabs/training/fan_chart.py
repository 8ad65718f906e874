"""The fan of other samples' lines, which can shade where they and the truth disagree."""

import numpy as np
from PySide6.QtCore import QRectF

from chancelab.charts.layers import Layer
from chancelab.charts.library import pg
from chancelab.charts.surface import SurfaceChart
from chancelab.style import theme
from chancelab_core.experiment.other_samples import REACH
from chancelab_core.support.arrays import Floats


class _Gap(Layer):
    def __init__(self) -> None:
        self.item = pg.ImageItem()

    def show(self, shares: Floats | None) -> None:
        self.item.setVisible(shares is not None)
        if shares is not None:
            image = np.full((*shares.shape, 4), theme.colour("bad").getRgb(), np.uint8)
            image[..., 3] = 115 * np.sqrt(shares)
            self.item.setImage(image, autoLevels=False)
            self.item.setRect(QRectF(-REACH, -REACH, 2 * REACH, 2 * REACH))


class FanChart(SurfaceChart):
    def __init__(self) -> None:
        super().__init__()
        self.gap = self.add(_Gap(), beneath=True)

    def show_gap(self, shares: Floats | None, wanted: bool) -> None:
        """After the model. Where the gap is wanted, it takes the place of the probabilities."""
        self.gap.show(shares)
        if wanted:
            self._shading.show(None)
