"""What to take from a table, and good guesses at it."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from chancelab_core.data.table import fold, meaning, place_of
from chancelab_core.importing.cells import cell_text
from chancelab_core.importing.cells.header_footer import LABEL_NAMES
from chancelab_core.importing.choices import forecasts, outcomes, suitability
from chancelab_core.importing.choices.partition import Split, check_split, default_split
from chancelab_core.importing.choices.suitability import objection
from chancelab_core.importing.columns.fields import FEW, Field
from chancelab_core.importing.columns.source import Source
from chancelab_core.support import number_format
from chancelab_core.support.arrays import Flags
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_FEATURES, MAX_INPUTS, SEED
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

__all__ = [
    "Plan",
    "column_notes",
    "default_split",
    "guess",
    "guess_label",
    "guess_probability",
    "label_values",
    "parse_split",
]

DEFAULT_SEED = 0

_ENOUGH_TO_JUDGE = 10_000
_LOOSER_NAME = re.compile(r"risk|confidence|model|estimate|^score$")


@dataclass(frozen=True)
class Plan:
    label: str
    positive: str | None
    """The label's value that counts as 1. None if it cannot be guessed."""
    features: tuple[str, ...]
    probability: str | None
    """The column of another model's probabilities, which makes this a predictions table."""
    split: Split | None
    """The shares of training, validation and sealed rows. Predictions have none."""
    seed: int


def guess(
    source: Source,
    *,
    label: str | None = None,
    positive: str | None = None,
    features: Sequence[str] | None = None,
    probability: str | None = None,
    split: Split | None = None,
    seed: int | None = None,
) -> Plan:
    """A plan that keeps what is given, in the table's own spelling, and fills in the rest."""
    seed = DEFAULT_SEED if seed is None else seed
    SEED.check(seed)
    given = [source.field(name) for name in features or ()]
    stated = None if probability is None else source.field(probability)
    if label is None:
        label = guess_label(source, [field.name for field in (*given, stated) if field])
    target = source.field(label)
    if positive is None:
        positive = _guess_positive(target, stated)
    else:
        positive = _value_of(target, positive, may_be_absent=stated is not None)
    if stated:
        return Plan(target.name, positive, (), stated.name, None, seed)
    chosen = _guess_features(source, target) if features is None else list(dict.fromkeys(given))
    if split is None:
        split = default_split(int(np.count_nonzero(~incomplete([target, *chosen]))))
    names = tuple(field.name for field in chosen)
    return Plan(target.name, positive, names, None, check_split(split), seed)


def guess_label(source: Source, taken: Sequence[str] = ()) -> str:
    """The column most like an outcome: by its name, by having two values, and by coming last."""

    stated = forecasts.named_columns(source)
    sides = list(forecasts.sides(source, stated))

    def merit(field: Field) -> tuple[bool, ...]:
        top = field.counts[:2]
        # A slip in a few cells must not make the guess pass over the real label.
        two = len(top) == 2 and sum(count for _, count in top) >= 0.9 * field.known
        # A school's table may well have a class, and a map a y, that is no outcome.
        named = fold(field.name) in LABEL_NAMES and two
        plainly = named and fold(field.name) not in ("class", "y")
        last = field is source.fields[-1]
        yes = two and outcomes.yes_among([value for value, _ in top]) is not None
        # What was forecast may never have happened.
        lone = bool(stated) and len(top) == 1 and outcomes.yes_for(top[0][0]) is not None
        usable = (
            field.name not in taken,
            plainly,
            lone or not objection(field),
            field not in stated,
        )
        first_side = field in sides[:1]
        return *usable, first_side, two, lone, yes and last, named, two and last, yes, len(top) == 2

    return max(reversed(source.fields), key=merit).name


def guess_probability(source: Source, label: str) -> str | None:
    """The column of probabilities for this label, if the table looks like a model's predictions."""
    target = source.field(label)
    named = [field for field in forecasts.named_columns(source) if field is not target]
    if sides := forecasts.sides(source, named):
        if target in sides:
            return sides[target].name
        named = [field for field in named if field not in sides.values()]
    if named:
        return max(reversed(named), key=lambda field: _fit(field, target)).name
    usable = _guess_features(source, target)
    alone = len(usable) == 1 and _LOOSER_NAME.search(fold(usable[0].name))
    return usable[0].name if alone and forecasts.holds_probabilities(usable[0]) else None


