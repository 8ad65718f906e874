"""Which columns cost a plan its rows, and which numbers may stand for "missing"."""

from collections.abc import Iterator
from weakref import WeakKeyDictionary

import numpy as np

from chancelab_core.importing.choices.plan import Plan
from chancelab_core.importing.columns.fields import Field
from chancelab_core.importing.columns.source import Source
from chancelab_core.support.number_format import plain

_far: WeakKeyDictionary[Field, tuple[str, int] | None] = WeakKeyDictionary()


def costly(source: Source, plan: Plan) -> list[Field]:
    """The columns whose gaps leave rows out, the worst first."""
    gappy = (field for field in map(source.field, plan.needed) if field.known < len(source))
    return sorted(gappy, key=lambda field: field.known)


def word_to_keep(field: Field) -> str | None:
    """A cell that was read as missing but may be a category, as NA is among regions."""
    words = (word for word in field.gap_words if word.isalpha())
    return next(words, None) if field.column.levels else None


def codes(source: Source, plan: Plan) -> Iterator[tuple[str, str, int]]:
    """Each feature that repeats a number far from all its others, with it and how often."""
    for field in map(source.field, plan.features):
        if not field.column.levels and field.name not in plan.categories:
            if field not in _far:
                _far[field] = _far_value(field)
            if found := _far[field]:
                yield field.name, *found


def _far_value(field: Field) -> tuple[str, int] | None:
    values = field.column.values
    for end in (np.fmax.reduce(values), np.fmin.reduce(values)):
        count = int(np.count_nonzero(values == end))
        if end not in (0, 1) and 2 <= count < field.known / 2:
            rest = values[(values != end) & ~field.missing]
            low, high = rest.min(), rest.max()
            if max(end - high, low - end) > 3 * (high - low) > 0:
                return plain(float(end), 12).replace("−", "-"), count
    return None
