"""A question's page as the student would see it, drawn out of sight on the window's thread."""

from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress

from PySide6.QtCore import QBuffer, QEvent, QObject, Qt, QThread
from PySide6.QtGui import QImage, QImageWriter
from PySide6.QtWidgets import QApplication, QWidget

from chancelab.lessons.page_masks import PageMasks
from chancelab.page import catalogue
from chancelab.page.base import Page
from chancelab.report.content.blocks import Block, Picture, Pictures, Table
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.style.stylesheet import stylesheet
from chancelab.tabs.page_classes import page_class
from chancelab.teaching.parts_chooser import is_button
from chancelab.widgets.cards import Figure
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column, holder, scrolling
from chancelab_core.course.classroom.on_paper import Question
from chancelab_core.course.lessons.rules import Rules

_WIDTH, _SHARPNESS = 1040, 2
_SHORT, _TALL = 400, 620
"""Two short pictures fit on a sheet. A whole page, or a tree, needs more height."""
_LONGEST_TABLE = 40
_SVG = (
    '<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'viewBox="0 0 {0} {1}"><image width="{0}" height="{1}" xlink:href="data:image/png;base64,{2}"/></svg>'
)


class _Stage:
    """Holds one page for a lesson's masks, with nothing around it."""

    def __init__(self, key: str, page: Page) -> None:
        self.key, self.page = key, page
        self.sheet = holder(column(page, margin=2))
        self.scroller = scrolling(self.sheet)
        self.tabs = QWidget(self.scroller)
        self.header_parts: dict[str, QWidget] = {}
        self.scroller.setAttribute(Qt.WidgetAttribute.WA_DontShowOnScreen)
        self.scroller.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.scroller.setStyleSheet(stylesheet())
        self.scroller.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.scroller.setFocus()  # or a chart would take it, and be drawn with a ring

    def show_page(self, key: str) -> None:
        """Paper does not turn."""


def exhibits(question: Question) -> list[Block]:
    """The picture, and in full any table that would have to be scrolled."""
    key = question.scene.step.page
    if key not in catalogue.pages():
        return []
    with _on_paper():
        bench, rules = Workbench(), Rules(question.document)
        bench.switch(question.document)
        stage = _Stage(key, page := page_class(key)(bench))
        try:
            page.guided, page.barred = False, rules.hidden
            page.keep_to(rules.shown_on(key))
            page.fit(_WIDTH)
            page.update_view()
            _wait_for(page)
            masks = PageMasks(stage, lambda _: None)
            masks.dress(rules)
            for part in page.parts.values():
                part.setEnabled(True)  # a locked control is grey, and its value must be read
            for ring in masks.rings.values():
                ring.remove()
            for button in filter(is_button, page.findChildren(QWidget)):
                button.hide()
            tall = not page.only or "tree" in page.only
            stage.scroller.resize(_WIDTH, _TALL if tall else _SHORT)
            stage.scroller.show()
            _settle()
            about = catalogue.pages()[key].title()
            return [Pictures([_picture(stage.sheet, about)], wide=True), *_long_tables(page)]
        finally:
            page.stop()
            stage.scroller.hide()
            stage.scroller.deleteLater()


@contextmanager
def _on_paper() -> Iterator[None]:
    """Under a style sheet, widgets take the application's font and colours, not their parent's."""
    font, palette = QApplication.font(), QApplication.palette()
    with theme.on_paper():
        QApplication.setFont(theme.font())
        QApplication.setPalette(theme.palette())
        try:
            yield
        finally:
            QApplication.setFont(font)
            QApplication.setPalette(palette)


def _wait_for(page: Page) -> None:
    while page.busy:
        QThread.msleep(5)
        for receiver in page.findChildren(QObject):
            QApplication.sendPostedEvents(receiver, QEvent.Type.MetaCall)


def _settle() -> None:
    """Lay it out, though no other event may be handled."""
    for _ in range(3):
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)


def _picture(sheet: QWidget, about: str) -> Picture:
    image = QImage(sheet.size() * _SHARPNESS, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_SHARPNESS)
    image.fill(Qt.GlobalColor.white)
    sheet.render(image, renderFlags=QWidget.RenderFlag.DrawChildren)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    width, height = sheet.width(), sheet.height()
    svg = _SVG.format(width, height, b64encode(buffer.data().data()).decode())
    figures = (one for one in sheet.findChildren(Figure) if one.isVisible())
    told = (f"{one.accessibleName()}: {one.accessibleDescription()}." for one in figures)
    return Picture(svg.encode(), width, height, "", " ".join((f"{about}.", *told)))


def _long_tables(page: Page) -> list[Block]:
    cut = (
        grid
        for grid in page.findChildren(Grid)
        if grid.isVisible()
        and grid.verticalScrollBar().maximum() + grid.horizontalScrollBar().maximum()
    )
    tables = (grid.texts() for grid in cut if grid.model().rowCount() <= _LONGEST_TABLE)
    return [_without_blank_columns(header, rows) for header, *rows in tables]


def _without_blank_columns(header: list[str], rows: list[list[str]]) -> Table:
    """Those hold pictures."""
    filled = [any(cells) for cells in zip(*rows, strict=True)]
    return Table([*compress(header, filled)], [[*compress(row, filled)] for row in rows])
