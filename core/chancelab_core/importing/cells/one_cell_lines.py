"""A table whose every line is a single cell, as a spreadsheet saves a CSV that it did not split."""

import csv
from dataclasses import replace
from itertools import chain, islice

from chancelab_core.importing.cells import cell_text
from chancelab_core.importing.cells.records import SAMPLE, Cells, Record, Run
from chancelab_core.support.translation import tr


def split(cells: Cells, first_line: int | None) -> Cells:
    """The table inside the cells, if there is one. Otherwise the same cells."""
    if cells.declared:
        return cells
    first: list[Record | Run] = []
    for item in islice(cells.records, SAMPLE):
        first.append(item)
        if not _is_lone(item):
            break
    records = chain(first, cells.records)
    lone = [item for item in first if not isinstance(item, Run) and _is_lone(item)]
    judged = len(lone) == len(first) > 2 and lone[-1][0] >= (first_line or 0)
    separator = _separator([row[0] for _, row in lone]) if judged else None
    if separator is None:
        return replace(cells, records=records)
    note = tr(
        "Every line was one cell, as when a spreadsheet puts quotation marks around whole lines. "
        "Each was split into its columns."
    )
    inner = (
        (line, _cut(row[0], separator) + row[1:])
        for item in records
        for line, row in (item.records() if isinstance(item, Run) else [item])
    )
    return replace(cells, records=inner, separator=separator, notes=(*cells.notes, note))


def _separator(lines: list[str]) -> str | None:
    """The sign that cuts nearly every line into as many cells as the first."""
    for separator in () if cell_text.number(lines[0]) else "\t;,":
        header, *rows = (_cut(line, separator) for line in lines)
        alike = sum(len(row) == len(header) for row in rows)
        if sum(map(bool, header)) > 1 and alike >= 0.9 * len(rows):
            return separator
    return None


def _is_lone(item: Record | Run) -> bool:
    return not isinstance(item, Run) and not any(item[1][1:])


def _cut(line: str, separator: str) -> list[str]:
    if separator != ";":
        line = line.rstrip(";")  # the spreadsheet's own empty cells
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True))
    except csv.Error:
        return [line]
