"""What the window's stages, and the views of Score, have in common."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QComboBox, QSizePolicy, QTextBrowser, QWidget

from chancelab.style import theme
from chancelab.teaching.marking.state import Marking
from chancelab.widgets.controls import Choice
from chancelab.widgets.progress_dialog import attempt
from chancelab.widgets.text import Markup, joined, markup, set_role
from chancelab_core.course.classroom.scoring.teacher_work import MAX_POINTS
from chancelab_core.support.limits import Limit
from chancelab_core.support.number_format import plain
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import Phrase, tr

_T = TypeVar("_T")
POINTS = Limit(Phrase("Points"), 0, MAX_POINTS)


class View(QWidget):
    """It is refreshed only while it is shown."""

    advised = Signal(str)
    """What to do next."""

    def __init__(self, marking: Marking) -> None:
        super().__init__()
        self.marking = marking

    def enter(self) -> None:
        """It has come into view, and takes the keyboard."""
        self.refresh()
        self.setFocus()

    def refresh(self) -> None:
        raise NotImplementedError

    def stop(self) -> None:
        """Leave no thread behind."""

    def work_out(self, work: Callable[[Progress], _T]) -> _T | None:
        """Whatever goes through the whole class. None if the teacher cancels."""
        return attempt(self, tr("Working it out…"), tr("That could not be worked out."), work)


def digit_in(event: QKeyEvent) -> int | None:
    """A key that is held down gives its digit only once."""
    text = event.text()
    return int(text) if text.isdecimal() and len(text) == 1 and not event.isAutoRepeat() else None


def points_text(points: float | None) -> str:
    return "" if points is None else plain(round(points, 2))


def long_choice(name: str, options: Mapping[object, str] | None = None) -> Choice:
    """As wide as its layout allows, however many or long its entries are."""
    choice = Choice(name, options, 2000)
    choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
    choice.setMinimumContentsLength(10)
    return choice


def reader(name: str) -> QTextBrowser:
    well = QTextBrowser(openLinks=False)
    well.setTabChangesFocus(True)
    well.setAccessibleName(name)
    well.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    well.setMinimumHeight(theme.px(60))
    well.document().setDefaultStyleSheet(
        "b, h1, h2, h3 { font-weight: 600 }"
    )  # the font has no 700
    set_role(well, "well")
    return well


def lines(text: str) -> Markup:
    return joined([markup("{}", line) for line in text.splitlines()])


def aside(text: str) -> Markup:
    return markup('<br><span style="color: {}">{}</span>', theme.colours().muted, lines(text))
