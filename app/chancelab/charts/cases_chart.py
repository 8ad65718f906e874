"""The validation cases along their probabilities, with the threshold through them."""

import numpy as np

from chancelab.charts import cases
from chancelab.charts.chart import UNIT, Point
from chancelab.charts.layers import Areas, Dots, Note
from chancelab.charts.placing import Lanes
from chancelab.charts.threshold import ThresholdChart
from chancelab.state.workbench import Workbench
from chancelab.wording import phrases
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics import decision
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.cache import remembered
from chancelab_core.support.number_format import grouped, in_full
from chancelab_core.support.translation import tr

_HEIGHT = (-0.55, 1.62)


@remembered(1)
def _lanes(estimates: Estimates) -> Lanes:
    return Lanes.of(estimates.p, estimates.y, countable=7)


class CasesChart(ThresholdChart):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench, tr("The cases and the threshold"), "")
        self._acting = self.add(Areas("wash"))
        self.dots = cases.CaseDots(self)
        self.rings = self.add(Dots("ink", size=18, hollow=True))
        self.add(self.line)
        self.counts = cases.Counts(self)
        self._rule = self.add(Note("accent", 13, bold=True))

    def enlarge(self, large: bool) -> None:
        size = 14 if large else 10
        self.dots.zeros.size, self.dots.ones.size, self.rings.size = size, 1.2 * size, 1.8 * size

    def case_at(self, experiment: Experiment, point: Point | None) -> int | None:
        """The place among the validation rows of the case that is pointed at."""
        at = self.dots.at(point)
        return None if at is None else int(_lanes(results.validation(experiment)).places[at])

    def show_cases(self, experiment: Experiment, cell: str | None = None) -> None:
        """The cases in one cell of the matrix, if it is named, are ringed."""
        data, threshold = experiment.data, experiment.settings.threshold
        estimates, matrix = results.validation(experiment), results.confusion(experiment)
        zero, one = (phrases.named(name, 14) for name in data.classes)
        self.frame(
            UNIT,
            _HEIGHT,
            y_ticks=list(enumerate(phrases.classes(data) if data.truth else (zero, one))),
        )
        self.titles(tr("Estimated probability of {one}", one=phrases.outcomes(data)[1]), "")
        lanes = _lanes(estimates)
        places, shown = lanes.places, estimates.take(lanes.places)
        heights = shown.y + 0.3 * lanes.offsets
        self.counts.show([(s.x, s.label - 0.35, s.count) for s in lanes.stacks], anchor=0)
        self.dots.show(
            shown.p,
            heights,
            shown.y,
            lambda at: phrases.case_with_estimate(
                data,
                data.validation,
                int(places[at]),
                phrases.estimate(experiment.model, shown.p[at]),
            ),
        )
        ringed = decision.members(shown, threshold, cell) if cell else np.empty(0, int)
        self.rings.show(shown.p[ringed], heights[ringed])
        self._acting.show((threshold, _HEIGHT[0], UNIT[1], _HEIGHT[1]))
        self.show_threshold(threshold)
        self._rule.show(
            tr("act when p ≥ {threshold}", threshold=in_full(threshold)),
            threshold,
            _HEIGHT[1],
            (-0.03 if threshold < 0.65 else 1.03, -0.1),
        )
        self.key(*(self.dots.key(phrases.classes(data)) if not data.truth else ()))
        self.describe(
            tr(
                "At threshold {threshold}, the rule acts on {acted} of {total}. False alarms: {fp}. "
                "Misses: {fn}.",
                threshold=in_full(threshold),
                acted=grouped(matrix.acted),
                total=grouped(matrix.total),
                fp=grouped(matrix.fp),
                fn=grouped(matrix.fn),
            )
        )
