"""Drag the threshold through the cases, and see what it changes and what it cannot."""

from chancelab.charts import cases
from chancelab.charts.cases_chart import CasesChart
from chancelab.charts.chart import Point
from chancelab.page.base import Page
from chancelab.page.week_button import WeekButton
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.tabs.threshold import controls
from chancelab.tabs.threshold.accuracy import AccuracyTable, accuracy_working
from chancelab.tabs.threshold.cost_trail import CostTrail
from chancelab.tabs.threshold.matrix import Matrix
from chancelab.widgets.cards import Card
from chancelab.widgets.text import Text, announce
from chancelab.wording import phrases
from chancelab_core.experiment import results, selected_rows
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.support.number_format import grouped, in_full, share
from chancelab_core.support.translation import tr


class DecidePage(Page):
    needs_model = shows_scores = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.right = self.figure("share_right", tr("Accuracy"))
        self.precision = self.figure("precision", tr("Precision"))
        self.recall = self.figure("recall", tr("Recall"))
        self.cost = controls.cost_figure(self)
        self.loss = self.figure("loss", tr("Validation loss"))
        self.chart = self.named("chart", CasesChart(bench))
        self.dots, self.rings = self.chart.dots, self.chart.rings
        self.matrix = self.named("matrix", Matrix())
        self.matrix.toggled.connect(self.update_view)
        self.matrix.opened.connect(lambda: self._open(None))
        self.chart.offer_rows(self._open)
        self.rows = self.rows_link(lambda: self._open(None))
        self.unmoved = self.named("unmoved", Text(role="small"))
        self.accuracy = self.named("accuracy", AccuracyTable())
        self.picture = Card(tr("Every case, and the line that decides"), self.chart)
        self.named("note", self.picture.note)
        self.trail = self.named("cost_trail", CostTrail(bench))
        self._week = self.for_lessons("new_week", WeekButton(self, tr("Try a new week")))
        self._week.clicked.connect(lambda: announce(self.trail, self.trail.accessibleDescription()))
        counts = Card(
            tr("What happens to them"),
            (self.matrix, 1),
            self.accuracy,
            self.unmoved,
            note=tr("Choose a cell to ring its cases."),
            corner=self.rows,
        )
        counts.setMinimumWidth(theme.px(350))
        self.lay_out(
            [
                controls.threshold(self),
                self._week,
                self.switch(Settings.show_accuracy),
                None,
                *controls.costs(self),
            ],
            [self.right, self.precision, self.recall, self.cost, self.loss],
            (self.picture, 3),
            (counts, 2),
            (
                self.only_with(Card(tr("The costs that you have found"), self.trail), "cost_trail"),
                3,
            ),
        )

    def refresh(self, experiment: Experiment) -> None:
        data = experiment.data
        estimates, matrix = results.validation(experiment), results.confusion(experiment)
        tp, fp, fn = (grouped(count) for count in (matrix.tp, matrix.fp, matrix.fn))
        self.precision.show_value(
            share(matrix.precision),
            f"{tp} / ({tp} + {fp})" if matrix.acted else tr("No case is acted on: 0 / 0."),
        )
        self.recall.show_value(
            share(matrix.recall),
            f"{tp} / ({tp} + {fn})"
            if estimates.positives
            else tr("No case has {one}: 0 / 0.", one=phrases.outcomes(data)[1]),
        )
        self.loss.show_value(
            phrases.loss(estimates.loss),
            tr("the threshold cannot move it"),
            phrases.loss_title(data),
        )
        self.right.setVisible("share_right" in self.only)
        self.right.show_value(share(matrix.accuracy), accuracy_working(matrix))
        self.matrix.enlarge(bool(self.only))
        self.matrix.light("lit_column" in self.only, "lit_row" in self.only)
        self.matrix.show_counts(matrix, phrases.classes(data), self.shows("abbreviations"))
        if "cost_trail" in self.only:
            self.trail.show_costs(experiment)
        else:
            self.trail.forget()
        self.accuracy.setVisible(experiment.settings.show_accuracy)
        if experiment.settings.show_accuracy:
            self.accuracy.show_matrix(matrix)
        counts = [grouped(one.count) for one in results.bins(experiment)]

        self.unmoved.setText(
            tr(
                "Also unmoved: {model}\nand the bin counts {counts}",
                model=experiment.model.describe(data),
                counts=" · ".join(counts[:10]) + " …" * (len(counts) > 10),
            )
        )
        self.chart.enlarge(bool(self.only))
        self.chart.show_cases(experiment, self.matrix.chosen)
        note = tr(
            "{sample_note}. The cases stay where they are.", sample_note=cases.judged_note(data)
        )
        if experiment.settings.treats_groups_apart:
            note += " " + tr("This page uses one threshold for all, not the groups’ own.")
        self.picture.say(note)
        # A step may hold the line still, so there the title does not ask for a drag.
        title = self.chart if self.only else self.picture
        self.picture.title.setText(title.accessibleName())

    def forget_choices(self) -> None:
        if self.matrix.chosen:
            self.matrix.choose(None)

    def _open(self, point: Point | None) -> None:
        experiment, cell = self.bench.experiment, self.matrix.chosen
        if (place := self.chart.case_at(experiment, point)) is not None:
            self.show_rows_at_dot(selected_rows.at_validation_dot(experiment, place))
            return
        heading = tr(
            "At threshold {threshold}: {cell}",
            threshold=in_full(experiment.settings.threshold),
            cell=phrases.MATRIX_CELLS[cell]() if cell else tr("all four cells"),
        )
        self.show_rows(heading, selected_rows.in_cell(experiment, cell))
