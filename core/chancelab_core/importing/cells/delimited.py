"""Text with separators between its cells, as records."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from typing import BinaryIO, TextIO

import numpy as np

from chancelab_core.importing.cells import cell_text
from chancelab_core.importing.cells.records import SAMPLE, Record, Run, is_blank
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import tr

_SEPARATORS = "\t;,| "
_LONGEST_LINE = 1_000_000
_RUN_CELLS = 48_000
_CHUNK = 1 << 18
_DECLARATION = re.compile(r'"?sep=([^\w"\n])"?\s*', re.IGNORECASE)


def survey(file: BinaryIO, size: int, progress: Progress) -> tuple[bytes, int]:
    """The first stretch that is not plain ASCII, and at least as many lines as the file has."""
    telling, lines = b"", 1
    while chunk := file.read(_CHUNK):
        codes = np.frombuffer(chunk, np.uint8)
        lines += int(np.count_nonzero(codes == ord("\n"))) or chunk.count(b"\r")
        if (telling or not chunk.isascii()) and len(telling) <= _CHUNK:
            telling += chunk  # two chunks, since the first may end within a character
        progress(file.tell() / max(size, 1))
    file.seek(0)
    return telling, lines


def count_filled_lines(file: BinaryIO, progress: Progress) -> int:
    """The lines that hold more than separators, counted without parsing them."""
    count = 0
    while chunk := file.read(_CHUNK) + file.readline(_CHUNK):
        count += len(chunk.translate(None, b'\0\t\v\f ,;|"-=_:+').split())
        progress(0)
    file.seek(0)
    return count


def encoding_of(sample: bytes) -> str:
    if not sample:
        return "utf-8"
    import chardet

    encoding = chardet.detect(
        sample,
        include_encodings=["utf-8", "utf-8-sig", "utf-16", "cp1252"],
        max_bytes=_CHUNK * 3 // 2,
        compat_names=False,
        no_match_encoding=None,
    )["encoding"]
    if encoding is None:
        raise InputError(
            tr(
                "This is not a workbook, nor text in UTF-8, UTF-16 or Windows-1252. If it is text, "
                "name its encoding."
            )
        )
    return encoding


def lines_of(text: TextIO) -> tuple[str, Iterator[str]]:
    """How the text starts, and all of its lines."""
    # Many small reads would keep retaking the interpreter's lock, and starve the window.
    pieces = iter(lambda: text.read(_CHUNK) + text.readline(_LONGEST_LINE), "")
    start = next(pieces, "")
    return start, chain.from_iterable(map(io.StringIO, chain([start], pieces)))


def read(lines: Iterator[str], first_line: int | None) -> tuple[str, Iterator[Record | Run]]:
    """The separator, and every record that is not blank."""
    head = [next(lines, "").lstrip("\ufeff")]
    filled = size = 0
    above = max(0, (first_line or 1) - 1)
    while filled < SAMPLE and size < _LONGEST_LINE and (line := next(lines, "")):
        head.append(line)
        filled, size = filled + bool(len(head) > above and line.strip()), size + len(line)
    if declared := _DECLARATION.fullmatch(head[0]):
        separator, head[0] = declared[1], ""
    else:
        separator = max(_SEPARATORS, key=partial(_merit, head[above:] or head))
    return separator, _runs(head, lines, separator)


def _runs(head: list[str], lines: Iterator[str], separator: str) -> Iterator[Record | Run]:
    """The middle of a file in runs, until a quotation mark makes its lines depend on each other."""
    widest = max(max(1 + line.count(separator), len(line) // 12) for line in head)
    size = max(16, min(4_000, _RUN_CELLS // widest))
    first, batch = 1, head
    while len(following := list(islice(lines, size))) == size:
        text = "".join(batch)
        if '"' in text or "\0" in text or separator == " " or len(text) >= _LONGEST_LINE:
            break
        careful = partial(_records, batch, separator, first)
        yield Run(first, batch, text, separator, careful)
        first, batch = first + len(batch), following
    yield from _records(chain(batch, following, lines), separator, first)


def _merit(head: list[str], separator: str) -> tuple[bool, bool, float]:
    """How well a separator cuts the lines into rows of one width. Ties go to the rarer sign."""
    rows = [row for _, row in _records(head, separator)]
    widths = Counter(len(row) for row in rows if len(row) > 1)
    if not widths:
        return False, separator == "\t", 0
    width, count = widths.most_common(1)[0]
    share = count / len(rows)
    if separator in "\t;":
        # Commas and spaces also turn up inside cells, so these two need not be as regular.
        parted = sum(sum(bool(cell.strip()) for cell in row) > 1 for row in rows)
        share = max(share, parted / len(rows)) if parted else 0
    if separator == " " and not any(map(cell_text.number, islice(chain(*rows[::-1]), width))):
        share /= 2
    return share > 0.4, separator != " " and share > 0.4, share + 0.2 * (separator in "\t;")


def _records(source: Iterable[str], separator: str, number: int = 1) -> Iterator[Record]:
    lines, again = iter(source), iter(list[str]())
    reader = partial(csv.reader, delimiter=separator, skipinitialspace=True)
    taken: list[str] = []

    def noted(lines: Iterable[str]) -> Iterator[str]:
        for line in lines:
            if "\0" in line or len(line) >= _LONGEST_LINE:
                raise _not_a_table(number + len(taken), line)
            taken.append(line)
            yield line

    width = 0
    while True:
        with suppress(csv.Error):
            for row in reader(noted(chain(again, lines)), strict=True):
                suspect = len(taken) > 1 or len(row) < width
                if suspect and _has_stray_quotes(taken, separator, width or len(row)):
                    break
                if not is_blank(row):
                    yield number, row
                    width = max(width, len(row))
                number += len(taken)
                taken.clear()
            else:
                return
        # A stray quotation mark must not swallow the lines after it: its line stands alone.
        try:
            row = next(reader([taken[0].rstrip("\n")]))
            plain = _cut(taken[0], separator)
        except csv.Error:
            raise _not_a_table(number, taken[0]) from None
        if len(row) < len(plain) == width or ('"' in plain and len(plain) >= width):
            row = plain
        if not is_blank(row):
            yield number, row
            width = max(width, len(row))
        again = iter([*taken[1:], *again])
        number += 1
        taken.clear()


def _cut(line: str, separator: str) -> list[str]:
    """The cells of a line in which no quotation mark hides a separator."""
    row = next(
        csv.reader([line], delimiter=separator, skipinitialspace=True, quoting=csv.QUOTE_NONE)
    )
    return [cell[1:-1] if len(cell) > 1 and cell[0] == cell[-1] == '"' else cell for cell in row]


def _has_stray_quotes(lines: list[str], separator: str, width: int) -> bool:
    """Whether what was read as one record is really whole rows, with marks for ditto or inches."""
    if '"' not in lines[0]:
        return False
    rows = [_cut(line, separator) for line in lines if line.strip()]
    if any(len(row) != width for row in rows):
        return False
    if '"' in rows[0] and '"' in rows[-1]:
        return True
    # Prose can have the right number of commas by chance, but not a column of like values too.
    return len(rows) > 1 and (
        separator == "\t"
        or any(
            all(map(cell_text.number, column)) or len(set(column)) <= len(column) / 2
            for column in zip(*rows, strict=True)
            if all(column)
        )
    )


def _not_a_table(number: int, line: str) -> InputError:
    if "\0" in line:
        return InputError(
            tr(
                "Line {number} holds a zero byte, so this is not a table of text. If it is UTF-16, "
                "name its encoding: utf-16-le or utf-16-be.",
                number=number,
            )
        )
    return InputError(tr("Line {number} is too long to be a row of a table.", number=number))
