"""A chart with the threshold as a line that can be dragged, or moved with the arrow keys."""

from PySide6.QtCore import Qt

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve
from chancelab.state.workbench import Workbench
from chancelab.widgets.numbers import hundredths
from chancelab_core.experiment.settings import Settings


class ThresholdChart(Chart):
    def __init__(self, bench: Workbench, name: str, x_title: str, y_title: str = "") -> None:
        super().__init__(name, x_title, y_title, cursor=Qt.CursorShape.SplitHCursor)
        self._bench = bench
        self.line = Curve("accent", 2.5)
        """For the page to add over its other layers."""
        self.stride = 1
        """The hundredths from one place that the line can be moved to, to the next."""
        self.dragged.connect(self._drag)
        self.released.connect(bench.release)
        self.nudged.connect(self._nudge)

    def show_threshold(self, threshold: float) -> None:
        self.line.show_vertical(threshold, self.spans[1])

    def _drag(self, x: float) -> None:
        if self.stride > 1:
            x = round(100 * x / self.stride) * self.stride / 100
        self._bench.preview(Settings.threshold.to(hundredths(x)))

    def _nudge(self, across: int, up: int) -> None:
        moved = self._bench.experiment.settings.threshold + self.stride * (across + up) / 100
        self._bench.set(Settings.threshold.to(hundredths(moved)))
