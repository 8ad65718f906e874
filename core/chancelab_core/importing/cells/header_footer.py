"""Where the table lies among the lines of a file: its header, and what surrounds its rows."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from chancelab_core.data.table import fold
from chancelab_core.importing.cells import cell_text
from chancelab_core.importing.cells.records import SAMPLE, Record

LABEL_NAMES = frozenset({"label", "target", "class", "outcome", "y", "truth", "actual", "observed"})
LATEST_HEADER = 30

_USUAL_NAMES = LABEL_NAMES | {"text", "message", "sms", "name", "id"}
_TOTALS = {"total", "totals", "sum", "average", "mean", "summe", "gesamt", "moyenne"}
_TOP_MARKS = re.compile(
    r"((points|marks) (possible|available)|max(imum|\.)?( (points|marks?|score|grade))|out of):?"
)
_DATE_OR_ADDRESS = re.compile(r"\d.*\d{4}|\d{4}|\S+@\S+\.")
_MOST_DESCRIPTIONS = 4
_UNIT = re.compile(r"[(\[].*|.{1,3}|.*[/%].*")


@dataclass(frozen=True)
class _Pattern:
    """What most cells of one column are like."""

    place: int
    numeric: bool
    repeated: frozenset[str]

    @classmethod
    def of(cls, place: int, rows: list[list[str]]) -> "_Pattern":
        known = [fold(row[place]) for row in rows if not cell_text.is_missing(row[place])]
        later = known[len(known) // 2 :]
        numeric = 2 * sum(cell_text.number(cell) is not None for cell in later) > len(later)
        repeated = {cell: count for cell, count in Counter(known).items() if count > 1}
        return cls(
            place, numeric, frozenset(repeated if 2 * sum(repeated.values()) >= len(known) else ())
        )

    def fits(self, row: list[str]) -> bool | None:
        """Whether the row's cell is like the column's data; None if there is no telling."""
        cell = fold(row[self.place])
        if cell_text.is_missing(cell):
            return None
        if self.numeric:
            return cell_text.number(cell) is not None
        if self.repeated:
            return cell in self.repeated
        return False if cell in _USUAL_NAMES else None


def find_header(
    records: Sequence[Record], first_line: int | None = None
) -> tuple[list[str] | None, int]:
    """The header if there is one, and the place of the first record of data."""
    width = max(len(row) for _, row in records)
    rows = [row + [""] * (width - len(row)) for _, row in records]
    named = sum(line < (first_line or 0) for line, _ in records)
    body = rows[(named + len(rows)) // 2 :]
    used = [p for p in range(width) if 2 * sum(bool(row[p].strip()) for row in body) >= len(body)]
    patterns = [_Pattern.of(place, rows[named:]) for place in used[:50]]
    merits: dict[int, tuple[bool, int, bool, bool, int]] = {}
    first_data = named
    for place, row in enumerate(rows[: named if first_line else LATEST_HEADER]):
        filled = [pattern for pattern in patterns if row[pattern.place].strip()]
        if 2 * len(filled) <= len(patterns):
            continue
        verdicts = {pattern.fits(row) for pattern in filled}
        like_data = (True in verdicts and False not in verdicts) or _has_rare_category(row, filled)
        if like_data and not first_line:
            first_data = place
            break
        names = {fold(row[pattern.place]) for pattern in filled if not pattern.fits(row)}
        after_gap = place > 0 and records[place][0] > records[place - 1][0] + 1
        # Only a row with nothing like data in it can displace an earlier candidate.
        if not merits or (True not in verdicts and False in verdicts):
            # A title is wordier than the header below it, and a row of units is no header.
            units = 2 * sum(bool(_UNIT.fullmatch(name)) for name in names) >= len(names)
            words = sum(len(name.split()) for name in names)
            merits[place] = (
                not _is_remark(row),
                len(names),
                after_gap,
                not (units and merits),
                -words,
            )
    if not merits or (not first_data and not any(p.numeric or p.repeated for p in patterns)):
        merits = dict(list(merits.items())[:1])
    if not merits:
        return None, first_data
    best = max(merits, key=merits.__getitem__)
    return records[best][1], named or best + 1


def count_descriptions(header: list[str], records: Sequence[Record]) -> int:
    """How many records under the header tell of the columns: questions, units or top marks."""
    rows = [(row + [""] * len(header))[: len(header)] for _, row in records]
    count = 0
    while count < min(_MOST_DESCRIPTIONS, len(rows) - 3) and _describes(header, rows[count:]):
        count += 1
    return count


def _describes(header: list[str], rows: list[list[str]]) -> bool:
    """Whether the first row is unlike all the others, in more than a slip or two."""
    row, words, numbers, blanks = rows[0], set(), 0, 0
    for place, cell in enumerate(map(fold, row)):
        data = [fold(other[place]) for other in rows[max(1, min(len(rows) // 2, 3)) :]]
        if not cell:
            blanks += all(data)
        elif cell_text.is_missing(cell) or cell in cell_text.DASHES:
            continue
        elif cell_text.number(cell):
            numbers += 1
        elif cell in data and (cell == fold(header[place]) or len(set(data)) == 1):
            continue
        elif cell in data or _DATE_OR_ADDRESS.match(cell):
            return False
        elif not cell[0].isdigit() and _Pattern.of(place, rows[1:]).numeric:
            words.add(cell)
    if numbers and _TOP_MARKS.fullmatch(fold(next(filter(str.strip, row)))):
        return True
    remark = any(word[0] in "([{$€£%°" for word in words)
    if words and blanks > 1 and (remark or not row[0].strip()):
        return True
    return not numbers and (remark or len(words) > 1)


def _has_rare_category(row: list[str], patterns: list[_Pattern]) -> bool:
    """Whether it is a row of data in which some word, such as a pupil's name, does not come again."""
    numbers = [pattern.fits(row) for pattern in patterns if pattern.numeric]
    words = [pattern.fits(row) for pattern in patterns if not pattern.numeric]
    return bool(numbers) and all(numbers) and True in words


def _is_remark(row: list[str]) -> bool:
    first = row[0].strip()
    if any(cell.startswith('{"') for cell in row):  # a survey tool's own keys for the columns
        return True
    return first.startswith("# ") or (first.endswith(":") and not row[-1].strip().endswith(":"))


def count_footer(records: Sequence[Record]) -> int:
    """How many of the last records are totals, or remarks set apart below the table."""
    count = 0
    for place in range(len(records) - 1, max(0, len(records) - 6), -1):
        line, row = records[place]
        filled = [cell for cell in row if cell.strip()]
        first, above = fold(filled[0]).rstrip(":"), records[place - 1]
        lone = len(filled) == 1 < len(row) + len(above[1]) - 1 and cell_text.number(first) is None
        total = (
            first.rpartition(" ")[2] in _TOTALS
            and first.count(" ") < 3
            and not any(
                first == fold(cell) for _, earlier in records[:place][-SAMPLE:] for cell in earlier
            )
        )
        if total or (lone and (line > above[0] + 1 or first.startswith("#"))):
            count = len(records) - place
        elif not lone:
            break
    return count


def column_names(header: list[str]) -> list[str]:
    """A name of its own for each column, even where the header has gaps or repeats."""
    names: dict[str, str] = {}
    for place, cell in enumerate(header):
        name = wanted = cell_text.tidy(cell) or f"Column {place + 1}"
        copy = 1
        while fold(name) in names:
            copy += 1
            name = f"{wanted} ({copy})"
        names[fold(name)] = name
    return list(names.values())
