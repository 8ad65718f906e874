"""Mark a folder of hand-ins, or give one student's answer key."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

from chancelab.cli import options as shared
from chancelab_core.course.classroom import assigning, enrolling, mark_sheets, marking
from chancelab_core.saving import csv_export
from chancelab_core.saving.overwriting import Recognises
from chancelab_core.support.errors import InputError


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("assignment", type=Path, help="the file that was given out")
    add("folder", nargs="?", type=Path, help="the hand-ins; folders within are searched too")
    add("--key", metavar="NAME", help="in place of a folder: the answer key for this name")
    add("-o", "--output", type=Path, metavar="FILE.csv", help="write the marks, or the key")
    shared.add_force(parser)


def execute(options: Namespace) -> dict[str, Any]:
    output = options.output
    if (options.folder is None) == (options.key is None):
        raise InputError("Give either a folder to mark, or --key and a name.")
    if output:
        shared.refuse_to_replace("-o", output, [options.assignment])
    assignment = assigning.load(options.assignment)
    if options.key is not None:
        key = mark_sheets.answer_key(assignment, options.key)
        if output:
            table = mark_sheets.key_table(key)
            _write(options, table, csv_export.headed(table[0]))
        seed = enrolling.seed_for(assignment.id, options.key)
        return {"assignment": assignment.title, "student": options.key, "seed": seed, "key": key}
    own = tuple(filter(None, (options.assignment, output)))
    book = marking.mark_folder(assignment, options.folder, teachers_own=own)
    if output:
        table = mark_sheets.marks_table(book)
        _write(options, table, mark_sheets.recognises(table))
    for file, reason in book.unmarked:
        print(f"Not marked: {file}: {reason}", file=sys.stderr)
    return {
        "assignment": assignment.title,
        "students": [mark_sheets.totals(book, script) for script in book.scripts],
        "most_missed": [
            {
                "id": tally.question.number,
                "title": tally.question.step.title(),
                "wrong": tally.wrong,
                "blank": tally.blank,
                "right": tally.right,
            }
            for tally in book.most_missed()
            if tally.wrong
        ],
        "not_marked": [{"file": file, "reason": reason} for file, reason in book.unmarked],
    }


def _write(options: Namespace, table: list[csv_export.Row], earlier: Recognises) -> None:
    shared.protect(options, "-o", options.output, earlier)
    csv_export.write_csv(options.output, table)
