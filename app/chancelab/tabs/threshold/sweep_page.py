"""Every threshold at once: its cost, and its place on the ROC curve."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from chancelab.charts.chart import Chart
from chancelab.charts.cost_chart import CostChart
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.page.base import Page
from chancelab.page.in_a_step import is_covered
from chancelab.state.workbench import Workbench
from chancelab.tabs.threshold import controls
from chancelab.tabs.threshold.crossing_chart import CrossingChart
from chancelab.tabs.threshold.ten_cases import TenCases
from chancelab.widgets.cards import Card
from chancelab.widgets.text import Text
from chancelab.wording import phrases
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.metrics.threshold_sweep import Sweep
from chancelab_core.support.number_format import grouped, in_full, share
from chancelab_core.support.translation import tr


class _ChartWithEnds(CostChart):
    """It names the costs of acting on all and on none, within the plot however short that is."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._dots = self.add(Dots("ink", size=8))
        self.notes = [self.add(Note("muted", backed=True)) for _ in range(2)]

    def show_ends(self, everyone: float, nobody: float) -> None:
        self._dots.show([0, 1], [everyone, nobody])
        self.notes[0].show(tr("act on all: {everyone}", everyone=phrases.amount(everyone)))
        self.notes[1].show(tr("act on none: {nobody}", nobody=phrases.amount(nobody)))
        self._place_notes()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._place_notes()

    def _place_notes(self) -> None:
        top = self.position(0, self.spans[1][1]).y()
        for note, x, y in zip(self.notes, self._dots.x, self._dots.y, strict=False):
            room = (self.position(x, y).y() - top) / note.item.textItem.boundingRect().height()
            aside = 0 if room >= 1.2 else 0.06 if x else -0.06  # clear of its dot
            note.show(note.text, x, y, (x + aside, min(1.2, room)))


