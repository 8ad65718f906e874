"""One row's penalty as a hill for each weight: its slope, and the step down it."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt, Signal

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
    rolled = Signal(int, float)
    """The place of a weight, and the value that its ball has been moved to."""

    def __init__(self, names: Sequence[str]) -> None:
        super().__init__(tr("Each weight’s hill"), tr("The value of the weight"), tr("Penalty"))
        self._names, self._floors = names, -_LANE * np.arange(len(names))
        self.hills = self.add(Curve("muted", 2.5))
        self.slopes, self.steps = self.add(Curve("bad", 4)), self.add(Curve("accent", 4))
        self.balls, self.new = self.add(Dots("ink", size=20)), self.add(Dots("accent", size=15))
        self._labels = [self.add(Note(size=17, bold=True, backed=True)) for _ in names]
        self._sizes = [self.add(Note("bad", 15, bold=True, backed=True)) for _ in names]
        self._glide = Glide(self, self._draw)
        self._example, self._asked, self._moving = OneRowUpdate(), False, False
        floors = [(floor, "0") for floor in self._floors]
        self.frame((_ALONG[0], _ALONG[-1]), (self._floors[-1] - 0.1, _HIGHEST), None, floors)
        self._held: int | None = None
        """The ball in hand, while the balls may be moved."""
        self._ring = self.add(Dots("accent", size=32, hollow=True))
        self.pressed.connect(lambda _, y: self._take(int((_HIGHEST + 0.25 - y) // _LANE)))
        self.dragged.connect(self._roll)
        self.nudged.connect(self._nudge)

    def let_roll(self, free: bool) -> None:
        """While the balls can be dragged, their slopes are left for a later step."""
        self._held = (self._held or 0) if free else None
        if free:
            self.setCursor(Qt.CursorShape.SizeHorCursor)
        else:
            self.unsetCursor()

    def _take(self, place: int) -> None:
        if self._held is not None:
            self._held = min(max(place, 0), len(self._names) - 1)
            self.show_step(self._example, self._asked, self._moving)

    def _roll(self, x: float) -> None:
        if self._held is not None:
            self.rolled.emit(self._held, round(20 * float(np.clip(x, _ALONG[0], _ALONG[-1]))) / 20)

    def _nudge(self, across: int, up: int) -> None:
        """Up and down choose a ball."""
        self._take((self._held or 0) - up)
        if across:
            self._roll(self._example.step.before[self._held or 0] + across / 10)
            self.released.emit()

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
        said, sloped = [], self._held is None
        for place, (name, slope) in enumerate(zip(self._names, slopes, strict=True)):
            words, top = tr("slope {slope}", slope=slope), floors[place] + _HIGHEST
            value = f"{name} = {plain(step.before[place], 2)}"
            self._labels[place].show(value, _ALONG[0], top, (0, 0))
            self._sizes[place].show(words * sloped, step.before[place].clip(-0.6, 1), top, (0.5, 0))
            said.append(f"{value}: {words}." if sloped else f"{value}.")
        self._glide.to(np.array([step.before, step.change * moving]))
        self._draw(self._glide.value)
        self.key(*[(self.steps.mark, tr("step"))] * moving)
        self.describe(" ".join(said if self._held is None else said[self._held :][:1]))

    def _draw(self, motion: Floats) -> None:
        (before, change), held = motion, self._held
        places = np.column_stack([before, before + change]).clip(_ALONG[0], _ALONG[-1])
        heights = self._example.hills(places).clip(0, _HIGHEST) + self._floors[:, None]
        self.balls.show(places[:, 0], heights[:, 0])
        self._ring.show(*(() if held is None else (places[held, :1], heights[held, :1])))
        self.new.show(*((places[:, 1], heights[:, 1]) if self._moving else ()))
        slopes = self._example.step.gradient
        tangents = [
            list(zip(x + _TANGENT, y + slope * _TANGENT, strict=True))
            for x, y, slope in zip(places[:, 0], heights[:, 0], slopes, strict=True)
        ]
        self.slopes.show_segments(tangents[self._asked :] if held is None else [])
        arrows = map(_arrow, *places.T, self._floors)
        self.steps.show_segments(stroke for arrow in arrows for stroke in arrow)


def _arrow(start: float, end: float, y: float) -> list[list[tuple[float, float]]]:
    if abs(end - start) < 0.005:
        return []
    back = end - float(np.clip(end - start, -_HEAD, _HEAD))
    return [[(start, y), (end, y)], [(back, y + 0.1), (end, y), (back, y - 0.1)]]
