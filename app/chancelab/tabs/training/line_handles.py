"""Two handles on a line: where they stand, and the line that moving them makes."""

import numpy as np

from chancelab.charts.axes import Span
from chancelab_core.experiment import by_hand, surface
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.arrays import Floats

_TURN = np.radians(3)
_SLIDE = 0.015  # of the picture, for each press of a key
_ASTRAY = 0.02  # a handle this near the line is still on it


def on_a_plane(line: Parameters) -> Parameters:
    """The line of a single input stands upright."""
    return Parameters((*line.weights, 0.0)[:2], line.bias)


class LineHandles:
    """Seen from the first handle towards the second, label 1 is on the left."""

    def __init__(self) -> None:
        self.spots: Floats = np.empty((0, 2))
        """There are none while the line is out of sight."""
        self._line, self._size = Parameters.zero(2), np.ones(2)

    def follow(self, line: Parameters, spans: tuple[Span, Span], held: bool) -> None:
        """They stay where they were put, for as long as the line passes through them."""
        self._line, self._size = line, np.ptp(spans, axis=1)
        if held:
            return
        flat = on_a_plane(line)
        ends = np.array(surface.boundary(flat, 0.5, spans).ends)
        if not len(ends) or np.allclose(*ends):
            self.spots = np.empty((0, 2))
            return
        start, along = ends[0], ends[1] - ends[0]
        shares = (self.spots - start) / self._size**2 @ along / np.sum((along / self._size) ** 2)
        before, self.spots = self.spots, start + np.outer(shares, along)
        near = abs(self.spots - before) < _ASTRAY * self._size
        if not (len(before) and near.all() and (abs(shares - 0.5) < 0.5).all()) or self._too_near():
            self.spots = start + np.outer([0.2, 0.8], along)
        if self._left() @ flat.weights < 0:
            self.spots = self.spots[::-1].copy()

    def begin_at(self, point: Floats) -> None:
        """A new line, to be drawn from here with the second handle."""
        self.spots = np.array([point, point])

    def moved(self, handle: int, point: Floats) -> Parameters:
        """The line turns about the other handle."""
        if len(self._line.weights) == 1:
            self.spots[:, 0] = point[0]
            return self._through(point, np.array([self._line.weights[0] or 1.0]))
        self.spots[handle] = point
        return self._line if self._too_near() else self._through(point, self._left())

    def slid(self, by: Floats) -> Parameters:
        """Only the bias changes."""
        towards = np.array(on_a_plane(self._line).weights)
        self.spots = self.spots + by * (towards != 0)
        return Parameters(self._line.weights, round(float(-towards @ self.spots[0]), 3) + 0.0)

    def nudged(self, across: int, up: int) -> Parameters:
        """Left and right turn the line. Up and down slide it towards label 1's side and back."""
        if not len(self.spots):
            return self._line
        towards = np.array(on_a_plane(self._line).weights) * self._size
        if len(self._line.weights) == 1:
            return self.slid(_SLIDE * (across + up) * self._size)
        if up:
            return self.slid(_SLIDE * up * self._size * towards / np.hypot(*towards))
        cos, sin, middle = np.cos(across * _TURN), np.sin(across * _TURN), self.spots.mean(axis=0)
        turned = (self.spots - middle) / self._size @ [[cos, -sin], [sin, cos]]
        self.spots = middle + turned * self._size
        return self._through(middle, self._left())

    def _left(self) -> Floats:
        across, up = self.spots[1] - self.spots[0]
        return np.array([-up, across])

    def _too_near(self) -> bool:
        return bool(np.linalg.norm(self._left()[::-1] / self._size) < 0.04)

    def _through(self, point: Floats, towards: Floats) -> Parameters:
        sureness = float(np.linalg.norm(self._line.weights)) or 1.0
        return by_hand.line_through(point[: len(towards)], towards, max(sureness, 0.01))
