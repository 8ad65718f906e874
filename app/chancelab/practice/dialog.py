"""The practice window. It decides which skill comes next."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QAbstractButton, QStackedLayout, QWidget

from chancelab.practice.mastery_view import MasteryView
from chancelab.practice.problem_view import ProblemView
from chancelab.state.workbench import Workbench
from chancelab.widgets.layout import size_within_screen
from chancelab.widgets.tab_order import OrderedDialog
from chancelab_core.course.practice import progress
from chancelab_core.support.translation import tr


def open_practice(
    parent: QWidget, bench: Workbench, skills: Sequence[str] = ()
) -> "PracticeDialog | None":
    """With skills, each is practised until one problem is right unaided, and then it closes."""
    if (rules := bench.rules) and rules.nameless:
        bench.refused.emit(rules.why_held)
        return None
    dialog = PracticeDialog(parent.window(), bench, skills)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
    return dialog


class PracticeDialog(OrderedDialog):
    def __init__(self, parent: QWidget, bench: Workbench, skills: Sequence[str]) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Practice"))
        size_within_screen(self, 960, 620)
        self._bench, self._wanted, self._mixing = bench, list(dict.fromkeys(skills)), False
        self.mastery, self.problem = MasteryView(), ProblemView(bench)
        self._views = QStackedLayout(self)
        self._views.addWidget(self.mastery)
        self._views.addWidget(self.problem)
        self.mastery.chosen.connect(self._practise)
        self.mastery.mix.clicked.connect(self._mix)
        self.mastery.leave.clicked.connect(self.accept)
        self.problem.back.clicked.connect(self._show_mastery)
        self.problem.onward.clicked.connect(self._go_on)
        self.problem.progressed.connect(self._name_the_way_on)
        bench.opened.connect(self.reject)
        if self._wanted:
            self._practise(self._wanted[0])
        else:
            self._show_mastery()

    def _show_mastery(self) -> None:
        self._wanted, self._mixing = [], False
        self._views.setCurrentWidget(self.mastery)
        self.mastery.present(self._bench.document.record, self.problem.skill)

    def _practise(self, skill: str) -> None:
        self._views.setCurrentWidget(self.problem)
        self.problem.among = self._wanted
        self.problem.present(skill)

    def _mix(self) -> None:
        if skill := progress.next_in_mix(self._bench.document.record):
            self._mixing = True
            self._practise(skill)

    @property
    def _next_skill(self) -> str | None:
        record, skill = self._bench.document.record, self.problem.skill
        if self._mixing:
            return progress.next_in_mix(record, skill)
        if self._wanted and record.practice.of(skill).attempt.unaided:
            return next(iter(self._wanted[self._wanted.index(skill) + 1 :]), None)
        return skill

    def _name_the_way_on(self) -> None:
        skill = self._next_skill
        stays = skill == self.problem.skill or (self._mixing and skill)
        words = tr("Next problem") if stays else tr("Next skill") if skill else tr("Done")
        self.problem.onward.setText(words)
        self.problem.another.setVisible(not stays and self.problem.attempt.finished)

    def _go_on(self) -> None:
        if skill := self._next_skill:
            self._practise(skill)
        elif self._mixing:
            self._show_mastery()
        else:
            self.accept()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        practising, focus = self._views.currentWidget() is self.problem, self.focusWidget()
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            if event.isAutoRepeat():  # a held key must not rush past the verdict
                return
            if isinstance(focus, QAbstractButton):
                focus.click()
            elif practising:
                self.problem.main_button.click()
        elif event.key() == Qt.Key.Key_Escape and practising and not self._wanted:
            self._show_mastery()
        else:
            super().keyPressEvent(event)
