"""A limit on how many cases can be acted on."""

from chancelab.charts.chart import UNIT
from chancelab.charts.cost_chart import CostChart
from chancelab.charts.layers import Areas, Curve, Dots, Note
from chancelab.charts.threshold import ThresholdChart
from chancelab.page.base import Page
from chancelab.page.year_card import YearCard
from chancelab.state.workbench import Workbench
from chancelab.tabs.threshold import controls
from chancelab.tabs.threshold.trade_chart import TradeChart
from chancelab.widgets.cards import Card
from chancelab.wording import phrases
from chancelab.wording.debrief_words import YEARS
from chancelab_core.experiment import debrief, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.support.number_format import counted, grouped, in_full
from chancelab_core.support.translation import tr


class CapacityPage(Page):
    needs_model = shows_scores = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.acted = self.figure("acted", tr("Cases to act on"))
        self.overflow = self.figure("overflow", tr("Overflow"))
        self.cost = controls.cost_figure(self, tr("Cost, if all were handled"))
        self.fitting = self.figure("fitting", tr("Lowest cost that fits"))
        self.workload = self.named(
            "workload",
            ThresholdChart(
                bench, tr("Workload against threshold"), tr("Threshold"), tr("Cases acted on")
            ),
        )
        self._over = self.workload.add(Areas("bad_wash"))
        self._limit = self.workload.add(Curve("bad", 1.5, "dashed"))
        self._steps = self.workload.add(Curve("ink", 1.6))
        self.workload.add(self.workload.line)
        self._point = self.workload.add(Dots("accent", size=13))
        self._words = self.workload.add(Note("bad"))
        self.chart = self.named("chart", CostChart(bench))
        self._barred = self.chart.add(Areas("bad_wash"), beneath=True)
        self._barred_words = self.chart.add(Note("bad"))
        self.go = self.button("cheapest", tr("Go to the cheapest that fits"), self._go, "link")
        capacity = self.number(
            Settings.capacity, tr("We can act on"), width=72, empty=tr("no limit")
        )
        self.busy_year = self.for_lessons("busy", YearCard(YEARS[0]()))
        self.calm_year = self.for_lessons("calm", YearCard(YEARS[1]()))
        self.trade = self.named("trade", TradeChart(bench))
        self.lay_out(
            [capacity, controls.threshold(self, 200), None, *controls.costs(self)],
            [self.acted, self.overflow, self.cost, self.fitting],
            Card(tr("The workload of every threshold"), self.workload),
            Card(tr("The cost of every threshold"), self.chart, corner=self.go),
            self.only_with(Card(self.trade.accessibleName(), (self.trade, 1)), "trade"),
            self.busy_year,
            self.calm_year,
        )

    def refresh(self, experiment: Experiment) -> None:
        settings, matrix = experiment.settings, results.confusion(experiment)
        sweep, capacity = results.all_thresholds(experiment), settings.capacity
        if "trade" in self.only:
            self.trade.show_trades(experiment)
        limit = capacity if self.shows("limit") else None
        if "busy" in self.only:
            self.busy_year.show_year(matrix, settings.costs, limit)
            named = self.shows("calm") or self.shows("limit")
            self.busy_year.title.setText(YEARS[0]() if named else tr("This year"))
        if "calm" in self.only:
            self.calm_year.show_year(debrief.after_the_change(experiment), settings.costs, limit)
        self.acted.show_value(
            tr("{acted} of {total}", acted=grouped(matrix.acted), total=grouped(matrix.total)),
            counted(
                "{tp} caught + {count} false alarm",
                "{tp} caught + {count} false alarms",
                matrix.fp,
                tp=grouped(matrix.tp),
            ),
        )
        if capacity is None:
            self.overflow.show_value(tr("no limit"), tr("Type how many cases you can act on."))
        else:
            over = matrix.overflow(capacity)
            self.overflow.show_value(
                grouped(over),
                tr(
                    "{acted} − {capacity} must wait",
                    acted=grouped(matrix.acted),
                    capacity=grouped(capacity),
                )
                if over
                else tr(
                    "{acted} fits within {capacity}",
                    acted=grouped(matrix.acted),
                    capacity=grouped(capacity),
                ),
            )
        fitting, free = results.cheapest(experiment, capacity), results.cheapest(experiment)
        if fitting and free:
            extra = (
                "\n" + tr("with no limit it is {cost}", cost=phrases.amount(free.cost))
                if fitting.cost > free.cost
                else ""
            )
            self.fitting.show_value(
                phrases.amount(fitting.cost),
                tr("for {where}{extra}", where=controls.where(fitting), extra=extra),
            )
        else:
            self.fitting.show_value(
                tr("none fits"), tr("Too many cases have p = 1 for any threshold.")
            )
        self.go.disable_because("" if fitting else tr("No threshold fits this capacity."))
        marked = self.shows("cheapest_mark")
        self.chart.show_costs(experiment, fitting if marked else None)
        start = sweep.overflows_up_to(capacity)
        bottom, top = self.chart.spans[1]
        self._barred.show(*([] if start is None else [(UNIT[0], bottom, start, top)]))
        self._barred_words.show(
            tr("too many cases") if start and start > 0.25 else "", UNIT[0], top, (0, 0)
        )
        self.chart.key(
            *[(self.chart.best_dot.mark, tr("cheapest that fits"))] * marked,
            (self.chart.line.mark, tr("your threshold")),
        )
        top = 1.08 * matrix.total
        self.workload.frame(UNIT, (-0.02 * matrix.total, top))
        self._steps.show_steps(*sweep.staircase(sweep.acted))
        self.workload.show_threshold(settings.threshold)
        sentence = tr(
            "At threshold {threshold}, {acted} of {total} cases are acted on; overflow: {value}.",
            threshold=in_full(settings.threshold),
            acted=grouped(matrix.acted),
            total=grouped(matrix.total),
            value=self.overflow.value.text(),
        )
        self._point.show([settings.threshold], [matrix.acted], lambda _: sentence)
        limited = capacity is not None and capacity < top
        self._over.show(*([(UNIT[0], capacity or 0, UNIT[1], top)] if limited else []))
        self._limit.show_horizontal(capacity if limited else None, UNIT)
        self._words.show(tr("over capacity") if limited else "", UNIT[1], top, (1, 0))
        self.workload.key(
            (self._limit.mark, tr("capacity")), (self.workload.line.mark, tr("your threshold"))
        )
        self.workload.describe(sentence)

    def _go(self) -> None:
        experiment = self.bench.experiment
        if cheapest := results.cheapest(experiment, experiment.settings.capacity):
            self.bench.set(Settings.threshold.to(cheapest.threshold))
