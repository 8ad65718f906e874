"""Choosing the evidence for one prompt, with the core's verdict on it."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from chancelab.report.content import exhibits
from chancelab.style import theme
from chancelab.widgets.bar import Bar
from chancelab.widgets.controls import Button, Choice, Labelled
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column, row
from chancelab.widgets.numbers import Field
from chancelab.widgets.text import Text, announce, set_role
from chancelab_core.document import report_evidence, report_verdicts
from chancelab_core.document.document import Document
from chancelab_core.document.pinned_moment import bins_at
from chancelab_core.document.report_prompts import Response
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_ROWS, Limit
from chancelab_core.support.number_format import in_full
from chancelab_core.support.translation import Phrase, tr, tr_in

_COUNT = Limit(Phrase("The count"), 0, MAX_ROWS, whole=True)
_PAGES = {
    "changed": ("train", Phrase("Training")),
    "unchanged": ("decide", Phrase("Threshold")),
    "bin": ("bins", Phrase("Calibration")),
}
_ROW_HEIGHT, _MOST_ROWS = 24, 5


class EvidenceChooser(QWidget):
    chosen = Signal(object)
    """The response with the learner's new choice of evidence."""

    leaving = Signal(str)
    """The page where the learner wants to make better evidence."""

    def __init__(self) -> None:
        super().__init__()
        self._response, self._prompt, self._problem = Response(), "", ""
        self.first, self.second = (
            Choice(tr("{n} moment", n=n), widest=220) for n in (tr("First"), tr("Second"))
        )
        self.item = Choice(tr("Case"), widest=130)
        self.count = Field(tr("The number of cases in the bin"))
        self.count.setFixedWidth(theme.px(80))
        self._first, self._second = (
            Labelled(tr("From"), self.first),
            Labelled(tr_in("from one moment to another", "to"), self.second),
        )
        self._item, self._count = (
            Labelled(tr("Case"), self.item),
            Labelled(tr("Its count"), self.count),
        )
        self._controls = Bar(self._first, self._second, self._item, self._count)
        self.table = Grid(tr("The evidence"), choosable=True, row_height=_ROW_HEIGHT)
        self.verdict = Text(role="bad")
        self.advice = Text(role="muted")
        self.go = Button("", lambda: self.leaving.emit(_PAGES[self._prompt][0]), "link")
        advice = row((self.advice, 1), self.go)
        self.setLayout(column(self._controls, self.table, self.verdict, advice, spacing=5))
        for name, choice in (("first", self.first), ("second", self.second), ("item", self.item)):
            choice.chosen.connect(partial(self._choose, name))
        self.table.chosen.connect(self._choose_row)
        self.count.textEdited.connect(self._count_typed)

    def refresh(self, document: Document, prompt: str) -> None:
        verdict = report_verdicts.judge(document, prompt)
        self.setVisible(verdict is not None)
        if prompt != self._prompt:
            self._prompt, self._problem = prompt, ""
        if verdict is None:
            return
        before, self._response = self._response, report_evidence.with_suggestions(document, prompt)
        # What could not be read was typed for one bin of one moment.
        moved = _subject(before) != _subject(self._response)
        if moved or self._response.count is not None or not document.moments:
            self._problem = ""
        self._show_controls(document)
        self._show_table(document)
        said = (
            tr("✓ The evidence shows it. {reason}", reason=verdict.reason)
            if verdict.supported
            else tr("✗ Not yet. {problem}", problem=self._problem or verdict.reason)
            if document.moments
            else verdict.reason
        )
        if said != self.verdict.text():
            self.verdict.setText(said)
            announce(self, said)
        set_role(
            self.verdict, "good" if verdict.supported else "bad" if document.moments else "muted"
        )
        self.advice.setText(verdict.advice)
        self.advice.setVisible(bool(verdict.advice))
        self.go.setText(tr("Go to {pages}", pages=_PAGES[prompt][1]))
        idle = prompt == "changed" and document.experiment.data.predictions
        answerable_here = prompt == "bin" and bool(document.moments)
        self.go.setVisible(not (verdict.supported or idle or answerable_here))

    def _show_controls(self, document: Document) -> None:
        response, bins = self._response, self._prompt == "bin"
        chosen = report_evidence.chosen(document, response)
        self._controls.setVisible(len(chosen) >= (1 if bins else 2))
        if self._controls.isHidden():
            return
        moments = {
            one.number: f"{one.number}: {one.model.describe_training()}, t = {in_full(one.settings.threshold)}"
            for one in document.moments
        }
        if bins:
            items = {place: one.name for place, one in enumerate(bins_at(chosen[0]))}
        else:
            cases = report_evidence.shared_cases(*chosen).items()
            items = {line: exhibits.case_name(chosen[0].data, case) for line, case in cases}
        for choice, options, value in (
            (self.first, moments, response.first),
            (self.second, moments, response.second),
            (self.item, items, response.item),
        ):
            choice.offer(options)
            choice.show_value(value)
        self._first.label.setText(tr("Moment") if bins else tr("From moment"))
        self._item.label.setText(tr("Bin") if bins else tr("Case"))
        self.item.setAccessibleName(self._item.label.text())
        self._item.setVisible(bool(items))
        self._second.setVisible(not bins)
        self._count.setVisible(bins)
        if not self.count.hasFocus() and not self._problem:
            self.count.setText("" if response.count is None else str(response.count))

    def _show_table(self, document: Document) -> None:
        table = exhibits.exhibit(document, self._prompt)
        self.table.setVisible(table is not None)
        if table:
            self.table.show_rows(table.header, table.rows)
            self.table.show_choice(self._response.item if self._prompt == "bin" else None)
            rows = min(len(table.rows), _MOST_ROWS) * theme.px(_ROW_HEIGHT)
            height = rows + self.table.horizontalHeader().sizeHint().height() + 4
            self.table.setMinimumHeight(height)
            self.table.setMaximumHeight(height + 1)  # a grid of fixed height grows to all its rows

    def _choose(self, name: str, value: Any) -> None:
        self.chosen.emit(replace(self._response, **{name: value}))

    def _choose_row(self, place: int) -> None:
        if self._prompt == "bin":
            self._choose("item", place)

    def _count_typed(self, text: str) -> None:
        count, self._problem = None, ""
        try:
            count = int(_COUNT.parse(text)) if text.strip() else None
        except InputError:
            self._problem = tr("A count is a whole number of cases, such as 12.")
        self.chosen.emit(replace(self._response, count=count))


def _subject(response: Response) -> tuple[int | None, int | None]:
    return response.first, response.item
