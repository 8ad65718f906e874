"""Write an assignment: by default every lesson, on the standard data."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from chancelab.cli import options as shared
from chancelab_core.course.classroom import assigning, marking, shared_rows
from chancelab_core.course.lessons import library, loader
from chancelab_core.course.lessons.dealing import deal_rows
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import HIDEABLE
from chancelab_core.experiment import results
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE.chancelab")
    shared.add_force(parser)
    add("--title", default="", metavar="TEXT", help="what the students see it called")
    add("--instructions", default="", metavar="TEXT", help="shown above the lessons")
    keys = ", ".join(library.standard_sources())
    add("--lessons", metavar="A,B", help=f"all, none, or some of: {keys}")
    add("--lesson-file", type=Path, action="append", default=[], metavar="FILE.toml")
    add("--omit", action="append", default=[], metavar="LESSON/N", help="steps to leave out")
    add("--question", action="append", default=[], metavar="TEXT", help="to answer in writing")
    add("--hide", action="append", default=[], metavar="A,B", help=", ".join(HIDEABLE))
    parser.epilog = "A setting that is given is fixed: students cannot change it."
    shared.add_settings(parser)
    shared.add_data(parser)


def execute(options: Namespace) -> dict[str, Any]:
    shared.refuse(options, ("seed",), "is not needed: each student’s name sets their seed")
    shared.refuse_to_replace("-o", options.output, (options.data, *options.lesson_file))
    sources = _standard(options.lessons)
    for path in options.lesson_file:
        sources = assigning.with_lesson(sources, path.stem, loader.read_file(path))
    sources = assigning.without_steps(sources, _listed(*options.omit))
    data = shared.data(options)
    if data.flatters:
        data = deal_rows(data, 0)
        print(
            "Each student gets the usual split, since lessons need validation rows.",
            file=sys.stderr,
        )
    document = assigning.make(
        data,
        assigning.with_questions(sources, options.question),
        options.title,
        options.instructions,
        {name: value for name, value in shared.settings(options).items() if value is not None},
        _listed(*options.hide),
    )
    shared.protect(options, "-o", options.output, document)
    chancelab_file.save(document, options.output)
    assignment = document.assignment
    assert assignment
    for note in (*results.notes(data), *[shared_rows.described(data)] * data.is_table):
        print(note, file=sys.stderr)
    return {
        "file": str(options.output),
        "id": assignment.id,
        "title": assignment.title,
        "data": assignment.data.name,
        "lessons": list(assignment.lessons),
        "minutes": sum(lesson.minutes for lesson in library.lessons(assignment).values()),
        "marked_questions": len(marking.questions(assignment)),
        "fixed": assignment.settings,
        "hidden": assignment.hidden,
        "given_out": _given_out(assignment.data) if data.is_table else None,
    }


def _given_out(data: Data) -> dict[str, Any]:
    table = shared_rows.as_table(data)
    return {
        "rows": len(table),
        "columns": [{"name": one.name, "categories": one.levels or None} for one in table.columns],
        "first_rows": [
            [one.text(row) for one in table.columns] for row in range(min(len(table), 5))
        ],
    }


def _listed(*texts: str) -> list[str]:
    return [name.strip().lower() for text in texts for name in text.split(",") if name.strip()]


def _standard(chosen: str | None) -> dict[str, Any]:
    sources, keys = library.standard_sources(), _listed("all" if chosen is None else chosen)
    if keys in (["all"], ["none"]):
        return sources if keys == ["all"] else {}
    for key in keys:
        if key not in sources:
            raise InputError(f"There is no lesson “{key}”. Choose from: {', '.join(sources)}.")
    return {key: sources[key] for key in keys}
