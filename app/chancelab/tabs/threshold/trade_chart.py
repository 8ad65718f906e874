"""The two prices of every threshold, one against the other: its cost, and the team's late work."""

from dataclasses import replace

from PySide6.QtCore import Qt

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.state.workbench import Workbench
from chancelab.widgets.numbers import hundredths
from chancelab.wording import debrief_words
from chancelab_core.experiment import debrief, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.support.translation import tr


class TradeChart(Chart):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(
            tr("Every rule’s two prices"),
            tr("Hours of late work in a busy year"),
            tr("Cost in a busy year"),
            cursor=Qt.CursorShape.PointingHandCursor,
        )
        self._bench = bench
        self.every = self.add(Curve("edge", 2.5))
        self.barred, self.allowed = self.add(Curve("bad", 2.5)), self.add(Curve("good", 5))
        self.own, self._words = (
            self.add(Dots("accent", size=20)),
            self.add(Note("accent", 15, True, True)),
        )
        self._trades: list[debrief.Trade] = []
        self._shown: object = None
        self.key(
            (self.allowed.mark, tr("the team accepts it")),
            (self.barred.mark, tr("late even in a calm year")),
            (self.every.mark, tr("costs more, and saves no time")),
        )
        self.dragged.connect(self._drag)
        self.released.connect(bench.release)
        self.nudged.connect(self._nudge)

    def show_trades(self, experiment: Experiment) -> None:
        settings = experiment.settings
        shown = results.validation(experiment), replace(settings, threshold=0)
        if shown != self._shown:
            self._shown, self._trades = shown, debrief.trades(experiment)
            good = debrief.worth_choosing(self._trades) or self._trades
            widest, dearest = max(5, *(one.hours for one in good)), max(one.cost for one in good)
            cheapest = min(one.cost for one in self._trades if one.hours <= 1.6 * widest)
            self.frame((-0.1 * widest, 1.6 * widest), (0.85 * cheapest, 1.2 * dearest + 1))
            points = [(one.hours, one.cost) for one in self._trades]
            self.every.show_segments([points[self._trades.index(good[-1]) :]])
            self.barred.show_segments([points[: self._trades.index(good[0]) + 1]])
            self.allowed.show_segments([[(one.hours, one.cost) for one in good if one.fits_after]])
        own = debrief.trade(experiment)
        (_, right), (low, high) = self.spans
        x, y = min(own.hours, 0.97 * right), min(max(own.cost, 1.03 * low), 0.97 * high)
        self.own.show_one(x, y)
        anchor = (1.2, -0.4) if x > 0.7 * right else (-0.2, 0.3 if y > 0.9 * high else 1.6)
        self._words.show(tr("Your rule"), x, y, anchor)
        self.describe(
            debrief_words.price(results.confusion(experiment), settings.costs, settings.capacity)
        )

    def _drag(self, x: float, y: float) -> None:
        def distance(one: debrief.Trade) -> float:
            return (self.position(one.hours, one.cost) - self.position(x, y)).manhattanLength()

        self._bench.preview(Settings.threshold.to(min(self._trades, key=distance).threshold))

    def _nudge(self, across: int, up: int) -> None:
        """A lower threshold lies to the right, and a higher one above."""
        moved = self._bench.experiment.settings.threshold + (up - across) / 100
        self._bench.set(Settings.threshold.to(hundredths(moved)))
