"""How far a sheet's cells reach, found before it is loaded.

A sheet is loaded as one solid rectangle, so a single far-away cell could fill the memory.
"""

import re
from collections.abc import Iterator
from xml.etree import ElementTree
from zipfile import ZipFile

from chancelab_core.errors import InputError
from chancelab_core.importing.bounds import MAX_COLUMNS
from chancelab_core.importing.layout import SAMPLE
from chancelab_core.limits import MAX_ROWS
from chancelab_core.progress import Progress

_MAX_CELLS = 20_000_000
_CHUNK = 1 << 18
_FILLED = rb""" r=["']([A-Za-z]+)%s["'][^>/]*>(?!</)"""
_COLUMN = re.compile(_FILLED % rb"\d+")
_LAST_ROW = re.compile(rb"(?s:.*)" + _FILLED % rb"(\d+)")
_ODS_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)(\s[^>]*|/?)>")
_ODS_REPEAT = re.compile(rb"""number-(?:rows|columns)-repeated=["'](\d+)""")


def check_xlsx(archive: ZipFile, sheet: str, progress: Progress) -> None:
    rows = columns = 0
    for chunk in _chunks(archive, _part_of(archive, sheet), progress):
        if letters := set(_COLUMN.findall(chunk)):
            columns = max(columns, *map(_column_number, letters))
            rows = max(rows, *(int(last[2]) for last in [_LAST_ROW.match(chunk)] if last))
            _check(rows, columns, f"The sheet “{sheet}”")


def check_ods(archive: ZipFile, progress: Progress) -> None:
    """Every sheet is checked, since they are all loaded together."""
    row = column = columns = 0
    for chunk in _chunks(archive, "content.xml", progress):
        for tag, attributes in _ODS_TAG.findall(chunk):
            repeat = b"-repeated" in attributes and _ODS_REPEAT.search(attributes)
            count = int(repeat[1]) if repeat else 1
            if tag == b"table":
                row = columns = 0
            elif tag == b"table-row":
                row, column = row + count, 0
            else:
                column += count
                if b"value" in attributes or b"formula" in attributes:
                    columns = max(columns, column)
                    _check(row, columns, "A sheet")


def _check(rows: int, columns: int, what: str) -> None:
    if rows > MAX_ROWS + SAMPLE or columns > MAX_COLUMNS + SAMPLE or rows * columns > _MAX_CELLS:
        raise InputError(
            f"{what} has cells as far as row {rows:,} and column {columns:,}. The limits are "
            f"{MAX_ROWS:,} rows, {MAX_COLUMNS} columns and {_MAX_CELLS:,} cells. "
            "If the table is smaller, delete the stray cells beyond it."
        )


def _chunks(archive: ZipFile, name: str, progress: Progress) -> Iterator[bytes]:
    """A part of the archive, in pieces that end between tags."""
    size, rest = archive.getinfo(name).file_size, b""
    with archive.open(name) as file:
        while chunk := file.read(_CHUNK):
            whole, start, unfinished = (rest + chunk).rpartition(b"<")
            yield whole
            rest = start + unfinished[:_CHUNK]
            progress(file.tell() / size)


def _part_of(archive: ZipFile, sheet: str) -> str:
    book = ElementTree.fromstring(archive.read("xl/workbook.xml"))
    links = ElementTree.fromstring(archive.read("xl/_rels/workbook.xml.rels"))
    entry = next(entry for entry in book.iterfind(".//{*}sheet") if entry.get("name") == sheet)
    key = next(value for name, value in entry.items() if name.endswith("}id"))
    target = next(link.attrib["Target"] for link in links if link.get("Id") == key)
    return "xl/" + target.removeprefix("/").removeprefix("xl/")


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**power for power, letter in enumerate(letters.upper()[::-1]))
