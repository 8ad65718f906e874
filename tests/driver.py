"""Using the real window as a person would: by clicks and keys, reading what is shown."""

import time

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction, QKeySequence, QTextDocumentFragment
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QWidget

from chancelab.shell.menus import Menus

LEFT = Qt.MouseButton.LeftButton


class Script:
    """Answers queued for the dialogs, and a note of what they said."""

    def __init__(self):
        self.answers, self.texts, self.files, self.asked = [], [], [], []

    def ask(self, parent, heading, text, *answers, escape=""):
        self.default = answers[0]
        self.asked.append(f"{heading} {text}")
        if answers == ("OK",):
            return "OK"
        assert self.answers, f"unexpected question: {heading}"
        assert self.answers[0] in answers
        return self.answers.pop(0)

    def ask_for_text(self, parent, question, text=""):
        self.asked.append(question)
        return self.texts.pop(0)

    def file_to_open(self, *_):
        return self.files.pop(0)

    file_to_write = file_to_open


def inside(widget, kind):
    return widget if isinstance(widget, kind) else widget.findChild(kind)


def type_into(field, text):
    field.setFocus()
    field.selectAll()
    QTest.keyClick(field, Qt.Key.Key_Delete)
    field.insert(text)
    QTest.keyClick(field, Qt.Key.Key_Return)


def words(label):
    """A label's text as it reads, without its markup."""
    if label.textFormat() == Qt.TextFormat.RichText:
        return QTextDocumentFragment.fromHtml(label.text()).toPlainText()
    return label.text()


class Lab:
    def __init__(self, window, qtbot):
        self.window, self.bench, self.qtbot = window, window.bench, qtbot

    @property
    def page(self):
        return self.window.workspace.page

    @property
    def experiment(self):
        return self.bench.experiment

    @property
    def notice(self):
        notice = self.window.workspace.message_bar
        return notice.message.text() if notice.isVisible() else ""

    def settle(self):
        """Wait for batches and slow figures, and let the layouts catch up."""
        deadline = time.monotonic() + 30
        while self.bench.job or self.page.busy:
            assert time.monotonic() < deadline
            QApplication.processEvents()
            time.sleep(0.001)
        for _ in range(8):
            QApplication.processEvents()
        return self

    def go(self, key):
        self.window.workspace.show_page(key)
        return self.settle().page

    def part(self, name):
        return self.page.parts[name]

    def figure(self, name):
        return self.part(name).value.text()

    def note(self, name):
        return self.part(name).note.text()

    def rows(self, name):
        return self.part(name).texts()[1:]

    def click(self, target, text=None):
        """Click a button, a part, or the button with this text within a part."""
        widget = target if isinstance(target, QWidget) else self.part(target)
        if text is not None:
            (widget,) = (
                b
                for b in widget.findChildren(QAbstractButton)
                if b.text() == text and b.isVisible()
            )
        button = inside(widget, QAbstractButton)
        assert button.isVisible() and button.isEnabled()
        spot = button.rect().center()
        spot.setX(min(spot.x(), 10))
        QTest.mouseClick(button, LEFT, pos=spot)

    def type(self, name, text):
        field = inside(self.part(name), QLineEdit)
        assert field.isVisible() and field.isEnabled()
        type_into(field, text)

    def choose(self, box, text):
        place = box.findText(text)
        assert place >= 0
        box.setCurrentIndex(place)
        box.activated.emit(place)

    def type_in_cell(self, name, row, column, text):
        grid = self.part(name)
        index = grid.model().index(row, column)
        grid.scrollTo(index)
        QTest.mouseClick(grid.viewport(), LEFT, pos=grid.visualRect(index).center())
        type_into(grid.indexWidget(index), text)
        self.settle()

    def drag(self, name, *points):
        """Press at the first point of a chart, move through the others, and let go."""
        chart = self.part(name)
        first, *rest = (chart.position(x, y).toPoint() for x, y in points)
        QTest.mousePress(chart, LEFT, pos=first)
        for spot in rest:
            QTest.mouseMove(chart, spot)
        QTest.mouseRelease(chart, LEFT, pos=(rest or [first])[-1])

    def key(self, keys):
        self.window.activateWindow()
        QApplication.processEvents()
        QTest.keySequence(QApplication.focusWidget() or self.window, QKeySequence(keys))

    def menu(self, text):
        self.action(text).trigger()

    def action(self, text):
        actions = self.window.menuBar().findChildren(QAction)
        return next(one for one in actions if one.text().replace("&", "") == text)

    def samples(self):
        """The entries of File ▸ Samples, which are listed when it opens."""
        menu = self.window.findChild(Menus).samples
        menu.aboutToShow.emit()
        return menu.actions()

    def train(self, batches=1):
        for _ in range(batches):
            self.key("F6")
            self.settle()
        return self
