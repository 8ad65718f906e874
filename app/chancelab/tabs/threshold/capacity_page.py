"""A limit on how many cases can be acted on."""

from chancelab.charts.chart import UNIT
from chancelab.charts.cost_chart import CostChart
from chancelab.charts.layers import Areas, Curve, Dots, Note
from chancelab.charts.threshold import ThresholdChart
from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.tabs.threshold import controls
from chancelab.widgets.cards import Card
from chancelab.wording import phrases
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.support.number_format import in_full


class CapacityPage(Page):
    needs_model = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.acted = self.figure("acted", "Cases to act on")
        self.overflow = self.figure("overflow", "Overflow")
        self.cost = controls.cost_figure(self, "Cost, if all were handled")
        self.fitting = self.figure("fitting", "Lowest cost that fits")
        self.workload = self.named(
            "workload",
            ThresholdChart(bench, "Workload against threshold", "Threshold", "Cases acted on"),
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
        self.go = self.button("cheapest", "Go to the cheapest that fits", self._go, "link")
        capacity = self.number(Settings.capacity, "We can act on", width=72, empty="no limit")
        self.lay_out(
            [capacity, controls.threshold(self, 150), None, *controls.costs(self)],
            [self.acted, self.overflow, self.cost, self.fitting],
            Card("The workload of every threshold", self.workload),
            Card("And its cost", self.chart, corner=self.go),
        )

    def refresh(self, experiment: Experiment) -> None:
        settings, matrix = experiment.settings, results.confusion(experiment)
        sweep, capacity = results.all_thresholds(experiment), settings.capacity
        self.acted.show_value(
            f"{matrix.acted:,} of {matrix.total:,}",
            f"{matrix.tp:,} caught + {matrix.fp:,} false alarms",
        )
        if capacity is None:
            self.overflow.show_value("no limit", "Type how many cases you can act on.")
        else:
            over = matrix.overflow(capacity)
            self.overflow.show_value(
                f"{over:,}",
                f"{matrix.acted:,} − {capacity:,} must wait"
                if over
                else f"{matrix.acted:,} fits within {capacity:,}",
            )
        fitting, free = results.cheapest(experiment, capacity), results.cheapest(experiment)
        if fitting and free:
            extra = (
                f"\nwith no limit it is {phrases.amount(free.cost)}"
                if fitting.cost > free.cost
                else ""
            )
            self.fitting.show_value(
                phrases.amount(fitting.cost), f"for {controls.where(fitting)}{extra}"
            )
        else:
            self.fitting.show_value("none fits", "Too many cases have p = 1 for any threshold.")
        self.go.disable_because("" if fitting else "No threshold fits this capacity.")
        self.chart.show_costs(experiment, fitting)
        start = sweep.overflows_up_to(capacity)
        bottom, top = self.chart.spans[1]
        self._barred.show(*([] if start is None else [(UNIT[0], bottom, start, top)]))
        self._barred_words.show(
            "too many cases" if start and start > 0.25 else "", UNIT[0], top, (0, 0)
        )
        self.chart.key(
            (self.chart.best_dot.mark, "cheapest that fits"),
            (self.chart.line.mark, "your threshold"),
        )
        top = 1.08 * matrix.total
        self.workload.frame(UNIT, (-0.02 * matrix.total, top))
        self._steps.show_steps(*sweep.staircase(sweep.acted))
        self.workload.show_threshold(settings.threshold)
        sentence = (
            f"At threshold {in_full(settings.threshold)}, {matrix.acted:,} of {matrix.total:,} cases "
            f"are acted on; overflow: {self.overflow.value.text()}."
        )
        self._point.show([settings.threshold], [matrix.acted], lambda _: sentence)
        limited = capacity is not None and capacity < top
        self._over.show(*([(UNIT[0], capacity or 0, UNIT[1], top)] if limited else []))
        self._limit.show_horizontal(capacity if limited else None, UNIT)
        self._words.show("over capacity" if limited else "", UNIT[1], top, (1, 0))
        self.workload.key(
            (self._limit.mark, "capacity"), (self.workload.line.mark, "your threshold")
        )
        self.workload.describe(sentence)

    def _go(self) -> None:
        experiment = self.bench.experiment
        if cheapest := results.cheapest(experiment, experiment.settings.capacity):
            self.bench.set(Settings.threshold.to(cheapest.threshold))
