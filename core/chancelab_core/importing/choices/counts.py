"""Tables of counts, in which each row stands for so many cases."""

import numpy as np

from chancelab_core.importing.cells.cell_text import words
from chancelab_core.importing.choices.identifiers import set_of
from chancelab_core.importing.choices.suitability import objection
from chancelab_core.importing.columns.fields import Field
from chancelab_core.importing.columns.source import Source
from chancelab_core.support.arrays import Flags, Ints
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_ROWS
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

_NAMES = set_of("""
    freq frequency frequencies count counts n cases number frecuencia recuento effectif
    effectifs frequence anzahl haufigkeit
""")
_LONGEST = 5_000


def guess_counts(source: Source) -> str:
    """A column named like a count, where the others list each combination of categories once."""
    if len(source) > _LONGEST:
        return ""
    for field in source.fields:
        if " ".join(words(field.name)) in _NAMES and could_count(field):
            others = [one for one in source.fields if one is not field and not objection(one)]
            if len(others) > 1 and all(one.counts for one in others):
                rows = np.nan_to_num([one.column.values for one in others], nan=np.inf)
                if np.unique(rows, axis=1).shape[1] == len(source):
                    return field.name
    return ""


def could_count(field: Field) -> bool:
    if field.column.levels or field.problem or _wrong(field).any():
        return False
    return bool(0 < np.nansum(field.column.values) <= MAX_ROWS)


def cases_in(source: Source, name: str) -> Ints:
    """How many cases each row stands for. A row with no count stands for none."""
    field = source.field(name)
    column = field.usable()
    if (wrong := _wrong(field)).any():
        raise InputError(
            tr(
                "Line {line}, column “{name}”: “{cell}” is not a count. A count is a whole number, "
                "0 or more.",
                line=source.lines[wrong.argmax()],
                name=field.name,
                cell=column.text(int(wrong.argmax())),
            )
        )
    if not could_count(field):
        raise InputError(
            tr(
                "The counts in “{name}” must add up to between 1 and {most} cases.",
                name=field.name,
                most=grouped(MAX_ROWS),
            )
        )
    return np.nan_to_num(column.values).astype(np.int64)


def counts_note(source: Source, name: str) -> str:
    return tr(
        "“{name}” was taken as counts: the table’s {rows} lines stand for {cases} cases, which get "
        "a row each.",
        name=name,
        rows=grouped(len(source)),
        cases=grouped(int(cases_in(source, name).sum())),
    )


def _wrong(field: Field) -> Flags:
    values = field.column.values
    return ~field.missing if field.column.levels else (values < 0) | (values > np.floor(values))
