"""Write an assignment: by default every lesson, on the standard data."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from chancelab.cli import options as shared
from chancelab_core import storage
from chancelab_core.assignment import HIDEABLE
from chancelab_core.course import assigning, library, marking, reading
from chancelab_core.errors import InputError


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE.chancelab")
    add("--force", action="store_true", help="replace a Chance Lab file of that name")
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
    for path in filter(None, (options.data, *options.lesson_file)):
        if path.resolve() == options.output.resolve():
            raise InputError(f"-o would write over “{path}”, which is in use.")
    if storage.would_overwrite(options.output) and not options.force:
        raise InputError(
            f"“{options.output}” exists, and hand-ins may depend on it. "
            "Choose another name, or add --force to replace it."
        )
    sources = _standard(options.lessons)
    for path in options.lesson_file:
        sources = assigning.with_lesson(sources, path.stem, reading.read_file(path))
    sources = assigning.without_steps(sources, _listed(*options.omit))
    document = assigning.make(
        shared.data(options),
        assigning.with_questions(sources, options.question),
        options.title,
        options.instructions,
        {name: value for name, value in shared.settings(options).items() if value is not None},
        _listed(*options.hide),
    )
    storage.save(document, options.output)
    assignment = document.assignment
    assert assignment
    for note in assignment.data.notes:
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
