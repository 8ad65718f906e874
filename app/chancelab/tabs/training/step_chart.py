"""The one row on the sigmoid: how far it is from its label, and where an update takes it."""

import numpy as np

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.style.motion import Glide
from chancelab_core.experiment.probability_examples import OneRowUpdate
from chancelab_core.models.logistic import sigmoid
from chancelab_core.support.arrays import Floats
from chancelab_core.support.number_format import chance, plain
from chancelab_core.support.translation import tr

_REACH = 5.0
_SPAN = (-1.08 * _REACH, 1.08 * _REACH)


class StepChart(Chart):
    def __init__(self) -> None:
        super().__init__(tr("The row on the sigmoid"), "z", "p")
        z = np.linspace(*_SPAN, 90)
        self.add(Curve("edge", 2)).show(z, sigmoid(z))
        self._levels = [self.add(Curve(colour, 2, "dashed")) for colour in ("zero", "one")]
        self._gap, self._path = self.add(Curve("bad", 4)), self.add(Curve("accent", 5))
        self._rows = [self.add(Dots("zero", size=20)), self.add(Dots("one", "t1", 24))]
        self.after = self.add(Dots("accent", size=17))
        self._label, self._now = self.add(Note(size=15)), self.add(Note(size=15, bold=True))
        self._gap_name = self.add(Note("bad", 15))
        self._then = self.add(Note("accent", 15, bold=True))
        self._y, self._with_error, self._with_after = 1, False, False
        self._glide = Glide(self, self._draw)
        self.frame(_SPAN, (-0.1, 1.1), None, [(i / 4, plain(i / 4)) for i in range(5)])

    def show_row(self, example: OneRowUpdate, label: str, error: bool, after: bool) -> None:
        self._y, self._with_error, self._with_after = example.step_label, error, after
        before, then = example.prediction, example.step.prediction(example.prediction.inputs)
        for y, level in enumerate(self._levels):
            level.show_horizontal(y if y == self._y else None, _SPAN)
        self._label.show(label, 0, self._y, (0.5, self._y))
        self._glide.to(np.array([before.z, then.z if after else before.z]).clip(-40, 40))
        self._draw(self._glide.value)
        said = [tr("Before the update, p is {p}.", p=chance(before.p))]
        said += [tr("After it, p is {p}.", p=chance(then.p))] * after
        self.describe(" ".join(said))

    def _draw(self, logits: Floats) -> None:
        (p, new_p), (z, new_z) = sigmoid(logits).tolist(), logits.clip(-_REACH, _REACH).tolist()
        for y, dots in enumerate(self._rows):
            dots.show_one(z if y == self._y else None, p)
        across, up = _beside(z)
        if self._with_after:  # to the other side of the curve, or further from it
            across, up = (1.2, 0.7) if abs(z) < 2 else (across, up + np.sign(up))
        elif self._with_error and z < -2:  # clear of the error's line
            across, up = -0.15, 0.0
        self._now.show(f"p = {chance(p, 2)}", z, p, (across, up))
        self._gap.show_vertical(z if self._with_error else None, (p, self._y))
        roomy = self._with_error and abs(p - self._y) > 0.25
        side = 1.2 if z > 0 else -0.2
        self._gap_name.show(tr("error") * roomy, z, (p + 3 * self._y) / 4, (side, 0.5))
        way = np.linspace(z, new_z, 30 if self._with_after else 0)
        self._path.show(way, sigmoid(way))
        self.after.show_one(new_z if self._with_after else None, new_p)
        words = tr("after: {p}", p=chance(new_p, 2)) * self._with_after
        self._then.show(words, new_z, new_p, _beside(new_z))


def _beside(z: float) -> tuple[float, float]:
    """An anchor that keeps words off the curve, and on the chart."""
    if z < -2:
        return (0.2, 1.6)
    return (-0.2, 0.2) if z < 1.5 else (0.0, -0.4) if z < 3.5 else (0.95, -0.7)
