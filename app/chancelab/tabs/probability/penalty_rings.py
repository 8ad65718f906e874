"""A ring round each bet, as large as its penalty. It is red if a coin would have paid less."""

import numpy as np

from chancelab.charts.chart import Chart
from chancelab.charts.rings import Rings
from chancelab_core.support.arrays import Floats

_WIDEST = 5.0  # a penalty beyond this has a ring no larger
_COIN = np.log(2) + 1e-9


class PenaltyRings:
    def __init__(self, chart: Chart) -> None:
        self.cheap, self.dear = chart.add(Rings("muted")), chart.add(Rings("bad"))

    def show(self, x: Floats, y: Floats, penalties: Floats) -> None:
        sizes, dear = np.sqrt(400 + 1500 * penalties.clip(0, _WIDEST)), penalties > _COIN
        for rings, chosen in ((self.cheap, ~dear), (self.dear, dear)):
            rings.show(x[chosen], y[chosen], sizes[chosen])
