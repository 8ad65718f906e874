"""Reading a file or pasted cells into typed columns."""

import io
import stat
from array import array
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import Path
from typing import BinaryIO

import numpy as np

from chancelab_core import files
from chancelab_core.arrays import Ints, frozen
from chancelab_core.errors import InputError
from chancelab_core.importing import bounds, cells, delimited, layout
from chancelab_core.importing.fields import Field, Habits, settle
from chancelab_core.importing.gather import Gatherer
from chancelab_core.importing.layout import Record
from chancelab_core.importing.runs import Run
from chancelab_core.limits import MAX_ROWS
from chancelab_core.progress import Progress, part, unwatched
from chancelab_core.table import find_column

SUFFIXES = (".csv", ".tsv", ".tab", ".txt", ".xlsx", ".xlsm", ".xls", ".ods")
PREVIEW_ROWS = 50

_BLOCK_CELLS = 12_000
_CODE_PAGE = "The file was read as Windows-1252. If some letters look wrong, name its encoding."
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@dataclass(frozen=True, eq=False)
class Source:
    """A table as it was read, before anything is chosen from it."""

    name: str
    fields: tuple[Field, ...]
    lines: Ints
    """Each row's line in the file, or its row number in the sheet."""
    preview: tuple[tuple[str, ...], ...]
    notes: tuple[str, ...] = ()
    """Sentences about what the reading took for granted."""
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None

    def __len__(self) -> int:
        return len(self.lines)

    @property
    def names(self) -> tuple[str, ...]:
        return tuple(field.name for field in self.fields)

    def field(self, name: str) -> Field:
        """The column of that name, whatever its case and spacing."""
        return self.fields[find_column(cells.tidy(name), self.names)]


def read_file(
    path: str | Path,
    *,
    sheet: str | None = None,
    encoding: str | None = None,
    decimal: str | None = None,
    progress: Progress = unwatched,
) -> Source:
    """A table of text or a workbook. Its content tells which, whatever its suffix."""
    path = Path(path)
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(f"“{path}” is not an ordinary file.")
        bounds.check_bytes(status.st_size)
        with path.open("rb") as file:
            start = file.read(4)
            file.seek(0)
            if start in (_ZIP, _COMPOUND_FILE):
                return _read_workbook(path, start == _ZIP, sheet, decimal, progress)
            return _read_bytes(path.name, file, status.st_size, encoding, decimal, progress)
    except OSError as error:
        raise files.explain("read", path, error) from None


def read_text(
    text: str,
    name: str = "Pasted cells",
    progress: Progress = unwatched,
    *,
    decimal: str | None = None,
) -> Source:
    """Cells copied from a spreadsheet, or any table of text."""
    bounds.check_bytes(len(text), "The text")
    data = text.encode(errors="replace")
    source = _read_bytes(name, io.BytesIO(data), len(data), "utf-8", decimal, progress)
    return replace(source, encoding=None)


def _read_workbook(
    path: Path,
    zipped: bool,
    wanted: str | None,
    decimal: str | None,
    progress: Progress,
) -> Source:
    from chancelab_core.importing import workbook

    share = 0.0

    def report(done: float) -> None:
        nonlocal share
        share = max(share, done)  # the loader only shows that it is alive, and reports 0
        progress(share)

    with workbook.opened(path, wanted, zipped, report) as sheet:
        source = _assemble(
            path.name, sheet.records, "", decimal, sheet.height, report, sheet.height
        )
    notes = (f"The table is the sheet “{sheet.name}”.",) * (len(sheet.names) > 1) + source.notes
    return replace(source, sheets=sheet.names, sheet=sheet.name, notes=notes)


def _read_bytes(
    name: str,
    file: BinaryIO,
    size: int,
    encoding: str | None,
    decimal: str | None,
    progress: Progress,
) -> Source:
    telling, length = delimited.survey(file, size, part(progress, 0, 0.05))
    filled = 0
    if length > MAX_ROWS:
        filled = delimited.count_filled_lines(file, part(progress, 0.05, 0.05))
    named, encoding = encoding, encoding or delimited.encoding_of(telling)
    try:
        text = io.TextIOWrapper(file, encoding)
    except (LookupError, ValueError):
        raise InputError(
            f"There is no encoding “{encoding}”. Name one such as utf-8, cp1250 or mac-roman."
        ) from None
    try:
        with text:
            separator, records = delimited.read(text)
            rest = part(progress, 0.05, 1)
            source = _assemble(name, records, separator, decimal, length, rest, filled)
    except UnicodeError:
        raise InputError(
            f"The file is not all in the encoding {encoding}. "
            "Name its encoding, or save it again as UTF-8."
        ) from None
    # Most other code pages can also be read as this one, but with the wrong letters.
    notes = (_CODE_PAGE,) if encoding == "cp1252" and not named else ()
    return replace(source, encoding=encoding, notes=notes + source.notes)


