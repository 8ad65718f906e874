"""A few cases before a repair and after it, each joined to itself, so that their order shows."""

import numpy as np

from chancelab.charts.cases import CaseDots
from chancelab.charts.chart import UNIT, Chart
from chancelab.charts.layers import Curve
from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.number_format import chance
from chancelab_core.support.translation import tr

_AMONG = 1_000
_NEAR = np.array([0.01, 0.04, 0.1, 0.2, 0.3, 0.4, 0.6, 0.7, 0.8, 0.9, 0.96, 0.99])


class OrderChart(Chart):
    def __init__(self) -> None:
        super().__init__(tr("The order of the cases"), tr("Estimate"))
        self.lines = self.add(Curve("edge", 1.5))
        self.dots = CaseDots(self, 18)
        self.frame(UNIT, (-0.12, 1.12), None, [(1.0, tr("before")), (0.0, tr("after"))])

    def show_cases(self, data: Data, before: Estimates, after: Estimates) -> None:
        places = np.unique(np.abs(before.p[:_AMONG] - _NEAR[:, None]).argmin(axis=1))
        old, new = before.p[places], after.p[places]
        moves = [f"{chance(a, 2)} → {chance(b, 2)}" for a, b in zip(old, new, strict=True)]
        self.lines.show_segments([(a, 1), (b, 0)] for a, b in zip(old, new, strict=True))
        heights, labels = np.repeat([1, 0], len(places)), np.tile(before.y[places], 2)
        self.dots.show(np.append(old, new), heights, labels, (moves * 2).__getitem__)
        self.key(*self.dots.key(phrases.classes(data)))
        self.describe("; ".join(moves))
