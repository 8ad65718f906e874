"""Small silhouettes of the animals, one unit across."""

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF, QTransform

# In hundredths: ovals as (x, y, half-width, half-height), polygons, and ovals cut out for eyes.
_Oval = tuple[int, int, int, int]
_SHAPES: dict[str, tuple[list[_Oval], list[list[tuple[int, int]]], list[_Oval]]] = {
    "dog": (
        [(0, -6, 28, 30), (0, 22, 18, 18), (-37, 0, 11, 28), (37, 0, 11, 28)],
        [[(-38, -27), (-14, -35), (-22, -10)], [(38, -27), (14, -35), (22, -10)]],
        [(-12, -8, 4, 5), (12, -8, 4, 5), (0, 17, 8, 6)],
    ),
    "cat": (
        [(0, 10, 39, 32)],
        [[(-38, 4), (-36, -44), (-4, -18)], [(38, 4), (36, -44), (4, -18)]],
        [(-16, 5, 6, 6), (16, 5, 6, 6), (0, 20, 4, 3)],
    ),
    "bird": (
        [(0, 12, 30, 21), (23, -12, 16, 16)],
        [
            [(36, -19), (50, -11), (36, -5)],
            [(-20, 0), (-50, -6), (-44, 14), (-20, 26)],
            [(-18, 2), (-24, -40), (10, -4)],
            [(-2, 30), (4, 30), (4, 44), (-2, 44)],
        ],
        [(26, -15, 4, 4)],
    ),
    "fish": (
        [(12, 0, 36, 23)],
        [[(-16, 0), (-48, -24), (-40, 0), (-48, 24)], [(-4, -18), (0, -34), (22, -20)]],
        [(30, -5, 4, 4)],
    ),
    "rabbit": (
        [(0, 22, 28, 25), (-14, -21, 10, 28), (14, -21, 10, 28)],
        [],
        [(-11, 17, 4, 4), (11, 17, 4, 4), (0, 30, 4, 3)],
    ),
}


def pictogram(kind: str) -> QPainterPath:
    ovals, polygons, holes = _SHAPES[kind]
    shape = QPainterPath()
    for oval in ovals:
        shape = shape.united(_oval(*oval))
    for corners in polygons:
        part = QPainterPath()
        part.addPolygon(QPolygonF([QPointF(*corner) for corner in (*corners, corners[0])]))
        shape = shape.united(part)
    for hole in holes:
        shape = shape.subtracted(_oval(*hole))
    return QTransform.fromScale(0.01, 0.01).map(shape)


def _oval(x: int, y: int, across: int, up: int) -> QPainterPath:
    path = QPainterPath()
    path.addEllipse(QPointF(x, y), across, up)
    return path
