"""One row's penalty as a hill for each weight: its slope, and the step down it."""

from collections.abc import Sequence

import numpy as np

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.style.motion import Glide
from chancelab_core.experiment.probability_examples import OneRowUpdate
from chancelab_core.support.arrays import Floats
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import tr

_ALONG = np.linspace(-1.5, 1.5, 121)
_HIGHEST, _LANE = 2.0, 2.5
"""The penalty at the top of a hill's picture, and the height from one picture to the next."""
_TANGENT = np.array([-0.36, 0.36])
_HEAD = 0.07


class WeightHills(Chart):
    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(tr("Each weight’s hill"), tr("The value of the weight"), tr("Penalty"))
        self._names, self._floors = names, -_LANE * np.arange(len(names))
        self.hills = self.add(Curve("muted", 2.5))
        self.slopes, self.steps = self.add(Curve("bad", 4)), self.add(Curve("accent", 4))
        self._old, self.new = self.add(Dots("ink", size=15)), self.add(Dots("accent", size=15))
        self._labels = [self.add(Note(size=17, bold=True, backed=True)) for _ in names]
        self._sizes = [self.add(Note("bad", 15, bold=True, backed=True)) for _ in names]
        self._glide = Glide(self, self._draw)
        self._example, self._asked, self._moving = OneRowUpdate(), False, False
        floors = [(floor, "0") for floor in self._floors]
        self.frame((_ALONG[0], _ALONG[-1]), (self._floors[-1] - 0.1, _HIGHEST), None, floors)

    def show_step(self, example: OneRowUpdate, asked: bool, moving: bool) -> None:
        """The first slope is left out while it is asked for, and the weights move only if told to."""
        self._example, self._asked, self._moving = example, asked, moving
        step, floors = example.step, self._floors
        heights = example.hills(np.tile(_ALONG, (len(floors), 1)))
        heights[heights > _HIGHEST] = np.nan
        self.hills.show_segments(
            list(zip(_ALONG, hill, strict=True)) for hill in heights + floors[:, None]
        )
        slopes = [plain(slope, 3) for slope in step.gradient.tolist()]
        slopes[0] = "?" if asked else slopes[0]
        said = []
        for place, (name, slope) in enumerate(zip(self._names, slopes, strict=True)):
            words, top = tr("slope {slope}", slope=slope), floors[place] + _HIGHEST
            self._labels[place].show(name, _ALONG[0], top, (0, 0))
            self._sizes[place].show(words, step.before[place], top, (0.5, 0))
            said.append(f"{name}: {words}.")
        self._glide.to(step.change * moving)
        self._draw(self._glide.value)
        self.key((self.slopes.mark, tr("contribution")), *[(self.steps.mark, tr("step"))] * moving)
        self.describe(" ".join(said))

    def _draw(self, change: Floats) -> None:
        step = self._example.step
        places = np.column_stack([step.before, step.before + change]).clip(_ALONG[0], _ALONG[-1])
        heights = self._example.hills(places).clip(0, _HIGHEST) + self._floors[:, None]
        self._old.show(places[:, 0], heights[:, 0])
        self.new.show(*((places[:, 1], heights[:, 1]) if self._moving else ()))
        tangents = [
            list(zip(x + _TANGENT, y + slope * _TANGENT, strict=True))
            for x, y, slope in zip(places[:, 0], heights[:, 0], step.gradient, strict=True)
        ]
        self.slopes.show_segments(tangents[self._asked :])
        arrows = map(_arrow, *places.T, self._floors)
        self.steps.show_segments(stroke for arrow in arrows for stroke in arrow)


def _arrow(start: float, end: float, y: float) -> list[list[tuple[float, float]]]:
    if abs(end - start) < 0.005:
        return []
    back = end - float(np.clip(end - start, -_HEAD, _HEAD))
    return [[(start, y), (end, y)], [(back, y + 0.1), (end, y), (back, y - 0.1)]]
