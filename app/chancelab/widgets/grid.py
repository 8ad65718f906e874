"""The one table. Rows are asked for only when they come into view."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any

from PySide6.QtCore import (
    QAbstractTableModel,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QAction, QFontMetrics, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from chancelab.style import theme
from chancelab.widgets.cells import Cell, CellPainter
from chancelab.widgets.copying import copy_rows
from chancelab.widgets.text import tip
from chancelab_core.support.translation import shown, tr

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_DISPLAY, _EDIT = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole
_TIP = Qt.ItemDataRole.ToolTipRole.value
_TEXT_ROLES = frozenset({_DISPLAY.value, _EDIT.value, Qt.ItemDataRole.AccessibleTextRole.value})
_PLAIN = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable
_NARROWEST_TEXT = 150
_NARROWEST_PICTURE = 200
_TALLEST_ROW = 1.4  # times the usual height
_MEASURED = 20  # rows that decide the columns' widths


class _Rows(QAbstractTableModel):
    edited = Signal(int, int, str)

    def __init__(self, parent: QTableView) -> None:
        super().__init__(parent)
        self.header: Sequence[str] = ()
        self.count = 0
        self.row: Callable[[int], Sequence[str]] = lambda _: ()

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.header)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        across = role == _DISPLAY and orientation == Qt.Orientation.Horizontal
        return self.header[section] if across and section < len(self.header) else None

    def cell(self, index: _Index) -> str:
        return self.row(index.row())[index.column()]

    def data(self, index: _Index, role: int = _DISPLAY) -> Any:
        if role == _TIP and index.isValid() and len(self.cell(index)) > 16:
            return tip(self.cell(index))  # it may be cut short on screen
        return str(self.cell(index)) if role in _TEXT_ROLES and index.isValid() else None

    def flags(self, index: _Index) -> Qt.ItemFlag:
        cell = self.cell(index) if index.isValid() else ""
        editable = isinstance(cell, Cell) and cell.editable
        return _PLAIN | Qt.ItemFlag.ItemIsEditable if editable else _PLAIN

    def setData(self, index: _Index, value: Any, role: int = _EDIT) -> bool:
        if value != self.cell(index):
            self.edited.emit(index.row(), index.column(), value)
        return True


class Grid(QTableView):
    chosen = Signal(int)
    """The user has moved to a row."""
    edited = Signal(int, int, str)

    def __init__(self, name: str, choosable: bool = False, row_height: int = 28) -> None:
        super().__init__()
        self._rows, self._showing = _Rows(self), False
        self._widths: list[int] = []
        self._picture: int | None = None
        """The column of pictures, which takes the spare room."""
        self._row_height = theme.px(row_height)
        self._rows.edited.connect(self.edited)
        self.setModel(self._rows)
        self.setItemDelegate(CellPainter(self, self._rows.cell))
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(self.SelectionMode.SingleSelection)
        if choosable:
            self.setSelectionBehavior(self.SelectionBehavior.SelectRows)
        self.setEditTriggers(self.EditTrigger.EditKeyPressed | self.EditTrigger.AnyKeyPressed)
        self.setHorizontalScrollMode(self.ScrollMode.ScrollPerPixel)
        self.clicked.connect(self._edit_at_once)
        self.activated.connect(self._edit_at_once)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(1)
        self.verticalHeader().setDefaultSectionSize(self._row_height)
        self.horizontalHeader().setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setFont(theme.font(bold=True))
        self.selectionModel().selectionChanged.connect(self._moved)
        copy = QAction(tr("Copy table"), self)
        copy.setShortcut(QKeySequence.StandardKey.Copy)
        copy.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        copy.triggered.connect(self.copy)
        self.addAction(copy)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)

    def show_rows(self, header: Sequence[str], rows: Sequence[Sequence[str]]) -> None:
        self.show_lazily(header, len(rows), rows.__getitem__)

    def show_lazily(
        self, header: Sequence[str], count: int, row: Callable[[int], Sequence[str]]
    ) -> None:
        rows = self._rows
        reshaped = (rows.count, len(rows.header)) != (count, len(header))
        at = self.currentIndex()
        place = (at.row(), at.column())
        if reshaped:
            rows.beginResetModel()
        rows.header, rows.count, rows.row = [*map(shown, header)], count, lru_cache(128)(row)
        if reshaped:
            rows.endResetModel()
            if self.hasFocus() and self.selectionBehavior() != self.SelectionBehavior.SelectRows:
                self.setCurrentIndex(rows.index(*place))
        self.viewport().update()
        self.horizontalHeader().viewport().update()
        self._measure()

    def show_choice(self, row: int | None) -> None:
        self._showing = True
        if row is None:
            self.clearSelection()
        elif [index.row() for index in self.selectionModel().selectedRows()] != [row]:
            self.selectRow(row)
            self.scrollTo(self._rows.index(row, 0))
        self._showing = False

    def texts(self) -> list[list[str]]:
        """The header, then every row, as shown."""
        rows = self._rows
        return [list(rows.header), *(list(rows.row(i)) for i in range(rows.count))]

    def copy(self) -> None:
        copy_rows(self, self._rows.header, self._rows.count, self._rows.row)

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(120), theme.px(90))

    def fit_height(self) -> None:
        """Be just as tall as the rows need."""
        rows = self._rows.count * self._row_height
        self.setFixedHeight(
            rows + self.horizontalHeader().sizeHint().height() + 2 + self._bar_room()
        )

    def cap_height(self) -> None:
        """Take no more height than the rows can use, and leave the rest to what is below."""
        rows = self._rows.count * round(_TALLEST_ROW * self._row_height)
        header = self.horizontalHeader().sizeHint().height() + 2 + self._bar_room()
        self.setMaximumHeight(min(max(rows + header, self.minimumSizeHint().height()), 10_000))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._spread()
        for index in self.selectionModel().selectedRows():
            self.scrollTo(index)
        if self.minimumHeight() == self.maximumHeight():
            self.fit_height()

    def _bar_room(self) -> int:
        return 10 if sum(self._fitted_widths()) > self.viewport().width() else 0

    def _measure(self) -> None:
        metrics, rows = QFontMetrics(theme.font(bold=True)), self._rows
        first = min(rows.count, _MEASURED, 600 // max(1, len(rows.header)))
        places = {*range(first), *range(rows.count)[-2:]}
        lines = [rows.header, *map(rows.row, places)]
        self._widths, self._picture = [], None
        for cells in zip(*lines, strict=True):
            longest = sorted(cells, key=len)[-3:]
            width = max(metrics.horizontalAdvance(cell) for cell in longest)
            if any(isinstance(cell, Cell) and cell.bar is not None for cell in cells):
                width += theme.px(60)
            if any(isinstance(cell, Cell) and cell.picture for cell in cells):
                width, self._picture = theme.px(_NARROWEST_PICTURE), len(self._widths)
            self._widths.append(min(width, theme.px(300)) + theme.px(14))
        self._spread()

    def _spread(self) -> None:
        """Share out spare room: all of it among the columns, and a little among the rows."""
        each = self.viewport().height() // max(1, self._rows.count)
        height = min(max(each, self._row_height), round(_TALLEST_ROW * self._row_height))
        if height != self.verticalHeader().defaultSectionSize():
            self.verticalHeader().setDefaultSectionSize(height)
        for place, width in enumerate(self._fitted_widths()):
            self.setColumnWidth(place, width)

    def _fitted_widths(self) -> list[int]:
        """Short of room, columns of long text give way before the table has to scroll."""
        spare = self.viewport().width() - sum(self._widths)
        if spare >= 0 and self._picture is not None:
            little = min(spare // len(self._widths), theme.px(14))
            widths = [width + little for width in self._widths]
            widths[self._picture] += spare - little * len(widths)
            return widths
        if spare >= 0:
            return [width + spare // len(self._widths) for width in self._widths]
        slack = [max(0, width - theme.px(_NARROWEST_TEXT)) for width in self._widths]
        taken = min(1, -spare / max(1, sum(slack)))
        return [int(width - taken * some) for width, some in zip(self._widths, slack, strict=True)]

    def _edit_at_once(self, index: QModelIndex) -> None:
        editable = self._rows.flags(index) & Qt.ItemFlag.ItemIsEditable
        if editable and self.state() != self.State.EditingState:
            self.edit(index)

    def _moved(self) -> None:
        if not self._showing and (rows := self.selectionModel().selectedRows()):
            self.chosen.emit(rows[0].row())
