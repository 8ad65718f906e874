"""Categories that are one and the same, but for full-width letters or a last full stop."""

import numpy as np

from chancelab_core.data.table import Column, fold
from chancelab_core.importing.cells.cell_text import quoted
from chancelab_core.support.number_format import counted

_NARROW = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {ord("。"): ord(".")}


def merged(column: Column) -> tuple[Column, str]:
    """The column with one spelling of each category, the plainest, and a note if that changed it."""
    levels = column.levels
    keys = [_key(level) for level in levels]
    if len(set(keys)) == len(keys):
        return column, ""
    plainest: dict[str, str] = {}
    for level in sorted(levels, key=lambda level: (len(level), level)):
        plainest.setdefault(_key(level), level)
    kept = tuple(level for level, key in zip(levels, keys, strict=True) if plainest[key] == level)
    moved = np.array([*(kept.index(plainest[key]) for key in keys), np.nan])
    values = moved[np.nan_to_num(column.values, nan=-1).astype(np.intp)]
    other = next(level for level in levels if level not in kept)
    note = counted(
        "In “{name}”, {other} was read as {plain}.",
        "In “{name}”, {count} categories were merged with others that differ only by a full stop "
        "or full-width letters: for example, {other} was read as {plain}.",
        len(levels) - len(kept),
        name=column.name,
        other=quoted(other),
        plain=quoted(plainest[_key(other)]),
    )
    return Column(column.name, values, kept), note


def _key(level: str) -> str:
    return fold(level.translate(_NARROW)).removesuffix(".")
