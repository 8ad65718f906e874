"""Print an assignment as a worksheet, with its key in a file beside it."""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from chancelab.cli import language_option
from chancelab.cli import options as shared
from chancelab_core.course.classroom import assigning, on_paper


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("assignment", type=Path, help="the file that `assign` wrote")
    add("-o", "--output", required=True, type=Path, metavar="FILE", help="ends in .html or .pdf")
    add("--name", default="", metavar="TEXT", help="the student whose rows it has (the teacher’s)")
    language_option.add(parser, "the worksheet and its key (en)")
    shared.add_force(parser)


def execute(options: Namespace) -> dict[str, Any]:
    from chancelab.shell import application
    from chancelab.worksheet import sheets, snapshots

    key = sheets.key_path(options.output)
    for path in (options.output, key):
        shared.refuse_to_replace("-o", path, [options.assignment])
        shared.protect(options, "-o", path, sheets.recognises)
    assignment = assigning.load(options.assignment)
    with language_option.in_use(options):
        paper = on_paper.paper(assignment, options.name)
        application.headless()
        sheets.write(paper, [*map(snapshots.exhibits, paper.questions)], options.output)
    return {
        "worksheet": str(options.output),
        "key": str(key),
        "student": paper.student or None,
        "questions": [one.item.number for one in paper.questions],
        "left_out": [title() for title in paper.needs_the_lab],
    }
