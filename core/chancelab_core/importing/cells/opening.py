"""Opening a file, or pasted text, as cells."""

import io
import stat
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import BinaryIO

from chancelab_core.importing import size_limits
from chancelab_core.importing.cells import arff, delimited, foreign
from chancelab_core.importing.cells.records import Cells
from chancelab_core.support import atomic_write
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_ROWS
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import Phrase, tr

_CODE_PAGE = Phrase(
    "The file was read as Windows-1252. If some letters look wrong, name its encoding."
)
_ZIP, _COMPOUND_FILE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"


@contextmanager
def open_file(
    path: Path, sheet: str | None, encoding: str | None, first_line: int | None, progress: Progress
) -> Iterator[Cells]:
    """A table of text or a workbook. Its content tells which, whatever its suffix."""
    try:
        status = path.stat()
        if not stat.S_ISREG(status.st_mode):
            raise InputError(tr("“{path}” is not an ordinary file.", path=path))
        size_limits.check_bytes(status.st_size)
        with path.open("rb") as file:
            start = file.read(foreign.START)
            file.seek(0)
            foreign.refuse(path.name, start)
            if start.startswith((_ZIP, _COMPOUND_FILE)):
                from chancelab_core.importing.cells import workbook

                opened = workbook.opened(path, sheet, start.startswith(_ZIP), progress)
            else:
                opened = open_bytes(path.name, file, status.st_size, encoding, first_line, progress)
            with opened as cells:
                yield cells
    except OSError as error:
        raise atomic_write.explain("read", path, error) from None


@contextmanager
def open_bytes(
    name: str,
    file: BinaryIO,
    size: int,
    named: str | None,
    first_line: int | None,
    progress: Progress,
) -> Iterator[Cells]:
    """Text in the named encoding, or else in the one that is detected."""
    sample, lines = delimited.survey(file, size, progress)
    # A table at the limit has two lines more: its header, and the empty one after its last row.
    filled = delimited.count_filled_lines(file, progress) if lines > MAX_ROWS + 2 else 0
    encoding = named or delimited.encoding_of(sample)
    try:
        text = io.TextIOWrapper(file, encoding)
    except (LookupError, ValueError):
        raise InputError(
            tr(
                "There is no encoding “{encoding}”. Name one such as utf-8, cp1250 or mac-roman.",
                encoding=encoding,
            )
        ) from None
    # Most other code pages can also be read as this one, but with the wrong letters.
    notes = (_CODE_PAGE(),) if encoding == "cp1252" and not named else ()
    try:
        with text:
            start, rest = delimited.lines_of(text)
            if arff.is_arff(start):
                declared, records = arff.read(rest)
                cells = Cells(name, records, ",", lines, 0, declared=declared, missing=arff.MISSING)
            else:
                separator, records = delimited.read(rest, first_line)
                cells = Cells(name, records, separator, lines, filled)
            yield replace(cells, notes=notes, encoding=encoding)
    except UnicodeError:
        raise InputError(
            tr(
                "The file is not all in the encoding {encoding}. Name its encoding, or save it again as UTF-8.",
                encoding=encoding,
            )
        ) from None