def _assemble(
    name: str,
    records: Iterator[Record | Run],
    separator: str,
    decimal: str | None,
    last_line: int,
    progress: Progress,
    filled_lines: int,
) -> Source:
    """Typed columns from records. The separator is "" for a workbook."""
    if decimal not in (None, ".", ","):
        raise InputError(f"The decimal mark is “.” or “,”, not “{decimal}”.")
    head, records = _head(records)
    if not head:
        raise InputError(f"“{name}” is empty.")
    found, start = layout.find_header(head)
    if not any("\n" in cell for _, row in head[start:] for cell in row):  # so a line is a row
        bounds.check_rows(filled_lines - start)
    header = found or [""] * max(len(row) for _, row in head)
    # A workbook's own numbers arrive with a point, however its user sees them.
    trusted = (decimal or "") + ("" if separator else ".")
    columns = [Gatherer(title, trusted) for title in layout.column_names(header)]
    notes = [] if found else ["The table has no header, so its columns are named by number."]
    numbers = array("q")
    preview: list[list[str]] = []
    for block in _blocks(chain(head[start:], records), header, notes.append):
        if isinstance(block, Run):
            numbers.extend(range(block.first, block.first + len(block.lines)))
            block.add_to(columns)
        else:
            lines, rows = zip(*block, strict=True)
            numbers.extend(lines)
            preview += rows[: PREVIEW_ROWS - len(preview)]
            for column, column_cells in zip(columns, zip(*rows, strict=True), strict=True):
                column.add(column_cells)
                progress(0.9 * min(1, lines[-1] / last_line))
        bounds.check_rows(len(numbers))
        progress(0.9 * min(1, numbers[-1] / last_line))
    if not numbers:
        raise InputError(f"“{name}” has a header but no rows under it.")
    all_lines = frozen(np.frombuffer(numbers, np.int64))
    habits = Habits(decimal, frozenset().union(*(c.marks for c in columns)), separator)
    kept = {}
    for place in range(len(header)):
        field = settle(columns.pop(0), all_lines, habits)
        if field.known or header[place].strip():
            kept[place] = field
        progress(0.9 + 0.1 * (place + 1) / len(header))
    if not kept:
        raise InputError(f"“{name}” holds no values.")
    bounds.check_columns(len(kept))
    notes += [field.note for field in kept.values() if field.note][:1]
    shown = tuple(tuple(row[place].strip() for place in kept) for row in preview)
    return Source(name, tuple(kept.values()), all_lines, shown, tuple(notes))


def _head(items: Iterator[Record | Run]) -> tuple[list[Record], Iterator[Record | Run]]:
    """The first records, from which the layout is judged, and all that follows them."""
    head: list[Record] = []
    far = 2 * bounds.MAX_COLUMNS  # some programs pad each line with thousands of empty cells
    for item in items:
        for line, row in item.records() if isinstance(item, Run) else [item]:
            beyond = "".join(row[far:]).strip()
            bounds.check_columns(len(row) if beyond else sum(map(bool, row)))
            head.append((line, row[:far]))
        if len(head) >= layout.SAMPLE:
            break
    return head[: layout.SAMPLE], chain(head[layout.SAMPLE :], items)


def _blocks(
    items: Iterator[Record | Run], header: list[str], note: Callable[[str], None]
) -> Iterator[list[Record] | Run]:
    """The rows of data, all as wide as the header, without a footer or a repeated header."""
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
        while len(waiting) >= size + layout.SAMPLE:  # the last rows wait: they may be a footer
            yield from fitted(waiting[:size])
            del waiting[:size]
    if footer := layout.count_footer(waiting):
        note(f"The totals or remarks from line {waiting[-footer][0]} on were left out.")
        del waiting[-footer:]
    yield from fitted(waiting)


def _fitted(record: Record, width: int) -> Record:
    line, row = record
    if extra := [cell.strip() for cell in row[width:] if cell.strip()]:
        raise InputError(
            f"Line {line} has more cells than the table's {width} columns: "
            f"{cells.quoted(extra[0])} has no column. A cell with the separator in it, "
            "such as a decimal comma, needs quotation marks around it."
        )
    return line, row[:width] + [""] * (width - len(row))
