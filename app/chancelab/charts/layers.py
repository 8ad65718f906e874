"""What is drawn on a chart. A layer is made once, and then only given new values."""

from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QPainterPath, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsPathItem

from chancelab.charts.library import pg
from chancelab.charts.placing import CROWD
from chancelab.style import theme
from chancelab.widgets.text import Markup, glyph
from chancelab_core.support.arrays import Floats, Ints

_STYLES = {
    "solid": (Qt.PenStyle.SolidLine, "——"),
    "dashed": (Qt.PenStyle.DashLine, "–\xa0–\xa0–"),
    "dotted": (Qt.PenStyle.DotLine, "•\xa0•\xa0•"),
}
SHAPES = {"o": "●", "t1": "▲", "s": "■", "d": "◆", "t": "▼", "star": "★"}
_SHRUNK = 0.65
_MOST_VERTICES = 1_200  # more than a chart has pixels across


class Layer:
    item: Any

    def attach(self, box: Any, height: int) -> None:
        box.addItem(self.item, ignoreBounds=True)
        self.item.setZValue(height)


class Points(Layer):
    """A layer with x and y values, which skips the work when they have not changed."""

    def __init__(self) -> None:
        self.x: Floats = np.empty(0)
        self.y: Floats = np.empty(0)
        self.name: Callable[[int], str] | None = None
        """What hovering over each point shows."""

    def nearest(self, x: float, y: float, across: float, up: float) -> tuple[float, int] | None:
        if not len(self.x):
            return None
        distances = np.hypot((self.x - x) * across, (self.y - y) * up)
        return float(distances.min()), int(distances.argmin())

    def _take(self, x: ArrayLike, y: ArrayLike) -> bool:
        new = np.array(x, dtype=float), np.array(y, dtype=float)  # the caller may change its own
        old, (self.x, self.y) = (self.x, self.y), new
        return not all(np.array_equal(a, b, equal_nan=True) for a, b in zip(old, new, strict=True))


