"""Cases that wait above their estimates, fall into bins, and draw together into dots."""

import math

import numpy as np
from PySide6.QtCore import QEasingCurve

from chancelab.charts.cases import MixedCases, sample_note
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
        self._diagonal = self.add(Curve("muted", 1, "dashed"))
        self.dots = self.add(Dots("accent", size=24))
        self._captions = [self.add(Note("ink", 14, bold=True)) for _ in range(_MOST_CAPTIONS)]
        self._from = self._to = self._dot = np.empty((2, 0))
        self._labels = np.empty(0, np.int64)
        self._bins: list[Bin] = []
        self._classes = ("", "")
        self._fall = Glide(self, lambda _: self._draw())
        self._gathering = Glide(self, lambda _: self._draw())
        self._gathering.setEasingCurve(QEasingCurve.Type.InOutCubic)
        self._fall.setEasingCurve(QEasingCurve.Type.Linear)

    def show_cases(
        self, estimates: Estimates, count: int, classes: tuple[str, str], dropped: bool
    ) -> None:
        self._bins, self._classes = calibration.bins(estimates, count), classes
        top = [one for one in self._bins if one.count][-1]
        self._top.show((top.low, 0, top.high, 1.05))
        self._place(estimates)
        self._draw()
        self._fall.to(float(dropped))
        if dropped:
            self._fall.setDuration(_MILLISECONDS)

    def gather(self, gathered: bool) -> None:
        """After `show_cases`: each bin's cases move to its mean estimate and its fraction."""
        edges = self._edges[:: math.ceil(len(self._bins) / 10)]
        heights = [(at / 5, plain(at / 5)) for at in range(6)] if gathered else [(0, "")]
        self.frame((-0.03, 1.03), (-0.17, 1.05), [(x, plain(x, 2)) for x in edges], heights)
        happened = tr("What happened: fraction {one}", one=self._classes[1])
        said = tr("What the model said")
        if (count := sum(one.count for one in self._bins)) > _MOST and not gathered:
            said += f" ({sample_note(count, 'any', _MOST)})"
        self.titles(said, happened if gathered else "")
        self._diagonal.show_segments([[(0, 0), (1, 1)]] * gathered)
        if gathered:
            self.key((self.dots.mark, tr("a bin")), (self._diagonal.mark, tr("said = happened")))
            self._fall.jump(1.0)
        else:
            self.key((self.waiting.mark, tr("label still hidden")), *self.landed.key(self._classes))
        self._gathering.to(float(gathered))
        if gathered:
            self._gathering.setDuration(_MILLISECONDS // 2)

    @property
    def _edges(self) -> list[float]:
        return [0.0, *(one.high for one in self._bins)]

    def _place(self, estimates: Estimates) -> None:
        """Each bin fills in lines from the bottom, triangles first."""
        places = drawn(estimates.y, _MOST)
        some = Estimates.stated(estimates.p[places], estimates.y[places])
        self._labels = some.y.astype(np.int64)
        scatter = np.arange(len(some)) * 0.618 % 1
        self._from, self._to = np.array([some.p, 0.68 + 0.28 * scatter]), np.zeros((2, len(some)))
        self._dot = np.zeros_like(self._to)
        groups = [calibration.members(some, one) for one in self._bins]
        fullest = max(map(len, groups))
        columns = 5 if fullest <= 50 else 8
        pitch = min(0.07, _RIM / (fullest / columns + 1))
        for one, group in zip(self._bins, groups, strict=True):
            self._dot[:, group] = [[one.mean_probability or 0], [one.observed_fraction or 0]]
            line, column = np.divmod(np.arange(len(group)), columns)
            x = one.low + (one.high - one.low) * (column + 1) / (columns + 1)
            self._to[:, group[np.argsort(~some.y[group], kind="stable")]] = x, pitch * (line + 0.6)

    def _draw(self) -> None:
        time, together = self._fall.value or 0.0, self._gathering.value or 0.0
        walls = ([(x, 0), (x, _RIM * (1 - together))] for x in self._edges)
        self._walls.show_segments([[(0, 0), (1, 0)], *walls])
        starts = self._to[1].argsort(kind="stable").argsort() / max(len(self._labels), 1)
        gone = np.clip((time - starts * (1 - _FALLING)) / _FALLING, 0, 1) ** 2
        to = self._to + together * (self._dot - self._to)
        (x, y), down = self._from + gone * (to - self._from), gone == 1
        self.waiting.show(x[~down], y[~down])
        down &= together < 1
        labels = self._labels[down]
        self.landed.show(x[down], y[down], labels, lambda at: self._classes[labels[at]])
        filled = [one for one in self._bins if one.count and time == 1]
        dots = filled if together == 1 else []
        self.dots.show(
            [one.mean_probability or 0 for one in dots],
            [one.observed_fraction or 0 for one in dots],
        )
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
