"""A chart as a picture: on the clipboard, or in a PNG or SVG file."""

import re
from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QBuffer, QPoint, Qt
from PySide6.QtGui import QImage, QImageWriter, QKeySequence, QPainter
from PySide6.QtSvg import QSvgGenerator
from PySide6.QtWidgets import QApplication, QMenu

from chancelab.charts.canvas import Canvas
from chancelab.charts.drawing import draw
from chancelab.widgets import dialogs, file_targets
from chancelab_core.support import atomic_write
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

SHARPNESS = 2
"""Pixels of a copy or a PNG for each pixel of the chart."""
_NOT_XML = re.compile(rb"[\x00-\x08\x0b\x0c\x0e-\x1f]")


def image(chart: Canvas) -> QImage:
    result = QImage(chart.size() * SHARPNESS, QImage.Format.Format_RGB32)
    with QPainter(result) as painter:
        painter.scale(SHARPNESS, SHARPNESS)
        draw(chart, painter)
    return result


def png(chart: Canvas) -> bytes:
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image(chart))
    return bytes(buffer.data().data())


def svg(chart: Canvas) -> bytes:
    return with_common_fonts(own_svg(chart))


def own_svg(chart: Canvas) -> bytes:
    """In the lab's font alone, since Qt's own reader does not take a list of fonts."""
    buffer, generator = QBuffer(), QSvgGenerator(QSvgGenerator.SvgVersion.Svg11)
    generator.setOutputDevice(buffer)
    generator.setResolution(96)
    generator.setSize(chart.size())
    generator.setViewBox(chart.rect())
    generator.setTitle(chart.accessibleName())
    generator.setDescription(chart.accessibleDescription())
    with QPainter(generator) as painter:
        draw(chart, painter)
    return _NOT_XML.sub(b"", bytes(buffer.data().data()))


def with_common_fonts(text: bytes) -> bytes:
    """Few other programs have the lab's font, and they would fall back on one with serifs."""
    return text.replace(b'font-family="Inter"', b'font-family="Inter, Arial, sans-serif"')


def copy(chart: Canvas) -> None:
    QApplication.clipboard().setImage(image(chart))


def save(chart: Canvas, kind: str, encode: Callable[[Canvas], bytes]) -> None:
    name = "-".join(re.findall(r"\w+", chart.accessibleName().lower().replace("’", "")))
    suffix = f".{kind.lower()}"
    picture = encode(chart)  # before the chooser, behind which a batch may go on
    path = file_targets.choose(
        chart,
        tr("Save the chart"),
        tr("{kind} picture (*{suffix})", kind=kind, suffix=suffix),
        Path(f"{name}{suffix}"),
        lambda start: start[:5] == picture[:5],  # a PNG's signature, or the start of an SVG
    )
    if path:
        try:
            with atomic_write.replacing(path) as file:
                file.write(picture)
        except InputError as error:
            dialogs.tell(chart, tr("The chart was not saved."), str(error))


def show_menu(chart: Canvas, position: QPoint) -> None:
    menu = QMenu(chart)
    menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    menu.setAccessibleName(chart.accessibleName())
    menu.addActions(chart.actions())
    action = menu.addAction(tr("&Copy chart"))
    action.setShortcut(QKeySequence.StandardKey.Copy)
    action.triggered.connect(lambda: copy(chart))
    menu.addAction(tr("Save as &PNG…")).triggered.connect(lambda: save(chart, "PNG", png))
    menu.addAction(tr("Save as &SVG…")).triggered.connect(lambda: save(chart, "SVG", svg))
    menu.popup(position)
