"""Pick a column or drag a cut, and see its score against every other."""

from chancelab.charts import cases
from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Dots
from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab.state.workbench import Workbench
from chancelab.tabs.bayes_gini import table_controls
from chancelab.tabs.bayes_gini.node_source import NodeSource
from chancelab.tabs.bayes_gini.split_chart import SplitChart
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import bar_cell, cell
from chancelab.widgets.controls import Choice, Labelled
from chancelab.widgets.grid import Grid
from chancelab.widgets.numbers import NumberField
from chancelab.widgets.text import Text
from chancelab.wording import phrases, tree_words
from chancelab.wording.text_direction import with_names_isolated
from chancelab_core.counting import gini, splits
from chancelab_core.counting.splits import Candidates, Split, Survey
from chancelab_core.data.table import Table
from chancelab_core.experiment import results
from chancelab_core.experiment.counting_examples import TableExample
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import exact_and_decimal, fixed, grouped, plain, share
from chancelab_core.support.translation import Phrase, tr

_BY_SCORE = Phrase("Every candidate; lower is better")
_BY_GAIN = Phrase("Every candidate; the highest gain is best")

_NO_COLUMN = Phrase(
    "No column has two different values. Type rows on Naive Bayes, or choose another table."
)
_ALIKE = Phrase("No column has two different values at this node. Choose another on Tree.")


class SplitsPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.column = Choice(tr("Column to split on"), widest=160)
        self.column.chosen.connect(self._choose)
        self.cut = NumberField(TableExample.cut.range, 72, step=0.1)
        self.cut.entered.connect(lambda cut: self._choose(self.column.value(), cut))
        self.cut.refused.connect(bench.refused)
        self._cut = self.named("cut", Labelled("at", self.cut))
        self.before = self.figure("before", tr("Gini before the split"))
        self.groups = [self.figure(name, tr("Group")) for name in ("first", "second")]
        self.score = self.figure("score", tr("Weighted score"))
        self.chart = self.named("chart", SplitChart())
        self.picture = Card(tr("The two groups"), self.chart)
        self.ranking = self.named("ranking", Grid(tr("Each column’s best split"), choosable=True))
        self.ranking.chosen.connect(lambda place: self._choose(self._columns[place]))
        self.cuts = self.named("cuts", Chart(tr("The score of every cut"), "", tr("Score")))
        self._scores = self.cuts.add(Curve("ink", 1.6))
        self._point = self.cuts.add(Dots("accent", size=13))
        for chart in (self.chart, self.cuts):
            chart.dragged.connect(self._drag)
            chart.released.connect(bench.release)
            chart.nudged.connect(self._nudge)
        self._survey: BackgroundResult[Survey] = self.slow()
        self._candidates: BackgroundResult[Candidates | None] = self.slow()
        self._columns: list[str] = []
        self._shown: tuple[Candidates, Split] | None = None
        self.gain = Text(role="well")
        self.candidates = Card(_BY_SCORE(), (self.ranking, 2), self.gain, (self.cuts, 3))
        self.node = NodeSource(self)
        self._tables = table_controls.table_controls(self)
        self.lay_out(
            [
                self.named("split_column", Labelled(tr("Split on"), self.column)),
                self._cut,
                self.node.ask,
                None,
                self.node.switch,
                *self._tables,
            ],
            [self.before, *self.groups, self.score],
            self.picture,
            self.candidates,
        )

    def refresh(self, experiment: Experiment) -> None:
        at_node = self.node.refresh(experiment)
        for control in self._tables:
            control.setVisible(not at_node)
        if not at_node:
            self._show_table(*results.labelled_table(experiment), experiment.examples.clues)
        elif self.node.table is None:
            self._show_ranking(None)
            self._show_nothing(self.node.why_none)
        else:
            self._show_table(self.node.table, experiment.data.label, None)
        self.node.offer(self._shown[1] if self._shown else None)

    def _show_table(self, table: Table, label: str, clues: TableExample | None) -> None:
        """With no clues, these are the rows at a node of the tree."""
        digits = None if clues else tree_words.digits(self.bench.experiment.data)
        quick = table_controls.size(table) <= table_controls.QUICK
        survey = self._survey.get(
            (table, label), lambda progress: splits.survey(table, label, progress, digits), quick
        )
        ranked = survey.ranked if survey else ()
        self._columns, self._shown = [split.column for split in ranked], None
        names = [name for name in table.names if name in self._columns]
        self.column.offer({name: phrases.input_name(name) for name in names})
        self._show_ranking(survey)
        chosen = (
            survey.chosen(clues.split_column if clues else self.node.column) if survey else None
        )
        if not survey or not chosen:
            self._show_nothing(
                (_NO_COLUMN if clues else _ALIKE)() if survey else self._survey.why_none
            )
            return
        name = chosen.column
        self.column.show_value(name)
        self.ranking.show_choice(self._columns.index(name))
        column, classes = table.column(name), survey.classes
        found = self._candidates.get(
            (column, classes),
            lambda _: splits.candidates(column, classes, digits),
            len(table) <= table_controls.QUICK,
        )
        if not found:
            self._show_nothing(self._candidates.why_none)
            return
        split = found.chosen_split(clues.cut_of(name)) if clues else self.node.split(found)
        self._shown = found, split
        self._show_split(table, survey, found, split)

    def _show_split(self, table: Table, survey: Survey, found: Candidates, split: Split) -> None:
        name, classes = split.column, survey.classes
        self._show_figures(found, split)
        self.chart.show_split(found, classes, split)
        notes = [*self.node.notes, cases.sample_note(split.rows, "any") + "."]
        if split.rows < len(table):
            notes.append(
                tr(
                    "Rows left out for an unknown value: {count}.",
                    count=grouped(len(table) - split.rows),
                )
            )
        if not found.surely_best:
            notes.append(
                tr("There are too many groupings to try them all, so a better one may exist.")
            )
        if split.cut is not None:
            notes.append(tr("Drag the cut."))
        self.picture.say(" ".join(notes))
        self.gain.setText(
            tr(
                "Some columns have gaps, so a fall in the index counts only for the share of rows "
                "that are known. This split’s gain is ({before} − {gini}) × {rows}/{rows2} = "
                "{gain}.",
                before=share(split.before),
                gini=share(split.gini),
                rows=grouped(split.rows),
                rows2=grouped(survey.rows),
                gain=fixed(split.gain(survey.rows)),
            )
        )
        self._cut.setVisible(split.cut is not None)
        self.cuts.setVisible(split.cut is not None)
        if split.cut is not None:
            self.cut.show_value(split.cut)
            self.cuts.frame(self.chart.spans[0], (0, 1.1 * float(found.scores.max()) or 1))
            self.cuts.titles(
                tr("Cut of {input_name}", input_name=phrases.short(phrases.input_name(name))),
                tr("Score"),
            )
            self._scores.show_steps(found.distinct, found.scores)
            score, best = share(split.gini), share(found.best.gini)
            sentence = tr(
                "The cut at {cut} scores {score}; the best scores {best}.",
                cut=plain(split.cut),
                score=score,
                best=best,
            )
            self._point.show([split.cut], [float(split.gini)], lambda _: sentence)
            self.cuts.describe(sentence)

    def _show_ranking(self, survey: Survey | None) -> None:
        gaps = survey is not None and survey.has_gaps
        self.candidates.title.setText(_BY_GAIN() if gaps else _BY_SCORE())
        self.gain.setVisible(gaps)
        header = [tr("Best split of each column"), tr("Rows"), tr("Score"), *[tr("Gain")] * gaps]
        self.ranking.show_rows(header, [_row(s, survey) for s in survey.ranked] if survey else [])

    def _show_figures(self, found: Candidates, split: Split) -> None:
        totals = found.totals.tolist()
        self.before.show_value(share(gini.gini(totals)), _working(totals))
        for side, (figure, group) in enumerate(zip(self.groups, split.groups, strict=True)):
            figure.show_value(
                share(gini.gini(group)),
                _working(group),
                with_names_isolated(phrases.short(_rule(split, side), 32)),
            )
        terms = [
            f"{grouped(sum(g))}/{grouped(split.rows)} × {share(gini.gini(g))}"
            for g in split.groups
            if sum(g)
        ]
        self.score.show_value(exact_and_decimal(split.gini), " + ".join(terms))

    def _show_nothing(self, reason: str) -> None:
        for figure in (self.before, *self.groups, self.score):
            figure.show_value("–", " ")
        self._shown = None
        self.picture.say(reason)
        self.chart.show_nothing(reason)
        self.gain.hide()
        self._cut.hide()
        self.cuts.hide()

    def _choose(self, name: str, cut: float | None = None) -> None:
        self._preview(name, cut)
        self.bench.release()

    def _preview(self, name: str, cut: float | None) -> None:
        if self.node.switch.isChecked():
            self.node.try_out(name, cut)
        else:
            self.bench.preview(TableExample.split_column.to(name), TableExample.cut.to(cut))

    def _drag(self, x: float) -> None:
        if self._shown and self._shown[1].cut is not None:
            found = self._shown[0]
            self._preview(found.column.name, found.cut_beside(x, 0))

    def _nudge(self, across: int, up: int) -> None:
        if self._shown and (cut := self._shown[1].cut) is not None:
            found = self._shown[0]
            steps = (across + up) * (1 + len(found.distinct) // 100)
            self._choose(found.column.name, found.cut_beside(cut, steps))


def _row(split: Split, survey: Survey) -> list[str]:
    start, score = (
        [cell(with_names_isolated(_rule(split)), left=True), grouped(split.rows)],
        share(split.gini),
    )
    if survey.has_gaps:
        return [*start, score, cell(fixed(split.gain(survey.rows)), strong=True)]
    return [*start, bar_cell(score, float(split.gini), True)]


def _rule(split: splits.Split, side: int = 0) -> str:
    return f"{phrases.input_name(split.column)} {split.conditions[side]}"


def _working(counts: list[int] | tuple[int, ...]) -> str:
    total = sum(counts)
    squares = [f" − ({grouped(count)}/{grouped(total)})²" for count in counts if count]
    return (
        "1" + "".join(squares[:4]) + " − …" * (len(squares) > 4)
        if total
        else tr("No rows are on this side.")
    )
