"""Every form of the icon, drawn from icon.svg. Run this file to redraw the window's icon.png."""

import struct

from PySide6.QtCore import QBuffer, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

import chancelab_resources

_WINDOWS_SIZES = (16, 24, 32, 48, 64, 256)
_MACOS_SIZES = {b"ic11": 32, b"ic12": 64, b"ic07": 128, b"ic08": 256, b"ic09": 512, b"ic10": 1024}


def png(size: int) -> bytes:
    image = QImage(size, size, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        QSvgRenderer(str(chancelab_resources.path("icon.svg"))).render(painter)
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico() -> bytes:
    """A header, a 16-byte entry for each picture, then the pictures. A side of 256 is written 0."""
    entries, pictures = struct.pack("<3H", 0, 1, len(_WINDOWS_SIZES)), b""
    start = len(entries) + 16 * len(_WINDOWS_SIZES)
    for size in _WINDOWS_SIZES:
        picture, side = png(size), size % 256
        entries += struct.pack("<2B2x2H2I", side, side, 1, 32, len(picture), start + len(pictures))
        pictures += picture
    return entries + pictures


def icns() -> bytes:
    def block(kind: bytes, content: bytes) -> bytes:
        return kind + struct.pack(">I", 8 + len(content)) + content

    return block(b"icns", b"".join(block(kind, png(size)) for kind, size in _MACOS_SIZES.items()))


if __name__ == "__main__":
    chancelab_resources.path("icon.png").write_bytes(png(256))
