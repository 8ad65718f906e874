"""The two ways in which Orange's tables declare their columns."""

import re
from collections.abc import Sequence

from chancelab_core.importing.cells.records import Declared, Record

_NOMINAL = {"d", "discrete", "categorical"}
_TYPES = _NOMINAL | {"c", "continuous", "numeric", "s", "string", "text", "t", "time"}
_LABEL, _ASIDE = {"c", "class"}, {"m", "meta", "i", "ignore", "w", "weight"}
_SPACE = re.compile(r"(?<!\\) +")
_PREFIXED = re.compile(r"([cmiw][CDST]?|[CDST][cmiw]?)#(\S.*)")


def declarations(head: Sequence[Record]) -> tuple[list[Declared], int] | None:
    """The columns, and how many records declare them, if the table is in one of Orange's forms."""
    return _in_three_rows(head) or _in_prefixes(head[0][1])


def _in_three_rows(head: Sequence[Record]) -> tuple[list[Declared], int] | None:
    """A row of names, a row of types and a row of flags, which may be blank."""
    if len(head) < 3:
        return None
    names = head[0][1]
    start = 3 if head[2][0] == head[1][0] + 1 else 2
    types, flags = (
        [cell.strip() for cell in row] + [""] * (len(names) - len(row))
        for row in (head[1][1], head[2][1] if start == 3 else [])
    )
    marks = [{word for word in _SPACE.split(cell) if word and "=" not in word} for cell in flags]
    # A type with spaces in it lists the column's categories.
    if not all(kind in _TYPES or " " in kind or not kind for kind in types):
        return None
    if not all(words <= _LABEL | _ASIDE for words in marks):
        return None
    # Data can be letters such as c and m too, but then they come again.
    again = any(
        kind and kind == cell.strip()
        for _, row in head[start:]
        for kind, cell in zip(types, row, strict=False)
    )
    spelled_out = any(len(word) > 1 for words in marks for word in words)
    if not spelled_out and (again or _TYPES.isdisjoint(types) or not all(types[: len(names)])):
        return None
    return [
        _declared(name, kind in _NOMINAL or " " in kind, words)
        for name, kind, words in zip(names, types, marks, strict=False)
    ], start


def _in_prefixes(names: list[str]) -> tuple[list[Declared], int] | None:
    """Names such as cD#class. One capital before a #, as in C#Level, may be a name of its own."""
    found = [_PREFIXED.fullmatch(name.strip()) for name in names]
    if sum(1 if one[1].isupper() else 2 for one in found if one) < 2:
        return None
    return [
        _declared(one[2], "D" in one[1], set(one[1])) if one else Declared(name)
        for name, one in zip(names, found, strict=True)
    ], 1


def _declared(name: str, nominal: bool, flags: set[str]) -> Declared:
    return Declared(name, nominal, label=bool(flags & _LABEL), aside=bool(flags & _ASIDE))
