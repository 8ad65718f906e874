"""The cost curve, drawn only as far as the threshold has been moved, and a new week's beside it."""

import numpy as np

from chancelab.charts.chart import UNIT
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.charts.threshold import ThresholdChart
from chancelab.state.workbench import Workbench
from chancelab_core.experiment import new_weeks, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.new_weeks import HUNDREDTHS
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import tr


class CostTrail(ThresholdChart):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, tr("Cost against threshold"), tr("Threshold"), tr("Cost"))
        self.week = self.add(Curve("good", 2))
        self.found = self.add(Curve("ink", 3))
        self.add(self.line)
        self._best = self.add(Dots("good", "d", 15))
        self._point = self.add(Dots("accent", size=15))
        self.verdict = self.add(Note("good", 15, bold=True, backed=True))
        self._own = self._new = np.empty(0)
        self.forget()

    def forget(self) -> None:
        self._visited = (1.0, 0.0)
        self._shown: object = None

    def show_costs(self, experiment: Experiment) -> None:
        estimates, prices = results.validation(experiment), experiment.settings.costs
        at, week = experiment.settings.threshold, experiment.examples.games.weeks
        if (estimates, prices, week) != self._shown:
            self._shown = (estimates, prices, week)
            self._own = new_weeks.costs(estimates, prices)
            self._new = (
                new_weeks.costs(new_weeks.cases(experiment), prices) if week else np.empty(0)
            )
        low, high = self._visited = min(self._visited[0], at), max(self._visited[1], at)
        seen = (low <= HUNDREDTHS) & (high >= HUNDREDTHS)
        top = max(self._own.max(), self._new.max(initial=1))
        self.frame(UNIT, (0, 1.3 * top))
        self.found.show(HUNDREDTHS[seen], self._own[seen])
        self.line.show_vertical(at, (0, 1.05 * top))
        cost = float(results.confusion(experiment).cost(prices))
        self._point.show([at], [cost])
        key, words = [(self.found.mark, tr("your cases"))], ""
        self.week.show(HUNDREDTHS[: len(self._new)], self._new)
        self._best.show()
        if week:
            self._best.show([HUNDREDTHS[self._new.argmin()]], [self._new.min()])
            drawn = tr("a new week") if experiment.data.truth else tr("your cases, drawn again")
            key += [(self.week.mark, drawn), (self._best.mark, tr("its cheapest"))]
            words = tr(
                "Week {week}: your threshold costs {cost}.\nThe cheapest costs {lowest}.",
                week=week,
                cost=plain(float(self._new[round(100 * at)])),
                lowest=plain(float(self._new.min())),
            )
        self.verdict.show(words, 0.5, 1.18 * top)
        self.key(*key)
        self.describe(
            words
            or tr(
                "At threshold {threshold} the cost is {cost}.",
                threshold=plain(at),
                cost=plain(cost),
            )
        )
