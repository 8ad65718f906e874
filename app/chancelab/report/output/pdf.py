"""A report as a PDF on A4 paper, with margins that also fit US Letter."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from PySide6.QtCore import QBuffer, QMarginsF
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter

from chancelab.report.content.blocks import Block, Lines, Pictures, Table, Words
from chancelab.report.output.paging import Strip, paginate
from chancelab.report.output.typesetting import Paragraph, strips
from chancelab.wording import phrases
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import tr

# In pixels, at 96 to the inch. A4 is 794 by 1123.
LEFT, TOP, WIDTH, ROOM = 64, 56, 666, 960
_FOOT = TOP + ROOM + 14


def pdf(title: str, maker: str, blocks: Sequence[Block], progress: Progress) -> bytes:
    pages = paginate(_set(blocks), ROOM)
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    writer.setTitle(title)
    writer.setCreator(maker)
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
            foot = tr(
                "Page {done} of {count}  ·  {title}",
                done=done + 1,
                count=len(pages),
                title=phrases.short(title, 60),
            )
            Paragraph(foot, "note", WIDTH).paint(painter, LEFT, _FOOT)
    return bytes(buffer.data().data())


def _set(blocks: Sequence[Block]) -> list[Strip]:
    """The one or two sentences that lead into a table stay on its page."""
    result: list[Strip] = []
    for place, block in enumerate(blocks):
        own = strips(block, WIDTH)
        ahead = (later for later in blocks[place : place + 3] if not _is_remark(later))
        leads = _is_remark(block) and len(own) <= 3 and isinstance(next(ahead, None), Table)
        leads = leads or (_is_remark(block) and _is_in_a_question(blocks, place))
        result += [replace(strip, clings=True) for strip in own] if leads else own
    return result


def _is_in_a_question(blocks: Sequence[Block], place: int) -> bool:
    """A worksheet's words stay with the picture and the lines that follow them."""
    for later in islice(blocks, place, None):
        if not _is_remark(later) or (isinstance(later, Words) and "heading" in later.style):
            return isinstance(later, Lines) or (isinstance(later, Pictures) and later.wide)
    return False


def _is_remark(block: Block) -> bool:
    return isinstance(block, Words) and block.style != "answer"