class Curve(Points):
    def __init__(
        self, colour: str, width: float = 2, style: str = "solid", alpha: int = 255
    ) -> None:
        super().__init__()
        shade = theme.colour(colour)
        shade.setAlpha(alpha)
        pen = pg.mkPen(shade, width=theme.mark(width), style=_STYLES[style][0])
        if style == "solid" and width < 6:
            pen.setCapStyle(Qt.PenCapStyle.RoundCap)
        elif style == "solid":
            pen.setCapStyle(Qt.PenCapStyle.FlatCap)
        self.item = pg.PlotCurveItem(pen=pen, connect="finite")
        # Stroking a long, jagged line as one path is hundreds of times slower than as segments.
        self.item.setSegmentedLineMode("on" if style == "solid" else "off")
        self.mark: Markup = glyph(_STYLES[style][1], colour)

    def show(self, x: ArrayLike = (), y: ArrayLike = ()) -> None:
        """With no values, nothing is shown. NaN breaks the line."""
        if self._take(x, y):
            self.item.setData(self.x, self.y, connect="finite")
            many = len(self.x) > 100
            self.item.setCacheMode(_CACHED if many else QGraphicsItem.CacheMode.NoCache)

    def show_vertical(self, x: float | None, span: tuple[float, float]) -> None:
        self.show_segments([] if x is None else [[(x, end) for end in span]])

    def show_horizontal(self, y: float | None, span: tuple[float, float]) -> None:
        self.show_segments([] if y is None else [[(end, y) for end in span]])

    def show_thinned(self, x: Floats, y: Floats) -> None:
        """A long curve through evenly chosen vertices, which looks the same on a screen."""
        places = _thinned(len(x), _MOST_VERTICES)
        self.show(x[places], y[places])

    def show_steps(self, edges: Floats, heights: ArrayLike) -> None:
        """Height i holds from edge i to edge i + 1."""
        levels = np.asarray(heights, dtype=float)
        if len(levels) > _MOST_VERTICES // 2:
            across = np.searchsorted(
                edges[1:], np.linspace(edges[0], edges[-1], _MOST_VERTICES // 4)
            )
            places = np.unique(
                [*across, *_thinned(len(levels), _MOST_VERTICES // 4), levels.argmin()]
            )
            edges, levels = np.append(edges[places], edges[-1]), levels[places]
        self.show(np.repeat(edges, 2)[1:-1], np.repeat(levels, 2))

    def show_segments(self, segments: Iterable[Sequence[tuple[float, float]]]) -> None:
        points = [
            point for segment in segments if segment for point in (*segment, (np.nan, np.nan))
        ]
        self.show([x for x, _ in points[:-1]], [y for _, y in points[:-1]])


class Dots(Points):
    def __init__(
        self,
        colour: str,
        shape: str | QPainterPath = "o",
        size: float = 10,
        hollow: bool = False,
        outline: str = "card",
        alpha: int = 255,
    ) -> None:
        super().__init__()
        shade = theme.colour(colour)
        shade.setAlpha(alpha)
        self.size, self._sizes = size, np.empty(0)
        pen = (
            pg.mkPen(shade, width=theme.mark(2))
            if hollow
            else pg.mkPen(theme.colour(outline), width=0.8)
        )
        self.style = {"symbol": shape, "pen": pen, "brush": pg.mkBrush(None if hollow else shade)}
        self.item = pg.ScatterPlotItem(**self.style)
        sign = SHAPES[shape] if isinstance(shape, str) else "●"
        self.mark: Markup = glyph(
            {"●": "○", "■": "□", "▼": "▽"}.get(sign, sign) if hollow else sign, colour
        )

    def show(
        self,
        x: ArrayLike = (),
        y: ArrayLike = (),
        name: Callable[[int], str] | None = None,
        sizes: ArrayLike | None = None,
        crowded: bool = False,
    ) -> None:
        """A crowd is drawn smaller, and so are dots that are said to be part of one."""
        self.name, moved = name, self._take(x, y)
        crowded = crowded or len(self.x) > CROWD
        wanted = np.asarray(
            self.size * (_SHRUNK if crowded else 1) if sizes is None else sizes, dtype=float
        )
        if moved or not np.array_equal(wanted, self._sizes):
            self._sizes = wanted
            self.item.setData(self.x, self.y, size=(wanted * theme.mark(1)).tolist())
            self.item.setCacheMode(_CACHED if crowded else QGraphicsItem.CacheMode.NoCache)

    def show_one(self, x: float | None, y: float | None, name: str = "") -> None:
        """One dot, or none if either value is undefined."""
        if x is None or y is None:
            self.show()
        else:
            self.show([x], [y], (lambda _: name) if name else None)


class MixedDots(Points):
    """Dots with the looks of several layers, drawn in the order given so that none is always on top."""

    def __init__(self, *looks: Dots) -> None:
        super().__init__()
        self.looks = looks
        self.kinds: Ints = np.empty(0, dtype=np.int64)
        self.item = pg.ScatterPlotItem()

    def show(self, x: Floats, y: Floats, kinds: Ints, name: Callable[[int], str]) -> None:
        self.name = name
        if self._take(x, y) or not np.array_equal(kinds, self.kinds):
            self.kinds, crowded = kinds, len(kinds) > CROWD
            looks = [self.looks[kind] for kind in kinds.tolist()]
            scale = theme.mark(1) * (_SHRUNK if crowded else 1)
            # Shared pens and brushes: making one for each dot is what would be slow.
            styles = {part: [look.style[part] for look in looks] for part in self.looks[0].style}
            self.item.setData(self.x, self.y, size=[look.size * scale for look in looks], **styles)
            self.item.setCacheMode(_CACHED if crowded else QGraphicsItem.CacheMode.NoCache)


class Areas(Layer):
    """Rectangles of one colour."""

    def __init__(self, colour: str, outline: str = "", hatched: bool = False) -> None:
        self.item = QGraphicsPathItem()
        pattern = Qt.BrushStyle.BDiagPattern if hatched else Qt.BrushStyle.SolidPattern
        self.item.setBrush(QBrush(theme.colour(colour), pattern) if colour else QBrush())
        self.item.setPen(
            pg.mkPen(theme.colour(outline), width=1.5) if outline else QPen(Qt.PenStyle.NoPen)
        )
        self.mark: Markup = glyph("■", colour or outline)
        self.boxes: list[tuple[float, float, float, float]] = []

    def show(self, *boxes: tuple[float, float, float, float]) -> None:
        """Each box is (left, bottom, right, top)."""
        if list(boxes) != self.boxes:
            self.boxes = list(boxes)
            path = QPainterPath()
            for left, bottom, right, top in boxes:
                path.addRect(QRectF(left, bottom, right - left, top - bottom))
            self.item.setPath(path)


class Note(Layer):
    """Words at a point of the chart."""

    def __init__(
        self, colour: str = "ink", size: int = 12, bold: bool = False, backed: bool = False
    ) -> None:
        backing = theme.colour("card")
        backing.setAlpha(225)
        self.item = pg.TextItem("", theme.colour(colour), fill=backing if backed else None)
        self.item.setFont(theme.font(size, bold))
        option = self.item.textItem.document().defaultTextOption()
        option.setAlignment(Qt.AlignmentFlag.AlignHCenter)
        self.item.textItem.document().setDefaultTextOption(option)
        self.item.hide()
        self.text, self._anchor = "", (0.5, 0.5)

    def show(
        self, text: str = "", x: float = 0, y: float = 0, anchor: tuple[float, float] = (0.5, 0.5)
    ) -> None:
        """The anchor is the spot of the text that lies on the point: (0, 0) is its top left."""
        if text != self.text:
            self.text = text
            words = self.item.textItem
            words.setTextWidth(-1)
            words.setPlainText(text)
            words.setTextWidth(words.document().idealWidth() + 1)
        self.item.setVisible(bool(text))
        self.item.setPos(x, y)
        self._anchor = anchor
        self.keep_inside()

    def keep_inside(self) -> None:
        """Slide the words sideways, where the edge of the plot would cut them."""
        (across, up), box = self._anchor, self.item.getViewBox()
        if self.text and box:
            (left, right), width = box.viewRange()[0], self.item.textItem.textWidth()
            at = box.width() * (self.item.x() - left) / (right - left)
            if 0 <= at <= box.width():
                across = min(max(across, 1 - (box.width() - at) / width), at / width)
            self.item.setAnchor((across, up))


class Shading(Layer):
    """Probabilities as colour: label 0's blue, through blank at one half, to label 1's orange."""

    def __init__(self) -> None:
        self.item = pg.ImageItem()
        stops = np.array([theme.colour(n).getRgb() for n in ("zero_shade", "card", "one_shade")])
        ramp = [np.interp(np.arange(255), [0, 127, 254], channel) for channel in stops.T]
        self._colours = np.column_stack(ramp).astype(np.uint8)

    def show(self, p: Floats | None, spans: tuple[tuple[float, float], ...] = ()) -> None:
        self.item.setVisible(p is not None)
        if p is not None:
            (left, right), (low, high) = spans
            self.item.setImage(self._colours[np.rint(254 * p).astype(int)], autoLevels=False)
            self.item.setRect(QRectF(left, low, right - left, high - low))


_CACHED = QGraphicsItem.CacheMode.DeviceCoordinateCache


def _thinned(count: int, most: int) -> Any:
    return np.linspace(0, count - 1, min(count, most)).round().astype(int)
