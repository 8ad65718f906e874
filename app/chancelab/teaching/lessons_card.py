"""The lessons of an assignment: ticking them, adding a file, and editing a step."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Slot

from chancelab.page import catalogue
from chancelab.state.workbench import Workbench
from chancelab.tabs.page_classes import page_class
from chancelab.teaching.lesson_tree import LessonTree
from chancelab.teaching.question_dialog import QuestionDialog, TryOut
from chancelab.widgets import dialogs
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import row
from chancelab.widgets.progress_dialog import attempt
from chancelab_core.course.classroom import own_questions
from chancelab_core.course.lessons import loader
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr


class LessonsCard(Card):
    def __init__(
        self,
        earlier: Assignment | None,
        data: Callable[[], Data],
        try_out: TryOut,
        near: Path | None,
    ) -> None:
        tree, links = LessonTree(earlier), row()
        super().__init__(
            tr("Lessons"), (tree, 1), links, note=tr("Open one to leave out or edit single steps.")
        )
        self.tree = tree
        self._earlier, self._data, self._try_out, self._near = earlier, data, try_out, near
        self.all = Button(tr("All"), lambda: tree.tick_all(True), "link")
        self.none = Button(tr("None"), lambda: tree.tick_all(False), "link")
        self.edit = Button(tr("Edit…"), self._edit, "link")
        self.add = Button(tr("Add a lesson file…"), self._add_file, "link")
        links.addLayout(row(self.all, self.none, self.edit, None, self.add))
        tree.currentItemChanged.connect(self._offer_editing)
        tree.itemDoubleClicked.connect(self._edit)
        self._offer_editing()

    @Slot()
    def _offer_editing(self) -> None:
        self.edit.disable_because("" if self.tree.current else tr("Choose a step first."))

    @Slot()
    def _edit(self) -> None:
        if not (current := self.tree.current):
            return
        (key, place), data, earlier = current, self._data(), self._earlier
        source = self.tree.sources[key]
        draft = attempt(
            self,
            tr("Setting up the step…"),
            tr("This step cannot be edited."),
            lambda _: own_questions.reopen(loader.lesson_of(source, key), place, data, earlier),
        )
        if draft is None:
            return
        name = draft.scene.step.page
        page = page_class(name)(Workbench()) if name in catalogue.pages() else None
        dialog = QuestionDialog(self, draft.scene, draft.offers, page, self._try_out)
        if dialog.exec() and dialog.step:
            self.tree.put(key, own_questions.edited(draft.scene.lesson, place, dialog.step))
        for widget in filter(None, (dialog, page)):
            widget.deleteLater()

    def _add_file(self) -> None:
        kinds = tr("Lesson files (*.toml);;All files (*)")
        if path := dialogs.file_to_open(self, tr("Add a lesson file"), kinds, self._near):
            try:
                self.tree.add_file(path.stem, loader.read_file(path))
            except InputError as error:
                dialogs.tell(self, tr("The lesson was not added."), str(error))
