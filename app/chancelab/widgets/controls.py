"""Buttons and choices. Each signals only what the user did, never what the program set."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QMouseEvent, QWheelEvent
from PySide6.QtWidgets import QButtonGroup, QComboBox, QMenu, QPushButton, QWidget

from chancelab.style import theme
from chancelab.widgets.layout import replace_contents, row
from chancelab.widgets.speech import speakable
from chancelab.widgets.text import Text, explain, literal, set_role


class Button(QPushButton):
    def __init__(
        self, text: str, action: Callable[[], object] | None = None, role: str = ""
    ) -> None:
        super().__init__(literal(text))
        set_role(self, role)
        self.setAutoDefault(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.hint = ""
        """The tooltip while the button can be pressed."""
        if action:
            self.clicked.connect(lambda: action())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The press took the focus, which finished any typing. The ring is for the keyboard."""
        down = self.isDown()
        self.clearFocus()  # before the click, which may disable the button and pass the focus on
        self.setDown(down)
        super().mouseReleaseEvent(event)

    def disable_because(self, reason: str) -> None:
        """A disabled button says why. With no reason, it is enabled."""
        self.setEnabled(not reason)
        explain(self, reason or self.hint)


class Segmented(QWidget):
    """A few choices side by side. Tab reaches the chosen one, and the arrows move."""

    chosen = Signal(object)

    def __init__(self, name: str, options: Mapping[Any, str], role: str = "option") -> None:
        super().__init__()
        self.setAccessibleName(name)
        self._role, self._group = role, QButtonGroup(self)
        self._options: list[tuple[Any, str]] = []
        self._row = row(spacing=3)
        self.setLayout(self._row)
        self.buttons: dict[Any, Button] = {}
        self._group.idToggled.connect(self._toggled)
        self.offer(options)

    def offer(self, options: Mapping[Any, str]) -> None:
        if list(options.items()) == self._options:
            return
        self._options = list(options.items())
        for old in self._group.buttons():
            self._group.removeButton(old)
        self.buttons = {value: Button(text, role=self._role) for value, text in options.items()}
        for place, button in enumerate(self.buttons.values()):
            button.setCheckable(True)
            button.setAutoExclusive(True)  # so that screen readers call it a radio button
            button.setAccessibleName(
                speakable(f"{self.accessibleName()}: {self._options[place][1]}")
            )
            self._group.addButton(button, place)
        replace_contents(self._row, *self.buttons.values())

    def show_value(self, value: Any) -> None:
        if value in self.buttons:
            self._group.blockSignals(True)
            self.buttons[value].setChecked(True)
            self._group.blockSignals(False)

    def value(self) -> Any:
        return self._options[max(0, self._group.checkedId())][0]

    def _toggled(self, place: int, checked: bool) -> None:
        if checked:
            self.chosen.emit(self._options[place][0])


class Choice(QComboBox):
    """Many choices in a list that drops down."""

    chosen = Signal(object)

    def __init__(
        self, name: str, options: Mapping[Any, str] | None = None, widest: int = 190
    ) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setMaximumWidth(theme.px(widest))
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self._options: list[tuple[Any, str]] = []
        self.activated.connect(self._activated)
        self.offer(options or {})

    def offer(self, options: Mapping[Any, str]) -> None:
        if list(options.items()) != self._options:
            self._options = list(options.items())
            self.clear()
            self.addItems(list(options.values()))

    def show_value(self, value: Any) -> None:
        places = (i for i, (option, _) in enumerate(self._options) if option == value)
        self.setCurrentIndex(next(places, -1))

    def value(self) -> Any:
        return self._options[self.currentIndex()][0] if self.currentIndex() >= 0 else None

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # scrolling the page must not change a choice

    def _activated(self, place: int) -> None:
        self.chosen.emit(self._options[place][0])


class Labelled(QWidget):
    """Controls with the words that name them."""

    def __init__(self, words: str, *controls: QWidget) -> None:
        super().__init__()
        self.label = Text(words, "muted", wrap=False)
        self.setLayout(row(self.label, *controls, spacing=6))
        self.setFocusProxy(controls[-1])


def menu_button(text: str, entries: Mapping[str, Callable[[], object]]) -> Button:
    button = Button(f"{text}    ")
    menu = QMenu(button)
    for words, action in entries.items():
        menu.addAction(words).triggered.connect(partial(_call, action))
    button.setMenu(menu)
    return button


def _call(action: Callable[[], object], *_: object) -> None:
    action()
