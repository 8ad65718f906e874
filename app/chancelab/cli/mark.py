"""Mark a folder or a zip of hand-ins, or give one student's answer key."""

import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

from chancelab.cli import language_option
from chancelab.cli import options as shared
from chancelab_core.course.classroom import assigning, enrolling, key_workers, mark_sheets, marking
from chancelab_core.course.classroom.collecting import class_list
from chancelab_core.course.classroom.returning import feedback, gradebook
from chancelab_core.course.classroom.returning.class_picture import class_picture
from chancelab_core.course.classroom.scoring import teacher_work
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.course.classroom.scoring.notices import notices
from chancelab_core.document.assignment import Assignment
from chancelab_core.saving import csv_export
from chancelab_core.saving.overwriting import Recognises
from chancelab_core.support import number_parsing
from chancelab_core.support.errors import InputError

_NEEDS = {
    "class_list": "folder",
    "feedback": "folder",
    "language": "feedback",
    "work": "folder",
    "slips": "folder",
    "gradebook": "class_list",
    "grade_column": "gradebook",
    "out_of": "gradebook",
}


def declare(parser: ArgumentParser) -> None:
    add, file = parser.add_argument, partial(parser.add_argument, type=Path)
    file("assignment", help="the file that was given out")
    file("folder", nargs="?", help="the hand-ins: a folder, or a zip from Moodle or Canvas")
    add("--key", metavar="NAME", help="in place of a folder: the answer key for this name")
    file("-o", "--output", metavar="FILE.csv", help="write the marks, or the key")
    file("--class-list", metavar="FILE", help="from Moodle or Canvas, or any table of names")
    file("--gradebook", metavar="OUT.csv", help="write the class list with the grades filled in")
    add("--grade-column", metavar="HEADING", help="the gradebook's column to fill in")
    add("--out-of", metavar="N", help="the highest grade, where the class list gives none")
    file("--feedback", metavar="OUT.zip", help="write a page for each student")
    file("--work", metavar="FILE", help="your saved marking, if it is not beside the assignment")
    add("--slips", action="store_true", help="also count the named slips and wrong choices")
    language_option.add(parser, "the feedback (en)")
    shared.add_force(parser)


def execute(options: Namespace) -> dict[str, Any]:
    if (options.folder is None) == (options.key is None):
        raise InputError("Give either a folder or a zip to mark, or --key and a name.")
    for name, needed in _NEEDS.items():
        if getattr(options, name) and not getattr(options, needed):
            other = "a folder or a zip to mark" if needed == "folder" else _option(needed)
            raise InputError(f"{_option(name)} needs {other}.")
    if options.work and not os.path.exists(options.work):  # noqa: PTH110 (Path.exists may raise)
        raise InputError(f"There is no saved marking at “{options.work}”.")
    assignment = assigning.load(options.assignment)
    saved = options.work or teacher_work.path_for(assignment, options.assignment)
    own = [options.assignment, options.folder, options.class_list, saved]
    outputs = {
        "-o": options.output,
        "--gradebook": options.gradebook,
        "--feedback": options.feedback,
    }
    for option, path in outputs.items():
        if path:
            shared.refuse_to_replace(option, path, own)
            own.append(path)
    if options.key is not None:
        return _key(options, assignment)
    marked = translated = _marked(options, assignment, saved, own)
    if options.language not in (None, "en"):  # marks hold text, and the JSON needs it in English
        with language_option.in_use(options):
            translated = _marked(options, assignment, saved, own)
    written = _write(options, marked, translated)
    return _summary(marked) | written | (_slips(marked) if options.slips else {})


