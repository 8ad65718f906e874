"""How a table's cells look: plain, strong, editable, or with a bar."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import (
    QModelIndex,
    QPersistentModelIndex,
    QRectF,
    Qt,
    QTimer,
)
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QComboBox, QStyle, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from chancelab.style import theme

_Index = QModelIndex | QPersistentModelIndex


class Cell(str):
    """A cell's text, with how to show it. A plain `str` is an ordinary, centred cell."""

    editable = False
    strong = False
    faint = False
    left = False
    bar: float | None = None
    """From −1 to 1: a bar to the left or the right of the middle."""
    from_left = False
    picture: Callable[[QPainter, QRectF], None] | None = None
    """Drawn in place of the text, which is then for screen readers."""
    options: Sequence[str] = ()
    """An editable cell with these is edited by choosing one."""


def cell(
    text: str,
    *,
    editable: bool = False,
    strong: bool = False,
    faint: bool = False,
    left: bool = False,
) -> Cell:
    result = Cell(text)
    result.editable, result.strong, result.faint, result.left = editable, strong, faint, left
    return result


def bar_cell(text: str, length: float, from_left: bool = False) -> Cell:
    result = Cell(text)
    result.bar, result.from_left = length, from_left
    return result


def picture_cell(text: str, picture: Callable[[QPainter, QRectF], None]) -> Cell:
    result = Cell(text)
    result.picture = picture
    return result


def choice_cell(text: str, options: Sequence[str]) -> Cell:
    result = cell(text, editable=True)
    result.options = options
    return result


_ORDINARY = Cell()


class CellPainter(QStyledItemDelegate):
    def __init__(self, parent: QWidget, cell_at: Callable[[_Index], str]) -> None:
        super().__init__(parent)
        self._cell_at = cell_at
        self._fonts = {bold: theme.font(bold=bold) for bold in (False, True)}
        self._inks = {False: theme.colour("ink"), True: theme.colour("muted")}

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        text = self._cell_at(index)
        look = text if isinstance(text, Cell) else _ORDINARY
        box, state = QRectF(option.rect), option.state
        painter.save()
        if state & QStyle.StateFlag.State_Selected:
            painter.fillRect(box, theme.colour("wash"))
        if look.picture:
            look.picture(painter, box)
            painter.restore()
            return
        if look.editable:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            focused = state & QStyle.StateFlag.State_HasFocus
            painter.setPen(QPen(theme.colour("accent" if focused else "line"), 2 if focused else 1))
            painter.drawRoundedRect(box.adjusted(2.5, 2.5, -2.5, -2.5), 4, 4)
        box.adjust(6, 0, -6, 0)
        painter.setFont(self._fonts[look.strong])
        if look.options:
            painter.setPen(self._inks[True])
            painter.drawText(box, Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter, "▼")
            box.adjust(0, 0, -theme.px(14), 0)
        if look.bar is not None:
            needed = painter.fontMetrics().horizontalAdvance(text)
            room = max(theme.px(56), needed, int(box.width()) - theme.px(110))
            spare = (box.height() - theme.px(13)) / 2
            _paint_bar(painter, box.adjusted(room + 4, spare, 0, -spare), look.bar, look.from_left)
            box.setWidth(room)
        side = Qt.AlignmentFlag.AlignLeft if look.left else Qt.AlignmentFlag.AlignHCenter
        shown = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideMiddle, int(box.width()) + 2
        )
        painter.setPen(self._inks[look.faint])
        painter.drawText(
            box, side | Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip, shown
        )
        painter.restore()

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: _Index) -> QWidget:
        text = self._cell_at(index)
        if not (isinstance(text, Cell) and text.options):
            return super().createEditor(parent, option, index)
        box = QComboBox(parent)
        box.addItems(list(text.options))
        box.activated.connect(lambda: self.commitData.emit(box))
        box.activated.connect(lambda: self.closeEditor.emit(box))
        QTimer.singleShot(0, box, box.showPopup)
        return box


def _paint_bar(painter: QPainter, box: QRectF, length: float, from_left: bool) -> None:
    start = box.left() if from_left else box.center().x()
    bar = QRectF(start, box.top(), length * (box.right() - start), box.height()).normalized()
    painter.fillRect(bar, theme.colour("soft" if from_left else "one" if length > 0 else "zero"))
    painter.fillRect(QRectF(start, box.top() - 4, 1, box.height() + 8), theme.colour("edge"))
