"""One dialog in which a teacher makes an assignment."""

from functools import partial
from pathlib import Path
from typing import Any

from PySide6.QtCore import Slot
from PySide6.QtWidgets import QCheckBox, QGridLayout, QPlainTextEdit, QSizePolicy, QWidget

from chancelab.style import theme
from chancelab.teaching.large_dialog import LargeDialog
from chancelab.teaching.lesson_tree import LessonTree
from chancelab.teaching.rows_dialog import RowsDialog
from chancelab.widgets import dialogs, file_targets
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button, Choice
from chancelab.widgets.layout import column, holder, row, scrolling
from chancelab.widgets.numbers import Field, NumberField, finish_typing
from chancelab.widgets.progress_dialog import attempt, succeeds
from chancelab.widgets.text import Text, set_role
from chancelab.wording import phrases
from chancelab_core.course.classroom import assigning, enrolling
from chancelab_core.course.lessons import loader
from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.data.scenarios import scenarios
from chancelab_core.document.assignment import FIXABLE, HIDEABLE
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import counted, grouped
from chancelab_core.support.translation import tr


class AssignmentDialog(LargeDialog):
    def __init__(self, parent: QWidget, present: Data, near: Path | None) -> None:
        super().__init__(parent, tr("Make an assignment"))
        self._near = near
        self._fixed: dict[str, float] = {}
        self.saved: Path | None = None
        self.rows_shown: Data | None = None
        """The teacher's own data, once all its rows have been on show here."""
        self.summary = Text(role="muted")
        self.save = Button(tr("Save the assignment…"), self._save, "primary")
        cards = row(
            (self._lessons_card(), 1), (self._words_card(present), 1), (self._settings_card(), 1)
        )
        if self.width() < theme.px(960):
            cards.setDirection(cards.Direction.TopToBottom)
        buttons = row((self.summary, 1), Button(tr("Cancel"), self.reject), self.save)
        self.setLayout(column((scrolling(holder(cards)), 1), buttons, margin=14, spacing=12))
        self.tree.itemChanged.connect(self._summarise)
        self.questions.textChanged.connect(self._summarise)
        self._summarise()
        self.tree.setFocus()

    def reject(self) -> None:
        typed = self.instructions.toPlainText() + self.questions.toPlainText()
        question, text = (
            tr("Close without saving?"),
            tr("The instructions and questions would be lost."),
        )
        stay, leave = tr("Go back"), tr("Close")
        if (
            not typed.strip()
            or dialogs.ask(self, question, text, stay, leave, escape=stay) == leave
        ):
            super().reject()

    def _lessons_card(self) -> Card:
        self.tree = LessonTree()
        self.all = Button(tr("All"), lambda: self.tree.tick_all(True), "link")
        self.none = Button(tr("None"), lambda: self.tree.tick_all(False), "link")
        self.add = Button(tr("Add a lesson file…"), self._add_file, "link")
        links = row(self.all, self.none, None, self.add)
        return Card(
            tr("Lessons"), (self.tree, 1), links, note=tr("Open one to leave out single steps.")
        )

    def _words_card(self, present: Data) -> Card:
        self.title = Field(tr("Title"))
        self.title.setPlaceholderText(assigning.TITLE())
        self.instructions = _box(tr("Instructions"), tr("When it is due, and where to hand it in."))
        self.questions = _box(
            tr("Your own questions"), tr("One on each line. Students answer in writing.")
        )
        rows = {synthetic.synthetic(truth): truth.title() for truth in scenarios().values()}
        if not present.predictions:
            name = (
                tr(
                    "{title}, {count} rows",
                    title=present.title,
                    count=grouped(len(present.training)),
                )
                if present.truth
                else present.title
            )
            rows[present] = tr("As open now: {name}", name=phrases.short(name, 26))
        self.data = Choice(tr("Data"), rows, widest=600)
        self.data.setMinimumWidth(theme.px(120))
        self.data.show_value(present if present in rows and not present.truth else next(iter(rows)))
        dealing = tr(
            "Each student gets their own draw, or their own split. To set a table of yours, import it first."
        )
        return Card(
            tr("What the students get"),
            Text(tr("Title"), "muted"),
            self.title,
            Text(tr("Instructions"), "muted"),
            (self.instructions, 1),
            Text(tr("Your own questions"), "muted"),
            (self.questions, 2),
            Text(tr("Data"), "muted"),
            self.data,
            Text(dealing, "small"),
        )

    def _settings_card(self) -> Card:
        self.fixed = {
            name: NumberField(one.range, 80, empty=tr("free")) for name, one in FIXABLE.items()
        }
        fields = QGridLayout()
        fields.setVerticalSpacing(3)
        for place, (name, field) in enumerate(self.fixed.items()):
            field.entered.connect(partial(self._fix, name))
            field.refused.connect(self._complain)
            field.textEdited.connect(self._summarise)
            fields.addWidget(Text(FIXABLE[name].label), place, 0)
            fields.addWidget(field, place, 1)
        self.hidden = {name: QCheckBox(control.words()) for name, control in HIDEABLE.items()}
        return Card(
            tr("Fixed settings"),
            fields,
            Text(tr("Hidden controls"), "title"),
            column(*self.hidden.values(), spacing=5),
            None,
            note=tr("A step that needs one still gets it."),
        )

    def _fix(self, name: str, value: float | None) -> None:
        self.fixed[name].show_value(value)
        self._fixed.pop(name, None)
        if value is not None:
            self._fixed[name] = value
        self._summarise()

    @Slot(str)
    def _complain(self, reason: str) -> None:
        set_role(self.summary, "bad")
        self.summary.setText(reason)

    def _sources(self) -> dict[str, Any]:
        questions = self.questions.toPlainText().splitlines()
        return assigning.with_questions(self.tree.chosen(), questions)

    @Slot()
    def _summarise(self) -> None:
        lessons = [loader.lesson_of(source) for source in self._sources().values()]
        steps = [step for lesson in lessons for step in lesson.steps]
        set_role(self.summary, "muted")
        self.summary.setText(
            tr(
                "{count}, {count2} and {sum} for you to read. Up to about {count3}.",
                count=counted("{count} lesson", "{count} lessons", len(lessons)),
                count2=counted(
                    "{count} marked question",
                    "{count} marked questions",
                    sum(s.marked for s in steps),
                ),
                sum=sum(s.written for s in steps),
                count3=counted(
                    "{count} minute", "{count} minutes", sum(lesson.minutes for lesson in lessons)
                ),
            )
        )
        self.save.disable_because("" if lessons else tr("Tick a lesson, or write a question."))

    def _add_file(self) -> None:
        kinds = tr("Lesson files (*.toml);;All files (*)")
        if path := dialogs.file_to_open(self, tr("Add a lesson file"), kinds, self._near):
            try:
                self.tree.setCurrentItem(self.tree.add(path.stem, loader.read_file(path)))
            except InputError as error:
                dialogs.tell(self, tr("The lesson was not added."), str(error))
            self._summarise()

    def _save(self) -> None:
        finish_typing()
        failure, title = tr("The assignment was not saved."), self.title.text()
        hidden = [name for name, box in self.hidden.items() if box.isChecked()]
        parts = (self.data.value(), self._sources(), title, self.instructions.toPlainText())
        fixed = dict(self._fixed)
        document = attempt(
            self,
            tr("Trying every step…"),
            failure,
            lambda p: assigning.make(*parts, fixed, hidden, p),
        )
        if document is None or not self._approves_rows(document.experiment.data):
            return
        suggestion = (self._near.parent if self._near else Path()) / enrolling.file_name(title)
        path = file_targets.choose(
            self, tr("Save the assignment"), file_targets.EXPERIMENTS(), suggestion, document
        )
        if path and succeeds(
            self,
            tr("Saving {name}…", name=path.name),
            failure,
            partial(chancelab_file.save, document, path),
        ):
            self.saved = path
            self.accept()

    def _approves_rows(self, data: Data) -> bool:
        if not data.is_table:
            return True
        self.rows_shown = self.data.value()
        dialog = RowsDialog(self, data)
        approved = bool(dialog.exec())
        dialog.deleteLater()
        return approved


def _box(name: str, placeholder: str) -> QPlainTextEdit:
    box = QPlainTextEdit(tabChangesFocus=True, placeholderText=placeholder)
    box.setAccessibleName(name)
    box.setMinimumHeight(theme.px(60))
    box.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    return box
