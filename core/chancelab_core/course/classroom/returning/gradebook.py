"""The class list as it came, with the grades filled in."""

import re
from dataclasses import dataclass
from html import escape
from pathlib import Path

from chancelab_core.course.classroom.collecting import names, sheet
from chancelab_core.course.classroom.collecting.class_list import ClassList
from chancelab_core.course.classroom.collecting.list_layout import is_number
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.data.table import fold
from chancelab_core.support import atomic_write
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import counted, rounded
from chancelab_core.support.translation import tr

_GRADE_WORDS = ("grade", "mark", "score", "points", "nota", "calificacion", "note", "punkte")
_MAXIMUM = {"max", "maximum", "maxima", "maximale", "bestwertung"}
_COMMENT_WORDS = {"feedback", "comments", "comentarios", "commentaires", "kommentar", "commenti"}
_ITEM = re.compile(r"(.*?)\s*(\([^()]*\))?", re.DOTALL)  # “Week 1 (4711)”, “Quiz: Week 1 (Real)”


@dataclass(frozen=True)
class Gradebook:
    roll: ClassList
    content: bytes
    column: int
    heading: str
    maximum: float
    grades: dict[int, str]
    """By line. A student with no hand-in, or no final score, keeps the cell that they had."""
    notes: list[str]
    maximum_is_stated: bool
    """By the class list, so that the teacher has no say in it."""

    def write(self, path: Path) -> None:
        with atomic_write.replacing(path) as file:
            file.write(self.content)

    def recognises(self, start: bytes) -> bool:
        """Knows an earlier gradebook that has no cell which this one lacks or changes."""
        form = (self.roll.sheet.encoding, self.roll.sheet.separator)
        try:
            old, new = (sheet.parse(one, *form).cells() for one in (start, self.content))
        except (InputError, UnicodeError):
            return False
        return [*map(len, old)] == [*map(len, new)] and all(
            was == now or (at in (self.column, _comment_column(self.roll)) and was in ("", "-"))
            for before, after in zip(old, new, strict=True)
            for at, (was, now) in enumerate(zip(before, after, strict=True))
        )


def gradebook(marked: MarkedClass) -> Gradebook:
    roll, title = marked.roll, marked.book.assignment.title
    if roll is None:
        raise InputError(tr("A gradebook needs a class list."))
    if not marked.out_of:
        raise InputError(tr("No question has points yet. Score the writing first."))
    layout, found = roll.layout, _column(roll, marked.work.grade_column, title)
    column = _new_column(roll) if found is None else found
    stated = "" if found is None else _stated_maximum(roll, found)
    listed = float(stated.replace(",", ".") or 0)
    given = listed or marked.work.maximum
    maximum = given or marked.out_of
    mark = _decimal_mark(roll, stated)
    finals = {s.person.line: marked.total(s).final for s in marked.students if s.person}
    grades = {
        line: _written(points * maximum / marked.out_of, mark)
        for line, points in finals.items()
        if points is not None
    }
    heading, values = " ".join(title.split()), grades
    if found is None:
        first = min(layout.students) if layout.header is None else layout.header
        values = {at: "" for at, row in enumerate(roll.cells) if at >= first and any(row)} | grades
        for line, text in (
            (layout.header, heading),
            (layout.maximum_line, _written(maximum, mark)),
        ):
            if line is not None:
                values[line] = text
    else:
        heading = roll.headings[found]
    content = roll.sheet.filled(column, values, insert=found is None)
    if (last := _comment_column(roll)) is not None:
        said = {s.person.line: marked.total(s).comment for s in marked.students if s.person}
        comments = {line: escape(text, quote=False) for line, text in said.items() if text}
        graded = sheet.parse(content, roll.sheet.encoding, roll.sheet.separator)
        content = graded.filled(last, comments, insert=False)
    notes = _notes(marked, len(roll.people) - len(grades))
    if found is None and layout.platform == "canvas":
        notes.append(
            tr(
                "The grades are in a new column, “{heading}”, and Canvas will make a new "
                "assignment of it. To fill in one that is there, name its column.",
                heading=heading,
            )
        )
    elif not given:
        notes.append(
            tr(
                "The class list gives no maximum, so the grades are out of {maximum}.",
                maximum=_written(maximum, "."),
            )
        )
    return Gradebook(roll, content, column, heading, maximum, grades, notes, bool(listed))


def columns(roll: ClassList) -> list[str]:
    """The headings of those that a teacher may choose to have filled in."""
    return [roll.headings[at] for at in _open_columns(roll)]


