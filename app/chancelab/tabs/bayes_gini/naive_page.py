"""Naive Bayes on a table: say what is known of a new case, and see each factor.

On the training rows the same counts are a model, which can be put in use.
"""

from dataclasses import replace
from functools import partial
from typing import Any

from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.tabs.bayes_gini import table_controls
from chancelab.tabs.bayes_gini.clue_list import ClueList
from chancelab.tabs.bayes_gini.confidence_view import ConfidenceView
from chancelab.tabs.bayes_gini.table_editor import TableEditor
from chancelab.tabs.bayes_gini.verdict_view import VerdictView
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button, Choice, Labelled, Segmented
from chancelab.widgets.layout import holder, row, scrolling
from chancelab.wording import clue_tables, phrases
from chancelab_core.classifiers.naive_bayes_model import DEFAULT_RANGES, FAMILY, NaiveBayesModel
from chancelab_core.counting.naive_bayes import Tallies
from chancelab_core.experiment import clues, double_counting, results
from chancelab_core.experiment.counting_examples import TableExample
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, part
from chancelab_core.support.translation import tr

_ON_THE_SPOT = 1_000
"""Rows up to which a model is counted and judged without leaving the window's thread."""


class NaivePage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.verdict = VerdictView(self, tr("Clue"))
        self.table = self.named("table", TableEditor(tr("The table"), bench, Experiment.with_table))
        self.confidence = self.named("confidence_scores", ConfidenceView())
        self._tallies: BackgroundResult[Tallies] = self.slow()
        self._scores: BackgroundResult[list[double_counting.Scores]] = self.slow()
        self._row = -1
        """The validation row that was last taken as the new case."""

        self._list = ClueList()
        self._list.observed.connect(self._observe)
        self._list.unfinished.connect(self.update_view)
        self.clues = self._list.controls
        area = self.named("given", scrolling(self._list))
        self.take = Button(tr("Try a validation row"), self._take_a_row, "link")
        self.twice = Choice(TableExample.twice.label, widest=170)
        self.twice.chosen.connect(lambda name: self._count(twice=name))
        self.case = Card(
            tr("What is known of the new case?"),
            (area, 2),
            (self.verdict.factors, 3),
            (self.verdict.bars, 5),
            row(self.named("twice", Labelled(TableExample.twice.label, self.twice)), None),
            corner=self.take,
        )

        self.view = Segmented(tr("Show"), {True: tr("Scores"), False: tr("Rows")})
        self.view.show_value(True)
        self.view.chosen.connect(lambda _: self.update_view())
        self.known = Card(
            tr("The known cases"),
            (self.table, 1),
            (self.confidence, 1),
            corner=holder(row(self.view, self.table.commands)),
        )

        self.ranges = self.entry(TableExample.ranges.range, lambda n: self._count(ranges=int(n)))
        self.use = self.button("use_model", tr("Use as the model"), self._use)
        self.use.setToolTip(tr("Calibration and Threshold then judge naive Bayes."))
        self.smooth = self.switch(TableExample.smooth)
        self.lay_out(
            [
                *table_controls.table_controls(self),
                self.named("ranges", Labelled(TableExample.ranges.label, self.ranges)),
                None,
                self.smooth,
                self.use,
            ],
            self.verdict.figures,
            self.case,
            self.known,
        )

    def refresh(self, experiment: Experiment) -> None:
        (table, label), model = results.labelled_table(experiment), clues.shown_model(experiment)
        recipe, example = clues.recipe(experiment), experiment.examples.clues
        self._show_controls(experiment, model)
        if model and self.view.value():
            self._show_scores(experiment, model)
        else:
            self._show_table(experiment)
        tallies = self._tallies.get(
            (table, label, recipe.ranges, model and model.clues),
            partial(clues.tallies, experiment),
            model is not None or table_controls.size(table) <= table_controls.QUICK,
        )
        columns = tallies.columns if tallies else ()
        given = tallies.still_valid(example.given) if tallies else {}
        self._list.show_clues(columns, given)
        self.parts["given"].setMinimumHeight(theme.px(136 if self.only else 70))
        names = {tally.name: clue_tables.clue_name(tally.name) for tally in columns}
        self.twice.offer({None: tr("none"), **names})
        self.twice.show_value(recipe.twice if recipe.twice in names else None)
        self.parts["ranges"].setVisible(any(not one.levels for one in table.columns))
        self.case.say(self._about_the_case(experiment, given, names.get(recipe.twice or "")))
        if not tallies:
            self.verdict.show_nothing(self._tallies.why_none)
            return
        lab_made = experiment.data.truth and table is not example.table
        self.verdict.show(
            clues.verdict(experiment, tallies),
            "" if phrases.are_patients(table) or lab_made else label,
        )

    def _show_controls(self, experiment: Experiment, model: NaiveBayesModel | None) -> None:
        recipe, in_use = clues.recipe(experiment), experiment.model.family == FAMILY
        self.ranges.show_value(recipe.ranges)
        self.smooth.setChecked(recipe.smooth)
        self.smooth.setEnabled(not model)
        self.smooth.setToolTip(tr("As a model, naive Bayes is always smoothed.") if model else "")
        if clues.counts_training_rows(experiment):
            self.use.setText(tr("Use as the model"))
        else:
            self.use.setText(tr("Show the model") if in_use else tr("Model the training rows"))
        self.use.setVisible(not experiment.data.predictions and not (in_use and model))
        self.take.setVisible(bool(model))
        self.view.setVisible(bool(model))
        self.table.commands.setVisible(not model)

    def _show_table(self, experiment: Experiment) -> None:
        table, _ = results.labelled_table(experiment)
        self.confidence.hide()
        self.table.show()
        own = table is experiment.examples.clues.table
        self.table.show_table(table, editable=own and self.shows("editing"))
        self.known.title.setText(tr("The known cases"))
        self.known.say(
            tr("Invented patients, not for medical use. Click a box to change it.")
            if phrases.are_patients(table)
            else tr(
                "{count} rows. An empty cell is unknown; numbers are cut into ranges of about "
                "equal count.",
                count=grouped(len(table)),
            )
        )

    def _show_scores(self, experiment: Experiment, model: NaiveBayesModel) -> None:
        data, bins = experiment.data, experiment.settings.bins
        scores = self._scores.get(
            (data, model, bins),
            partial(double_counting.once_and_twice, data, model, bins),
            len(data.validation) <= _ON_THE_SPOT,
        )
        self.table.hide()
        self.confidence.show()
        self.confidence.show_scores(data, scores or ())
        self.flattery.setVisible(data.flatters)
        repaired = experiment.model_of(FAMILY) != model
        self.known.title.setText(
            tr("Was it too sure before its repair?") if repaired else tr("Is it too sure?")
        )
        self.known.say(clue_tables.TOP_FIFTH() if scores else self._scores.why_none)

    def _about_the_case(
        self, experiment: Experiment, given: dict[str, str], twice: str | None
    ) -> str:
        data, model = experiment.data, clues.shown_model(experiment)
        taken = model is not None and 0 <= self._row < len(data.validation)
        if model and taken and given == clues.of_validation_row(model, data, self._row):
            return tr(
                "{case}, which has {outcome}.",
                case=phrases.case(data, data.validation, self._row),
                outcome=phrases.outcomes(data)[int(data.validation.labels[self._row])],
            )
        if twice and clues.recipe(experiment).twice not in given:
            return tr("Give {name} a value, to see it counted twice.", name=twice)
        return ""

    def _observe(self, name: str, value: str | None) -> None:
        given = {**self.bench.experiment.examples.clues.given, name: value}
        self.bench.set(
            TableExample.given.to(
                {column: text for column, text in given.items() if text is not None}
            )
        )

    def _take_a_row(self) -> None:
        data = self.bench.experiment.data
        if model := clues.shown_model(self.bench.experiment):
            self._row = (self._row + 1) % len(data.validation)
            self.bench.set(TableExample.given.to(clues.of_validation_row(model, data, self._row)))
            self.update_view()  # the next row may have the very same clues

    def _count(self, **changes: Any) -> None:
        """On the training rows, another way of counting is another model."""
        recipe = replace(clues.recipe(self.bench.experiment), **changes)
        if clues.counts_training_rows(self.bench.experiment):
            self._make_model(recipe)
        else:
            self.bench.edit(lambda experiment: clues.with_table_recipe(experiment, recipe))

    def _use(self) -> None:
        if own := self.bench.experiment.model_of(FAMILY):
            self.bench.edit(lambda experiment: clues.on_training_rows(experiment).with_model(own))
        else:
            self._make_model(clues.Recipe(DEFAULT_RANGES))

    def _make_model(self, recipe: clues.Recipe) -> None:
        data = self.bench.experiment.data

        def make(progress: Progress) -> NaiveBayesModel:
            model = recipe.model(data, part(progress, 0, 0.8))
            _ = results.estimates(data, model).ranking  # remembered, so the window need not wait
            return model

        if max(len(data.training), len(data.validation)) <= _ON_THE_SPOT:
            self.bench.edit(lambda one: clues.on_training_rows(one).with_model(recipe.model(data)))
        else:
            self.bench.make_model(make)
            self.bench.edit(clues.on_training_rows)