class SweepPage(Page):
    needs_model = shows_scores = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.cost = controls.cost_figure(self, tr("Cost at this threshold"))
        self.lowest = self.figure("lowest", tr("Lowest cost on these rows"))
        self.theory = self.figure("theory", tr("Best threshold in theory"))
        self.auc = self.figure("auc", tr("Area under the ROC curve"))
        self.chart = self.named("chart", _ChartWithEnds(bench))
        self._theory = self.chart.add(Curve("muted", 1.5, "dashed"), beneath=True)
        self._doubts = self.chart.add(Dots("good", "t", 11, hollow=True))
        self._factors = [self.chart.add(Note("good")) for _ in range(2)]
        self.doubt = self.named("doubt", Text(role="well"))
        self.roc = self.named(
            "roc",
            Chart(
                tr("ROC curve"),
                tr("False-alarm rate"),
                tr("Recall"),
                square=True,
                cursor=Qt.CursorShape.CrossCursor,
            ),
        )
        self.roc.add(Curve("muted", 1, "dashed")).show([0, 1], [0, 1])
        self._curve = self.roc.add(Curve("ink", 1.6))
        self.point = self.roc.add(Dots("accent", size=16))
        self.roc.dragged.connect(self._drag)
        self.roc.released.connect(bench.release)
        self.roc.nudged.connect(self._nudge)
        self.trade = Card(tr("The trade (ROC)"), self.roc)
        go = self.button("cheapest", tr("Go to the cheapest"), self._go_to_cheapest, "link")
        self.costs = Card(tr("The cost of every threshold"), self.chart, self.doubt, corner=go)
        self.crossing = self.named("crossing", CrossingChart(bench))
        one_case = Card(tr("One case: act, or wait?"), self.crossing)
        self.ten = self.named("ten_cases", TenCases())
        self._ten_card = Card("", self.ten)
        self.lay_out(
            [controls.threshold(self), None, *controls.costs(self)],
            [self.cost, self.lowest, self.theory, self.auc],
            (self.costs, 3),
            (self.trade, 2),
            (self.only_with(self._ten_card, "ten_cases"), 2),
            (self.only_with(one_case, "crossing"), 3),
        )

    def refresh(self, experiment: Experiment) -> None:
        sweep, costs = self._sweep(), experiment.settings.costs
        cheapest, half, double = (results.cheapest(experiment, miss=f) for f in (1, 0.5, 2))
        assert cheapest and half and double
        marked = self.shows("cheapest_mark")
        self.chart.show_costs(experiment, cheapest if marked else None)
        self.lowest.show_value(
            phrases.amount(cheapest.cost),
            tr("for {where}", where=controls.where(cheapest)),
            tr("Lowest cost of a threshold") if sweep.certain else tr("Lowest cost on these rows"),
        )
        theory, (alarm, miss) = (
            costs.break_even,
            map(phrases.amount, (costs.false_alarm, costs.miss)),
        )
        self.theory.show_value(
            share(theory),
            tr("Neither mistake costs anything.")
            if theory is None
            else tr("{alarm} / ({alarm} + {miss}), if calibrated", alarm=alarm, miss=miss),
        )
        in_theory = self.shows("theory") and not is_covered(self, "theory")
        self.crossing.stride = 10 if "ten_cases" in self.only else 1
        if "ten_cases" in self.only:
            p = round(experiment.settings.threshold, 1)
            self._ten_card.title.setText(tr("Ten cases with p = {p}", p=in_full(p)))
            self.ten.show_costs(costs, p, phrases.classes(experiment.data))
        if "crossing" in self.only:
            now = self.bench.rules.now if self.bench.rules else None
            told = not (now and now.covered)
            self.crossing.show_costs(costs, experiment.settings.threshold, told)
        self._theory.show_vertical(theory if in_theory else None, self.chart.spans[1])
        self.costs.say(
            tr(
                "No threshold acts on none: even 1 acts on every case with p = 1, and these rows have {certain}.",
                certain=grouped(sweep.certain),
            )
            if sweep.certain
            else ""
        )
        self.chart.key(
            *[(self.chart.best_dot.mark, tr("cheapest here"))] * marked,
            *[(self._doubts.mark, tr("if a miss cost ½ or 2×"))] * self.shows("doubt"),
            *[(self._theory.mark, tr("in theory"))] * in_theory,
            (self.chart.line.mark, tr("your threshold")),
        )
        self.chart.show_ends(*sweep.extremes(costs))
        others, low = [half.threshold, double.threshold], 0.01 * self.chart.spans[1][1]
        self._doubts.show(others, [low, low])
        close = abs(others[0] - others[1]) < 0.05
        self._factors[0].show("2×, ½" if close else "½", others[0], low, (0.5, 1.25))
        self._factors[1].show("" if close else "2×", others[1], low, (0.5, 1.25))
        if not self.shows("doubt"):
            self._doubts.show()
            for factor in self._factors:
                factor.show()
        self.doubt.setText(
            tr(
                "If a miss cost half as much, the cheapest would be {where}. At double, {where2}.",
                where=controls.where(half),
                where2=controls.where(double),
            )
        )
        self.auc.show_value(*phrases.auc(experiment.data, sweep.auc))
        matrix = results.confusion(experiment)
        rates = tr(
            "Recall {recall} at false-alarm rate {false_alarm_rate}",
            recall=share(matrix.recall),
            false_alarm_rate=share(matrix.false_alarm_rate),
        )
        if sweep.roc:
            self._curve.show_thinned(*sweep.roc)
            self.point.show([matrix.false_alarm_rate or 0], [matrix.recall or 0], lambda _: rates)
            self.trade.say(tr("{rates}. Drag the point.", rates=rates))
        else:
            self._curve.show()
            self.point.show()
            self.trade.say(tr("No curve: these rows all have one label. Try more rows."))
        self.roc.describe(
            tr(
                "{note} The threshold is {threshold}.",
                note=self.trade.note.text(),
                threshold=in_full(experiment.settings.threshold),
            )
        )

    def _sweep(self) -> Sweep:
        return results.all_thresholds(self.bench.experiment)

    def _drag(self, false_alarm_rate: float, recall: float) -> None:
        if (threshold := self._sweep().threshold_near(false_alarm_rate, recall)) is not None:
            self.bench.preview(Settings.threshold.to(threshold))

    def _nudge(self, across: int, up: int) -> None:
        sweep, present = self._sweep(), self.bench.experiment.settings.threshold
        self.bench.set(
            Settings.threshold.to(
                sweep.threshold_beside(present, -(across + up) * (1 + len(sweep.p) // 100))
            )
        )

    def _go_to_cheapest(self) -> None:
        if cheapest := results.cheapest(self.bench.experiment):
            self.bench.set(Settings.threshold.to(cheapest.threshold))
