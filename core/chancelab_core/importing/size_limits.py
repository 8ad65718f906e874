"""How large a table may be, and what is said of one that is larger."""

from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_ROWS
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

MAX_BYTES = 250_000_000
MAX_COLUMNS = 500
MAX_CATEGORIES = 1_000
"""A column with more different words than this is free text."""
MAX_MESSAGES = 100_000


def check_bytes(size: int, what: str = "") -> None:
    if size > MAX_BYTES:
        raise InputError(
            tr(
                "{what} is larger than the limit of {max_bytes} MB.",
                what=what or tr("The file"),
                max_bytes=MAX_BYTES // 10**6,
            )
        )


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(
            tr(
                "The table has more than {max_rows} rows, which is the limit.",
                max_rows=grouped(MAX_ROWS),
            )
        )


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise InputError(
            tr(
                "The table has {count} columns, and the limit is {max_columns}.",
                count=grouped(count),
                max_columns=MAX_COLUMNS,
            )
        )
