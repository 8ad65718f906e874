"""Reading all of a table's cells into its columns."""

from array import array
from collections.abc import Sequence
from dataclasses import replace
from itertools import chain

import numpy as np

from chancelab_core.importing import size_limits
from chancelab_core.importing.cells import body, header_footer, layout, one_cell_lines
from chancelab_core.importing.cells.records import Cells, Run
from chancelab_core.importing.columns import fast_path
from chancelab_core.importing.columns.column_builder import ColumnBuilder
from chancelab_core.importing.columns.fields import Field, Habits, settle
from chancelab_core.importing.columns.gaps import Gaps
from chancelab_core.importing.columns.source import Source
from chancelab_core.support.arrays import frozen
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress
from chancelab_core.support.translation import Phrase, tr

PREVIEW_ROWS = 50

_SET_ASIDE = Phrase("set aside in the file")
_ROW_NAMES = Phrase("numbers the rows")


def assemble(
    cells: Cells,
    decimal: str | None,
    missing: Sequence[str] | None,
    first_line: int | None,
    progress: Progress,
) -> Source:
    if decimal not in (None, ".", ","):
        raise InputError(tr("The decimal mark is “.” or “,”, not “{decimal}”.", decimal=decimal))
    cells = one_cell_lines.split(cells, first_line)
    name, separator, last_line = cells.name, cells.separator, cells.last_line
    head, records = body.first_records(cells.records, first_line)
    if not head and not cells.declared:
        raise InputError(tr("“{name}” is empty.", name=name))
    found = layout.find(cells, head, first_line)
    header, start, notes = found.header, found.start, list(found.notes)
    # Unless a cell holds a line break, the number of lines already gives the number of rows.
    if not any("\n" in cell for _, row in head[start:] for cell in row):
        size_limits.check_rows(cells.filled_lines - start)
    # A workbook's own numbers arrive with a point, however its user sees them.
    trusted = (decimal or "") + ("" if separator else ".")
    gaps = Gaps(missing, cells.missing)
    columns = [ColumnBuilder(title, trusted, gaps) for title in header_footer.column_names(header)]
    numbers = array("q")
    preview: list[list[str]] = []
    for block in body.blocks(
        chain(head[start:], records), header, notes.append, bool(cells.declared)
    ):
        if isinstance(block, Run):
            numbers.frombytes((block.first + np.arange(len(block.lines), dtype=np.int64)).tobytes())
            fast_path.add_run(block, columns)
        else:
            lines, rows = zip(*block, strict=True)
            numbers.extend(lines)
            preview += rows[: PREVIEW_ROWS - len(preview)]
            for column, column_cells in zip(columns, zip(*rows, strict=True), strict=True):
                column.add(column_cells)
                progress(0.9 * min(1, lines[-1] / last_line))
        size_limits.check_rows(len(numbers))
        progress(0.9 * min(1, numbers[-1] / last_line))
    if not numbers:
        raise InputError(tr("“{name}” has a header but no rows under it.", name=name))
    all_lines = frozen(np.frombuffer(numbers, np.int64))
    habits = Habits(decimal, frozenset().union(*(c.marks for c in columns)), separator)
    kept = {}
    for place, declared in enumerate(found.columns):
        field = settle(columns.pop(0), all_lines, habits, declared.nominal)
        if declared.aside:
            field = replace(field, left_out=_SET_ASIDE)
        elif place == 0 and any(header) and not header[0].strip() and _numbers_rows(field):
            field = replace(field, left_out=_ROW_NAMES)
        if field.known or header[place].strip():
            kept[place] = field
        progress(0.9 + 0.1 * (place + 1) / len(header))
    if not kept:
        raise InputError(tr("“{name}” holds no values.", name=name))
    size_limits.check_columns(len(kept))
    notes += [field.note for field in kept.values() if field.note][:1]
    notes += [field.merged for field in kept.values() if field.merged]
    label = next((field.name for at, field in kept.items() if found.columns[at].label), None)
    shown = tuple(tuple(row[place].strip() for place in kept) for row in preview)
    found_out = (cells.sheets, cells.sheet, cells.encoding, label)
    return Source(name, tuple(kept.values()), all_lines, shown, (*cells.notes, *notes), *found_out)


def _numbers_rows(field: Field) -> bool:
    """R and pandas write each row's number first, and keep it when they sort or drop rows."""
    values = field.column.values
    if field.column.levels or len(values) < 3 or (values != np.rint(values)).any():
        return False
    return bool(np.diff(np.sort(values)).all())
