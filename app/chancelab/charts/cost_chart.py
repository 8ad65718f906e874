"""Cost against threshold, as the staircase that it is."""

from chancelab.charts.chart import UNIT
from chancelab.charts.layers import Curve, Dots
from chancelab.charts.threshold import ThresholdChart
from chancelab.state.workbench import Workbench
from chancelab.wording import phrases
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics.threshold_sweep import Cheapest
from chancelab_core.support.number_format import in_full
from chancelab_core.support.translation import tr


class CostChart(ThresholdChart):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, tr("Cost against threshold"), tr("Threshold"), tr("Cost"))
        self.steps = self.add(Curve("ink", 1.6))
        self.best = self.add(Curve("good", 5))
        self.best_dot = self.add(Dots("good", "d", 14))
        self.add(self.line)
        self._point = self.add(Dots("accent", size=13))
        self._shown: object = None

    def show_costs(self, experiment: Experiment, cheapest: Cheapest | None) -> None:
        sweep, settings = results.all_thresholds(experiment), experiment.settings
        if (sweep, settings.costs) != self._shown:
            self._shown, totals = (sweep, settings.costs), sweep.costs(settings.costs)
            edges, totals = sweep.staircase(totals)
            top = float(totals.max()) or 1.0
            self.frame(UNIT, (-0.02 * top, 1.14 * top))
            self.steps.show_steps(edges, totals)
        cost = results.confusion(experiment).cost(settings.costs)
        sentence = tr(
            "At threshold {threshold} the cost is {cost}.",
            threshold=in_full(settings.threshold),
            cost=phrases.amount(cost),
        )
        self.show_threshold(settings.threshold)
        self._point.show([settings.threshold], [cost], lambda _: sentence)
        stretches, lowest = (cheapest.stretches[-50:], cheapest.cost) if cheapest else ((), 0.0)
        self.best.show_segments([(one.low or 0, lowest), (one.high, lowest)] for one in stretches)
        self.best_dot.show(
            [((one.low or 0) + one.high) / 2 for one in stretches],
            [lowest] * len(stretches),
            lambda at: tr(
                "Cost {lowest} for {stretch}",
                lowest=phrases.amount(lowest),
                stretch=phrases.stretch(stretches[at]),
            ),
        )
        self.describe(
            sentence
            + (
                " " + tr("The lowest is {lowest}.", lowest=phrases.amount(lowest))
                if cheapest
                else ""
            )
        )
