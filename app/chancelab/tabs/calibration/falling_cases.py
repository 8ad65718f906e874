"""Cases that wait above their estimates, then fall into bins and show their labels."""

import math

import numpy as np
from PySide6.QtCore import QEasingCurve

from chancelab.charts.cases import MixedCases
from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Curve, Dots, Note
from chancelab.charts.placing import drawn
from chancelab.style.motion import Glide
from chancelab_core.metrics import calibration
from chancelab_core.metrics.calibration import Bin
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.number_format import grouped, plain, share
from chancelab_core.support.translation import tr

_MOST = 200
_RIM = 0.55
_FALLING = 0.25  # the share of the time for which one case is in the air
_MILLISECONDS = 2_200
_MOST_CAPTIONS = 6


class FallingCases(Chart):
    def __init__(self) -> None:
        super().__init__(tr("The cases, and the bins that they fall into"))
        self._top = self.add(Areas("wash"))
        self._walls = self.add(Curve("muted", 2.5))
        self.waiting = self.add(Dots("muted", "s", size=12))
        self.landed = self.add(MixedCases())
        for look in self.landed.looks:
            look.size *= 1.7
        self._captions = [self.add(Note("ink", 14, bold=True)) for _ in range(_MOST_CAPTIONS)]
        self._from = self._to = np.empty((2, 0))
        self._labels = np.empty(0, np.int64)
        self._bins: list[Bin] = []
        self._classes = ("", "")
        self._fall = Glide(self, self._draw)
        self._fall.setEasingCurve(QEasingCurve.Type.Linear)

    def show_cases(
        self, estimates: Estimates, count: int, classes: tuple[str, str], dropped: bool
    ) -> None:
        self._bins, self._classes = calibration.bins(estimates, count), classes
        edges = [0.0, *(one.high for one in self._bins)]
        ticks = [(edge, plain(edge, 2)) for edge in edges[:: math.ceil(count / 10)]]
        self.frame((-0.03, 1.03), (-0.17, 1), ticks, [(0, "")])
        self.titles(tr("What the model said"), "")
        self._walls.show_segments([[(0, 0), (1, 0)], *([(x, 0), (x, _RIM)] for x in edges)])
        top = [one for one in self._bins if one.count][-1]
        self._top.show((top.low, 0, top.high, 1))
        self.key((self.waiting.mark, tr("label still hidden")), *self.landed.key(classes))
        self._place(estimates)
        self._draw(self._fall.value or 0.0)
        self._fall.to(float(dropped))
        if dropped:
            self._fall.setDuration(_MILLISECONDS)

    def _place(self, estimates: Estimates) -> None:
        """Each bin fills in lines from the bottom, triangles first."""
        places = drawn(estimates.y, _MOST)
        some = Estimates.stated(estimates.p[places], estimates.y[places])
        self._labels = some.y.astype(np.int64)
        scatter = np.arange(len(some)) * 0.618 % 1
        self._from, self._to = np.array([some.p, 0.68 + 0.28 * scatter]), np.zeros((2, len(some)))
        groups = [calibration.members(some, one) for one in self._bins]
        fullest = max(map(len, groups))
        columns = 5 if fullest <= 50 else 8
        pitch = min(0.07, _RIM / (fullest / columns + 1))
        for one, group in zip(self._bins, groups, strict=True):
            line, column = np.divmod(np.arange(len(group)), columns)
            x = one.low + (one.high - one.low) * (column + 1) / (columns + 1)
            self._to[:, group[np.argsort(~some.y[group], kind="stable")]] = x, pitch * (line + 0.6)

    def _draw(self, time: float) -> None:
        starts = self._to[1].argsort(kind="stable").argsort() / max(len(self._labels), 1)
        gone = np.clip((time - starts * (1 - _FALLING)) / _FALLING, 0, 1) ** 2
        (x, y), down = self._from + gone * (self._to - self._from), gone == 1
        labels = self._labels[down]
        self.waiting.show(x[~down], y[~down])
        self.landed.show(x[down], y[down], labels, lambda at: self._classes[labels[at]])
        filled = [one for one in self._bins if one.count and time == 1]
        said = [
            tr(
                "said {mean}\n▲ {ones} of {count} = {fraction}",
                mean=share(one.mean_probability, 2),
                ones=grouped(one.positives),
                count=grouped(one.count),
                fraction=share(one.observed_fraction, 2),
            )
            for one in filled
        ]
        for note in self._captions:
            note.show()
        if len(self._bins) <= _MOST_CAPTIONS:
            for note, one, words in zip(self._captions, filled, said, strict=False):
                note.show(words, (one.low + one.high) / 2, -0.085)
        self.describe(". ".join(said) or tr("The cases wait above the bins."))
