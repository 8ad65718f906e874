"""The training rows on two of their features, among the regions that a tree cuts them into."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import product

import numpy as np
from PySide6.QtCore import QLineF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPen

from chancelab.charts import cases, placing
from chancelab.charts.axes import Ticks
from chancelab.charts.chart import Chart
from chancelab.charts.layers import Dots
from chancelab.charts.painted import Painted
from chancelab.style import theme
from chancelab.wording import phrases, tree_words
from chancelab_core.classifiers import tree_regions
from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.classifiers.tree_nodes import ROOT, Node
from chancelab_core.classifiers.tree_regions import Regions, Span
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.experiment import surface
from chancelab_core.support.arrays import Floats
from chancelab_core.support.cache import remembered
from chancelab_core.support.number_format import counted, plain
from chancelab_core.support.translation import tr

_REACH = 6  # pixels from a cut within which it can be taken hold of
_MOST_TICKS = 12
_IRRATIONAL = (0.7548776662, 0.5698402910)  # their multiples fill a square evenly


class RegionsChart(Chart):
    def __init__(self) -> None:
        super().__init__(tr("The same tree, as regions"))
        self._picture = self.add(Painted(self._paint))
        self.dots = self.add(cases.MixedCases())
        self.ring = self.add(Dots("ink", size=20, hollow=True))
        self.axes: tuple[int, ...] = ()
        self.regions = Regions(ROOT, {})
        self._tree: TreeModel | None = None
        self._chosen = ROOT
        self._drawn: Rows | None = None
        self._moving: tuple[Node, float] | None = None

    def show_regions(
        self, data: Data, tree: TreeModel, chosen: int, in_view: int, axes: tuple[int, ...]
    ) -> str:
        """Gives the note that goes with the picture."""
        across, up = (_axis(data, _feature(axes, side)) for side in (0, 1))
        self.frame(across.span, up.span, across.ticks, up.ticks)
        names = [tree_words.column(data, feature, 40) for feature in axes]
        self.titles(names[0], "".join(names[1:]))
        self.axes, self._tree, self._chosen, self._moving = axes, tree, chosen, None
        self.regions = tree_regions.regions(tree, in_view, axes, self.spans)
        top, sample = self.regions.top, _sample(data)
        self._drawn = rows = sample.take(tree.reaching(sample, top))
        self.dots.show(
            *self._spots(data, rows),
            rows.labels.astype(np.int64),
            lambda at: phrases.case_with_estimate(
                data, rows, at, tree_words.estimate(tree, tree.leaf_of(rows, at))
            ),
        )
        self.key(*self.dots.key(phrases.classes(data)))
        self._picture.repaint()
        notes = [cases.sample_note(len(data.training), "training") + "."]
        if top != ROOT:
            notes = [tr("Only rows with {path}.", path=tree_words.path(data, tree, top, 3))]
        if any(tree[number].question for number in self.regions.undivided):
            notes.append(tr("Hatched regions are parted further: choose one to look inside."))
        count = counted(
            "There is {count} region.", "There are {count} regions.", len(self.regions.undivided)
        )
        self.describe(" ".join([count, *notes]))
        return " ".join(notes)

    def show_nothing(self, reason: str) -> None:
        self._tree, self._drawn, self.regions = None, None, Regions(ROOT, {})
        self.dots.show(np.empty(0), np.empty(0), np.empty(0, np.int64), str)
        self.ring.show()
        self._picture.repaint()
        self.describe(reason)

    def show_case(self, data: Data, case: Rows | None) -> None:
        self.ring.show(*(self._spots(data, case) if case else ()))

    def show_moving(self, node: Node, value: float) -> None:
        """Where a cut will go, while the rows are too many to count as it moves."""
        self._moving = node, value
        self._picture.repaint()

    @property
    def has_cuts(self) -> bool:
        return any(self._cuts())

    def cut_at(self, x: float, y: float) -> Node | None:
        spot = self.position(x, y)
        near = [
            (abs(line.x1() - spot.x() if line.dy() else line.y1() - spot.y()), node.number, node)
            for node, line in self._cuts()
            if QRectF(line.p1(), line.p2())
            .normalized()
            .adjusted(-_REACH, -_REACH, _REACH, _REACH)
            .contains(spot)
        ]
        return min(near, key=lambda one: one[:2])[2] if near else None

    def line_at(self, x: float, y: float) -> int | None:
        """Of the case that is pointed at."""
        hit = self.nearest(self.dots, x, y, 7)
        return int(self._drawn.lines[hit[1]]) if hit and self._drawn else None

    def region_at(self, x: float, y: float) -> int | None:
        spot, numbers = self.position(x, y), self.regions.undivided
        return next((n for n in numbers if any(box.contains(spot) for box in self._boxes(n))), None)

    def is_across(self, node: Node) -> bool:
        """Whether the node asks about the horizontal axis."""
        return node.question is not None and node.question.feature == self.axes[0]

    def name_at(self, x: float, y: float) -> str:
        shape, node = Qt.CursorShape, self.cut_at(x, y)
        split = shape.SplitHCursor if node and self.is_across(node) else shape.SplitVCursor
        self.setCursor(split if node else shape.ArrowCursor)
        return super().name_at(x, y)

    def _spots(self, data: Data, rows: Rows) -> tuple[Floats, Floats]:
        """Rows that share a category, or one of a few numbers, spread out around it."""
        spots = []
        for side, step in enumerate(_IRRATIONAL):
            feature = _feature(self.axes, side)
            spread = 0.7 * _axis(data, feature).room * (rows.lines * step % 1 - 0.5)
            spots.append(spread if feature is None else rows.values[:, feature] + spread)
        return spots[0], spots[1]

    def _boxes(self, number: int) -> list[QRectF]:
        return [
            QRectF(self.position(left, high), self.position(right, low))
            for (left, right), (low, high) in product(*self.regions.of.get(number, ((), ())))
        ]

    def _lines(self, node: Node, value: float) -> Iterator[QLineF]:
        across, up = self.regions.of.get(node.number, ((), ()))
        along, other = (across, up) if self.is_across(node) else (up, across)
        for ends in other if any(low <= value <= high for low, high in along) else ():
            points = ((value, end) if self.is_across(node) else (end, value) for end in ends)
            yield QLineF(*(self.position(*point) for point in points))

    def _cuts(self) -> Iterator[tuple[Node, QLineF]]:
        for node in [self._tree[number] for number in self.regions.of] if self._tree else ():
            cut = node.question.cut if node.question else None
            if cut is not None and 2 * node.number in self.regions.of:
                yield from ((node, line) for line in self._lines(node, cut))

    def _paint(self, painter: QPainter) -> None:
        if not (tree := self._tree):
            return
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.setPen(QPen(theme.colour("ink"), theme.mark(1)))
        hatching = QBrush(theme.colour("edge"), Qt.BrushStyle.BDiagPattern)
        for number in self.regions.undivided:
            shade = _shade(tree[number].probability(tree.smooth))
            for brush in (shade, hatching) if tree[number].question else (shade,):
                painter.setBrush(brush)
                for box in self._boxes(number):
                    painter.drawRect(box)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.setPen(QPen(theme.colour("accent"), theme.mark(3)))
        for box in self._boxes(self._chosen):
            painter.drawRect(box)
        for line in self._lines(*self._moving) if self._moving else ():
            painter.drawLine(line)


def _feature(axes: tuple[int, ...], side: int) -> int | None:
    return axes[side] if side < len(axes) else None


@remembered(1)
def _sample(data: Data) -> Rows:
    return data.training.take(placing.drawn(data.training.labels))


@dataclass(frozen=True)
class _Axis:
    span: Span
    ticks: Ticks | None = None
    room: float = 0
    """How much of the axis each value has to itself."""


@remembered(8)
def _axis(data: Data, feature: int | None) -> _Axis:
    if feature is None:
        return _Axis((-0.5, 0.5), [(0, "")], 1)
    if levels := data.features[feature].levels:
        most = 12 if len(levels) <= 5 else 6
        ticks = [(float(at), phrases.named(name, most)) for at, name in enumerate(levels)]
        return _Axis((-0.5, len(levels) - 0.5), ticks[:: 1 + (len(levels) - 1) // _MOST_TICKS], 1)
    values, sample = data.training.values[:, feature], _sample(data).values[:, feature]
    (low, high), distinct = surface.span(values), np.unique(sample)
    if not 2 <= len(distinct) <= min(_MOST_TICKS, len(sample) / 4):
        return _Axis((low, high))
    room = float(np.diff(distinct).min())
    ticks = [(at, plain(at)) for at in distinct.tolist()]
    even = room > (high - low) / _MOST_TICKS
    return _Axis((low - room / 3, high + room / 3), ticks if even else None, room)


def _shade(p: float) -> QColor:
    """Label 0's blue, through blank at one half, to label 1's orange."""
    shade = theme.colour("one_shade" if p > 0.5 else "zero_shade")
    shade.setAlphaF(1.6 * abs(p - 0.5))
    return shade
