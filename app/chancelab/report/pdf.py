"""A report as a PDF on A4 paper, with margins that also fit US Letter."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from chancelab import __version__, wording
from chancelab.report.blocks import Block
from chancelab.report.paging import paginate
from chancelab.report.typesetting import Paragraph, strips
from chancelab_core.progress import Progress

# In pixels, at 96 to the inch. A4 is 794 by 1123.
LEFT, TOP, WIDTH, ROOM = 64, 56, 666, 960
_FOOT = TOP + ROOM + 14


def pdf(title: str, blocks: Sequence[Block], progress: Progress) -> bytes:
    pages = paginate([strip for block in blocks for strip in strips(block, WIDTH)], ROOM)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator(f"Chance Lab {__version__}")
    writer.setResolution(96)
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    with QPainter(writer) as painter:
        for done, page in enumerate(pages):
            progress(done / len(pages))
            if done:
                writer.newPage()
            for top, strip in page:
                painter.save()
                painter.translate(LEFT, TOP + top)
                strip.paint(painter)
                painter.restore()
            foot = f"Page {done + 1} of {len(pages)}  ·  {wording.short(title, 60)}"
            Paragraph(foot, "note", WIDTH).paint(painter, LEFT, _FOOT)
    return bytes(buffer.data().data())