def _marked(
    options: Namespace, assignment: Assignment, saved: Path, own: list[Path | None]
) -> MarkedClass:
    work = teacher_work.load(assignment, saved)
    roll = class_list.read(options.class_list) if options.class_list else None
    book = marking.mark_folder(
        assignment,
        options.folder,
        teachers_own=[*filter(None, own)],
        workers=key_workers.worth_starting(),
    )
    return MarkedClass.of(book, roll, work).with_work(
        hide_names=False,
        grade_column=options.grade_column or work.grade_column,
        maximum=_maximum(options.out_of) if options.out_of else work.maximum,
    )


def _option(name: str) -> str:
    return "--" + name.replace("_", "-")


def _maximum(text: str) -> float:
    if not 0 < (value := number_parsing.parse(text)) <= teacher_work.MAX_POINTS:
        raise InputError(f"--out-of must be above 0, and at most {teacher_work.MAX_POINTS}.")
    return float(value)


def _key(options: Namespace, assignment: Assignment) -> dict[str, Any]:
    key = mark_sheets.answer_key(assignment, options.key)
    if options.output:
        table = mark_sheets.key_table(key)
        shared.protect(options, "-o", options.output, csv_export.headed(table[0]))
        csv_export.write_csv(options.output, table)
    seed = enrolling.seed_for(assignment.id, options.key)
    return {"assignment": assignment.title, "student": options.key, "seed": seed, "key": key}


def _write(options: Namespace, marked: MarkedClass, translated: MarkedClass) -> dict[str, Any]:
    """Nothing is written unless everything may be."""
    writers: list[tuple[str, Path, Recognises, Callable[[Path], None]]] = []
    result: dict[str, Any] = {}
    if options.output:
        table = mark_sheets.marks_table(marked)
        write = partial(csv_export.write_csv, rows=table)
        writers.append(("-o", options.output, mark_sheets.recognises(table), write))
    if options.gradebook:
        grades = gradebook.gradebook(marked)
        writers.append(("--gradebook", options.gradebook, grades.recognises, grades.write))
        result["gradebook"] = {
            "column": grades.heading,
            "maximum": grades.maximum,
            "graded": len(grades.grades),
            "notes": grades.notes,
        }
    if options.feedback:
        pages = partial(_write_feedback, options, translated)
        writers.append(("--feedback", options.feedback, feedback.recognises, pages))
        result["feedback"] = {"pages": len(feedback.files(marked))}
    for option, path, earlier, _ in writers:
        shared.protect(options, option, path, earlier)
    for _, path, _, writer in writers:
        writer(path)
    for note in grades.notes if options.gradebook else ():
        print(note, file=sys.stderr)
    return result


def _write_feedback(options: Namespace, marked: MarkedClass, path: Path) -> None:
    with language_option.in_use(options):
        feedback.write(marked, path)


def _summary(marked: MarkedClass) -> dict[str, Any]:
    book, found = marked.book, notices(marked)
    for one in book.unmarked:
        print(f"Not marked: {one.file}: {one.reason}", file=sys.stderr)
    for notice in found:
        print(f"{notice.student.name}: {notice.text}", file=sys.stderr)
    return {
        "assignment": book.assignment.title,
        "students": mark_sheets.totals(marked),
        "most_missed": [
            {
                "id": tally.question.number,
                "title": tally.question.title,
                "wrong": tally.wrong,
                "blank": tally.blank,
                "right": tally.right,
            }
            for tally in book.most_missed()
            if tally.wrong
        ],
        "not_marked": [{"file": one.file, "reason": one.reason} for one in book.unmarked],
        "not_handed_in": [student.name for student in marked.missing],
        "doubtful": [
            {
                "names": parcel.names,
                "files": parcel.files,
                "candidates": [person.name for person in marked.candidates(parcel)],
            }
            for parcel in marked.doubts
        ],
        "notices": [{"student": n.student.name, "kind": n.kind, "text": n.text} for n in found],
    }


def _slips(marked: MarkedClass) -> dict[str, Any]:
    return {
        "slips": [
            {"id": one.question.number, "count": one.count, "answer": one.answer, "why": one.why}
            for one in class_picture(marked).mistakes
        ]
    }
