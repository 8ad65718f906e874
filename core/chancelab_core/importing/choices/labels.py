"""Which column is the label, and which of its values count as 1."""

from collections.abc import Sequence

import numpy as np

from chancelab_core.data.table import fold, meaning, place_of
from chancelab_core.importing.cells import cell_text
from chancelab_core.importing.cells.header_footer import LABEL_NAMES
from chancelab_core.importing.choices import forecasts, outcomes
from chancelab_core.importing.choices.identifiers import set_of
from chancelab_core.importing.choices.suitability import objection
from chancelab_core.importing.columns.fields import FEW, Field
from chancelab_core.importing.columns.source import Source
from chancelab_core.support import number_format
from chancelab_core.support.arrays import Flags, Ints
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

_OUTCOMES = set_of("""
    survived survival died death passed failed failure success default defaulted churn churned
    admit admitted approved diagnosis disease fraud spam result response purchased purchase
    direction status
""")
_FEW_ROWS = 30


def guess_label(source: Source, taken: Sequence[str] = ()) -> str:
    """The column most like an outcome: by its name, its two values, and coming last or first."""
    stated = forecasts.named_columns(source)
    sides = list(forecasts.sides(source, stated))
    first = next((field for field in source.fields if not objection(field)), None)

    def merit(field: Field) -> tuple[bool, ...]:
        top, two = field.counts[:2], _has_two_values(field)
        last = field is source.fields[-1]
        graded = last and is_graded(field)
        # A school's table may well have a class, and a map a y, that is no outcome.
        named = fold(field.name) in LABEL_NAMES | _OUTCOMES and (two or graded)
        plainly = named and fold(field.name) in LABEL_NAMES - {"class", "y"}
        yes = two and outcomes.yes_among([value for value, _ in top]) is not None
        # What was forecast may never have happened.
        lone = bool(stated) and len(top) == 1 and outcomes.yes_for(top[0][0]) is not None
        usable = (
            field.name not in taken,
            field.name == source.declared_label,
            plainly,
            lone or not objection(field),
            field not in stated,
            field in sides[:1],
        )
        clean = len(field.counts) == 2
        placed = (yes and last, named, clean and last, yes, two and last, two and field is first)
        answered = field.known >= 0.8 * len(source)
        return *usable, two or named, lone, answered or named, *placed, graded, len(top) == 2

    return max(reversed(source.fields), key=merit).name


def _has_two_values(field: Field) -> bool:
    """A slip in a few cells must not make the guess pass over the real label."""
    top = field.counts[:2]
    slips = field.known - sum(count for _, count in top)
    return len(top) == 2 and slips <= min(field.known / 10, 3 + field.known / 50)


def guess_positive(
    label: Field, stated: Field | None = None, cases: Ints | None = None
) -> str | None:
    """`stated` holds probabilities for the label, and `cases` how many each row stands for."""
    values = [value for value, _ in label.counts]
    if stated and (named := forecasts.value_named(stated, label)):
        return named
    if stated and len(values) == 1:
        return outcomes.yes_for(values[0])
    if len(values) != 2:
        return None
    if cases is not None:
        values.sort(key=lambda value: -int(cases[having(label, [value])].sum()))
    return outcomes.yes_among(values) or values[-1]


def is_graded(label: Field) -> bool:
    """Whether it holds 0 for none and several amounts above it, so "anything but 0" makes sense."""
    if label.column.levels or label.problem or len(label.counts) in (1, 2):
        return False
    if _has_two_values(label) and label.known > _FEW_ROWS:  # the third value is more likely a slip
        return False
    values = label.column.values
    return bool(not (values < 0).any() and 10 * np.count_nonzero(values == 0) >= label.known > 0)


def having(label: Field, values: Sequence[str]) -> Flags:
    """The rows with any of these values."""
    flags = np.zeros(len(label.missing), bool)
    if label.categories:
        for value in values:
            flags |= label.categories.matches(value)
    return flags


def class_names(label: Field, positives: Sequence[str]) -> tuple[str, str]:
    """What to call label 0 and label 1. They are saved and compared, so they are in English."""
    others = [value for value, _ in label.counts if value not in positives]
    if len(positives) == 1:
        one = positives[0]
    elif len(others) == 1:
        one = f"not {others[0]}"
    else:
        one = f"{', '.join(positives[:-1])} or {positives[-1]}"
    if not others:
        return outcomes.opposite(one), one
    return others[0] if len(others) == 1 else f"not {one}", one


def label_values(source: Source, label: str, predictions: bool = False) -> list[tuple[str, int]]:
    """The values with their counts, the commonest first; none for a column of many numbers.

    Predictions may be of something that never happened, which then has a count of 0.
    """
    counts = list(source.field(label).counts)
    if predictions and len(counts) == 1:
        counts.append((outcomes.opposite(counts[0][0]), 0))
    return counts


def listing(field: Field) -> str:
    """A column's values with their counts, for a message."""
    if not field.counts:
        return tr("more than {few} different numbers", few=FEW) if field.known else tr("no values")
    shown = [f"{cell_text.quoted(value)} ({grouped(count)})" for value, count in field.counts[:10]]
    return ", ".join(shown) + (" " + tr("and more") if len(field.counts) > 10 else "")


def value_of(label: Field, text: str, may_be_absent: bool = False) -> str:
    """A typed value in the table's own spelling."""
    values = [value for value, _ in label.counts]
    place = place_of(cell_text.tidy(text), values)
    if place is None and (number := cell_text.number(text)):
        place = place_of(number_format.plain(number.value, 12).replace("−", "-"), values)
    if place is None and may_be_absent and len(values) == 1 and cell_text.tidy(text):
        # Against a column of "yes", --positive 1 means that same value and not a new one.
        return values[0] if meaning(text) == meaning(values[0]) else cell_text.tidy(text)
    if place is None:
        label.usable()
        raise InputError(
            tr(
                "“{name}” has no value “{text}”. It has {listing}.",
                name=label.name,
                text=text,
                listing=listing(label),
            )
        )
    return values[place]
