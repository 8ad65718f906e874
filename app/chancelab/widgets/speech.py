"""What a screen reader is asked to say. Nothing here runs unless one is listening."""

import re
import sys
from collections.abc import Callable
from functools import cache
from itertools import chain

from PySide6.QtCore import QObject, QTimer, Signal, Slot
from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent, QAccessibleEvent
from PySide6.QtWidgets import QAccessibleWidget, QApplication, QWidget

from chancelab_core.support.translation import tr

_ON_AT_SPI = sys.platform not in ("win32", "darwin")
_PAUSE, _PER_CHANGE, _LONGEST_PAUSE = 120, 10, 800  # ms
_TO_NOTICE = 250  # ms
_FOR_THE_EYE = re.compile("[✓✗\u2060\u2066-\u2069]")


def listening() -> bool:
    return QAccessible.isActive()


def speakable(text: str) -> str:
    """With shapes named, and without marks that only repeat the words or steer the layout."""
    text = text.replace("▲", tr("triangle")).replace("●", tr("circle"))
    return " ".join(_FOR_THE_EYE.sub("", text).replace(" · ", ", ").split())


def stir() -> None:
    """Something on screen has changed. Narrators look once it has come to rest."""
    if listening():
        voice().put_off()


def out_of_earshot(region: QWidget, refuge: QWidget, change: Callable[[], object]) -> None:
    """Make a change to the region that must not be read out, as when an answer is to be covered.

    A reader follows what has the focus, and needs a moment to notice that the focus has left.
    """
    if listening() and (focus := QApplication.focusWidget()) and region.isAncestorOf(focus):
        refuge.setFocus()
        QTimer.singleShot(_TO_NOTICE, refuge, change)
    else:
        change()


class Voice(QTimer):
    """Says all that one action brought about, once, after the focus has moved.

    A move of the focus cuts short whatever was being said.
    """

    about_to_speak = Signal()

    def __init__(self) -> None:
        super().__init__(QApplication.instance(), singleShot=True, interval=_PAUSE)
        self.waiting: dict[QObject, list[str]] = {}
        self.timeout.connect(self._speak)

    def add(self, source: QObject, lines: list[str], first: bool = False) -> None:
        """In place of what the source has yet to say, so that a held key leaves no backlog."""
        latest = {source: list(filter(None, map(speakable, lines)))}
        self.waiting = (latest if first else {}) | self.waiting | latest

    def put_off(self) -> None:
        """The longer, the more has changed: Orca drops what comes while it is catching up."""
        pause = min(self.interval() + _PER_CHANGE, _LONGEST_PAUSE)
        if not (self.waiting and self.isActive() and pause == self.interval()):
            self.start(pause)

    @Slot()
    def _speak(self) -> None:
        self.setInterval(_PAUSE)
        self.about_to_speak.emit()
        every, self.waiting = list(map(_ended, chain(*self.waiting.values()))), {}
        lines = [line for at, line in enumerate(every, 1) if line not in every[at:]]
        focus = QApplication.focusWidget()
        # Orca itself reads the description of what has the focus, whenever either changes.
        known = _ended(speakable(focus.accessibleDescription())) if focus and _ON_AT_SPI else ""
        news = [x for x in lines if x != known and not any(_repeats(x, y) for y in lines)]
        if news:
            deliver(" ".join(news))


def _ended(line: str) -> str:
    return line if line.endswith((".", "?", "!", ":", "…")) else f"{line}."


def _repeats(line: str, longer: str) -> bool:
    return len(line) < len(longer) and f" {line.casefold()} " in f" {longer.casefold()} "


@cache
def voice() -> Voice:
    return Voice()


def deliver(text: str) -> None:
    if _ON_AT_SPI:  # an older Orca, such as Debian 12's, ignores announcements
        notice, _ = _notification()
        notice.setAccessibleName(text)
        QAccessible.updateAccessibility(QAccessibleEvent(notice, QAccessible.Event.ObjectShow))
    elif source := QApplication.focusWidget() or QApplication.activeWindow():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(source, text))


@cache
def _notification() -> tuple[QWidget, QAccessibleWidget]:
    """It is never on screen."""
    notice = QWidget()
    element = QAccessibleWidget(notice, QAccessible.Role.Notification)
    QAccessible.registerAccessibleInterface(element)
    return notice, element
