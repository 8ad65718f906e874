"""A story as counts: a population, split by possibility and then by the clue."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen

from chancelab.charts.chart import Chart
from chancelab.charts.painted import Painted
from chancelab.style import theme
from chancelab.tabs.bayes_gini.story_words import StoryWords
from chancelab_core.counting.bayes import Counts, Story
from chancelab_core.support.chances import as_count
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import Phrase, tr

_COLUMNS = ((0, 0.19), (0.23, 0.45), (0.63, 1))
_OUTCOMES = (
    Phrase("true positives"),
    Phrase("false negatives"),
    Phrase("false positives"),
    Phrase("true negatives"),
)
_RATES = (Phrase("sensitivity"), None, None, Phrase("specificity"))


@dataclass(frozen=True)
class Node:
    count: str
    words: str
    fill: str = "card"
    fits: bool = False
    """Its cases fit what was seen."""
    rate: str = ""
    rate_name: str = ""


class CountTree(Chart):
    def __init__(self) -> None:
        super().__init__(tr("The same as a tree of counts"), axes=False)
        self.levels: list[list[Node]] = []
        self._picture = self.add(Painted(self._paint))
        self.frame((0, 1), (0, 1))

    def show_counts(self, story: Story, counts: Counts, words: StoryWords, textbook: bool) -> None:
        leaves = []
        for place in range(4):
            side, without = divmod(place, 2)
            count = as_count((counts.positive, counts.negative)[without][side])
            mark, rate, term = words.marks[without], story.rates[side], _RATES[place]
            fits = story.seen != ("negative", "positive")[without]
            leaves.append(
                Node(
                    tr("{count} {mark}", count=count, mark=mark) if textbook else count,
                    _OUTCOMES[place]() if textbook else mark,
                    ("one_wash", "zero_wash")[side] if fits else "card",
                    fits,
                    words.rate(1 - rate if without else rate),
                    term() if term and textbook else "",
                )
            )
        totals = zip(counts.totals, words.names, strict=True)
        self.levels = [
            [Node(grouped(counts.population), words.cases)],
            [Node(as_count(total), name) for total, name in totals],
            leaves,
        ]
        self._picture.repaint()
        (root,), (first, second), _ = self.levels
        order = (root, first, *leaves[:2], second, *leaves[2:])
        self.describe("; ".join(f"{node.count}: {node.words}" for node in order) + ".")

    def _place(self, level: int, place: int) -> QRectF:
        left, right = (self.position(x, 0).x() for x in _COLUMNS[level])
        middle = self.position(0, 1 - (place + 0.5) / 2**level).y()
        room = (self.position(0, 0).y() - self.position(0, 1).y()) / 4
        height = min(room - 1, max(theme.px(48), min(0.62 * room, self.width() / 13)))
        return QRectF(left + 1, middle - height / 2, right - left - 2, height)

    def _paint(self, painter: QPainter) -> None:
        for level, nodes in enumerate(self.levels):
            for place, node in enumerate(nodes):
                box = self._place(level, place)
                if level:
                    _branch(painter, self._place(level - 1, place // 2), box, node)
                painter.setPen(
                    QPen(theme.colour("ink" if node.fits else "edge"), 1 + node.fits / 2)
                )
                painter.setBrush(theme.colour(node.fill))
                painter.drawRoundedRect(box, 6, 6)
                _write(painter, box, node.count, node.words, bold=node.fits or level < 2)


def _branch(painter: QPainter, parent: QRectF, box: QRectF, node: Node) -> None:
    fork, level = parent.right() + theme.px(8), box.center().y()
    corners = (parent.right(), parent.center().y()), (fork, parent.center().y()), (fork, level)
    painter.setPen(QPen(theme.colour("edge"), 1.5))
    painter.drawPolyline([QPointF(*corner) for corner in (*corners, (box.left(), level))])
    beside = QRectF(fork, box.top(), box.left() - fork, box.height())
    _write(painter, beside, node.rate, node.rate_name, bold=False)


def _write(painter: QPainter, box: QRectF, above: str, below: str, bold: bool) -> None:
    """Two lines about the middle of a box, made smaller, wrapped and shortened until they fit."""
    scale = max(1, box.height() / theme.px(48))
    room, line = int(box.width()) - 6, min(box.height() / 2, theme.px(18 * scale))
    rest = [below]
    if QFontMetrics(theme.font(10)).horizontalAdvance(below) > room and " " in below:
        spaces = (place for place, letter in enumerate(below) if letter == " ")
        middle = min(spaces, key=lambda place: abs(2 * place - len(below)))
        rest, line = [below[:middle], below[middle + 1 :]], min(line, box.height() / 3)
    lines = [(above, "ink", int(13 * scale), bold)]
    lines += [(text, "muted", int(12 * scale) if text == below else 11, False) for text in rest]
    for place, (text, colour, size, strong) in enumerate(lines):
        top = box.center().y() + line * (place - len(lines) / 2)
        needed = QFontMetrics(theme.font(size, strong)).horizontalAdvance(text)
        painter.setFont(theme.font(max(10, min(size, size * room // max(needed, 1))), strong))
        painter.setPen(theme.colour(colour))
        painter.drawText(
            QRectF(box.left(), top, box.width(), line),
            Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextDontClip,
            painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room),
        )
