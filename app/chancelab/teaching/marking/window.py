"""The marking window: four stages in order, and at its foot what to do next."""

from pathlib import Path

from PySide6.QtCore import Qt, Signal, Slot
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QFrame, QStackedLayout, QTabBar, QWidget

from chancelab.teaching.large_dialog import LargeDialog
from chancelab.teaching.marking.class_view import ClassView
from chancelab.teaching.marking.collect import Collect
from chancelab.teaching.marking.give_back import GiveBack
from chancelab.teaching.marking.score import ScoreStage
from chancelab.teaching.marking.state import Files, Marking
from chancelab.teaching.marking.view import View
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column, holder, row, scrolling, size_within_screen
from chancelab.widgets.numbers import finish_typing
from chancelab.widgets.text import Text, announce, set_role, tip
from chancelab_core.support.translation import tr, tr_in


class MarkingWindow(LargeDialog):
    projector_wanted = Signal(object, str)
    """For a document that is at the step to show and is nobody's work, with how the class did."""

    def __init__(self, parent: QWidget, last: Files | None = None) -> None:
        super().__init__(parent, tr("Mark hand-ins"))
        size_within_screen(self, 1180, 680)
        self.setModal(True)
        self.setAcceptDrops(True)
        self.marking = marking = Marking(self, last)
        self.collect, self.score = Collect(marking), ScoreStage(marking)
        self.picture, self.give_back = ClassView(marking), GiveBack(marking)
        self._stages: list[View] = [self.collect, self.score, self.picture, self.give_back]
        self._titles = [
            tr("Collect"),
            tr_in("a stage of marking: to give points", "Score"),
            tr("The class"),
            tr("Give back"),
        ]
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName(tr("Stages"))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._stack = QStackedLayout()
        for number, (title, stage) in enumerate(zip(self._titles, self._stages, strict=True), 1):
            self.tabs.addTab(tr("&{number}  {stage}", number=number, stage=title))
            self._stack.addWidget(scrolling(stage))
            stage.advised.connect(self._advise)
        self.saved, self.advice, self.problem = Text("", "muted", False), Text(), Text()
        self._advice = ""
        self.next = Button("", self._go_on, "primary")
        self.banner = QFrame()
        set_role(self.banner, "warning")
        retry = Button(tr("Try again"), marking.saver.flush)
        elsewhere = Button(tr("Save it elsewhere…"), marking.save_elsewhere)
        self.banner.setLayout(row((self.problem, 1), retry, elsewhere, margin=6))
        head, foot = row(self.tabs, None, self.saved), row((self.advice, 1), self.next)
        body = column(head, (holder(self._stack), 1), self.banner, foot, margin=12)
        body.setContentsMargins(12, 2, 12, 10)
        self.setLayout(body)
        self.tabs.currentChanged.connect(self._enter)
        self.picture.projector_wanted.connect(self.projector_wanted)
        self.give_back.stage_wanted.connect(self.tabs.setCurrentIndex)
        marking.changed.connect(self._refresh)
        marking.said.connect(self._say)
        marking.refused.connect(self._warn)
        marking.saver.changed.connect(self._show_saving)
        self._show_saving()
        self._refresh()
        self._enter(0)

    @Slot(int)
    def _enter(self, place: int) -> None:
        finish_typing()
        self._stack.setCurrentIndex(place)
        later = self._titles[place + 1 :]
        self.next.setText(tr("Next: {stage}", stage=later[0]) if later else tr("Close"))
        set_role(self.next, "primary" if later else "")
        browsing = self.tabs.hasFocus()
        self._stages[place].enter()
        if browsing:
            self.tabs.setFocus()

    def _go_on(self) -> None:
        if (place := self.tabs.currentIndex() + 1) < self.tabs.count():
            self.tabs.setCurrentIndex(place)
        else:
            self.reject()

    @Slot()
    def _refresh(self) -> None:
        result = self.marking.result
        why = "" if result else tr("Choose the assignment and the hand-ins first.")
        if why:
            self.tabs.setCurrentIndex(0)
        for place in range(1, self.tabs.count()):
            self.tabs.setTabEnabled(place, not why)
            self.tabs.setTabToolTip(place, tip(why))
        self.next.disable_because(why)
        self._stages[self.tabs.currentIndex()].refresh()

    @Slot()
    def _show_saving(self) -> None:
        saver = self.marking.saver
        self.banner.setVisible(bool(saver.problem))
        self.problem.setText(
            tr("Your marking is not saved, but is still here. {why}", why=saver.problem)
        )
        if saver.problem:
            announce(self, self.problem.text())
        done = tr("Your marking is saved.") if saver.has_saved else ""
        self.saved.setText("" if saver.problem else tr("Saving…") if saver.waiting else done)
        self.saved.setToolTip(tip(str(saver.path)))

    @Slot(str)
    def _advise(self, text: str) -> None:
        self._advice = text
        self._say("")

    @Slot(str)
    def _say(self, text: str, role: str = "good") -> None:
        self.advice.setText(text or self._advice)
        set_role(self.advice, role if text else "accent")
        if text:
            announce(self, text)

    @Slot(str)
    def _warn(self, text: str) -> None:
        self._say(text, "bad")

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if any(url.isLocalFile() for url in event.mimeData().urls()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def dropEvent(self, event: QDropEvent) -> None:
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        self.tabs.setCurrentIndex(0)
        urls = event.mimeData().urls()
        self.collect.sources.take_soon([Path(u.toLocalFile()) for u in urls if u.isLocalFile()])

    def done(self, result: int) -> None:
        finish_typing()
        if self.marking.may_leave():
            for stage in self._stages:
                stage.stop()
            super().done(result)
