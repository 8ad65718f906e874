"""Which columns to learn from, and how each is taken."""

from collections.abc import Sequence

import numpy as np

from chancelab_core.data.table import Column
from chancelab_core.importing.choices import suitability
from chancelab_core.importing.choices.suitability import objection
from chancelab_core.importing.columns.fields import Field
from chancelab_core.importing.columns.source import Source
from chancelab_core.importing.size_limits import MAX_CATEGORIES
from chancelab_core.support.arrays import Flags
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_FEATURES, MAX_INPUTS
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


def guess_features(source: Source, label: Field, wanted: Sequence[Field] = ()) -> list[Field]:
    """Every column with nothing against it, and those `wanted`, as far as the limits allow."""
    others = [field for field in source.fields if field is not label]
    fit = [field for field in others if field in wanted or not objection(field)]
    # With nothing else to learn from, 1, 2, 3, … is more likely a dose than a row number.
    fit = fit or [field for field in others if objection(field) == suitability.COUNTER]
    gaps = label.missing
    for field in sorted(fit, key=lambda field: -field.known):
        if field not in wanted and starves(field, label, gaps):
            fit.remove(field)
        elif field.known < len(source):
            gaps = gaps | field.missing
    chosen: list[Field] = []
    room = MAX_INPUTS
    for field in fit:
        inputs = max(1, len(field.column.levels) - 1)
        if len(chosen) < MAX_FEATURES and inputs <= room:
            chosen.append(field)
            room -= inputs
    return chosen


def starves(field: Field, label: Field, gaps: Flags) -> bool:
    """Whether its gaps, added to these, leave one label too few rows, as a follow-up question's do."""
    if field.known == len(gaps) or not label.counts or label.categories is None:
        return False
    commonest = label.categories.matches(label.counts[0][0])

    def enough(kept: Flags) -> bool:
        return bool(2 <= np.count_nonzero(commonest & kept) <= np.count_nonzero(kept) - 2)

    return enough(~gaps) and not enough(~(gaps | field.missing))


def incomplete(fields: Sequence[Field]) -> Flags:
    """The rows in which any of these columns has no value."""
    flags = fields[0].missing.copy()
    for field in fields[1:]:
        flags |= field.missing
    return flags


def as_taken(field: Field, as_categories: bool, fill: bool) -> Column:
    """The column as it is used. With `fill`, a gap among categories is a category of its own."""
    column = field.usable()
    if as_categories and not column.levels:
        if not field.categories and len(np.unique(column.values)) > MAX_CATEGORIES:
            raise InputError(
                tr(
                    "“{name}” holds more than {most} different numbers, which is too many to use "
                    "as categories.",
                    name=field.name,
                    most=grouped(MAX_CATEGORIES),
                )
            )
        column = field.categories or column.as_categories()
    if fill and column.levels and field.known < len(field.missing):
        gap = tr("(missing)")
        levels = tuple(dict.fromkeys((*column.levels, gap)))
        return Column(column.name, np.nan_to_num(column.values, nan=levels.index(gap)), levels)
    return column
