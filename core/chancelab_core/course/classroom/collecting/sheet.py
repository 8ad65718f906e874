"""A small table kept as its very text, so that a column can be filled in and nothing else changes."""

import codecs
import csv
import io
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from chancelab_core.importing.cells import opening
from chancelab_core.importing.cells.records import Run
from chancelab_core.saving.csv_export import as_text
from chancelab_core.support import atomic_write
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import tr

MAX_MB = 10
MAX_CELLS = 1_000_000
_BOM = "\ufeff"


@dataclass(frozen=True)
class Line:
    raw: list[str]
    """Its cells as they are written, with any quotation marks."""
    end: str


@dataclass(frozen=True, eq=False)
class Sheet:
    lines: list[Line]
    separator: str
    encoding: str
    start: str = ""
    """The byte order mark, if there is one."""

    def cells(self) -> list[list[str]]:
        """Every line, at the width of the widest."""
        width = max((len(line.raw) for line in self.lines), default=0)
        _check_size(0, width * len(self.lines))
        return [[*map(_value, ln.raw), *[""] * (width - len(ln.raw))] for ln in self.lines]

    def filled(self, column: int, values: Mapping[int, str], *, insert: bool) -> bytes:
        """With the values, each by its line, in a column that is there or in a new one."""
        texts = [self.start]
        for place, line in enumerate(self.lines):
            raw = list(line.raw)
            if place in values:
                raw += [""] * (column + (not insert) - len(raw))
                raw[column : column + (not insert)] = [self._written(values[place])]
            texts += [self.separator.join(raw), line.end]
        return "".join(texts).encode(self.encoding, "replace")

    def _written(self, value: str) -> str:
        text = as_text(value)
        if set(text).isdisjoint(f'{self.separator}"\r\n'):
            return text
        return '"' + text.replace('"', '""') + '"'


def _value(raw: str) -> str:
    text = raw.strip()
    quoted = len(text) > 1 and text[0] == text[-1] == '"'
    return text[1:-1].replace('""', '"').strip() if quoted else text


def read(path: Path, progress: Progress) -> Sheet:
    """A workbook becomes a CSV, which is what the platforms take."""
    try:
        _check_size(path.stat().st_size, 0)
        with opening.open_file(path, None, None, None, progress) as cells:
            if cells.encoding:
                return parse(path.read_bytes(), cells.encoding, cells.separator)
            text, count = io.StringIO(), 0
            for record in cells.records:
                assert not isinstance(record, Run)
                _check_size(0, count := count + len(record[1]))
                csv.writer(text).writerow(
                    cell if re.fullmatch(r"-[\d.]*", cell) else as_text(cell) for cell in record[1]
                )
            return parse(text.getvalue().encode("utf-8-sig", "replace"), "utf-8", ",")
    except OSError as error:
        raise atomic_write.explain("read", path, error) from None


def parse(content: bytes, encoding: str, separator: str) -> Sheet:
    # These two codecs would drop the byte order mark, and write one of their own.
    order = "utf-16-be" if content.startswith(codecs.BOM_UTF16_BE) else "utf-16-le"
    encoding = {"utf-8-sig": "utf-8", "utf-16": order}.get(codecs.lookup(encoding).name, encoding)
    text = content.decode(encoding)
    if separator == " " or separator not in text:  # the list has one column
        separator = ","
    lines = list(_lines(text.removeprefix(_BOM), separator))
    return Sheet(lines, separator, encoding, _BOM * text.startswith(_BOM))


def _lines(text: str, separator: str) -> Iterator[Line]:
    mark = re.escape(separator)
    cell = re.compile(rf'( *+"(?:[^"]++|"")*+" *+|[^{mark}\r\n]*+)({mark}|\r\n?|\n|\Z)')
    raw: list[str] = []
    for count, match in enumerate(cell.finditer(text)):
        _check_size(0, count)
        raw.append(match[1])
        if match[2] != separator:
            yield Line(raw, match[2])
            raw = []
            if not match[2]:
                return


def _check_size(size: int, cells: int) -> None:
    if size > MAX_MB * 10**6 or cells > MAX_CELLS:
        raise InputError(
            tr(
                "This is too large for a class list. The limits are {size} MB and {cells} cells.",
                size=MAX_MB,
                cells=grouped(MAX_CELLS),
            )
        )