def label_values(source: Source, label: str, predictions: bool = False) -> list[tuple[str, int]]:
    """The values with their counts, the commonest first; none for a column of many numbers.

    Predictions may be of something that never happened, which then has a count of 0.
    """
    counts = list(source.field(label).counts)
    if predictions and len(counts) == 1:
        counts.append((outcomes.opposite(counts[0][0]), 0))
    return counts


def column_notes(source: Source, plan: Plan) -> dict[str, str]:
    """A few words on each column: what it is, or why the plan leaves it out."""
    label = source.field(plan.label)
    used = [
        source.field(name) for name in ([plan.probability] if plan.probability else plan.features)
    ]

    def note(field: Field) -> str:
        if field is not label and field not in used:
            return tr(
                "left out: {objection}",
                objection=objection(field) or field.problem or tr("not chosen"),
            )
        if field.problem:
            return field.problem
        levels = len(field.column.levels)
        kind = (
            number_format.counted("{count} category", "{count} categories", levels)
            if levels
            else tr("number")
        )
        kind = tr("label") if field is label else tr("probability") if plan.probability else kind
        gaps = len(source) - field.known
        return tr("{kind}, {gaps} missing", kind=kind, gaps=grouped(gaps)) if gaps else kind

    return {field.name: note(field) for field in source.fields}


def parse_split(text: str) -> Split:
    """Shares from the likes of 60/20/20, 0.6,0.2,0.2 or 50/50."""
    parts = re.split(r"[/:;]" if re.search(r"[/:;]", text) else r"\s*,\s*|\s+(?!%)", text.strip())
    numbers = [number.value for number in map(cell_text.number, parts) if number]
    total = sum(numbers)
    whole = any(math.isclose(total, one, rel_tol=0.011) for one in (1, 100))
    if len(numbers) != len(parts) or len(parts) not in (2, 3) or not whole:
        raise InputError(
            tr(
                "“{text}” is not a split. Give the training, validation and sealed shares, adding "
                "up to 100, like 60/20/20 or 50/50.",
                text=text,
            )
        )
    training, validation, sealed = (round(value / total, 12) for value in [*numbers, 0][:3])
    return check_split((training, validation, sealed))


def incomplete(fields: Sequence[Field]) -> Flags:
    """The rows in which any of these columns has no value."""
    flags = fields[0].missing.copy()
    for field in fields[1:]:
        flags |= field.missing
    return flags


def listing(field: Field) -> str:
    """A column's values with their counts, for a message."""
    if not field.counts:
        return tr("more than {few} different numbers", few=FEW) if field.known else tr("no values")
    shown = [f"{cell_text.quoted(value)} ({grouped(count)})" for value, count in field.counts[:10]]
    return ", ".join(shown) + (" " + tr("and more") if len(field.counts) > 10 else "")


def _guess_positive(label: Field, stated: Field | None = None) -> str | None:
    values = [value for value, _ in label.counts]
    if stated and (named := forecasts.value_named(stated, label)):
        return named
    if stated and len(values) == 1:
        return outcomes.yes_for(values[0])
    return (outcomes.yes_among(values) or values[-1]) if len(values) == 2 else None


def _fit(stated: Field, label: Field) -> tuple[bool, bool, int]:
    """How well a column of probabilities goes with the label, for choosing among several."""
    positive = _guess_positive(label, stated)
    if positive is None or label.categories is None:
        return False, False, 0
    known = np.flatnonzero(~incomplete([stated, label]))[:_ENOUGH_TO_JUDGE]
    y = label.categories.matches(positive)[known]
    against = forecasts.run_against(stated.column.values[known], y)
    return not against, positive == _guess_positive(label), forecasts.shared_words(stated, label)


def _value_of(label: Field, text: str, may_be_absent: bool) -> str:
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


def _guess_features(source: Source, label: Field) -> list[Field]:
    others = [field for field in source.fields if field is not label]
    fit = [field for field in others if not objection(field)]
    # With nothing else to learn from, 1, 2, 3, … is more likely a dose than a row number.
    fit = fit or [field for field in others if objection(field) == suitability.COUNTER]
    chosen: list[Field] = []
    room = MAX_INPUTS
    for field in fit:
        inputs = max(1, len(field.column.levels) - 1)
        if len(chosen) < MAX_FEATURES and inputs <= room:
            chosen.append(field)
            room -= inputs
    return chosen
