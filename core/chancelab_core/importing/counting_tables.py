"""A user's table as naive Bayes, splits and the spam filter take it."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from chancelab_core.data.table import Column, Table
from chancelab_core.importing.choices import suitability
from chancelab_core.importing.choices.counts import cases_in, counts_note, guess_counts
from chancelab_core.importing.choices.features import as_taken
from chancelab_core.importing.choices.labels import class_names, guess_label, listing, value_of
from chancelab_core.importing.columns.fields import Field
from chancelab_core.importing.columns.source import Source
from chancelab_core.importing.size_limits import MAX_MESSAGES
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

# These models can work around gaps, and a constant column is a lesson in itself.
_HARMLESS = (None, suitability.CONSTANT, suitability.MOSTLY_EMPTY)


def to_table(
    source: Source,
    columns: Sequence[str] | None = None,
    keep: Sequence[str] = (),
    *,
    categories: Sequence[str] = (),
    counts: str | None = None,
    fill_missing: bool = False,
) -> Table:
    """Every case, with empty cells unknown. Identifiers and free text stay only if named.

    The columns in `keep` are labels, whose gaps are never filled.
    """
    kept, coded = ([source.field(name) for name in names] for names in (keep, categories))
    if columns is None:
        named = (*kept, *coded)
        fields = [f for f in source.fields if f in named or suitability.objection(f) in _HARMLESS]
    else:
        fields = list(dict.fromkeys([*map(source.field, columns), *kept]))
    if counts := counts_column(source, counts, [*(columns or ()), *keep, *categories]):
        fields = [field for field in fields if field.name != counts]
    if not fields:
        raise InputError(
            tr("“{name}” has no column of numbers or categories to use.", name=source.name)
        )
    cases = cases_in(source, counts) if counts else None

    def taken(field: Field) -> Column:
        fill = fill_missing and field not in kept and field.known > 0
        column = as_taken(field, field in coded, fill)
        if cases is not None:
            column = replace(column, values=np.repeat(column.values, cases)).pruned()
        if fill and not column.levels:
            values = np.nan_to_num(column.values, nan=float(np.nanmedian(column.values)))
            column = replace(column, values=values)
        return column.in_order_of_appearance()

    return Table(tuple(map(taken, fields)))


def with_notes(
    source: Source,
    label: str,
    columns: Sequence[str] | None = None,
    *,
    categories: Sequence[str] = (),
    counts: str | None = None,
    fill_missing: bool = False,
) -> tuple[Table, list[str]]:
    """The same table, with what its user should be told."""
    counts = counts_column(source, counts, [*(columns or ()), label, *categories])
    table = to_table(
        source, columns, [label], categories=categories, counts=counts, fill_missing=fill_missing
    )
    notes = [*source.notes, *([counts_note(source, counts)] if counts else [])]
    if counts and (gaps := source.field(counts).missing).any():
        line = source.lines[gaps.argmax()]
        notes.append(
            tr("Rows with no count were left out. The first is on line {line}.", line=line)
        )
    unused = [field for field in source.fields if field.name not in (*table.names, counts)]
    if unused and columns is None:
        notes.append(tr("Left out: {items}.", items=", ".join(field.name for field in unused)))
        notes += [f.problem for f in unused if suitability.objection(f) == suitability.UNUSABLE]
    return table, notes


def counts_column(source: Source, chosen: str | None, in_use: Sequence[str]) -> str:
    """The column of counts: the chosen one, or else a guess that is not wanted for anything else."""
    name = guess_counts(source) if chosen is None else chosen and source.field(chosen).name
    if name not in (source.field(one).name for one in in_use):
        return name
    if chosen:
        raise InputError(
            tr("“{name}” holds the counts, so it cannot also be the label or a feature.", name=name)
        )
    return ""


def with_two_classes(table: Table, label: Field, positives: Sequence[str]) -> Table:
    """With these values of the label set against the rest."""
    values = list(dict.fromkeys(value_of(label, one) for one in positives))
    old = table.column(label.name).as_categories()
    ones = np.any([old.matches(value) for value in values], axis=0)
    new = Column(old.name, np.where(np.isnan(old.values), np.nan, ones), class_names(label, values))
    return Table(tuple(new if one.name == new.name else one for one in table.columns))


def holds_messages(source: Source) -> bool:
    """Whether it has free text, a label of two kinds, and nothing else to learn from."""
    objections = [suitability.objection(field) for field in source.fields]
    usable = [field for field, reason in zip(source.fields, objections, strict=True) if not reason]
    return suitability.TEXT in objections and [len(field.counts) for field in usable] == [2]


def to_messages(source: Source) -> tuple[tuple[str, str], ...]:
    """Each message with its kind. Rows that lack either are passed over."""
    if len(source) > MAX_MESSAGES:
        raise InputError(
            tr(
                "The spam filter takes at most {max_messages} messages, not {count}.",
                max_messages=grouped(MAX_MESSAGES),
                count=grouped(len(source)),
            )
        )
    text = max(source.fields, key=_wordiness)
    if len(source.fields) < 2 or not text.column.levels:
        raise InputError(
            tr(
                "A table of messages needs a column of text and a column that gives each one's "
                "kind, such as spam or ham."
            )
        )
    kind = source.field(guess_label(source, [text.name]))
    kind.usable()
    if len(kind.counts) != 2 or kind.categories is None:
        raise InputError(
            tr(
                "Messages must be of two kinds, but “{name}” has {listing}.",
                name=kind.name,
                listing=listing(kind),
            )
        )
    places, kinds = kind.categories.values.tolist(), kind.categories.levels
    gaps = (text.missing | kind.missing).tolist()
    messages = tuple(
        (message.strip(), kinds[int(place)])
        for message, place, gap in zip(text.cells(), places, gaps, strict=True)
        if not gap
    )
    if not messages:
        raise InputError(
            tr(
                "No row has both a message in “{name}” and a kind in “{name2}”.",
                name=text.name,
                name2=kind.name,
            )
        )
    return messages


def _wordiness(field: Field) -> tuple[bool, float]:
    levels = field.column.levels
    words = sum(level.count(" ") + 1 + len(level) / 100 for level in levels)
    return bool(levels), field.known * words / max(1, len(levels))
