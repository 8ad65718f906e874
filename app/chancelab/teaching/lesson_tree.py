"""Lessons and their steps, each with a tick box."""

from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from chancelab.style import theme
from chancelab.widgets.text import tip
from chancelab_core.course.classroom import assigning, correcting, own_questions
from chancelab_core.course.lessons import library
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.lesson import Lesson, Step, step_number
from chancelab_core.support import codec
from chancelab_core.support.translation import tr

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class LessonTree(QTreeWidget):
    def __init__(self, earlier: Assignment | None) -> None:
        super().__init__(columnCount=2)
        self.setHeaderHidden(True)
        self.setAccessibleName(tr("Lessons and steps"))
        self.setFrameShape(self.Shape.NoFrame)
        self.setMinimumHeight(theme.px(180))
        self.setIndentation(theme.px(20))
        colours, box = theme.colours(), theme.px(15)
        self.setStyleSheet(
            "QTreeView { outline: none; }"
            f"QTreeView::indicator {{ width: {box}px; height: {box}px; }}"
            f"QTreeView::item:focus, QTreeView::item:selected {{ background: {colours.wash}; color: {colours.ink}; }}"
        )
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.header().setSectionResizeMode(1, QHeaderView.ResizeMode.ResizeToContents)
        self._earlier = earlier
        self.sources: dict[str, Any] = {}
        self.lessons: dict[str, QTreeWidgetItem] = {}
        self.steps: dict[str, QTreeWidgetItem] = {}
        given = correcting.sources(earlier) if earlier else {}
        for key, source in given.items():
            self._list(key, source)
        for key, source in library.standard_sources().items():
            if key not in given:
                self._list(key, source).setCheckState(0, _UNTICKED if earlier else _TICKED)

    @property
    def current(self) -> tuple[str, int] | None:
        """The lesson and the place of the step that is chosen."""
        item = self.currentItem()
        if item is None:
            return None
        keys = (key for key, lesson in self.lessons.items() if item.parent() is lesson)
        return next(((key, self.lessons[key].indexOfChild(item)) for key in keys), None)

    @property
    def own_count(self) -> int:
        """Of the questions that were written about pages."""
        return len(self.sources.get(own_questions.LESSON, {}).get("steps", ()))

    def add_file(self, name: str, source: Any) -> None:
        for key, one in correcting.with_file(self.sources, name, source, self._earlier).items():
            if one is not self.sources.get(key):
                self.put(key, one)

    def add_question(self, step: Step) -> None:
        key = own_questions.LESSON
        self.put(key, own_questions.with_step(self.sources, step)[key])
        self.setCurrentItem(self.steps[step_number(key, self.own_count - 1)])

    def put(self, key: str, source: Any) -> None:
        """A lesson that is new or has changed."""
        item = self._list(key, source)
        item.setExpanded(True)
        self.scrollToItem(item, self.ScrollHint.PositionAtTop)
        self.itemChanged.emit(item, 0)

    def _list(self, key: str, source: Any) -> QTreeWidgetItem:
        """Steps that were listed before keep their ticks."""
        lesson = codec.decode(Lesson, source)
        self.blockSignals(True)
        self.sources = self.sources | {key: source}
        item = self.lessons[key] = self.lessons.get(key) or QTreeWidgetItem(self)
        item.setFlags(item.flags() | Qt.ItemFlag.ItemIsAutoTristate)
        _write(item, lesson.title(), tr("{minutes} min", minutes=lesson.minutes))
        for place in reversed(range(len(lesson.steps), item.childCount())):
            item.removeChild(self.steps.pop(step_number(key, place)))
        for place, step in enumerate(lesson.steps):
            if (number := step_number(key, place)) not in self.steps:
                self.steps[number] = QTreeWidgetItem(item)
                self.steps[number].setCheckState(0, _TICKED)
            kind = tr("marked") if step.marked else tr("written") if step.written else ""
            _write(self.steps[number], step.title(), kind)
        self.blockSignals(False)
        return item

    def tick_all(self, ticked: bool) -> None:
        self.blockSignals(True)
        for item in self.lessons.values():
            item.setCheckState(0, _TICKED if ticked else _UNTICKED)
        self.blockSignals(False)
        self.itemChanged.emit(self.invisibleRootItem(), 0)

    def chosen(self) -> dict[str, Any]:
        omitted = [name for name, item in self.steps.items() if item.checkState(0) == _UNTICKED]
        return assigning.without_steps(self.sources, omitted)


def _write(item: QTreeWidgetItem, title: str, note: str) -> None:
    item.setText(0, title)
    item.setText(1, note)
    item.setToolTip(0, tip(title))
    item.setSizeHint(0, QSize(0, theme.px(28)))
    item.setForeground(1, theme.colour("muted"))
