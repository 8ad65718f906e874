"""A marked class: totals, the questions most missed, the writing, and each student's key."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QSizePolicy, QStackedLayout, QTextBrowser, QWidget

from chancelab.style import theme
from chancelab.teaching.large_dialog import LargeDialog
from chancelab.widgets import file_targets
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Box
from chancelab.widgets.cells import bar_cell, cell
from chancelab.widgets.controls import Button, Choice, Labelled, Segmented
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import Item, column, row
from chancelab.widgets.numbers import Field
from chancelab.widgets.progress_dialog import attempt, succeeds
from chancelab.widgets.text import Markup, Text, glyph, joined, markup, set_role
from chancelab.wording import phrases
from chancelab_core.course.classroom import mark_sheets
from chancelab_core.course.classroom.markbook import Markbook, Script
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.course.lessons.navigation import HINT, WORKING
from chancelab_core.document.learner_record import same_name
from chancelab_core.saving import csv_export
from chancelab_core.support.number_format import counted
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import tr


class MarksDialog(LargeDialog):
    def __init__(self, parent: QWidget, book: Markbook, folder: Path) -> None:
        super().__init__(parent, tr("Marks"))
        self._book, self._folder = book, folder
        views = {
            tr("Marks"): self._marks(),
            tr("Most missed"): self._missed(),
            tr("Writing"): self._writing(),
            tr("Answer key"): self._key(),
            tr("Not marked ({count})", count=len(book.unmarked)): self._unmarked(),
        }
        self._views = QStackedLayout()
        for items in views.values():
            self._views.addWidget(Box(*items, least_width=300, spacing=8))
        self.picker = Segmented(tr("Show"), dict(enumerate(views)), "segment")
        self.picker.show_value(0)
        self.picker.chosen.connect(self._show_view)
        flagged = sum(bool(script.flag) for script in book.scripts)
        summary = counted("{count} hand-in marked", "{count} hand-ins marked", len(book.scripts))
        if flagged:
            summary += ", " + counted("{count} flagged", "{count} flagged", flagged)
        if unmarked := len(book.unmarked):
            summary += "; " + counted(
                "{count} file not marked", "{count} files not marked", unmarked
            )
        self.summary = Text(f"{summary}.", "muted")
        self.status = Text(tr("First answers count. This is practice, not a secure exam."), "muted")
        self.save = Button(tr("Save marks as CSV…"), self._save, "primary")
        self.setLayout(
            column(
                column(Text(book.assignment.title, "heading"), self.summary, spacing=2),
                Bar(self.picker),
                (self._views, 1),
                row((self.status, 1), Button(tr("Close"), self.reject), self.save),
                margin=14,
                spacing=10,
            )
        )
        self.marks.setFocus()

    def _marks(self) -> list[Item]:
        book, total = self._book, len(self._book.questions)
        self.marks = Grid(tr("Marks"), choosable=True)
        self.marks.show_rows(
            [
                tr("Student"),
                tr("Right"),
                tr("Answered"),
                tr("Unaided"),
                tr("Hints"),
                tr("Workings"),
                tr("Flag"),
                tr("File"),
            ],
            [
                [
                    cell(s.student, left=True, strong=True),
                    bar_cell(
                        tr("{right} of {total}", right=s.right, total=total),
                        s.right / (total or 1),
                        True,
                    ),
                    *map(str, (len(s.marks), s.unaided, s.helped(HINT), s.helped(WORKING))),
                    cell(s.flag, left=True),
                    cell(s.file, left=True),
                ]
                for s in book.scripts
            ],
        )
        self.marks.activated.connect(lambda index: self._open(book.scripts[index.row()]))
        note = tr("Double-click a student, or press Enter, to see their answers beside their key.")
        return [
            Text(note if book.scripts else tr("No hand-in was found here."), "muted"),
            self.marks,
        ]

    def _missed(self) -> list[Item]:
        self.missed = Grid(tr("Questions, from the one most often missed"))
        self.missed.show_rows(
            [
                tr("Question"),
                tr("Step"),
                tr("Wrong"),
                tr("Blank"),
                tr("Right"),
                tr("Usual wrong answer"),
            ],
            [
                [
                    cell(t.question.title, left=True, strong=True),
                    cell(t.question.number, left=True),
                    bar_cell(str(t.wrong), t.wrong / (len(self._book.scripts) or 1), True),
                    str(t.blank),
                    str(t.right),
                    cell(t.commonest, left=True),
                ]
                for t in self._book.most_missed()
            ],
        )
        return [self.missed]

    def _writing(self) -> list[Item]:
        prompts = self._book.prompts
        self.prompt = Choice(
            tr("Question"), {k: phrases.short(w, 95) for k, w in prompts.items()}, 900
        )
        self.prompt.setMinimumWidth(theme.px(200))
        self.prompt.chosen.connect(self._show_writing)
        self.writing = _reader(tr("Everyone’s answer to the question"))
        self._show_writing(next(iter(prompts)))
        return [self.prompt, (self.writing, 1)]

    def _key(self) -> list[Item]:
        self.name = Field(tr("Student’s name or number"))
        self.name.setFixedWidth(theme.px(220))
        self.name.returnPressed.connect(self._ask_for_key)
        self.key = _reader(tr("The answer key"))
        self.key.setPlaceholderText(
            tr("Any name has a key, whether or not that student has handed in.")
        )
        show = Button(tr("Show the key"), self._ask_for_key)
        return [Bar(Labelled(tr("Name or number"), self.name), show), (self.key, 1)]

    def _unmarked(self) -> list[Item]:
        self.unmarked = _reader(tr("Files that were not marked"))
        rows = [(markup("<b>{}</b>", u.file), _lines(u.reason)) for u in self._book.unmarked]
        self.unmarked.setHtml(_table(rows, 35) if rows else tr("Every file was marked."))
        return [self.unmarked]

    @Slot(object)
    def _show_view(self, place: int) -> None:
        self._views.setCurrentIndex(place)

    @Slot(object)
    def _show_writing(self, key: str) -> None:
        rows = [
            (
                markup("<b>{}</b>{}", s.student, _aside(s.file) if s.flag else ""),
                _lines(s.written[key]) or glyph(tr("no answer"), "muted"),
            )
            for s in self._book.scripts
        ]
        self.writing.setHtml(
            markup("<p><b>{}</b></p>{}", self._book.prompts[key], _table(rows, 22))
        )

    def _open(self, script: Script) -> None:
        self.name.setText(script.student)
        self.picker.buttons[3].click()
        self._show_key(script.student, script)

    def _ask_for_key(self) -> None:
        name = self.name.text()
        self._show_key(
            name, next((s for s in self._book.scripts if same_name(s.student, name)), None)
        )

    def _show_key(self, name: str, script: Script | None) -> None:
        assignment = self._book.assignment
        entries = attempt(
            self,
            tr("Working it out…"),
            tr("There is no key."),
            lambda p: mark_sheets.answer_key(assignment, name, p),
        )
        rows = [
            (
                markup("{}{}", entry.question, _aside(f"{entry.id} · {entry.title}")),
                markup("<b>{}</b>{}", entry.answer, _aside(entry.working)),
                *([_given(script, entry.id)] if script else []),
            )
            for entry in entries or ()
        ]
        heads = (tr("Question"), tr("Key"), tr("First answer"))[: 3 if script else 2]
        self.key.setHtml(_table([[glyph(head, "muted") for head in heads], *rows], 44))

    def _save(self) -> None:
        table = mark_sheets.marks_table(MarkedClass.of(self._book, None))
        suggestion = self._folder / "marks.csv"
        path = file_targets.choose(
            self, tr("Save the marks"), tr("CSV (*.csv)"), suggestion, mark_sheets.recognises(table)
        )

        def write(_: Progress) -> None:
            assert path
            csv_export.write_csv(path, table)

        if path and succeeds(
            self, tr("Writing {name}…", name=path.name), tr("The marks were not saved."), write
        ):
            self.status.setText(tr("Saved the marks to {name}.", name=path.name))


def _reader(name: str) -> QTextBrowser:
    reader = QTextBrowser(openLinks=False)
    reader.setTabChangesFocus(True)
    reader.setAccessibleName(name)
    reader.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    set_role(reader, "well")
    return reader


def _given(script: Script, question: str) -> Markup:
    mark = script.marks.get(question)
    if mark is None:
        return glyph(tr("no answer"), "muted")
    shown = glyph(f"✓ {mark.given}", "good") if mark.right else glyph(f"✗ {mark.given}", "bad")
    helped = {HINT: tr("after the hint"), WORKING: tr("after the working")}.get(mark.hints)
    return markup("{}{}", shown, _aside(helped) if helped else "")


def _lines(text: str) -> Markup:
    return joined([markup("{}", line) for line in text.splitlines()])


def _aside(text: str) -> Markup:
    return markup('<br><span style="color: {}">{}</span>', theme.colours().muted, text)


def _table(rows: Sequence[Sequence[Markup]], first: int) -> Markup:
    """Wrapping cells side by side, the first taking so many hundredths of the width."""
    line = f"border-bottom: 1px solid {theme.colours().line}"
    widths = (f"{first}%", "", "16%")
    cells = (
        joined(
            [
                markup('<td width="{}" style="{}">{}</td>', w, line, c)
                for w, c in zip(widths, r, strict=False)
            ],
            "",
        )
        for r in rows
    )
    body = joined([markup("<tr>{}</tr>", one) for one in cells], "")
    return markup(
        '<table width="100%" cellpadding="6" style="border-collapse: collapse">{}</table>', body
    )
