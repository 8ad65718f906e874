"""The ways to show a card alone, to move to the next, and to bring the page back."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal, Slot
from PySide6.QtGui import QAction, QPainter, QPaintEvent, QPen, QShortcut
from PySide6.QtWidgets import QApplication, QFrame, QScrollArea, QWidget

from chancelab.charts.canvas import Canvas
from chancelab.page import alone, catalogue
from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.widgets import keys
from chancelab.widgets.controls import Button
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column, row
from chancelab.widgets.text import Text, explain, set_role
from chancelab_core.support.translation import tr

if TYPE_CHECKING:
    from chancelab_core.course.lessons.navigation import Position


class CornerButton(Button):
    """It goes to the corner of whichever card the pointer or the focus came to last."""

    chosen = Signal(object)

    def __init__(self, parent: QWidget, scroller: QScrollArea) -> None:
        super().__init__("", lambda: self.chosen.emit(self.subject), "corner")
        self.setParent(parent)
        self.subject: QWidget | None = None
        self.alone: QWidget | None = None
        self._over, self._viewport = parent, scroller.viewport()
        self._watched: set[QWidget] = set()
        self._menu_entries: list[QAction] = []
        side = round(24 * theme.look().around.scale)
        self.setFixedSize(side, side)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the keyboard has its own key
        self.hide()
        scroller.verticalScrollBar().valueChanged.connect(self._place)
        application = QApplication.instance()
        assert isinstance(application, QApplication)
        application.focusChanged.connect(self._follow_focus)

    def watch(self, page: Page) -> None:
        for subject in alone.subjects(page):
            self._watched.add(subject)
            subject.installEventFilter(self)
        for part in page.findChildren(QWidget):
            if isinstance(part, Canvas | Grid) and (card := self._subject_of(part)):
                entry = QAction(self._words(), part)
                entry.triggered.connect(partial(self._choose, card))
                part.addAction(entry)
                self._menu_entries.append(entry)

    def forget(self, page: Page) -> None:
        """Before the page is deleted."""
        self._watched = {one for one in self._watched if not page.isAncestorOf(one)}
        gone = set(page.findChildren(QAction))
        self._menu_entries = [entry for entry in self._menu_entries if entry not in gone]

    def keep_to(self, subject: QWidget) -> None:
        """While a card is alone, the button and the menus bring the page back."""
        self.alone = subject
        for entry in self._menu_entries:
            entry.setText(self._words())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind == QEvent.Type.Enter and isinstance(watched, QWidget):
            self._go_to(watched)
        elif kind == QEvent.Type.Leave and watched is self.subject:
            if not self.geometry().contains(self._over.mapFromGlobal(self.cursor().pos())):
                outer = self._subject_of(self.subject.parentWidget())
                self._go_to(outer or self._subject_of(QApplication.focusWidget()))
        elif kind == QEvent.Type.Hide and watched is self.subject:
            self._go_to(None)
        elif kind in (QEvent.Type.Move, QEvent.Type.Resize) and watched is self.subject:
            self._place()
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        """Four corners, which point outwards to enlarge and inwards to go back."""
        super().paintEvent(event)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, self.height() / 2)
            painter.scale(self.width() / 24, self.width() / 24)
            painter.setPen(QPen(theme.colour("accent"), 1.6))
            tip_at, end = (2, 6) if self.alone else (6, 2)
            for _ in range(4):
                painter.drawPolyline(
                    [QPoint(end, tip_at), QPoint(tip_at, tip_at), QPoint(tip_at, end)]
                )
                painter.rotate(90)

    def _words(self) -> str:
        return tr("Back to the page") if self.alone else tr("Show alone")

    def _choose(self, subject: QWidget, *_: object) -> None:
        self.chosen.emit(subject)

    def _subject_of(self, part: QWidget | None) -> QWidget | None:
        while part and part not in self._watched:
            part = part.parentWidget()
        return part

    def _follow_focus(self, _: QWidget | None, now: QWidget | None) -> None:
        if now and not (self.subject and self.subject.underMouse() and not self._subject_of(now)):
            self._go_to(self._subject_of(now))

    def _go_to(self, subject: QWidget | None) -> None:
        self.subject = subject and (self.alone or subject)
        self.setAccessibleName(self._words())
        key = keys.native_name("alone")
        explain(self, tr("{action} ({key})", action=self._words(), key=key))
        self._place()

    @Slot()
    def _place(self) -> None:
        """Astride the corner, so that it hides nothing."""
        subject, half = self.subject, self.width() // 2
        if subject and subject.isVisible():
            corner = subject.mapTo(self._viewport, subject.rect().topRight())
            spot = QPoint(min(corner.x(), self._viewport.width() - half), max(corner.y(), half))
            self.move(self._viewport.mapTo(self._over, spot - QPoint(half + 2, half - 2)))
            self.raise_()
        self.setVisible(bool(subject and subject.isVisible()))


class AloneBar(QFrame):
    """In the header's place: the question of the lesson's step or of the page, and the ways on and back."""

    chosen = Signal(object)

    def __init__(self, bench: Workbench, key: str, places: list[int], place: int) -> None:
        super().__init__()
        self._bench, self._key = bench, key
        set_role(self, "header")
        at = places.index(place)
        self.previous = self._turning(tr("‹ Previous"), "previous_card", places[at - 1])
        self.next = self._turning(tr("Next ›"), "next_card", places[(at + 1) % len(places)])
        words = tr("Back to the page ({key})", key=keys.native_name("cancel"))
        self.back = Button(words, lambda: self.chosen.emit(None), "link")
        count = Text(tr("{done} of {all}", done=at + 1, all=len(places)), "muted", wrap=False)
        self.title, self.task = Text(role="muted"), Text(role="heading")
        ways = row((self.title, 1), self.previous, count, self.next, self.back, spacing=14)
        self.status = Text(role="heading")
        self.setLayout(column(ways, self.task, self.status, spacing=0))
        self.setContentsMargins(14, 0, 14, 1)
        bench.changed.connect(self._refresh)
        self._refresh()

    @Slot()
    def _refresh(self) -> None:
        now = self._bench.rules.now if self._bench.rules else None
        now = now if now and now.page in ("", self._key) else None
        self.title.setText(now.step.title() if now else catalogue.pages()[self._key].question())
        self.task.setText(_task(now) if now else "")
        live = self._bench.experiment
        status = now.scene.say(now.step.status, live) if now and not now.covered else ""
        self.status.setText(status.replace("**", ""))
        for text in (self.task, self.status):
            text.setVisible(bool(text.text()))

    def _turning(self, text: str, command: str, place: int) -> Button:
        button = Button(text, lambda: self.chosen.emit(place), "link")
        explain(button, tr("Also {key}", key=keys.native_name(command)))
        QShortcut(keys.sequences(command)[0], self).activated.connect(button.click)
        return button


def _task(now: "Position") -> str:
    """The question with its choices, until it is time for the goal."""
    step, say = now.step, now.scene.say_plainly
    if step.do and not (
        (now.waiting if step.checked else now.covered) or (step.written and now.answer.done)
    ):
        return say(step.do)
    choices = (f"{letter}. {say(one.text)}" for letter, one in step.lettered.items())
    return "\n".join(filter(None, (say(step.ask), "    ".join(choices))))
