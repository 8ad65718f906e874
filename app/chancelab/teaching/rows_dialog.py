"""Before a teacher's table goes out: every row and column that the students will get."""

from PySide6.QtWidgets import QDialog, QWidget

from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column, row, size_within_screen
from chancelab.widgets.text import Text
from chancelab_core.course.classroom import shared_rows
from chancelab_core.data.dataset import Data
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


class RowsDialog(QDialog):
    def __init__(self, parent: QWidget, data: Data) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("What the students get – Chance Lab"))
        table = shared_rows.as_table(data)
        self.rows = Grid(tr("The rows that every student gets"), row_height=24)
        self.rows.show_lazily(
            [tr("Line"), *table.names],
            len(table),
            lambda place: [grouped(place + 1), *(one.text(place) for one in table.columns)],
        )
        self.go_on = Button(tr("Give out these rows…"), self.accept, "primary")
        advice = tr(
            "If a column could tell who someone is, go back, and import the table without it."
        )
        self.setLayout(
            column(
                Text(tr("Every student gets these rows"), "heading"),
                Text(shared_rows.described(data)),
                (Box((self.rows, 1), least_width=300, spacing=0), 1),
                row((Text(advice, "muted"), 1), Button(tr("Go back"), self.reject), self.go_on),
                margin=14,
            )
        )
        size_within_screen(self, 820, 560)
