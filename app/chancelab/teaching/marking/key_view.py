"""The answer key for any name."""

from collections.abc import Sequence

from chancelab.style import theme
from chancelab.teaching.marking.state import Marking
from chancelab.teaching.marking.view import View, aside, reader
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button, Labelled
from chancelab.widgets.layout import column
from chancelab.widgets.numbers import Field
from chancelab.widgets.text import Markup, joined, markup
from chancelab_core.course.classroom import mark_sheets
from chancelab_core.course.classroom.mark_sheets import KeyEntry
from chancelab_core.support.translation import tr


class KeyView(View):
    def __init__(self, marking: Marking) -> None:
        super().__init__(marking)
        self.name = Field(tr("Student’s name or number"))
        self.name.setFixedWidth(theme.px(220))
        self.name.returnPressed.connect(self._show_key)
        self.key = reader(tr("The answer key"))
        ask = Bar(
            Labelled(tr("Name or number"), self.name), Button(tr("Show the key"), self._show_key)
        )
        self.setLayout(column(Box(ask, (self.key, 1), least_width=300, spacing=8)))
        self.setFocusProxy(self.name)

    def refresh(self) -> None:
        self.key.clear()
        self.advised.emit(tr("Any name has a key, whether or not that student has handed in."))

    def _show_key(self) -> None:
        assignment, name = self.marking.marked.book.assignment, self.name.text()
        entries = self.work_out(lambda progress: mark_sheets.answer_key(assignment, name, progress))
        self.key.setHtml(_table(entries or ()))


def _table(entries: Sequence[KeyEntry]) -> Markup:
    rows = [
        markup(
            '<tr><td width="50%" style="{0}">{1}{2}</td><td style="{0}"><b>{3}</b>{4}</td></tr>',
            f"border-bottom: 1px solid {theme.colours().line}",
            *(entry.question, aside(f"{entry.id} · {entry.title}")),
            *(entry.answer, aside(entry.working)),
        )
        for entry in entries
    ]
    start = '<table width="100%" cellpadding="6" style="border-collapse: collapse">'
    return markup(start + "{}</table>", joined(rows, ""))
