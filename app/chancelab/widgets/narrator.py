"""Tells a screen reader what has changed in a part of the window that the keyboard is not on."""

from collections.abc import Callable, Iterator

from PySide6.QtCore import QObject, Slot
from PySide6.QtWidgets import QAbstractButton, QApplication, QWidget

from chancelab.widgets import speech, tab_order
from chancelab.widgets.text import Text, words_of

Lines = dict[tuple[QWidget, int], str]
"""Each under the widget that shows it and its place there."""


def on_show(widget: QWidget) -> Iterator[QWidget]:
    """In reading order. What a lesson covers is hidden, and so is never read."""
    if widget.isVisible():
        yield widget
        for child in tab_order.children(widget):
            yield from on_show(child)


def prose_in(region: QWidget) -> Lines:
    """Its text, and the answers to choose from."""
    lines: Lines = {}
    for one in on_show(region):
        if isinstance(one, Text):
            lines |= {(one, at): line for at, line in enumerate(words_of(one).splitlines())}
        elif isinstance(one, QAbstractButton) and one.isCheckable():
            lines[one, 0] = one.accessibleName()
    return lines


class Narrator(QObject):
    """Reads the lines that are new. With `from_the_top`, it reads them all when they first show."""

    def __init__(
        self,
        region: QWidget,
        read: Callable[[QWidget], Lines] = prose_in,
        from_the_top: bool = True,
    ) -> None:
        super().__init__(region)
        self._read, self._from_the_top = read, from_the_top
        self._heard: Lines = {}
        speech.voice().about_to_speak.connect(self._look)

    @Slot()
    def _look(self) -> None:
        region = self.parent()
        assert isinstance(region, QWidget)
        before, self._heard = self._heard, self._read(region)
        behind = QApplication.activeModalWidget() not in (None, region.window())
        if (before or self._from_the_top) and not behind:
            news = [line for key, line in self._heard.items() if line != before.get(key)]
            speech.voice().add(self, news, first=not before)
