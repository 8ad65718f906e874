"""The report's blocks as strips for a page. No widget is used, so any thread can do it.

QTextDocument would leave a heading alone at the foot of a page, and turn the charts into bitmaps.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTextLayout, QTextOption
from PySide6.QtSvg import QSvgRenderer

from chancelab.report.content.blocks import Block, Lines, Pictures, Table, Words
from chancelab.report.output.paging import Strip
from chancelab.style.theme import LIGHT
from chancelab.wording import phrases

_STYLES = {  # size, bold, colour, gap above
    "title": (26, True, LIGHT.ink, 0),
    "heading": (18, True, LIGHT.accent, 24),
    "subheading": (14, True, LIGHT.ink, 14),
    "body": (13, False, LIGHT.ink, 6),
    "answer": (13, False, LIGHT.ink, 6),
    "good": (13, False, LIGHT.good, 6),
    "bad": (13, False, LIGHT.bad, 6),
    "note": (11, False, LIGHT.muted, 4),
    "cell": (12, False, LIGHT.ink, 0),
    "header": (12, True, LIGHT.muted, 0),
}
_LEADING = 1.4
_PADDING = 6
_BETWEEN_PICTURES = 16
_RULED = 30
_UNBROKEN_ROWS = 12  # a table up to this long is never parted
_LONGEST_CELL = 300  # letters: a row must fit on a page


class Paragraph:
    """Plain text broken into lines. Even one long word is broken, so nothing passes the margin."""

    def __init__(self, text: str, style: str, width: float) -> None:
        size, _, self._colour, _ = _STYLES[style]
        self.leading = size * _LEADING
        option = QTextOption()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        option.setUseDesignMetrics(True)
        self._layout = QTextLayout("\u2028".join(text.expandtabs(4).splitlines()), _font(style))
        self._layout.setTextOption(option)
        self._layout.setCacheEnabled(True)
        self._layout.beginLayout()
        while (line := self._layout.createLine()).isValid():
            line.setLineWidth(width)
        self._layout.endLayout()
        self.lines = self._layout.lineCount()
        self.height = self.lines * self.leading

    def paint_line(self, painter: QPainter, place: int, x: float = 0, y: float = 0) -> None:
        line = self._layout.lineAt(place)
        painter.setPen(QColor(self._colour))
        line.draw(painter, QPointF(x, y + (self.leading - line.height()) / 2))

    def paint(self, painter: QPainter, x: float, y: float) -> None:
        for place in range(self.lines):
            self.paint_line(painter, place, x, y + place * self.leading)


def strips(block: Block, width: float) -> list[Strip]:
    if isinstance(block, Words):
        return list(_words(block, width))
    if isinstance(block, Lines):
        return [_lines(block.count, width)]
    return list(_table(block, width)) if isinstance(block, Table) else [_pictures(block, width)]


def _lines(count: int, width: float) -> Strip:
    def paint(painter: QPainter) -> None:
        for line in range(1, count + 1):
            painter.fillRect(QRectF(0, line * _RULED - 1, width, 0.6), QColor(LIGHT.edge))

    return Strip(count * _RULED, paint)


def _font(style: str) -> QFont:
    size, bold, _, _ = _STYLES[style]
    font = QFont("Inter")
    font.setPixelSize(size)
    font.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Contextual forms of brackets and signs have no code point, and would be lost on copying.
    font.setFeature(QFont.Tag("calt"), 0)
    return font


def _words(words: Words, width: float) -> Iterator[Strip]:
    padding = _PADDING if words.style == "answer" else 0
    text = Paragraph(words.text, words.style, width - 4 * padding)
    leads = words.style in ("title", "heading", "subheading")

    def paint(place: int, above: float, height: float, painter: QPainter) -> None:
        if padding:  # a little too tall, or viewers show a hairline between two lines
            painter.fillRect(QRectF(0, 0, width, height + 0.7), QColor(LIGHT.ground))
            painter.fillRect(QRectF(0, 0, 2, height + 0.7), QColor(LIGHT.accent))
        text.paint_line(painter, place, 2 * padding, above)

    for place in range(text.lines):
        first, last = place == 0, place == text.lines - 1
        height = text.leading + padding * (first + last)
        yield Strip(
            height,
            partial(paint, place, padding * first, height),
            gap=_STYLES[words.style][3] * first,
            clings=leads or (not last and place in (0, text.lines - 2)),
        )


def _table(table: Table, width: float) -> Iterator[Strip]:
    rows = [
        [phrases.short(" ".join(cell.split()), _LONGEST_CELL) for cell in row] for row in table.rows
    ]
    widths = _column_widths([table.header, *rows] if table.header else rows, width)
    header = _row(table.header, "header", widths) if table.header else None
    if header:
        yield replace(header, gap=8, clings=True)
    for place, cells in enumerate(rows):
        unbroken = len(rows) <= _UNBROKEN_ROWS or place in (0, 1, len(rows) - 2)
        yield replace(
            _row(cells, "cell", widths),
            gap=0 if header or place else 8,
            clings=unbroken and place < len(rows) - 1,
            header=header,
        )


def _column_widths(rows: Sequence[Sequence[str]], width: float) -> list[float]:
    """Narrow columns get what they need. The widest share the rest, and wrap."""
    metrics = QFontMetricsF(_font("header"))
    columns = zip(*rows, strict=True)
    wanted = [max(map(metrics.horizontalAdvance, cells)) + 2 * _PADDING + 2 for cells in columns]
    widths, left = wanted.copy(), width
    for done, place in enumerate(sorted(range(len(wanted)), key=wanted.__getitem__)):
        widths[place] = min(wanted[place], left / (len(wanted) - done))
        left -= widths[place]
    return [one + left / len(widths) for one in widths]


def _row(cells: Sequence[str], style: str, widths: Sequence[float]) -> Strip:
    texts = [
        Paragraph(cell, style, w - 2 * _PADDING) for cell, w in zip(cells, widths, strict=True)
    ]
    height = max(text.height for text in texts) + _PADDING
    rule = LIGHT.edge if style == "header" else LIGHT.line

    def paint(painter: QPainter) -> None:
        for place, text in enumerate(texts):
            text.paint(painter, sum(widths[:place]) + _PADDING, _PADDING / 2)
        painter.fillRect(QRectF(0, height - 0.6, sum(widths), 0.6), QColor(rule))

    return Strip(height, paint)


def _pictures(pictures: Pictures, width: float) -> Strip:
    items, each = pictures.items, width if pictures.wide else (width - _BETWEEN_PICTURES) / 2
    height = max(each * one.height / one.width for one in items)
    captions = [Paragraph(one.caption, "note", each) for one in items]
    step = each + _BETWEEN_PICTURES
    start = (width + _BETWEEN_PICTURES - len(items) * step) / 2

    def paint(painter: QPainter) -> None:
        for place, (one, caption) in enumerate(zip(items, captions, strict=True)):
            left = start + place * step
            QSvgRenderer(one.svg).render(painter, QRectF(left, 0, each, height))
            caption.paint(painter, left, height + 2)

    below = max(caption.height for caption in captions)
    return Strip(height + 6 + below, paint, gap=6, clings=pictures.wide)
