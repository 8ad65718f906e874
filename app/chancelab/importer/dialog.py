"""The one import dialog: good guesses, a preview, and the outcome of each choice as it is made."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QDialog, QWidget

from chancelab.importer.columns import ColumnList
from chancelab.importer.notes import sentences
from chancelab.state.background_result import BackgroundResult
from chancelab.style import theme
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Button, Choice, Labelled
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column, holder, row, scrolling, size_within_screen
from chancelab.widgets.numbers import Field, NumberField
from chancelab.widgets.progress_dialog import wait_for
from chancelab.widgets.text import Text, set_role
from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing.choices import plan as planning
from chancelab_core.importing.choices.plan import Plan
from chancelab_core.importing.columns.source import Source
from chancelab_core.importing.origin import Origin
from chancelab_core.importing.prepare import prepare
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import SEED
from chancelab_core.support.number_format import counted, grouped, plain
from chancelab_core.support.progress import Cancelled, Progress, part
from chancelab_core.support.translation import tr

_QUICK = 20_000  # cells, up to which a choice is worked through on the spot


class ImportDialog(QDialog):
    def __init__(self, parent: QWidget, origin: Origin) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Import a table – Chance Lab"))
        self.origin = origin
        self.source: Source | None = None
        self._chosen: dict[str, Any] = {}
        """What the user has settled. The rest of the plan is guessed."""
        self._own_probability: str | None = None
        self._training = False
        """The user has asked to train, so no column of probabilities is guessed."""
        self.plan: Plan | None = None
        """With `origin`, what the data was made from."""
        self._problem = self._typed_seed = ""
        self._data: Data | None = None
        self._work: BackgroundResult[Data] = BackgroundResult(self)
        self._work.changed.connect(self._refresh)
        self._make_controls()
        self._lay_out()
        size_within_screen(self, 960, 590)

    def run(self) -> Data | None:
        """The imported data, or None if the user gave up."""
        try:
            self._read(self.origin)
            return self._data if self.exec() else None
        except Cancelled:
            return None
        finally:
            self._work.stop()

    def _make_controls(self) -> None:
        self.sheet, self.label = Choice(tr("Sheet")), Choice(tr("Label"))
        self.positive, self.purpose = (
            Choice(tr("The value that counts as 1")),
            Choice(tr("Purpose"), widest=340),
        )
        self.decimal = Choice(
            tr("Decimal mark"), {None: tr("guess"), ".": tr("point"), ",": tr("comma")}
        )
        self.encoding, self.split = Field(tr("Encoding")), Field(tr("Split"))
        self.encoding.setFixedWidth(theme.px(100))
        self.split.setFixedWidth(theme.px(90))
        self.seed = NumberField(SEED)
        self.columns = ColumnList()
        self.preview = Grid(tr("The first rows"), row_height=24)
        self.outcome = Text()
        self.accept_button = Button(tr("Import"), self.accept, "primary")
        self.accept_button.setDefault(True)
        self.sheet.chosen.connect(partial(self._reread, "sheet"))
        self.decimal.chosen.connect(partial(self._reread, "decimal"))
        self.encoding.editingFinished.connect(
            lambda: self._reread("encoding", self.encoding.text().strip() or None)
        )
        self.label.chosen.connect(self._choose_label)
        self.positive.chosen.connect(self._choose_positive)
        self.purpose.chosen.connect(self._choose_purpose)
        self.columns.chosen.connect(partial(self._choose, "features"))
        self.split.textEdited.connect(self._refresh)
        self.seed.entered.connect(partial(self._choose, "seed"))
        self.seed.textEdited.connect(self._type_seed)
        self.seed.refused.connect(self._refuse_seed)

    def _lay_out(self) -> None:
        self._sheet, self._encoding = (
            Labelled(tr("Sheet"), self.sheet),
            Labelled(tr("Encoding"), self.encoding),
        )
        self._sharing = [
            Labelled(tr("Training / validation / sealed"), self.split),
            Labelled(tr("Seed"), self.seed),
        ]
        self._guesses = [
            Labelled(tr("Predict"), self.label),
            Labelled(tr("where label 1 is"), self.positive),
            Labelled(tr("and"), self.purpose),
        ]
        self._choices = Bar(self._sheet, *self._guesses)
        self._features = Card(tr("From these columns"), (self.columns, 1))
        self._rows = Card(tr("The first rows"), (self.preview, 1))
        self._table = holder(row((self._features, 2), (self._rows, 3)))
        said = scrolling(holder(column(self.outcome, None)))
        said.setMinimumHeight(theme.px(74))
        buttons = column(None, row(Button(tr("Cancel"), self.reject), self.accept_button))
        reading = Bar(
            *self._sharing, None, Labelled(tr("Decimal mark"), self.decimal), self._encoding
        )
        self.setLayout(
            column(
                self._choices,
                (self._table, 5),
                reading,
                (row((said, 1), buttons, spacing=20), 1),
                margin=14,
            )
        )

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
                self._chosen = {"probability": probability}
                self._own_probability, self._training = None, False
            self.source = source
        self.origin = origin
        self._refresh()

    def _reread(self, name: str, value: Any) -> None:
        if value != getattr(self.origin, name):
            try:
                self._read(replace(self.origin, **{name: value}))
            except Cancelled:
                self._refresh()

    def _choose(self, name: str, value: object) -> None:
        self._chosen[name] = value
        self._refresh()

    def _choose_label(self, label: str) -> None:
        self._chosen.pop("positive", None)
        if "features" in self._chosen:
            self._chosen["features"] = tuple(n for n in self._chosen["features"] if n != label)
        if self.source and not self._training:
            guessed = planning.guess_probability(self.source, label)
            own = self._own_probability if self._own_probability != label else None
            self._chosen["probability"] = guessed or own
        self._choose("label", label)

    def _choose_positive(self, positive: str) -> None:
        self._chosen["label"] = self.label.value()
        self._choose("positive", positive)

    def _choose_purpose(self, probability: str | None) -> None:
        self._own_probability, self._training = probability, probability is None
        self._chosen["label"] = self.label.value()
        self._choose("probability", probability)

    def _type_seed(self, text: str) -> None:
        self._typed_seed = text
        self._refresh()

    def _refuse_seed(self, problem: str) -> None:
        """The refused text stays beside its message, and the next change takes both away."""
        self.seed.setText(self._typed_seed)
        self._show_problem(problem)

    def _refresh(self) -> None:
        source, self._data = self.source, None
        self.decimal.show_value(self.origin.decimal)
        self._encoding.setVisible(
            not isinstance(self.origin.content, str) and not (source and source.sheets)
        )
        for widget in (*self._guesses, self._table, *self._sharing):
            widget.setVisible(source is not None)
        self._sheet.setVisible(self.sheet.count() > 1)  # a sheet that fails must leave a way back
        if source is None:
            self._show_problem(self._problem)
            return
        self._drop_stale_positive(source)
        try:
            typed = "" if self._chosen.get("probability") else self.split.text().strip()
            plan = planning.guess(
                source, split=planning.parse_split(typed) if typed else None, **self._chosen
            )
        except InputError as error:
            self._show_problem(str(error))
            return
        self.plan = plan
        self._show_plan(source, plan)
        quick = len(source) * len(source.names) <= _QUICK
        self._data = self._work.get((source, plan), partial(_prepared, source, plan), quick)
        if self._work.problem:
            self._show_problem(self._work.problem)
            return
        set_role(self.outcome, "")
        self.outcome.setText(" ".join(sentences(self._data)) if self._data else tr("Working…"))
        self.accept_button.disable_because(
            "" if self._data else tr("The rows are still being prepared.")
        )

    def _drop_stale_positive(self, source: Source) -> None:
        """Another sheet or another purpose may not have the value that was chosen."""
        if "positive" in self._chosen:
            predictions = self._chosen["probability"] is not None
            values = planning.label_values(source, self._chosen["label"], predictions)
            if self._chosen["positive"] not in dict(values):
                del self._chosen["positive"]

    def _show_plan(self, source: Source, plan: Plan) -> None:
        self._sheet.setVisible(len(source.sheets) > 1)
        self.sheet.offer({name: name for name in source.sheets})
        self.sheet.show_value(source.sheet)
        self.encoding.setPlaceholderText(source.encoding or "")
        self.label.offer({name: name for name in source.names})
        self.label.show_value(plan.label)
        values = planning.label_values(source, plan.label, plan.probability is not None)[:50]
        self.positive.offer(
            {value: f"{phrases.short(value)} ({grouped(count)})" for value, count in values}
        )
        self.positive.show_value(plan.positive)
        numeric = [f.name for f in source.fields if f.name != plan.label and not f.column.levels]
        self.purpose.offer(
            {
                None: tr("train a model"),
                **{n: tr("check the probabilities in {n}", n=n) for n in numeric},
            }
        )
        self.purpose.show_value(plan.probability)
        for control in self._sharing:
            control.setVisible(plan.split is not None)
        self.split.setPlaceholderText("/".join(plain(100 * share, 3) for share in plan.split or ()))
        self.seed.show_value(plan.seed)
        self.columns.show_plan(planning.column_notes(source, plan), plan)
        used = {plan.label, plan.probability, *plan.features}
        rows = [
            [
                grouped(line),
                *(
                    cell(text, strong=name == plan.label, faint=name not in used)
                    for name, text in zip(source.names, texts, strict=True)
                ),
            ]
            for line, texts in zip(
                source.lines[: len(source.preview)].tolist(), source.preview, strict=True
            )
        ]
        self.preview.show_rows([tr("Line"), *source.names], rows)
        self._rows.title.setText(
            counted(
                "{name}: {count} row",
                "{name}: {count} rows",
                len(source),
                name=phrases.short(source.name, 40),
            )
        )

    def _show_problem(self, problem: str) -> None:
        set_role(self.outcome, "bad")
        self.outcome.setText(problem)
        self.accept_button.disable_because(problem)


def _prepared(source: Source, plan: Plan, progress: Progress) -> Data:
    data = prepare(source, plan, part(progress, 0, 0.6))
    return results.prepare(Experiment.start(data), part(progress, 0.6, 1)).data