def _open_columns(roll: ClassList) -> list[int]:
    layout = roll.layout
    if layout.grade_column is not None:
        return [layout.grade_column]
    places = [at for at, text in enumerate(roll.headings) if text and at not in layout.name_columns]
    if layout.maximum_line is None:
        return places
    maxima, end = roll.cells[layout.maximum_line], _new_column(roll)
    return [at for at in places if at < end and (maxima[at] or roll.headings[at].endswith(")"))]


def _column(roll: ClassList, wanted: str, title: str) -> int | None:
    """The one that was chosen, or has the assignment's title, or is plainly waiting for grades."""
    if roll.layout.grade_column is not None:
        return roll.layout.grade_column
    headings = {at: roll.headings[at] for at in _open_columns(roll)}
    exact = [at for at, text in headings.items() if fold(text) == fold(wanted or title)]
    items = [at for at, text in headings.items() if _is_item(text, wanted or title)]
    if roll.layout.platform == "canvas" and len(items) > 1 and not exact:
        items, wanted = [], wanted or title  # two assignments have this title
    if wanted and not exact + items:
        raise InputError(
            tr(
                "The class list has no one column “{name}” for grades. Choose from: {items}.",
                name=wanted,
                items=", ".join(headings.values()),
            )
        )
    waiting = [
        at
        for at, text in headings.items()
        if " ".join(names.words(text)) in _GRADE_WORDS
        and not any(row[at] for row in roll.layout.students.values())
    ]
    return next(iter(exact + items + waiting), None)


def _comment_column(roll: ClassList) -> int | None:
    """Moodle's worksheet ends with “Feedback comments”, if those are on. It reads them as HTML."""
    named = roll.layout.grade_column is not None and _COMMENT_WORDS & {
        *names.words(roll.headings[-1])
    }
    return len(roll.headings) - 1 if named else None


def _is_item(heading: str, title: str) -> bool:
    match = _ITEM.fullmatch(heading[:300])
    assert match
    return fold(title) in (fold(match[1]), fold(match[1].partition(":")[2]))


def _new_column(roll: ClassList) -> int:
    """At the end, but before the totals with which Canvas expects its gradebook to end."""
    place = len(roll.cells[0])
    if roll.layout.maximum_line is not None:
        maxima = roll.cells[roll.layout.maximum_line]
        while place > 2 and maxima[place - 1].startswith("("):  # “(read only)”
            place -= 1
    return place


def _stated_maximum(roll: ClassList, column: int) -> str:
    """Empty if the list has none. One that cannot be read is refused: grades would be too low."""
    layout = roll.layout
    named = (at for at, text in enumerate(roll.headings) if _MAXIMUM & {*names.words(text)})
    beside = column + 1 if layout.grade_column is not None or column + 1 in named else None
    if layout.maximum_line is not None:
        stated = {roll.cells[layout.maximum_line][column]}
    else:
        stated = {row[beside] for row in layout.students.values()} if beside else {""}
    if len(stated) > 1 or not all(map(is_number, filter(None, stated))):
        raise InputError(
            tr(
                "The maximum for “{heading}” in the class list is not one plain number. If the "
                "assignment is graded on a scale of words, set it to points. Then download the "
                "list again.",
                heading=roll.headings[column],
            )
        )
    return stated.pop()


def _decimal_mark(roll: ClassList, stated: str) -> str:
    """The list's own or, if it has no decimals, the one that goes with its separator."""
    cells = (stated, *(cell for row in roll.cells[:50] for cell in row))
    marks = (mark for cell in cells if is_number(cell) for mark in ".," if mark in cell)
    return next(marks, "," if roll.sheet.separator == ";" else ".")


def _written(value: float, mark: str) -> str:
    return f"{rounded(value, 2):f}".rstrip("0").removesuffix(".").replace(".", mark)


def _notes(marked: MarkedClass, ungraded: int) -> list[str]:
    left_out = sum(
        question.written
        and question not in marked.counted
        and question.id not in marked.work.points
        and any(question.id in script.stamps for script in marked.book.scripts)
        for question in marked.book.asked
    )
    notes = {
        counted(
            "{count} student gets no grade.", "{count} students get no grade.", ungraded
        ): ungraded,
        counted(
            "{count} written question has not been scored, and is left out of every grade.",
            "{count} written questions have not been scored, and are left out of every grade.",
            left_out,
        ): left_out,
    }
    return [note for note, count in notes.items() if count]
