"""The 2 × 2 confusion matrix. Its cells are buttons that pick out their cases."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from chancelab.style import theme
from chancelab.widgets.cards import Large
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column
from chancelab.widgets.text import Text, label_glyph, markup
from chancelab.wording.phrases import MATRIX_CELLS
from chancelab_core.metrics.decision import CELLS, Confusion
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


class Matrix(QWidget):
    toggled = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Confusion matrix"))
        self.chosen: str | None = None
        self.counts = {name: Large(28, centred=True) for name in CELLS}
        self.cells = {name: Button("", partial(self._choose, name), name) for name in CELLS}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (action, label) in enumerate(
            ((tr("Left alone"), True), (tr("Acted on"), False)), 1
        ):
            grid.addWidget(
                Text(action, "muted", wrap=False), 0, place, Qt.AlignmentFlag.AlignCenter
            )
            grid.addWidget(
                Text(
                    markup(
                        tr("{label_glyph} label {label}"),
                        label_glyph=label_glyph(label),
                        label=int(label),
                    ),
                    "muted",
                    wrap=False,
                ),
                place,
                0,
            )
            grid.setColumnStretch(place, 1)
            grid.setRowStretch(place, 1)
        for name, (label, acted) in CELLS.items():
            button, words = self.cells[name], Text(MATRIX_CELLS[name]())
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
            button.setProperty("cell", True)
            button.setCheckable(True)
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            button.setMinimumSize(theme.px(100), theme.px(80))
            button.setLayout(column(None, self.counts[name], words, None, spacing=0))
            grid.addWidget(button, 1 if label else 2, 2 if acted else 1)

    def show_counts(self, matrix: Confusion) -> None:
        for name, button in self.cells.items():
            self.counts[name].setText(grouped(getattr(matrix, name)))
            button.setAccessibleName(f"{grouped(getattr(matrix, name))} {MATRIX_CELLS[name]}")

    def _choose(self, name: str) -> None:
        self.chosen = None if name == self.chosen else name
        for other, button in self.cells.items():
            button.setChecked(other == self.chosen)
        self.toggled.emit()
