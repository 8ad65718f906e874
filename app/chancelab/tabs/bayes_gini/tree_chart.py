"""The tree as boxes and branches. Of a deep tree it shows the levels around the chosen node."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPainterPath, QPen, QTransform

from chancelab.charts.chart import Chart
from chancelab.charts.painted import Painted
from chancelab.style import theme
from chancelab.wording import phrases, tree_words
from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.classifiers.tree_nodes import ROOT, Node, is_under, path_to
from chancelab_core.data.dataset import Data
from chancelab_core.support.number_format import equals, grouped, share
from chancelab_core.support.translation import tr

_NARROWEST, _WIDEST, _HEIGHT = 66, 190, 62  # of a box
_DIGIT = 9  # the room that longer counts need
_LEAST_GAP, _MOST_GAP = 20, 70  # between levels
_TRAIL = 20  # the line above a top that is not the root


@dataclass(frozen=True)
class _Shown:
    data: Data
    tree: TreeModel
    chosen: Node
    secret: bool
    """The leaves' estimates are for the learner to work out."""

    def estimate(self, node: Node) -> str:
        return "?" if self.secret else tree_words.estimate(self.tree, node)


class TreeChart(Chart):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("The tree"), axes=False, cursor=Qt.CursorShape.PointingHandCursor)
        self._picture = self.add(Painted(self._paint))
        self._shown: _Shown | None = None
        self.zoom = 1.0
        """How much larger than usual it is drawn."""
        self.pressed.connect(self._press)
        self.nudged.connect(self._step)

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(2 * _HEIGHT + _LEAST_GAP + _TRAIL + 20))

    def show_tree(self, data: Data, tree: TreeModel, chosen: Node, secret: bool = False) -> None:
        self._shown = _Shown(data, tree, chosen, secret)
        self._picture.repaint()
        self.describe(self._sentence(self._shown, chosen))

    def show_nothing(self, reason: str) -> None:
        self._shown = None
        self._picture.repaint()
        self.describe(reason)

    def boxes(self) -> dict[int, QRectF]:
        """Where each node in view lies. The first is the top one."""
        zoomed = QTransform.fromScale(self.zoom, self.zoom)
        return {number: zoomed.mapRect(box) for number, box in self._laid_out().items()}

    def _laid_out(self) -> dict[int, QRectF]:
        if not self._shown:
            return {}
        tree, chosen = self._shown.tree, self._shown.chosen
        room = QRectF(0, 0, self.width() / self.zoom, self.height() / self.zoom)
        room.adjust(4, 4, -4, -8)
        high, gap = theme.px(_HEIGHT), theme.px(_LEAST_GAP)
        narrowest = _NARROWEST + _DIGIT * max(0, len(grouped(tree[ROOT].rows)) - 3)
        slots = max(2, int(room.width() / theme.px(narrowest)))
        levels = max(2, int((room.height() - theme.px(_TRAIL) + gap) / (high + gap)))
        levels = min(levels, slots.bit_length())
        top = chosen.number >> min(chosen.depth, levels - 1 - bool(chosen.question))
        room.setTop(room.top() + theme.px(_TRAIL) * (top != ROOT))

        def ends(node: Node, level: int) -> list[int]:
            below = node.children if level < levels - 1 else ()
            return [end for one in below for end in ends(tree[one], level + 1)] or [node.number]

        last, first = ends(tree[top], 0), tree[top].depth
        slot, steps = room.width() / len(last), tree[max(last)].depth - first
        drop = min(high + theme.px(_MOST_GAP), (room.height() - high) / max(1, steps))
        boxes = {}
        for number in sorted({one for end in last for one in path_to(end)[first:]}):
            under = [place for place, end in enumerate(last) if is_under(end, number)]
            wide = min(theme.px(_WIDEST), slot * len(under) - 6)
            left = room.left() + slot * (under[0] + len(under) / 2) - wide / 2
            boxes[number] = QRectF(
                left, room.top() + drop * (tree[number].depth - first), wide, high
            )
        return boxes

    def name_at(self, x: float, y: float) -> str:
        number = self._at(x, y)
        return (
            self._sentence(self._shown, self._shown.tree[number]) if number and self._shown else ""
        )

    def _at(self, x: float, y: float) -> int | None:
        spot, boxes = self.position(x, y), self.boxes()
        top = min(boxes, default=ROOT)
        if top != ROOT and spot.y() < boxes[top].top():
            return top // 2
        return next((number for number, box in boxes.items() if box.contains(spot)), None)

    def _press(self, x: float, y: float) -> None:
        if number := self._at(x, y):
            self.chosen.emit(number)

    def _step(self, across: int, up: int) -> None:
        """Up goes to the question above, down to its yes, and left and right along the level."""
        if self._shown:
            tree, node = self._shown.tree, self._shown.chosen
            level = [one.number for one in tree.nodes if one.depth == node.depth]
            beside = level[min(max(level.index(node.number) + across, 0), len(level) - 1)]
            wanted = {1: node.number // 2, -1: 2 * node.number}.get(up, beside)
            self.chosen.emit(wanted if wanted in tree.by_number else node.number)

    @staticmethod
    def _sentence(shown: _Shown, node: Node) -> str:
        data, tree = shown.data, shown.tree
        counts = tr(
            "{path}: {positives} of {rows} have {outcome}, and the Gini index is {gini}.",
            path=tree_words.path(data, tree, node.number),
            positives=grouped(node.positives),
            rows=grouped(node.rows),
            outcome=phrases.outcomes(data)[1],
            gini=share(node.gini),
        )
        if node.question:
            return f"{counts} " + tr("It asks: {rule}?", rule=tree_words.rule(data, node.question))
        return f"{counts} " + tr("This leaf gives {p}.", p=shown.estimate(node))

    def _paint(self, painter: QPainter) -> None:
        if not (shown := self._shown):
            return
        painter.scale(self.zoom, self.zoom)
        boxes = self._laid_out()
        top, *others = boxes
        if top != ROOT:
            trail = "↑ " + tree_words.path(shown.data, shown.tree, top, 3)
            line = QRectF(4, 2, self.width() / self.zoom - 8, theme.px(18))
            _write(painter, line, trail, 12, "accent")
        for number in others:
            weight = shown.tree[number].rows / max(1, shown.tree[top].rows)
            taken = is_under(shown.chosen.number, number)
            _branch(painter, boxes[number // 2], boxes[number], weight, taken, number % 2 == 0)
        for number, box in boxes.items():
            node = shown.tree[number]
            _box(painter, box, shown, node, bool(node.question) and 2 * number not in boxes)


def _branch(
    painter: QPainter, above: QRectF, below: QRectF, weight: float, taken: bool, yes: bool
) -> None:
    """As thick as its share of the rows."""
    end = QPointF(below.center().x(), below.top())
    start = QPointF(above.center().x() + above.width() * (-0.2 if yes else 0.2), above.bottom())
    middle = (start + end) / 2
    path = QPainterPath(start)
    path.cubicTo(QPointF(start.x(), middle.y()), QPointF(end.x(), middle.y()), end)
    pen = QPen(theme.colour("soft" if taken else "line"), theme.mark(2 + 14 * weight))
    painter.strokePath(path, pen)
    words = QRectF(0, 0, theme.px(40), theme.px(16))
    words.moveCenter(middle)
    _write(painter, words, tr("yes") if yes else tr("no"), 11, bold=True)


def _box(painter: QPainter, box: QRectF, shown: _Shown, node: Node, folded: bool) -> None:
    """A folded box stands for all that is below it, and looks like a pile."""
    chosen = node.number == shown.chosen.number
    painter.setPen(QPen(theme.colour("accent" if chosen else "edge"), 2 if chosen else 1))
    painter.setBrush(theme.colour("wash" if chosen else "card"))
    for lower in (5, 0) if folded else (0,):
        painter.drawRoundedRect(box.adjusted(lower, lower, -lower, lower), 6, 6)

    def line(top: int, height: int, inset: int = 3) -> QRectF:
        return QRectF(
            box.left() + inset, box.top() + theme.px(top), box.width() - 2 * inset, theme.px(height)
        )

    if folded:
        title = tr("more…")
    elif node.question:
        title = tr("{rule}?", rule=tree_words.rule(shown.data, node.question))
    else:
        title = f"p {equals(shown.estimate(node))}"
    _write(painter, line(3, 18), title, 13, "accent" if folded else "ink", bold=True)
    bar = line(23, 6, 7)
    painter.fillRect(bar, theme.colour("zero" if node.rows else "line"))
    bar.setWidth(bar.width() * node.positives / max(1, node.rows))
    painter.fillRect(bar, theme.colour("one"))
    _write(painter, line(30, 16), "▲{} ●{}".format(*map(grouped, node.counts)), 12)
    gini = tr("Gini {gini}", gini=share(node.gini)) if node.rows else tr("no rows")
    _write(painter, line(45, 14), gini, 11, "muted")


def _write(
    painter: QPainter, room: QRectF, text: str, size: int, colour: str = "ink", bold: bool = False
) -> None:
    """Centred. Text that does not fit is set smaller, and then loses its middle."""
    painter.setPen(theme.colour(colour))
    for points in range(size, 9, -1):
        painter.setFont(theme.font(points, bold))
        if painter.fontMetrics().horizontalAdvance(text) <= room.width():
            break
    else:
        text = painter.fontMetrics().elidedText(
            text, Qt.TextElideMode.ElideMiddle, int(room.width())
        )
    painter.drawText(room, Qt.AlignmentFlag.AlignCenter, text)
