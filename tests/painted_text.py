"""All the text that a widget really draws, charts and tables included."""

from xml.etree import ElementTree

from PySide6.QtCore import QBuffer, QPoint
from PySide6.QtGui import QPainter
from PySide6.QtSvg import QSvgGenerator


def painted_text(widget):
    buffer, picture = QBuffer(), QSvgGenerator()
    picture.setOutputDevice(buffer)
    picture.setSize(widget.size())
    picture.setResolution(widget.logicalDpiX())
    with QPainter(picture) as painter:
        widget.render(painter, QPoint())
    texts = ElementTree.fromstring(bytes(buffer.data())).iterfind(".//{*}text")
    return " ".join(" ".join(one.text or "" for one in texts).replace("\u2060", "").split())
