"""Drag the threshold through the cases, and see what it changes and what it cannot."""

import numpy as np

from chancelab import wording
from chancelab.charts import cases
from chancelab.charts.chart import UNIT
from chancelab.charts.layers import Areas, Dots, Note
from chancelab.charts.threshold import ThresholdChart
from chancelab.page import Page
from chancelab.tabs.threshold import controls
from chancelab.tabs.threshold.matrix import Matrix
from chancelab.widgets.cards import Card
from chancelab.widgets.text import Text
from chancelab.workbench import Workbench
from chancelab_core import decision, evaluation
from chancelab_core.experiment import Experiment
from chancelab_core.notation import plain, share

_HEIGHT = (-0.5, 1.62)


class DecidePage(Page):
    needs_model = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.precision = self.figure("precision", "Precision")
        self.recall = self.figure("recall", "Recall")
        self.cost = controls.cost_figure(self)
        self.loss = self.figure("loss", "Validation loss")
        self.chart = self.named(
            "chart",
            ThresholdChart(
                bench, "The cases and the threshold", "Estimated probability of label 1"
            ),
        )
        self._acting = self.chart.add(Areas("wash"))
        self.dots = cases.CaseDots(self.chart)
        self.rings = self.chart.add(Dots("ink", size=18, hollow=True))
        self.chart.add(self.chart.line)
        self._rule = self.chart.add(Note("accent", 13, bold=True))
        self.chart.frame(UNIT, _HEIGHT, y_ticks=[(0, "label 0"), (1, "label 1")])
        self.matrix = self.named("matrix", Matrix())
        self.matrix.toggled.connect(self.update_view)
        self.unmoved = self.named("unmoved", Text(role="small"))
        self.picture = Card("Drag the line through the cases", self.chart)
        self.lay_out(
            [controls.threshold(self), None, *controls.costs(self)],
            [self.precision, self.recall, self.cost, self.loss],
            (self.picture, 3),
            (
                Card(
                    "What happens to them",
                    (self.matrix, 1),
                    self.unmoved,
                    note="Choose a cell to ring its cases.",
                ),
                2,
            ),
        )

    def refresh(self, experiment: Experiment) -> None:
        data, threshold = experiment.data, experiment.settings.threshold
        estimates, matrix = evaluation.validation(experiment), evaluation.confusion(experiment)
        tp, fp, fn = (f"{count:,}" for count in (matrix.tp, matrix.fp, matrix.fn))
        self.precision.show_value(
            share(matrix.precision),
            f"{tp} / ({tp} + {fp})" if matrix.acted else "No case is acted on: 0 / 0.",
        )
        self.recall.show_value(
            share(matrix.recall),
            f"{tp} / ({tp} + {fn})" if estimates.positives else "No case has label 1: 0 / 0.",
        )
        self.loss.show_value(wording.loss(estimates.loss), "the threshold cannot move it")
        self.matrix.show_counts(matrix)
        counts = [f"{one.count:,}" for one in evaluation.bins(experiment)]
        weights = "" if data.predictions else f"{wording.parameters(experiment.model)}; "
        self.unmoved.setText(
            f"Also unmoved: {weights}bin counts {' · '.join(counts[:10])}{' …' * (len(counts) > 10)}"
        )
        places = cases.drawn(len(estimates))
        shown = estimates.take(places)
        heights = shown.y + 0.3 * cases.scatter(len(places))
        self.dots.show(
            shown.p,
            heights,
            shown.y,
            lambda at: wording.case_with_estimate(
                data, data.validation, int(places[at]), shown.p[at]
            ),
        )
        ringed = (
            decision.members(shown, threshold, self.matrix.chosen)
            if self.matrix.chosen
            else np.empty(0, int)
        )
        self.rings.show(shown.p[ringed], heights[ringed])
        self._acting.show((threshold, _HEIGHT[0], UNIT[1], _HEIGHT[1]))
        self.chart.show_threshold(threshold)
        self._rule.show(
            f"act when p ≥ {plain(threshold)}",
            threshold,
            _HEIGHT[1],
            (-0.03 if threshold < 0.65 else 1.03, -0.1),
        )
        self.picture.say(
            f"{cases.sample_note(len(estimates), 'validation rows')}. The cases stay where they are."
        )
        self.chart.key(*(self.dots.key(wording.classes(data)) if not data.truth else ()))
        self.chart.describe(
            f"At threshold {plain(threshold)}, {matrix.acted:,} of {matrix.total:,} cases are acted on, "
            f"with {fp} false alarms and {fn} misses."
        )


PAGE = DecidePage
