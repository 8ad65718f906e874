"""One row's pushes as arrows: a line for each weight, and the step that it takes against them."""

from collections.abc import Sequence

import numpy as np

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.style.motion import Glide
from chancelab_core.models.worked_steps import Update
from chancelab_core.support.arrays import Floats
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import tr

_REACH = 1.8
_HEAD = 0.09
_APART = 0.17  # of each arrow from its line


class PushArrows(Chart):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(tr("The push on each weight"), axes=False)
        self._names = names
        lines = [[(-_REACH, -lane), (_REACH, -lane)] for lane in range(len(names))]
        self.add(Curve("edge", 2)).show_segments(lines)
        for lane, name in enumerate(names):
            self.add(Note(size=17, bold=True)).show(name, -_REACH - 0.1, -lane, (1, 0.5))
        self.pushes, self.steps = self.add(Curve("bad", 4)), self.add(Curve("accent", 4))
        self._old = self.add(Dots("ink", size=11))
        self.new = self.add(Dots("accent", size=15))
        self._sizes = [self.add(Note("bad", 15, bold=True)) for _ in names]
        self._glide = Glide(self, self._draw)
        self._moving, self._words = False, [""] * len(names)
        self.frame((-_REACH - 0.6, _REACH + 0.3), (0.55 - len(names), 0.65))

    def show_step(self, step: Update, asked: bool, moving: bool) -> None:
        """The first push is left out while it is asked for, and the weights move only if told to."""
        self._moving = moving
        pushes = step.gradient.copy()
        pushes[0] *= not asked
        self._words = [plain(push, 3) for push in pushes.tolist()]
        self._words[0] = "?" if asked else self._words[0]
        self._glide.to(np.array([step.before, pushes, step.change * moving]))
        self._draw(self._glide.value)
        self.key((self.pushes.mark, tr("contribution")), *[(self.steps.mark, tr("step"))] * moving)
        self.describe("; ".join(map("{}: {}".format, self._names, self._words)) + ".")

    def _draw(self, values: Floats) -> None:
        old, pushed, new = (values[0] + values * [[0], [1], [1]]).clip(-_REACH, _REACH)
        lanes = -np.arange(len(old), dtype=float)
        self._old.show(old, lanes)
        self.new.show(*((new, lanes) if self._moving else ()))
        for curve, ends, up in ((self.pushes, pushed, _APART), (self.steps, new, -_APART)):
            arrows = map(_arrow, old, ends, lanes + up)
            curve.show_segments(stroke for arrow in arrows for stroke in arrow)
        for note, words, x, y in zip(
            self._sizes, self._words, (old + pushed) / 2, lanes, strict=True
        ):
            note.show(words, x, y + _APART, (0.5, 1.1))


def _arrow(start: float, end: float, y: float) -> list[list[tuple[float, float]]]:
    if abs(end - start) < 0.005:
        return []
    back = end - float(np.clip(end - start, -_HEAD, _HEAD))
    return [[(start, y), (end, y)], [(back, y + 0.07), (end, y), (back, y - 0.07)]]
