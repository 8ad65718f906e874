"""Grey that covers a chart, except where it has been wiped."""

import numpy as np

from chancelab.charts.axes import Span
from chancelab.charts.layers import Areas

_EDGES = np.linspace(-0.02, 1.02, 161)  # in shares of the chart's width or height
_MIDDLES = (_EDGES[:-1] + _EDGES[1:]) / 2
_BRUSH = 0.125


class Fog(Areas):
    def __init__(self) -> None:
        super().__init__("line")
        self._foggy = np.ones((len(_MIDDLES),) * 2, bool)

    def cover_again(self) -> None:
        self._foggy[:] = True

    def wipe(self, x: float, y: float, spans: tuple[Span, Span]) -> None:
        across, up = (
            _MIDDLES - (at - low) / (high - low)
            for at, (low, high) in zip((x, y), spans, strict=True)
        )
        self._foggy &= np.hypot(across[:, None], up) > _BRUSH

    def show_over(self, spans: tuple[Span, Span], wanted: bool) -> None:
        x, y = (low + _EDGES * (high - low) for low, high in spans)
        # One box for each unbroken run of fog in a column: it starts and ends at a change.
        changes = np.argwhere(np.diff(self._foggy & wanted, prepend=False, append=False))
        self.show(*((x[i], y[j], x[i + 1], y[k]) for i, j, _, k in changes.reshape(-1, 4)))
