"""Where a class list keeps its names, ids and grades. Headings may be in any language."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from chancelab_core.course.classroom.collecting import names
from chancelab_core.course.classroom.collecting.senders import Platform
from chancelab_core.importing.choices.personal_names import are_names

_NAME_WORDS = """
    name names surname forename firstname lastname fullname first last given family student
    students pupil learner nombre nombres apellido apellidos alumno alumna estudiante nom prenom
    eleve etudiant vorname nachname familienname schuler nome cognome sobrenome naam voornaam
    achternaam
"""
_OTHERS_WORDS = """
    teacher tutor parent guardian group class course section school user login status preferred
    middle downloaded access modified profesor grupo usuario groupe utilisateur
"""
_NAMES, _OTHERS = frozenset(_NAME_WORDS.split()), frozenset(_OTHERS_WORDS.split())
_NUMBER = re.compile(r"[0-9]{1,9}([.,][0-9]{1,9})?")
_WHOLE = re.compile(r"([0-9]+)([.,]0+)?")
_PARTICIPANT = re.compile(r"(\D{3,40}?)\s*([0-9]{1,18})")
_MOST_TITLES = 20

Rows = dict[int, list[str]]
"""Cells, by the place of their line."""


@dataclass(frozen=True)
class Layout:
    header: int | None
    """The place of its line."""
    students: Rows
    name_columns: Sequence[int]
    platform: Platform | None = None
    ids: dict[int, str] = field(default_factory=dict)
    """The platform's id for the student on each line."""
    grade_column: int | None = None
    """In Moodle's worksheet, which has the maximum in the next column."""
    maximum_line: int | None = None
    """Canvas's “Points Possible”."""


def is_number(cell: str) -> bool:
    return bool(_NUMBER.fullmatch(cell))


def find(cells: list[list[str]]) -> Layout:
    """The cells must hold some words."""
    rows = {place: row for place, row in enumerate(cells) if any(map(str.isalnum, "".join(row)))}
    rows = {p: row for p, row in rows.items() if not row[0].lower().startswith("sep=")} or rows
    filled = {place: sum(map(bool, rows[place])) for place in list(rows)[:_MOST_TITLES]}
    wide = [place for place, count in filled.items() if 2 * count > max(filled.values())]
    top = next((place for place in wide[:3] if any(map(_heads_names, rows[place]))), wide[0])
    head = rows[top]
    body = {place: row for place, row in rows.items() if place > top and row != head}
    found = body and (_moodle(top, body) or _canvas(top, head, body))
    if found:
        return found
    if any(map(_heads_names, head)) or _differs(head, body):
        return Layout(top, body, _name_columns(head, body))
    return Layout(None, rows, _name_columns([""] * len(head), rows))


def _columns(rows: Rows) -> list[tuple[str, ...]]:
    return list(zip(*rows.values(), strict=True))


def _moodle(top: int, body: Rows) -> Layout | None:
    """“Participant 12” comes first, and the grade is followed by one maximum or scale for all."""
    found = {place: _PARTICIPANT.fullmatch(row[0]) for place, row in body.items()}
    ids = {place: match[2] for place, match in found.items() if match}
    if 2 * len(ids) <= len(body) or len({match[1] for match in found.values() if match}) > 1:
        return None
    body = {place: body[place] for place in ids}
    columns = _columns(body)
    for at in reversed(range(2, len(columns) - 2)):
        most, *others = set(columns[at + 1])
        graded = is_number(most) and all(map(is_number, filter(None, columns[at])))
        if not others and (
            graded or ("\n" in most and set(columns[at]) <= {"", *most.split("\n")})
        ):
            named = at > 2 and 2 * len(set(columns[1])) > len(body)
            return Layout(top, body, [1] * named, "moodle", ids, grade_column=at)
    return None


def _canvas(top: int, head: list[str], body: Rows) -> Layout | None:
    """An “ID” follows the name, and the lines above the students have none."""
    headings = [cell.upper() for cell in head]
    if "ID" not in headings[1:3]:
        return None
    at = headings.index("ID", 1)
    ids = {place: match[1] for place, row in body.items() if (match := _WHOLE.fullmatch(row[at]))}
    first = min(ids, default=0)
    above = [place for place, row in body.items() if place < first and row[0] and not row[at]]
    if not ids or not (above or any("SIS" in cell.split() for cell in headings)):
        return None
    students = {
        place: body[place]
        for place in ids
        if names.sorted_words(" ".join(body[place][:at])) != "student test"
    }
    return Layout(top, students, range(at), "canvas", ids, maximum_line=max(above, default=None))


def _heads_names(cell: str) -> bool:
    words = names.words(cell)
    plain = len(words) <= 4 and _is_wordy(cell) and _OTHERS.isdisjoint(words)
    return plain and not _NAMES.isdisjoint(words)


def _is_wordy(cell: str) -> bool:
    return any(map(str.isalpha, cell)) and not re.search(r"[\d@]", cell)


def _differs(head: list[str], body: Rows) -> bool:
    """Whether a first line in an unknown language is a header: it has words where no other has."""
    pairs = zip(head, _columns(body), strict=False)
    return not are_names([" ".join(head)]) and any(
        _is_wordy(cell) and not any(map(_is_wordy, column)) for cell, column in pairs
    )


def _name_columns(head: list[str], body: Rows) -> list[int]:
    columns = _columns(body)
    wordy = [at for at, cells in enumerate(columns) if 2 * sum(map(_is_wordy, cells)) > len(cells)]
    if headed := [at for at in wordy if _heads_names(head[at])]:
        whole = [at for at in headed if all(len(cell.split()) > 1 for cell in columns[at] if cell)]
        return whole if len(whole) == 1 and len(headed) > 2 else headed
    varied = [
        at for at in wordy if 5 * len(set(columns[at])) > len(body) and len({*columns[at]}) > 1
    ]
    if not (varied := varied or wordy):  # the students go by their numbers
        return [next((at for at, cell in enumerate(head) if _heads_names(cell)), 0)]
    first = varied[0]
    is_whole = 2 * sum(len(cell.split()) > 1 for cell in columns[first]) > len(body)
    return [first, first + 1] if first + 1 in varied and not is_whole else [first]
