"""A user's table as naive Bayes, splits and the spam filter take it."""

from collections.abc import Sequence

from chancelab_core.data.table import Table
from chancelab_core.importing.choices import suitability
from chancelab_core.importing.choices.plan import guess_label, listing
from chancelab_core.importing.columns.fields import Field
from chancelab_core.importing.columns.source import Source
from chancelab_core.importing.size_limits import MAX_MESSAGES
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

# These models can work around gaps, and a constant column is a lesson in itself.
_HARMLESS = (None, suitability.CONSTANT, suitability.MOSTLY_EMPTY)


def to_table(
    source: Source, columns: Sequence[str] | None = None, keep: Sequence[str] = ()
) -> Table:
    """Every row, with empty cells unknown. Identifiers and free text stay only if named."""
    kept = [source.field(name) for name in keep]
    if columns is None:
        fields = [f for f in source.fields if f in kept or suitability.objection(f) in _HARMLESS]
    else:
        fields = list(dict.fromkeys([*map(source.field, columns), *kept]))
    if not fields:
        raise InputError(
            tr("“{name}” has no column of numbers or categories to use.", name=source.name)
        )
    return Table(tuple(field.usable().in_order_of_appearance() for field in fields))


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
