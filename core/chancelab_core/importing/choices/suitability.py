"""Which columns are worth learning from."""

import re
from weakref import WeakKeyDictionary

import numpy as np

from chancelab_core.importing.cells.cell_text import words
from chancelab_core.importing.choices.identifiers import identifies
from chancelab_core.importing.columns.fields import FEW, Field
from chancelab_core.support.arrays import Floats
from chancelab_core.support.limits import MAX_FEATURES
from chancelab_core.support.translation import Phrase

IDENTIFIER = Phrase("looks like an identifier")
COUNTER = Phrase("counts the rows, like an identifier")
DATE = Phrase("looks like a date or time")
TEXT = Phrase("looks like free text")
CONSTANT = Phrase("constant")
EMPTY = Phrase("empty")
MOSTLY_EMPTY = Phrase("mostly empty")

_SERIAL_WORDS = {"no", "nr", "num", "number", "#", "index", "row", "code", "unnamed", "key"}
_DATE = re.compile(
    r"(\d{1,4}([-/.])\d{1,2}\2\d{1,4}|\d{1,2}:\d\d|(\d\d?[- ]\w{3,9}|\w{3,9} \d\d?),?[- ]\d{4}).*"
)
_found: WeakKeyDictionary[Field, Phrase | None] = WeakKeyDictionary()


def objection(field: Field) -> Phrase | None:
    """Why a column is left out unless it is asked for, if there is a reason."""
    if field not in _found:  # the dialog asks again at every click
        _found[field] = _objection(field)
    return _found[field]


def _objection(field: Field) -> Phrase | None:
    if not field.known:
        return EMPTY
    if field.left_out:
        return field.left_out
    if identifies(field):
        return IDENTIFIER
    if field.problem:
        return None
    if 2 * field.known < len(field.missing):
        return MOSTLY_EMPTY
    if len(field.counts) == 1:
        return CONSTANT
    if field.column.levels:
        return _against_words(field.column.levels, field.known)
    return _against_numbers(field, not _SERIAL_WORDS.isdisjoint(words(field.name)))


def _against_words(levels: tuple[str, ...], rows: int) -> Phrase | None:
    if len(levels) > 2 and all(map(_DATE.fullmatch, levels)):
        return DATE
    crowded = len(levels) > MAX_FEATURES or (len(levels) > 8 and 2 * len(levels) > rows)
    if not (crowded or len(levels) == rows > 4):
        return None
    return TEXT if sum(level.count(" ") for level in levels) >= 2 * len(levels) else IDENTIFIER


def _against_numbers(field: Field, serial_name: bool) -> Phrase | None:
    values = field.column.values[~field.missing]
    if len(values) < 5 or (values[:1000] % 1).any() or (values != np.rint(values)).any():
        return None
    if _are_dates(values):
        return DATE
    if _are_serial_numbers(values):
        return IDENTIFIER
    steps = np.diff(np.sort(values))
    if not steps.all():
        return None
    unnamed = field.name.startswith("Column ")
    consecutive = bool((steps == 1).all())
    if serial_name and (consecutive or len(values) >= FEW):
        return IDENTIFIER
    return COUNTER if consecutive and (unnamed or len(values) >= FEW) else None


def _are_dates(values: Floats) -> bool:
    """Written as 20240131."""
    if values.min() < 19_000_101 or values.max() > 21_001_231:
        return False
    month, day = np.divmod(values[:1000] % 10_000, 100)
    return bool(((month >= 1) & (month <= 12) & (day >= 1) & (day <= 31)).all())


def _are_serial_numbers(values: Floats) -> bool:
    """Such as 40011 to 40034, each perhaps on several rows. Years and measurements are not."""
    low, high = values.min(), values.max()
    if low < 2_200 or high - low > min(2 * len(values), low / 20):
        return False
    counts = np.bincount((values - low).astype(np.intp))
    used = counts[counts > 0]
    return bool(len(used) >= 8 and 2 * len(used) > len(counts) and used.max() <= 2 * used.min() + 2)
