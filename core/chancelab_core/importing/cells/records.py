"""A table's lines as they come from a file, before anything is known of its columns."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import repeat

Record = tuple[int, list[str]]
"""A line's number and its cells."""

SAMPLE = 100
"""How many records are looked at to find the separator and the header."""
BLANK = " \n\t\xa0\x1a\ufeff-=_:+`"


def is_blank(row: list[str]) -> bool:
    """Empty, or only a rule such as -----."""
    return not "".join(row).strip(BLANK).strip()


@dataclass(frozen=True)
class Run:
    """Consecutive lines without quotation marks, not yet cut into cells."""

    first: int
    lines: list[str]
    text: str
    separator: str
    records: Callable[[], Iterator[Record]]
    """The careful reading of the same lines."""

    def is_regular(self, header: list[str]) -> bool:
        """Whether every line is a row of data with one cell for each column."""
        heading = self.separator.join(header[:2]) if any(header) else "\n"
        frame = (self.separator * (len(header) - 1) + "\n").encode()
        contents = bytes(range(256)).translate(None, f"{self.separator}\n".encode())
        return (
            frame.isascii()
            and self.text.encode(errors="ignore").translate(None, contents)
            == frame * len(self.lines)
            and all(map(str.lstrip, self.lines, repeat(BLANK + self.separator)))
            and not (
                heading[0] in self.text and any(map(str.startswith, self.lines, repeat(heading)))
            )
        )


@dataclass(frozen=True)
class Declared:
    """What a file says of one of its columns. Most files give only a name."""

    name: str
    nominal: bool = False
    """It holds categories, even if they are written as numbers."""
    label: bool = False
    aside: bool = False
    """It is there for the reader, and is not to be learned from."""


@dataclass(frozen=True)
class Cells:
    """An opened table. Its records can be read once, and only while it is open."""

    name: str
    records: Iterator[Record | Run]
    separator: str
    """Empty for a workbook."""
    last_line: int
    filled_lines: int
    """How many lines hold cells, where there may be too many. Otherwise 0."""
    notes: tuple[str, ...] = ()
    sheets: tuple[str, ...] = ()
    sheet: str | None = None
    encoding: str | None = None
    declared: tuple[Declared, ...] = ()
    """The columns, if the file lists them apart from its records. Every record is then data."""
    missing: tuple[str, ...] | None = None
    """The cells that mean "missing", if the file's format lays them down."""
