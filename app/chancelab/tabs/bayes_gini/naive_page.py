"""Naive Bayes on a table: say what is known of a new case, and see each factor."""

from functools import partial

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget

from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.tabs.bayes_gini import table_controls
from chancelab.tabs.bayes_gini.table_editor import TableEditor
from chancelab.tabs.bayes_gini.verdict_view import VerdictView
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Choice, Segmented
from chancelab.widgets.layout import column, holder, row, scrolling
from chancelab.widgets.text import Text
from chancelab.wording import phrases
from chancelab_core.counting import naive_bayes
from chancelab_core.counting.naive_bayes import Tallies, Tally
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.worked_examples import TableExample
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

_AT_ONCE = 25


class NaivePage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.verdict = VerdictView(self, tr("Clue"))
        self.table = self.named("table", TableEditor(tr("The table"), bench, Experiment.with_table))
        self.clues: dict[str, Segmented | Choice] = {}
        self._rows: dict[tuple[str, tuple[str, ...]], QWidget] = {}
        self._clues = column(spacing=3)
        self._area = self.named("given", scrolling(holder(column(self._clues, None))))
        self._area.setMinimumHeight(theme.px(70))
        self._tallies: BackgroundResult[Tallies] = self.slow()
        self.known = Card(tr("The known cases"), (self.table, 1), corner=self.table.commands)
        self.lay_out(
            [
                *table_controls.table_controls(self),
                None,
                self.switch(TableExample.smooth),
            ],
            self.verdict.figures,
            Card(tr("What is known of the new case?"), (self._area, 2), (self.verdict.factors, 3)),
            self.known,
        )

    def refresh(self, experiment: Experiment) -> None:
        examples, (table, label) = experiment.examples, results.labelled_table(experiment)
        self.table.show_table(table, editable=table is examples.clues.table)
        self.known.say(
            tr("Invented patients, not for medical use. Click a box to change it.")
            if phrases.are_patients(table)
            else tr(
                "{count} rows. An empty cell is unknown; numbers are cut in two, near their median.",
                count=grouped(len(table)),
            )
        )
        tallies = self._tallies.get(
            (table, label),
            lambda progress: naive_bayes.tally(table, label, progress),
            table_controls.size(table) <= table_controls.QUICK,
        )
        self._offer(tallies.columns if tallies else ())
        if not tallies:
            self.verdict.show_nothing(self._tallies.why_none)
            return
        given = tallies.still_valid(examples.clues.given)
        for name, control in self.clues.items():
            control.show_value(given.get(name))
        lab_made = experiment.data.truth and table is not examples.clues.table
        verdict = tallies.verdict(examples.clues.given, examples.clues.smooth)
        self.verdict.show(verdict, "" if phrases.are_patients(table) or lab_made else label)

    def _offer(self, columns: tuple[Tally, ...]) -> None:
        """Only new clues are built, and of very many a few at a time: the window must not stall."""
        wanted = {(tally.name, tally.values): tally for tally in columns}
        for key in [key for key in self._rows if key not in wanted]:
            old = self._rows.pop(key)
            self._clues.removeWidget(old)
            old.hide()
            old.deleteLater()
            del self.clues[key[0]]
        missing = [(place, key) for place, key in enumerate(wanted) if key not in self._rows]
        for place, key in missing[:_AT_ONCE]:
            self._rows[key] = self._clue(wanted[key])
            self._clues.insertWidget(place, self._rows[key])
        if len(missing) > _AT_ONCE:
            QTimer.singleShot(20, self, self.update_view)

    def _clue(self, tally: Tally) -> QWidget:
        values = sorted(tally.values, key=lambda value: value.casefold() != "yes")
        options = {value: value or tr("unknown") for value in (*values, None)}
        few = len(values) <= 3 and sum(map(len, values)) <= 22
        control = Segmented(tally.name, options) if few else Choice(tally.name, options)
        control.chosen.connect(partial(self._observe, tally.name))
        self.clues[tally.name] = control
        name = phrases.named(phrases.input_name(tally.name), 40)
        return holder(
            row(
                (Text(name if not tally.cuts else tr("{name}, cut in two", name=name)), 1),
                control,
            )
        )

    def _observe(self, name: str, value: str | None) -> None:
        given = {**self.bench.experiment.examples.clues.given, name: value}
        self.bench.set(
            TableExample.given.to(
                {column: text for column, text in given.items() if text is not None}
            )
        )
