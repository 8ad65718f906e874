"""A chart drawn on any painter, as shapes in pixels.

On screen, lines are stretched from the data's units and dots are stamped from small bitmaps. Other
programs read neither well, so a chart that leaves the window is drawn afresh from its items.
"""

from typing import Any

from pyqtgraph.graphicsItems.ScatterPlotItem import Symbols
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QPen, QTransform
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem, QStyleOptionGraphicsItem

from chancelab.charts.canvas import Canvas
from chancelab.charts.library import pg
from chancelab.style import theme

_LOOK = ("symbol", "pen", "brush")


def draw(chart: Canvas, painter: QPainter) -> None:
    """The whole chart with its key, in a rectangle of the widget's size."""
    hints = QPainter.RenderHint
    painter.setRenderHints(hints.Antialiasing | hints.SmoothPixmapTransform)
    if chart.view is None:
        painter.fillRect(chart.rect(), theme.colour("card"))
        chart.draw(painter)
        return
    painter.fillRect(chart.rect(), chart.view.backgroundBrush())
    painter.translate(chart.view.pos())
    scene = chart.view.scene()
    scene.prepareForPaint()
    for item in scene.items(Qt.SortOrder.AscendingOrder):
        if item.isVisible() and not _is_blank(item):
            painter.save()
            if isinstance(box := item.topLevelItem(), pg.ViewBox):
                painter.setClipRect(box.geometry())
            _draw_item(item, painter)
            painter.restore()


def _is_blank(item: Any) -> bool:
    """An empty path would be written as one that SVG readers complain of."""
    if isinstance(item, pg.PlotCurveItem):
        return bool(item.getPath().isEmpty())
    return (
        item.path().isEmpty()
        if isinstance(item, QGraphicsPathItem)
        else isinstance(item, pg.ViewBox)
    )


def _draw_item(item: Any, painter: QPainter) -> None:
    to_pixels = item.sceneTransform()
    if isinstance(item, pg.ScatterPlotItem):
        _draw_dots(item, painter)
    elif isinstance(item, pg.PlotCurveItem):
        pen = _scalable(item.opts["pen"])
        pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
        painter.strokePath(to_pixels.map(item.getPath()), pen)
    elif isinstance(item, QGraphicsPathItem):
        painter.setPen(_scalable(item.pen()))
        painter.setBrush(item.brush())
        painter.drawPath(to_pixels.map(item.path()))
    elif isinstance(item, pg.AxisItem):
        painter.setTransform(to_pixels, combine=True)
        _draw_axis(item, painter)
    elif isinstance(item, pg.TextItem):  # only its backing: the words are an item of their own
        painter.fillRect(item.textItem.sceneBoundingRect(), item.fill)
    elif not item.flags() & QGraphicsItem.GraphicsItemFlag.ItemHasNoContents:
        option = QStyleOptionGraphicsItem()
        # Text is clipped to this, and a reader without the lab's font may need more room.
        option.exposedRect = item.boundingRect().adjusted(-200, -20, 200, 20)
        painter.setTransform(to_pixels, combine=True)
        item.paint(painter, option, None)


def _draw_dots(item: Any, painter: QPainter) -> None:
    to_pixels, look = item.sceneTransform(), None
    for x, y, own_size, *own in item.data[["x", "y", "size", *_LOOK]].tolist():
        symbol, pen, brush = (
            item.opts[name] if part is None else part for name, part in zip(_LOOK, own, strict=True)
        )
        if (pen, brush) != look:
            look = pen, brush
            painter.setPen(_scalable(pen))
            painter.setBrush(brush)
        shape: QPainterPath = Symbols[symbol] if isinstance(symbol, str) else symbol
        size = own_size if own_size >= 0 else item.opts["size"]
        at = to_pixels.map(QPointF(x, y))
        if symbol == "o":
            painter.drawEllipse(at, size / 2, size / 2)
        else:
            painter.drawPath(QTransform(size, 0, 0, size, at.x(), at.y()).map(shape))


def _draw_axis(axis: Any, painter: QPainter) -> None:
    painter.setFont(axis.style["tickFont"])
    lines, strength = axis.generateDrawSpecs(painter), axis.grid
    axis.setGrid(False)  # with its grid on, an axis drops any label that juts past its end
    words = axis.generateDrawSpecs(painter)
    axis.setGrid(strength)
    if lines and words:
        (edge, grid, _), (*_, labels) = lines, words
        for pen, start, end in (*grid, edge):
            painter.setPen(_scalable(pen))
            painter.drawLine(start, end)
        painter.setPen(axis.textPen())
        for box, flags, text in labels:
            painter.drawText(QRectF(box), int(flags) | Qt.TextFlag.TextDontClip, text)


def _scalable(pen: QPen) -> QPen:
    """The same pen, but one that grows when the picture is enlarged."""
    result = QPen(pen)
    result.setCosmetic(False)
    return result
