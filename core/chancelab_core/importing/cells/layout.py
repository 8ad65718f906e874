"""What a table's first records say of its columns, and where its data starts."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from chancelab_core.importing.cells import header_footer, orange
from chancelab_core.importing.cells.records import Cells, Declared, Record
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import tr


@dataclass(frozen=True)
class Layout:
    columns: Sequence[Declared]
    start: int
    """The place of the first record of data."""
    notes: tuple[str, ...] = ()

    @property
    def header(self) -> list[str]:
        return [column.name for column in self.columns]


def find(cells: Cells, head: list[Record], first_line: int | None) -> Layout:
    named = sum(line < (first_line or 0) for line, _ in head)
    if cells.declared:
        return Layout(cells.declared, named)
    if (found := orange.declarations(head)) and not 0 < (first_line or 0) <= head[0][0]:
        return Layout(found[0], max(named, found[1]))
    notes: list[str] = []
    if _lacks_first_name(head, cells.separator == ",") and (named or not first_line):
        head = [(head[0][0], ["", *head[0][1]]), *head[1:]]
        notes.append(
            tr("The header has one name too few, so the first column was taken to name the rows.")
        )
    header, start = header_footer.find_header(head, first_line)
    if header is None:
        note = tr("The table has no header, so its columns are named by number.")
        return Layout([Declared("")] * max(len(row) for _, row in head), start, (note,))
    if not first_line and (count := header_footer.count_descriptions(header, head[start:])):
        notes.append(
            counted(
                "The row above line {line} describes the columns, and was left out. If it is "
                "data, name the line where the data starts.",
                "The {count} rows above line {line} describe the columns, and were left out. If "
                "they are data, name the line where the data starts.",
                count,
                line=head[start + count][0],
            )
        )
        start += count
    return Layout(list(map(Declared, header)), start, tuple(notes))


def _lacks_first_name(head: list[Record], commas: bool) -> bool:
    """Whether every row starts with a name of its own that has no heading, as R writes them."""
    header, *rows = (row for _, row in head)
    if len(rows) < 3 or len(header) < 2 or not all(map(str.strip, header)):
        return False
    if {len(row) for row in rows} != {len(header) + 1} or not all(row[-1] for row in rows):
        return False
    names = [row[0] for row in rows]
    if len(set(names)) < len(names):
        return False
    # A decimal comma in each row also makes one cell too many, and two columns of bare digits.
    whole = [all(c.lstrip("-").isdigit() for c in column) for column in zip(*rows, strict=True)]
    counting = names == [str(count) for count in range(1, len(names) + 1)]
    return not commas or counting or not any(map(all, pairwise(whole)))
