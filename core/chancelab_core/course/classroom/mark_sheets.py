"""The marks as a table, and one student's answer key."""

from collections import defaultdict
from dataclasses import dataclass, replace
from functools import lru_cache

from chancelab_core.course.classroom import enrolling, marking
from chancelab_core.course.classroom.questions import questions_of
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.course.lessons import answer_check, written_answers
from chancelab_core.course.lessons.navigation import HINT, WORKING
from chancelab_core.document.assignment import Assignment
from chancelab_core.saving import csv_export
from chancelab_core.saving.csv_export import Row
from chancelab_core.saving.overwriting import Recognises
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_parsing import parse
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import ENGLISH, speaking

Totals = dict[str, str | float | None]
_TOTALS = (
    *("student", "right", "out_of", "answered", "right_unaided", "hints", "workings"),
    *("flag", "file", "seed", "score", "score_out_of", "counts"),
)


def totals(marked: MarkedClass) -> list[Totals]:
    """For each hand-in, whether or not it is the one of its student's that counts."""
    book, rows = marked.book, []
    owners = {id(script): student for student in marked.students for script in student.scripts}
    for script in book.scripts:
        student = owners[id(script)]
        score = marked.total(replace(student, script=script)).final
        values = (
            *(script.student, script.right, len(book.questions), len(script.marks)),
            *(script.unaided, script.helped(HINT), script.helped(WORKING)),
            *(script.flag, script.file, script.seed),
            *(_short(score), _short(marked.out_of), int(student.script is script)),
        )
        rows.append(dict(zip(_TOTALS, values, strict=True)))
    return rows


def _short(points: float | None) -> float | None:
    return points if points is None or points % 1 else int(points)


def marks_table(marked: MarkedClass) -> list[Row]:
    """A row for each hand-in: totals, then the writing, then every question."""
    book = marked.book
    with speaking(ENGLISH):  # scripts know the columns by their headings
        titles = {one.number: one.title for one in questions_of(book.assignment)}
    heading = [*_TOTALS, *(f"{name} {titles[name]}" for name in book.prompts)]
    heading += [
        f"{q.number} {p}" for q in book.questions for p in ("mark", "answer", "key", "help")
    ]
    rows: list[Row] = [heading]
    for script, sums in zip(book.scripts, totals(marked), strict=True):
        row = [*sums.values()]
        row += [script.written[name] for name in book.prompts]
        for question in book.questions:
            mark = script.marks.get(question.number)
            row += (
                [
                    int(mark.right),
                    _figure(mark.given),
                    _figure(mark.key.replace(",", ".")),
                    mark.hints,
                ]
                if mark
                else [None] * 4
            )
        rows.append(row)
    return rows


def recognises(table: list[Row]) -> Recognises:
    """Knows earlier marks that the new table makes needless.

    Nobody in them is missing from it, and a row differs only where the student has answered more.
    """
    header = csv_export.as_written(table[0])
    answers = [place for place, name in enumerate(header) if name.endswith(" answer")]
    marks = [place for place, name in enumerate(header) if name not in ("flag", "file", "counts")]

    def replaces(new: list[str], old: list[str]) -> bool:
        if len(new) != len(old):
            return False
        answered_more = any(new[place] and not old[place] for place in answers)
        return answered_more or all(old[place] in ("", new[place]) for place in marks)

    def is_earlier(start: bytes) -> bool:
        records, rows = csv_export.records_in(start), defaultdict(list)
        for row in map(csv_export.as_written, table[1:]):
            rows[row[0]].append(row)
        return next(records, []) == header and all(
            old and any(replaces(new, old) for new in rows[old[0]]) for old in records
        )

    return is_earlier


@lru_cache(2**14)
def _figure(text: str) -> str | float:
    """A spreadsheet would take 3/4 for a date, so numbers go in as numbers."""
    try:
        with speaking(ENGLISH):
            value = parse(text)
    except InputError:
        return text
    return int(value) if value.denominator == 1 else float(value)


@dataclass(frozen=True)
class KeyEntry:
    id: str
    title: str
    question: str
    answer: str
    working: str


def answer_key(assignment: Assignment, name: str, progress: Progress = unwatched) -> list[KeyEntry]:
    """For any name, whether or not that student has handed in."""
    data, entries = enrolling.rows_for(assignment, enrolling.tidy_name(name)), []
    questions = marking.questions(assignment)
    for done, question in enumerate(questions):
        progress(done / len(questions))
        step = question.step
        scene = question.scene(assignment, data)
        answer = answer_check.answer(scene)
        if step.choices:
            answer += f": {scene.say_plainly(step.lettered[answer].text)}"
        working = scene.say_plainly(step.working)
        entries.append(
            KeyEntry(
                question.number, step.title(), written_answers.question(scene), answer, working
            )
        )
    return entries


def key_table(entries: list[KeyEntry]) -> list[Row]:
    rows: list[Row] = [[e.id, e.title, e.question, _figure(e.answer), e.working] for e in entries]
    return [["id", "title", "question", "answer", "working"], *rows]
