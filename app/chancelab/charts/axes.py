"""Axes with round ticks, and none of pyqtgraph's rescaling."""

import math
from collections.abc import Sequence
from typing import Any

from chancelab.charts.library import pg
from chancelab.style import theme
from chancelab_core.support import number_format

Span = tuple[float, float]
Ticks = Sequence[tuple[float, str]]


def round_ticks(span: Span, room: float) -> Ticks:
    """Multiples of 1, 2 or 5 times a power of ten: about as many as there is room for."""
    rough = (span[1] - span[0]) / min(max(room, 2.5), 7)
    power = 10.0 ** math.floor(math.log10(rough))
    step = next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough * 0.9)
    values = [i * step for i in range(math.ceil(span[0] / step), math.floor(span[1] / step) + 1)]
    return [(value, _tick_text(value)) for value in values] or [(span[0], _tick_text(span[0]))]


def _tick_text(value: float) -> str:
    if abs(value) >= 1e9:
        return number_format.marked(f"{value:.3g}")
    return (
        number_format.marked(f"{value:,.0f}")
        if abs(value) >= 1e4 and value % 1 == 0
        else number_format.plain(value, 9)
    )


def make_axis(side: str, box: Any) -> Any:
    axis = pg.AxisItem(side, pen=theme.colour("edge"), textPen=theme.colour("muted"), linkView=box)
    axis.enableAutoSIPrefix(False)
    axis.setTickPen(theme.colour("grid"))
    axis.setGrid(255)
    axis.setStyle(tickFont=theme.font(12), hideOverlappingLabels=False, tickTextOffset=4)
    axis.label.setFont(theme.font(12))
    axis.label.document().setDocumentMargin(5)
    axis.setZValue(-1000)
    return axis
