"""The 2 × 2 confusion matrix. Its cells are buttons that pick out their cases."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from chancelab.charts.chart import ENTER
from chancelab.style import theme
from chancelab.widgets.cards import Large
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column
from chancelab.widgets.text import Text, label_glyph, markup
from chancelab.wording.phrases import MATRIX_CELLS
from chancelab_core.metrics.decision import CELLS, Confusion
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


class _Cell(Button):
    opened = Signal()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.opened.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER:
            self.opened.emit()
        else:
            super().keyPressEvent(event)


class Matrix(QWidget):
    toggled = Signal()
    opened = Signal()
    """The rows of the chosen cell are wanted."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Confusion matrix"))
        self.chosen: str | None = None
        self.counts = {name: Large(28, centred=True) for name in CELLS}
        self.cells = {name: _Cell("", partial(self._toggle, name), name) for name in CELLS}
        self.labels = {label: Text(role="muted") for label in (True, False)}
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (action, label) in enumerate(
            ((tr("Left alone"), True), (tr("Acted on"), False)), 1
        ):
            grid.addWidget(
                Text(action, "muted", wrap=False), 0, place, Qt.AlignmentFlag.AlignCenter
            )
            grid.addWidget(self.labels[label], place, 0)
            grid.setColumnStretch(place, 1)
            grid.setRowStretch(place, 1)
        for name, (label, acted) in CELLS.items():
            button, words = self.cells[name], Text(MATRIX_CELLS[name]())
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
            button.setProperty("cell", True)
            button.setCheckable(True)
            button.opened.connect(partial(self._open, name))
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            button.setMinimumSize(theme.px(100), theme.px(80))
            button.setLayout(column(None, self.counts[name], words, None, spacing=0))
            grid.addWidget(button, 1 if label else 2, 2 if acted else 1)

    def show_counts(self, matrix: Confusion, classes: tuple[str, str]) -> None:
        for label, text in self.labels.items():
            text.setText(markup("{}&nbsp;{}", label_glyph(label), classes[label]))
        widest = max(self.fontMetrics().horizontalAdvance(f"▲  {name}") for name in classes)
        for text in self.labels.values():
            text.setFixedWidth(min(widest + 4, theme.px(110)))
        for name, button in self.cells.items():
            self.counts[name].setText(grouped(getattr(matrix, name)))
            button.setAccessibleName(f"{grouped(getattr(matrix, name))} {MATRIX_CELLS[name]}")

    def _toggle(self, name: str) -> None:
        self._choose(None if name == self.chosen else name)

    def _open(self, name: str) -> None:
        self._choose(name)
        self.opened.emit()

    def _choose(self, name: str | None) -> None:
        self.chosen = name
        for other, button in self.cells.items():
            button.setChecked(other == self.chosen)
        self.toggled.emit()
