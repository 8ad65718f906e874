"""Weka's ARFF: a list of attributes, and then a row on each line, in full or sparse."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice

from chancelab_core.data.table import place_of
from chancelab_core.importing import size_limits
from chancelab_core.importing.cells.cell_text import quoted
from chancelab_core.importing.cells.records import Declared, Record, Run
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

MISSING = ("?",)

_RUN_CELLS = 24_000
_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_START = re.compile(r"\ufeff?(?:\s|%.*)*+@relation\b", re.IGNORECASE)
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(\S.*)", re.IGNORECASE)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[{{}}]|[^\s,{{}}%]+")
_ESCAPE = re.compile(r"\\(.)")
_CELL = re.compile(rf"(?:^|,)\s*({_QUOTED}|[^,]*)")


@dataclass(frozen=True)
class _Attribute:
    column: Declared
    zero: str
    """The value that a sparse row leaves unwritten."""


def is_arff(start: str) -> bool:
    return bool(_START.match(start))


def read(lines: Iterator[str]) -> tuple[tuple[Declared, ...], Iterator[Record | Run]]:
    """The columns and the rows. The class is the attribute of that name, or else the last."""
    attributes: list[_Attribute] = []
    for number, line in enumerate(lines, 1):
        text = line.strip().lstrip("\ufeff")
        if text.lower().startswith("@data") and attributes:
            break
        if text and not text.lower().startswith(("%", "@relation")):
            attributes.append(_attribute(text, number))
    else:
        raise InputError(tr("This ARFF file has no line “@data”, so it has no rows."))
    size_limits.check_columns(len(attributes))
    columns = [attribute.column for attribute in attributes]
    named = place_of("class", (column.name for column in columns))
    place = -1 if named is None else named
    columns[place] = replace(columns[place], label=columns[place].nominal)
    return tuple(columns), _runs(lines, number + 1, [attribute.zero for attribute in attributes])


def _attribute(text: str, number: int) -> _Attribute:
    if found := _ATTRIBUTE.fullmatch(text):
        name, kind = _unquoted(found[1]), found[2]
        if kind.startswith("{") and len(values := _tokens(kind)) > 1:
            return _Attribute(Declared(name, nominal=True), _unquoted(values[1]))
        if kind.lower().startswith(("numeric", "real", "integer")):
            return _Attribute(Declared(name), "0")
        if kind.lower().startswith(("string", "date")):
            return _Attribute(Declared(name), "")
    raise InputError(
        tr(
            "Line {number} of this ARFF file, {text}, is not an attribute that the lab reads: "
            "numeric, nominal, string or date.",
            number=number,
            text=quoted(text),
        )
    )


def _runs(lines: Iterator[str], first: int, zeros: list[str]) -> Iterator[Record | Run]:
    start = first
    while batch := list(islice(lines, min(4_000, _RUN_CELLS // len(zeros)))):
        text, careful = "".join(batch), partial(_records, batch, first, zeros)
        if "{" in text:  # a short sparse file can stand for a huge table
            size = 2 * len(zeros) * (first - start)
            size_limits.check_bytes(size, tr("Written out in full, the table"))
        if text.endswith("\n") and not any(sign in text for sign in "'\"%{\t\0"):
            yield Run(first, batch, text, ",", careful)
        else:
            yield from careful()
        first += len(batch)


def _records(lines: Iterable[str], first: int, zeros: list[str]) -> Iterator[Record]:
    for number, line in enumerate(lines, first):
        if not (tokens := _tokens(line)):
            continue
        if "{" in tokens[1:]:
            raise InputError(
                tr(
                    "Line {number} gives its row a weight in braces, which the lab does not read. "
                    "Remove the weights, or put them in a column.",
                    number=number,
                )
            )
        if tokens[0] == "{":
            yield number, _written_out(tokens, number, zeros)
            continue
        if len(tokens) != len(zeros):  # files written by hand have empty cells and bare spaces
            tokens = [cell.strip() for cell in _CELL.findall(line.rstrip())]
        if len(tokens) != len(zeros):
            raise InputError(
                tr(
                    "Line {number} does not have one value for each of the {count} attributes.",
                    number=number,
                    count=len(zeros),
                )
            )
        yield number, list(map(_unquoted, tokens))


def _written_out(tokens: list[str], number: int, zeros: list[str]) -> list[str]:
    """The row that {1 yes, 4 2.5} stands for."""
    row = zeros.copy()
    try:
        for place, value in zip(tokens[1:-1:2], tokens[2:-1:2], strict=True):
            row[int(place.replace("-", "?"))] = _unquoted(value)
    except (ValueError, IndexError):
        raise InputError(
            tr(
                "Line {number} is not a sparse row: each value needs the place of its attribute "
                "before it, from 0 to {last}.",
                number=number,
                last=len(zeros) - 1,
            )
        ) from None
    return row


def _tokens(line: str) -> list[str]:
    tokens: list[str] = _TOKEN.findall(line)
    return tokens[:-1] if tokens and tokens[-1].startswith("%") else tokens


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[-1] != token[0]:
        return token
    return _ESCAPE.sub(lambda found: " " if found[1] in "nrt" else found[1], token[1:-1])
