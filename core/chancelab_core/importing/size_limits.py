"""How large a table may be, and what is said of one that is larger."""

from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_ROWS

MAX_BYTES = 250_000_000
MAX_COLUMNS = 500
MAX_CATEGORIES = 1_000
"""A column with more different words than this is free text."""
MAX_MESSAGES = 100_000


def check_bytes(size: int, what: str = "The file") -> None:
    if size > MAX_BYTES:
        raise InputError(f"{what} is larger than the limit of {MAX_BYTES // 10**6} MB.")


def check_rows(count: int) -> None:
    if count > MAX_ROWS:
        raise InputError(f"The table has more than {MAX_ROWS:,} rows, which is the limit.")


def check_columns(count: int) -> None:
    if count > MAX_COLUMNS:
        raise InputError(f"The table has {count:,} columns, and the limit is {MAX_COLUMNS}.")
