"""The rows of a table, in blocks of one width, without what surrounds them."""

from collections.abc import Callable, Iterator
from itertools import chain

from chancelab_core.importing import size_limits
from chancelab_core.importing.cells import cell_text, header_footer, records
from chancelab_core.importing.cells.records import Record, Run
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

_BLOCK_CELLS = 12_000


def first_records(
    items: Iterator[Record | Run], first_line: int | None = None
) -> tuple[list[Record], Iterator[Record | Run]]:
    """The first records, from which the layout is judged, and all that follows them.

    Of the lines above a named first line, only the earliest and the latest can be the header.
    """
    if first_line is not None and first_line < 1:
        raise InputError(tr("The data cannot start before line 1."))
    above: list[Record] = []
    head: list[Record] = []
    far = 2 * size_limits.MAX_COLUMNS  # some programs pad each line with thousands of empty cells
    for item in items:
        for line, row in item.records() if isinstance(item, Run) else [item]:
            beyond = "".join(row[far:]).strip()
            size_limits.check_columns(len(row) if beyond else sum(map(bool, row)))
            (above if line < (first_line or 0) else head).append((line, row[:far]))
        del above[header_footer.LATEST_HEADER : -header_footer.LATEST_HEADER]
        if len(head) >= records.SAMPLE:
            break
    if above and not head:
        raise InputError(
            tr(
                "The data cannot start at line {line}, because the table ends at line {last}.",
                line=first_line,
                last=above[-1][0],
            )
        )
    return above + head[: records.SAMPLE], chain(head[records.SAMPLE :], items)


def blocks(
    items: Iterator[Record | Run], header: list[str], note: Callable[[str], None], bare: bool
) -> Iterator[list[Record] | Run]:
    """The rows of data, all as wide as the header, without a footer or a repeated header.

    A bare table is known to have no footer.
    """
    width = len(header)
    size = max(16, min(2_000, _BLOCK_CELLS // width))

    def fitted(block: list[Record]) -> list[list[Record]]:
        rows = [r if len(r[1]) == width else _fitted(r, width) for r in block if r[1] != header]
        return [rows] if rows else []

    waiting: list[Record] = []
    for item in items:
        if not isinstance(item, Run):
            waiting.append(item)
        elif item.is_regular(header):
            yield from fitted(waiting)
            yield item
            waiting = []
        else:
            waiting += item.records()
        while len(waiting) >= size + records.SAMPLE:  # the last rows wait: they may be a footer
            yield from fitted(waiting[:size])
            del waiting[:size]
    if not bare and (footer := header_footer.count_footer(waiting)):
        note(
            tr(
                "The totals or remarks from line {waiting} on were left out.",
                waiting=waiting[-footer][0],
            )
        )
        del waiting[-footer:]
    yield from fitted(waiting)


def _fitted(record: Record, width: int) -> Record:
    line, row = record
    if extra := [cell.strip() for cell in row[width:] if cell.strip()]:
        raise InputError(
            tr(
                "Line {line} has more cells than the table's {width} columns: {extra} has no "
                "column. A cell with the separator in it, such as a decimal comma, needs quotation "
                "marks around it.",
                line=line,
                width=width,
                extra=cell_text.quoted(extra[0]),
            )
        )
    return line, row[:width] + [""] * (width - len(row))
