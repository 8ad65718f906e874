"""The 2 × 2 confusion matrix. Its cells are buttons that pick out their cases."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from chancelab.charts.chart import ENTER
from chancelab.style import theme
from chancelab.widgets.cards import Large
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import column
from chancelab.widgets.text import Markup, Text, joined, label_glyph, markup, set_role
from chancelab.wording.phrases import MATRIX_CELLS
from chancelab_core.metrics.decision import CELLS, Confusion
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import Phrase, tr

_PLAIN_NAMES = {
    "fn": Phrase("misses"),
    "tp": Phrase("caught"),
    "tn": Phrase("cleared"),
    "fp": Phrase("false alarms"),
}
_IN_A_LINE, _MOST_MARKS = 10, 50
_HALO = 3
_ROOM_FOR_LARGE = 370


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
        self.names = {name: Text() for name in CELLS}
        self.marks = {name: Text(role="small", wrap=False) for name in CELLS}
        self.labels = {label: Text(role="muted") for label in (True, False)}
        self._actions = [
            Text(one, "muted", wrap=False) for one in (tr("Left alone"), tr("Acted on"))
        ]
        self._large = self._large_wanted = self._countable = False
        self._classes = ("", "")
        self.lit: list[QWidget] = []
        self._grid = grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        for place, (action, label) in enumerate(zip(self._actions, self.labels, strict=True), 1):
            grid.addWidget(action, 0, place, Qt.AlignmentFlag.AlignCenter)
            grid.addWidget(self.labels[label], place, 0)
            grid.setColumnStretch(place, 1)
            grid.setRowStretch(place, 1)
        for name, (label, acted) in CELLS.items():
            button, words, marks = self.cells[name], self.names[name], self.marks[name]
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
            marks.setAlignment(Qt.AlignmentFlag.AlignCenter)
            marks.setAccessibleName(" ")  # or each mark is read aloud
            button.setProperty("cell", True)
            button.setCheckable(True)
            button.opened.connect(partial(self._open, name))
            button.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            button.setMinimumSize(theme.px(100), theme.px(80))
            button.setLayout(column(None, self.counts[name], words, marks, None, spacing=0))
            grid.addWidget(button, 1 if label else 2, 2 if acted else 1)

    def enlarge(self, large: bool) -> None:
        """Large cells also show a mark for each case, while those are few enough to count."""
        self._large_wanted, large = large, large and self.width() >= theme.px(_ROOM_FOR_LARGE)
        if large == self._large:
            return
        self._large = large
        for name in CELLS:
            self.marks[name].setVisible(large and self._countable)
            self.counts[name].set_size(40 if large else 28)
            set_role(self.names[name], "lead" if large else "")
        for heading in (*self._actions, *self.labels.values()):
            set_role(heading, "title" if large else "muted")
        self._fit_labels()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.enlarge(self._large_wanted)

    def _fit_labels(self) -> None:
        metrics = self.labels[True].fontMetrics()
        widest = max(metrics.horizontalAdvance(f"▲  {name}") for name in self._classes)
        for text in self.labels.values():
            text.setFixedWidth(min(widest + 4, theme.px(110)))

    def light(self, column: bool, row: bool) -> None:
        """Frame what precision divides by, the column acted on, or else recall's row."""
        self.lit = []
        if column:
            self.lit = [self._actions[1], self.cells["tp"], self.cells["fp"]]
        elif row:
            self.lit = [self.labels[True], self.cells["fn"], self.cells["tp"]]
        margin = _HALO + 2 if self.lit else 0
        self._grid.setContentsMargins(margin, margin, margin, margin)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.lit:
            box = self.lit[0].geometry().united(self.lit[-1].geometry())
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(theme.colour("accent"), 3))
                painter.setBrush(theme.colour("wash"))
                painter.drawRoundedRect(box.adjusted(-_HALO, -_HALO, _HALO, _HALO), 10, 10)

    def show_counts(
        self, matrix: Confusion, classes: tuple[str, str], abbreviations: bool = True
    ) -> None:
        for label, text in self.labels.items():
            text.setText(markup("{}&nbsp;{}", label_glyph(label), classes[label]))
        self._classes = classes
        self._fit_labels()
        most = max(matrix.tp + matrix.fn, matrix.fp + matrix.tn)
        self._countable = self._large_wanted and most <= _MOST_MARKS
        for name, button in self.cells.items():
            count = getattr(matrix, name)
            words = (MATRIX_CELLS if abbreviations else _PLAIN_NAMES)[name]()
            self.counts[name].setText(grouped(count))
            self.names[name].setText(words)
            self.marks[name].setVisible(self._large and self._countable)
            if self._countable:
                self.marks[name].setText(_marks(CELLS[name][0], count, most))
            button.setAccessibleName(f"{grouped(count)} {words}")

    def _toggle(self, name: str) -> None:
        self.choose(None if name == self.chosen else name)

    def _open(self, name: str) -> None:
        self.choose(name)
        self.opened.emit()

    def choose(self, name: str | None) -> None:
        self.chosen = name
        for other, button in self.cells.items():
            button.setChecked(other == self.chosen)
        self.toggled.emit()


def _marks(label: bool, count: int, most: int) -> Markup:
    """Empty lines keep room for the most that there can be, so that the count above stays still."""
    lines = (min(count - start, _IN_A_LINE) for start in range(0, most, _IN_A_LINE))
    return joined(
        [joined([label_glyph(label)] * length or [Markup("&nbsp;")], "") for length in lines],
        "<br>",
    )
