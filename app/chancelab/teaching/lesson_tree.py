"""Lessons and their steps, each with a tick box."""

from typing import Any

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from chancelab.style import theme
from chancelab.widgets.text import tip
from chancelab_core.course.classroom import assigning
from chancelab_core.course.lessons import library, loader
from chancelab_core.document.lesson import step_number
from chancelab_core.support.translation import tr

_TICKED, _UNTICKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked


class LessonTree(QTreeWidget):
    def __init__(self) -> None:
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
        self._sources: dict[str, Any] = {}
        self.lessons: dict[str, QTreeWidgetItem] = {}
        self.steps: dict[str, QTreeWidgetItem] = {}
        for key, source in library.standard_sources().items():
            self.add(key, source)

    def add(self, name: str, source: Any) -> QTreeWidgetItem:
        self._sources = assigning.with_lesson(self._sources, name, source)
        key, lesson = list(self._sources)[-1], loader.lesson_of(source)
        item = self.lessons[key] = QTreeWidgetItem(
            [lesson.title(), tr("{minutes} min", minutes=lesson.minutes)]
        )
        item.setFlags(item.flags() | Qt.ItemFlag.ItemIsAutoTristate)
        lines = [item]
        for place, step in enumerate(lesson.steps):
            kind = tr("marked") if step.marked else tr("written") if step.written else ""
            child = self.steps[step_number(key, place)] = QTreeWidgetItem(
                item, [step.title(), kind]
            )
            child.setToolTip(0, tip(step.title()))
            child.setCheckState(0, _TICKED)
            lines.append(child)
        for one in lines:
            one.setSizeHint(0, QSize(0, theme.px(28)))
            one.setForeground(1, theme.colour("muted"))
        self.addTopLevelItem(item)
        return item

    def tick_all(self, ticked: bool) -> None:
        self.blockSignals(True)
        for item in self.lessons.values():
            item.setCheckState(0, _TICKED if ticked else _UNTICKED)
        self.blockSignals(False)
        self.itemChanged.emit(self.invisibleRootItem(), 0)

    def chosen(self) -> dict[str, Any]:
        omitted = [name for name, item in self.steps.items() if item.checkState(0) == _UNTICKED]
        return assigning.without_steps(self._sources, omitted)
