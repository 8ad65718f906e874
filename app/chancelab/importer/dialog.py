"""The one import dialog: good guesses, the rows, and the outcome of each choice as it is made."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QCheckBox, QDialog, QWidget

from chancelab.importer.choices import Choices
from chancelab.importer.column_choices import ColumnChoices
from chancelab.importer.columns import ColumnList
from chancelab.importer.notes import sentences
from chancelab.importer.offers import Offers
from chancelab.importer.present import Present
from chancelab.importer.question import Question
from chancelab.importer.reading import Reading
from chancelab.importer.rows import RowsCard
from chancelab.importer.sharing import Sharing
from chancelab.state.background_result import BackgroundResult
from chancelab.style import theme
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, holder, row, scrolling, size_within_screen
from chancelab.widgets.progress_dialog import wait_for
from chancelab.widgets.text import Text, literal, set_role
from chancelab.wording import phrases
from chancelab.wording.text_direction import with_names_isolated
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing.choices import plan as planning
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.importing.columns.source import Source
from chancelab_core.importing.counting_tables import holds_messages
from chancelab_core.importing.origin import Origin
from chancelab_core.importing.prepare import prepare
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Cancelled, Progress, part
from chancelab_core.support.translation import tr

_QUICK = 20_000  # cells, up to which a choice is worked through on the spot


class ImportDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        origin: Origin | None,
        present: Present | None = None,
        warning: Callable[[Data], str] = lambda _: "",
    ) -> None:
        """With `present`, it changes the columns of the table in use."""
        super().__init__(parent)
        self.setWindowTitle(
            tr("Columns – Chance Lab") if present else tr("Import a table – Chance Lab")
        )
        self.origin, self._present, self._warning = origin, present, warning
        self.source: Source | None = present.source if present else None
        self.plan: Plan | None = None
        """With `origin`, what the data was made from."""
        self._choices = Choices(**vars(present.plan)) if present else Choices()
        self._problem = ""
        self._data: Data | None = None
        self._work: BackgroundResult[Data] = BackgroundResult(self)
        self._work.changed.connect(self._refresh)
        self._make_controls()
        self._connect()
        self._lay_out()
        size_within_screen(self, 1000, 640)

    def run(self) -> Data | None:
        """The imported data. None if the user gave up, or if `source` is a table of messages."""
        try:
            if self.origin and not self._present:
                self._read(self.origin)
            if self.holds_messages:
                return None
            self._refresh()
            return self._data if self.exec() else None
        except Cancelled:
            return None
        finally:
            self._work.stop()

    @property
    def holds_messages(self) -> bool:
        return bool(
            self.source and not self.plan and not self._present and holds_messages(self.source)
        )

    def _make_controls(self) -> None:
        present = self._present
        self.question, self.reading, self.offers = Question(), Reading(), Offers()
        self.columns, self.own = ColumnList(), ColumnChoices()
        self.rows = RowsCard(present.data if present else None)
        self.sharing = Sharing(present.plan.split if present else None)
        self.fill = QCheckBox(tr("Fill the gaps"))
        self.fill.setToolTip(
            tr(
                "A number takes the training rows’ median, and a gap among categories is a category."
            )
        )
        self.unfold = Button(tr("How it is read…"), self._unfold)
        self.outcome, self.caution = Text(), Text(role="bad")
        self.leave_out = Button("", self._leave_out_telling_column)
        self.accept_button = Button(
            tr("Apply") if present else tr("Import"), self.accept, "primary"
        )
        self.accept_button.setDefault(True)

    def _connect(self) -> None:
        self.question.sheet.chosen.connect(partial(self._reread, "sheet"))
        self.question.label.chosen.connect(self._choose_label)
        self.question.positive.chosen.connect(self._choose_positive)
        self.question.purpose.chosen.connect(partial(self._choose, Choices.choose_purpose))
        self.question.group.chosen.connect(partial(self._choose, Choices.choose_group))
        self.reading.chosen.connect(self._reread)
        self.reading.first_line.refused.connect(self._show_problem)
        self.offers.missing_chosen.connect(partial(self._reread, "missing"))
        for features in (self.columns.chosen, self.offers.features_chosen):
            features.connect(partial(self._choose, Choices.choose_features))
        self.columns.selected.connect(self._show_column)
        self.own.kind.chosen.connect(
            lambda kind: self._choose(Choices.choose_kind, self.columns.selection, kind)
        )
        self.own.reference.chosen.connect(self._choose_reference)
        self.own.positives_chosen.connect(self._tick_positives)
        self.fill.clicked.connect(lambda: self._settle("fill_missing", self.fill.isChecked()))
        self.sharing.changed.connect(self._refresh)
        self.sharing.seed.entered.connect(partial(self._settle, "seed"))
        self.sharing.refused.connect(self._show_problem)

    def _lay_out(self) -> None:
        features = Card(tr("From these columns"), (self.columns, 1), self.own)
        if not self.origin:
            features.say(
                tr("Only these columns were kept. For the others, import the table again.")
            )
        self._table = holder(row((features, 2), (self.rows, 3)))
        said = scrolling(holder(column(self.caution, self.outcome, None, spacing=2)))
        said.setMinimumHeight(theme.px(92))
        buttons = row(
            self.leave_out,
            self.fill,
            self.offers,
            None,
            Button(tr("Cancel"), self.reject),
            self.accept_button,
        )
        self.setLayout(
            column(
                self.question,
                (self._table, 5),
                Bar(self.sharing, None, self.unfold),
                self.reading,
                (said, 1),
                buttons,
                margin=14,
            )
        )
        self.reading.hide()
        self.unfold.setVisible(self.origin is not None)

    def _unfold(self) -> None:
        self.reading.show()
        self.unfold.hide()

    def _read(self, origin: Origin) -> None:
        def read(progress: Progress) -> tuple[Source, str | None]:
            source = origin.read(progress)
            probability = planning.guess_probability(source, planning.guess(source).label)
            progress(1)
            return source, probability

        try:
            source, probability = wait_for(
                self.parentWidget() or self, tr("Reading the table…"), read
            )
        except InputError as error:
            self.source, self._problem = None, str(error)
        else:
            if not self.source or source.names != self.source.names:
                self._choices = Choices(probability=probability)
            self.source = source
        self.origin = origin

    def _reread(self, name: str, value: Any) -> None:
        if self.origin and value != getattr(self.origin, name):
            with suppress(Cancelled):
                self._read(replace(self.origin, **{name: value}))
            self._refresh()

    def _settle(self, name: str, value: object) -> None:
        self._choices.settled[name] = value
        self._refresh()

    def _choose(self, choose: Callable[..., None], *values: object) -> None:
        choose(self._choices, self.plan, *values)
        self._refresh()

    def _choose_label(self, label: str) -> None:
        if self.source:
            self._choices.choose_label(self.source, label)
            self._refresh()

    def _choose_positive(self, value: str | tuple[str, ...] | None) -> None:
        if value is not None:
            self._choose(Choices.choose_positives, (value,) if isinstance(value, str) else value)
        elif self.plan:
            self.columns.setCurrentItem(self.columns.items[self.plan.label])

    def _tick_positives(self, values: tuple[str, ...]) -> None:
        if values:
            self._choose(Choices.choose_positives, values)
        else:
            self._show_problem(tr("Tick at least one value to count as 1."))

    def _choose_reference(self, value: str | None) -> None:
        if name := self.columns.selection:
            self._choices.choose_reference(name, value)
            self._refresh()

    def _refresh(self) -> None:
        source, self._data = self.source, None
        if self.origin:
            self.reading.show_origin(self.origin, source)
        self.question.show_source(source)
        for widget in (self._table, self.sharing, self.fill):
            widget.setVisible(source is not None)
        for widget in (self.offers, self.caution, self.leave_out):
            widget.hide()
        if source is None:
            self._unfold()
            self._show_problem(self._problem)
            return
        try:
            split = None if self._choices.settled.get("probability") else self.sharing.value()
            self.plan = plan = self._choices.plan(source, split)
        except InputError as error:
            self._show_problem(str(error))
            return
        self._show_plan(source, plan)
        quick = len(source) * len(source.names) <= _QUICK and not plan.counts
        work = partial(_prepared, source, plan, self._present)
        self._data = data = self._work.get((source, plan), work, quick)
        if self._work.problem:
            self._show_problem(self._work.problem)
            return
        if data:
            self.offers.show_for(source, plan, rereadable=self.origin is not None)
            self._show_caution(data)
        set_role(self.outcome, "")
        said = sentences(data) if data else [tr("Working…")]
        self.outcome.setText(" ".join(said).strip())
        self.accept_button.disable_because("" if data else tr("The rows are still being prepared."))

    def _show_caution(self, data: Data) -> None:
        text = " ".join([self._warning(data), *results.fit_warnings(data)]).strip()
        self.caution.setText(with_names_isolated(text))
        self.caution.setVisible(bool(text))
        if len(data.features) > 1 and (name := results.telling_column(data)):
            self.leave_out.setText(literal(tr("Leave out “{name}”", name=phrases.named(name, 16))))
            self.leave_out.show()

    def _leave_out_telling_column(self) -> None:
        if self._data and self.plan:
            name = results.telling_column(self._data)
            self._choose(Choices.choose_features, tuple(n for n in self.plan.features if n != name))

    def _show_plan(self, source: Source, plan: Plan) -> None:
        self.question.show_plan(source, plan)
        self.sharing.show_plan(plan)
        self.columns.show_plan(planning.column_notes(source, plan), plan)
        self._show_column()
        self.rows.show_table(source, plan)
        self.fill.setChecked(plan.fill_missing)
        self.fill.setVisible(any(source.field(name).known < len(source) for name in plan.features))

    def _show_column(self) -> None:
        if self.source and self.plan:
            name = self.columns.selection
            self.own.show_column(self.source.field(name) if name else None, self.plan)

    def _show_problem(self, problem: str) -> None:
        set_role(self.outcome, "bad")
        self.outcome.setText(problem)
        self.accept_button.disable_because(problem)


def _prepared(source: Source, plan: Plan, present: Present | None, progress: Progress) -> Data:
    data = prepare(source, plan, part(progress, 0, 0.6))
    data = present.continued_by(data) if present else data
    data.prepare(part(progress, 0.6, 0.7))
    start = Experiment.start(data)
    start = start if data.predictions else start.fitted(part(progress, 0.7, 0.9))
    return results.prepare(start, part(progress, 0.9, 1)).data
