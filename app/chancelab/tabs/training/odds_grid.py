"""The table of odds ratios, with each one drawn beside its name and an axis underneath."""

from functools import partial

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from chancelab.charts.odds_scale import OddsScale
from chancelab.style import theme
from chancelab.widgets.cells import cell, picture_cell
from chancelab.widgets.copying import copy_rows
from chancelab.widgets.grid import Grid
from chancelab.wording import odds_table
from chancelab_core.classifiers.coefficients import Coefficient
from chancelab_core.support.translation import tr

_PICTURES = 1


class OddsGrid(Grid):
    def __init__(self) -> None:
        super().__init__(tr("Odds ratios"), choosable=True, row_height=30)
        self.found: list[Coefficient] = []
        self.scale: OddsScale | None = None

    def show_coefficients(self, found: list[Coefficient], with_tests: bool) -> None:
        scale = OddsScale(found, theme.colours())
        self.found, self.scale = found, scale

        def row(place: int) -> list[str]:
            one = found[place]
            ratio, *rest = odds_table.cells(one)
            return [
                cell(odds_table.name(one), left=True),
                picture_cell("", partial(scale.paint_row, one)),
                cell(ratio, strong=True),
                *rest,
                *(odds_table.test_cells(one) if with_tests else ()),
            ]

        header = [tr("Column"), tr("less likely  ·  more likely"), *odds_table.header()]
        self.show_lazily(header + odds_table.test_header() * with_tests, len(found), row)

    def copy(self) -> None:
        header, rows = odds_table.for_a_spreadsheet(self.found)
        copy_rows(self, header, len(rows), rows.__getitem__)


class OddsAxis(QWidget):
    """It stays in view while the table scrolls."""

    def __init__(self, grid: OddsGrid) -> None:
        super().__init__()
        self._grid = grid
        self.setFixedHeight(theme.px(18))
        grid.horizontalHeader().sectionResized.connect(self.update_axis)
        grid.horizontalScrollBar().valueChanged.connect(self.update_axis)

    def update_axis(self) -> None:
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        grid = self._grid
        if grid.scale:
            left = grid.viewport().x() + grid.columnViewportPosition(_PICTURES)
            with QPainter(self) as painter:
                painter.setFont(theme.font(12))
                box = QRectF(left, 0, grid.columnWidth(_PICTURES), self.height())
                grid.scale.paint_axis(painter, box)
