"""Before a teacher's table goes out: every row and column that the students will get."""

from PySide6.QtWidgets import QDialog, QWidget

from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column, row, size_within_screen
from chancelab.widgets.text import Text
from chancelab_core.course.classroom import shared_rows
from chancelab_core.data.dataset import Data


class RowsDialog(QDialog):
    def __init__(self, parent: QWidget, data: Data) -> None:
        super().__init__(parent)
        self.setWindowTitle("What the students get – Chance Lab")
        table = shared_rows.as_table(data)
        self.rows = Grid("The rows that every student gets", row_height=24)
        self.rows.show_lazily(
            ["Line", *table.names],
            len(table),
            lambda place: [f"{place + 1:,}", *(one.text(place) for one in table.columns)],
        )
        self.go_on = Button("Give out these rows…", self.accept, "primary")
        advice = "If a column could tell who someone is, go back, and import the table without it."
        self.setLayout(
            column(
                Text("Every student gets these rows", "heading"),
                Text(shared_rows.described(data)),
                (Box((self.rows, 1), least_width=300, spacing=0), 1),
                row((Text(advice, "muted"), 1), Button("Go back", self.reject), self.go_on),
                margin=14,
            )
        )
        size_within_screen(self, 820, 560)
