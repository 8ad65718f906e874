"""The training rows, with a line to drag through them and a ring for each row's penalty."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from chancelab.charts import cases
from chancelab.charts.chart import Chart, Point
from chancelab.charts.layers import Curve, Dots, Note, Shading
from chancelab.charts.placing import CROWD
from chancelab.charts.rings import Rings
from chancelab.style import theme
from chancelab.tabs.training.hand_marks import Marks, marks_of
from chancelab.tabs.training.line_handles import LineHandles, on_a_plane
from chancelab.widgets.text import announce
from chancelab.wording import phrases
from chancelab.wording.curve_table import row_values
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import surface
from chancelab_core.experiment.by_hand import Attempt
from chancelab_core.experiment.linear_belief import linear_belief
from chancelab_core.experiment.plane import Plane
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.arrays import Floats, Ints
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import tr

_WIDEST = 7.0  # a penalty beyond this has a ring no larger, or a few would cover the picture


class HandChart(Chart):
    moved = Signal(object)
    """The line that the pointer or a key asks for. `released` follows."""
    chosen = Signal(object)
    """The place of a row, or None."""
    flip_wanted = Signal()

    def __init__(self, shows: Callable[[str], bool]) -> None:
        name = tr("The training rows and your line. Arrows move it, and Page Down chooses a row.")
        super().__init__(name, cursor=Qt.CursorShape.OpenHandCursor)
        self._shows, self._still = shows, False
        self.shading = self.add(Shading())
        self.rings = self.add(Rings("muted"))
        self.wrong = self.add(Rings("bad"))
        self._sides = [self.add(Note("ink", bold=True, backed=True)) for _ in range(2)]
        self.dots = self.add(cases.MixedCases())
        self.curve = self.add(Curve("accent", 2))
        self.best = self.add(Curve("good", 2.2, "dashed"))
        self.line = self.add(Curve("ink", 2.4))
        self.ring = self.add(Dots("accent", "s", size=22, hollow=True))
        self.handles = self.add(Dots("accent", size=19))
        self._handles = LineHandles()
        self._drag: Callable[[Floats], Parameters] | None = None
        self._pressed_at: Point | None = None
        self._order: Ints = np.empty(0, np.int64)
        self._chosen: int | None = None
        self.why_no_line = ""
        self.pressed.connect(self._press)
        self.dragged.connect(self._move)
        self.released.connect(self._let_go)
        self.nudged.connect(self._nudge)

    @property
    def held(self) -> bool:
        return self._drag is not None

    def hold_still(self, still: bool) -> None:
        self._still = still
        self.handles.item.setVisible(not still)
        self.setCursor(Qt.CursorShape.ArrowCursor if still else Qt.CursorShape.OpenHandCursor)

    def show_attempt(
        self, data: Data, axes: tuple[int, ...], attempt: Attempt, passing: Attempt
    ) -> None:
        """`passing` is the line as it is drawn just now, on its way to the attempt."""
        marks, rows = marks_of(data, axes), attempt.judged_on.rows
        columns, order = surface.columns_of(data, axes), marks.order
        self._order, self._chosen = order, attempt.chosen
        self.frame(*marks.spans, *marks.ticks)
        titles = [phrases.input_names(data)[place] for place in axes]
        for at, column in enumerate(columns):
            titles[at] = data.features[column].name if marks.categories[at] else titles[at]
        titles.append(tr("Probability of {outcome}", outcome=phrases.outcomes(data)[1]))
        self.titles(*(phrases.short(title, 40) for title in titles[:2]))

        def name(at: int) -> str:
            place = int(order[at])
            return f"{phrases.case(data, rows, place)}: {row_values(data, rows, place, columns)}"

        self.dots.show(marks.x[order], marks.y[order], rows.labels[order].astype(np.int64), name)
        chosen = [] if self._chosen is None else [self._chosen]
        self.ring.show(marks.x[chosen], marks.y[chosen])
        self._show_rings(marks, passing)
        self._handles.follow(passing.line, self.spans, self.held)
        self._show_line(data, marks, passing.line)
        best = attempt.example.hand_best and self._shows("best_fit")
        self.best.show_segments(
            [self._boundary(attempt.judged_on.best.parameters).ends] if best else []
        )
        self.key(
            *self.dots.key(phrases.classes(data)),
            *[(self.wrong.mark, tr("on the wrong side"))] * self._shows("wrong_marks"),
            *[(self.best.mark, tr("best fit"))] * best,
        )
        wrong = counted(
            "{count} row is on the wrong side.",
            "{count} rows are on the wrong side.",
            attempt.wrong_count,
        )
        where = self.why_no_line or self._slope_in_words(attempt.line)
        self.describe(f"{where} {wrong}" if self._shows("wrong") else where)

    def _slope_in_words(self, line: Parameters) -> str:
        across, up = np.array(on_a_plane(line).weights) * np.ptp(self.spans, axis=1)
        angle = round(float(np.degrees(np.arctan2(-across, up)))) % 180
        return tr("The line stands at {angle}°.", angle=angle)

    def _boundary(self, line: Parameters) -> surface.Boundary:
        return surface.boundary(on_a_plane(line), 0.5, self.spans)

    def _show_rings(self, marks: Marks, attempt: Attempt) -> None:
        """What a ring adds to the area of its row's mark is in proportion to the penalty."""
        rings, scale = self._shows("rings"), min(1.0, (CROWD / 3 / len(marks.x)) ** 0.4)
        penalties = np.minimum(attempt.penalties, _WIDEST) if rings else np.full(len(marks.x), 0.5)
        sizes = np.sqrt(90 * max(scale, 0.45) + 750 * scale**2 * penalties)
        wrong = attempt.wrong & self._shows("wrong_marks")
        for layer, which in (
            (self.wrong, wrong),
            (self.rings, ~wrong & rings & (penalties > 0.03)),
        ):
            layer.show(marks.x[which], marks.y[which], sizes[which])

    def _show_line(self, data: Data, marks: Marks, line: Parameters) -> None:
        boundary, flat, shaded = self._boundary(line), on_a_plane(line), self._shows("shading")
        self.line.show_segments([boundary.ends])
        self.handles.show(*self._handles.spots.T)
        self.why_no_line = "" if boundary.ends else tr("No line is in sight. Drag to draw one.")
        across = np.linspace(*self.spans[0], 100)
        single = len(line.weights) == 1
        self.curve.show(*((across, surface.curve(line, across)) if single and shaded else ()))
        cells = linear_belief(Plane((0, 1), self.spans), flat, [*marks.categories, False][:2])
        self.shading.show(cells.p if shaded else None, self.spans)
        for label, note in enumerate(self._sides):
            right, top = ((weight > 0) == label for weight in flat.weights)
            words = tr("{label} side", label=phrases.classes(data)[label])
            corner = self.spans[0][right], self.spans[1][top]
            note.show(words if boundary.ends else "", *corner, (float(right), float(not top)))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        ways: dict[int, int] = {Qt.Key.Key_PageDown: 1, Qt.Key.Key_PageUp: -1}
        if way := ways.get(event.key()):
            place = min(way, 0) if self._chosen is None else self._chosen + way
            self.chosen.emit(place % len(self._order))
        elif event.key() == Qt.Key.Key_Space and not self._still:
            self.flip_wanted.emit()
            announce(self, self.accessibleDescription())
        else:
            super().keyPressEvent(event)

    def _press(self, x: float, y: float) -> None:
        """A handle comes first, then a row, then the line itself."""
        handles, point = self._handles, np.array([x, y])
        self._pressed_at = x, y
        handle, row = self.nearest(self.handles, x, y, 15), self.nearest(self.dots, x, y, 8)
        if self._still:
            self.chosen.emit(row and int(self._order[row[1]]))
        elif handle:
            grip = handles.spots[handle[1]] - point
            self._drag = lambda to: handles.moved(handle[1], to + grip)
        elif row:
            self.chosen.emit(int(self._order[row[1]]))
        elif not len(handles.spots):
            handles.begin_at(point)
            self._drag = lambda to: handles.moved(1, to)
        elif self._pixels_from_line(x, y) < theme.mark(10):
            grip = handles.spots[0] - point
            self._drag = lambda to: handles.slid(to + grip - handles.spots[0])
        else:
            self.chosen.emit(None)

    def _pixels_from_line(self, x: float, y: float) -> float:
        a, b = (self.position(*spot) - self.position(x, y) for spot in self._handles.spots)
        return float(abs(a.x() * b.y() - a.y() * b.x()) / np.hypot(a.x() - b.x(), a.y() - b.y()))

    def _move(self, x: float, y: float) -> None:
        if self._drag and (x, y) != self._pressed_at:  # a mere click moves nothing
            self._pressed_at = None
            self.moved.emit(self._drag(np.array([x, y])))

    def _let_go(self) -> None:
        self._drag = None

    def _nudge(self, across: int, up: int) -> None:
        if not self._still:
            self.moved.emit(self._handles.nudged(across, up))
            self.released.emit()
