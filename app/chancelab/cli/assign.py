"""Write an assignment: by default every lesson, on the standard data. Or correct one."""

import re
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any

from chancelab.cli import model_options
from chancelab.cli import options as shared
from chancelab_core.course.classroom import (
    assigning,
    capturing,
    correcting,
    marking,
    set_work,
    shared_rows,
)
from chancelab_core.course.lessons import library, loader
from chancelab_core.course.lessons.dealing import deal_rows
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import HIDEABLE, Assignment, prompts_of
from chancelab_core.document.document import Document
from chancelab_core.document.lesson import State
from chancelab_core.document.report_prompts import PROMPTS
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-o", "--output", type=Path, required=True, metavar="FILE.chancelab")
    shared.add_force(parser)
    add("--title", metavar="TEXT", help="what the students see it called")
    add("--instructions", metavar="TEXT", help="shown above the lessons")
    keys = ", ".join(library.standard_sources())
    add("--lessons", metavar="A,B", help=f"all, none, or some of: {keys}")
    add("--lesson-file", type=Path, action="append", default=[], metavar="FILE.toml")
    add("--omit", action="append", default=[], metavar="LESSON/N", help="steps to leave out")
    add("--question", action="append", default=[], metavar="TEXT", help="to answer in writing")
    add("--hide", action="append", default=[], metavar="A,B", help=", ".join(HIDEABLE))
    add(
        "--page", choices=list(loader.page_parts()), metavar="PAGE", help="that --question opens on"
    )
    add("--prompts", metavar="A,B", help=f"all, none, or some of: {', '.join(PROMPTS)}")
    add("--prompt", action="append", metavar="TEXT", help="a prompt of your own for the report")
    add("--practice", metavar="A,B", help=f"none, or some skills of: {', '.join(SKILLS)}")
    add("--correct", type=Path, metavar="FILE", help="an assignment to correct, keeping its rows")
    add("--change", action="append", default=[], metavar="LESSON/N.FIELD=TEXT", help="edits a step")
    parser.epilog = (
        "A setting that is given is fixed: students cannot change it. The options of a model say "
        "what --question opens on: the best fit, if none is given."
    )
    shared.add_settings(parser)
    shared.add_data(parser)
    model_options.declare(parser)


def execute(options: Namespace) -> dict[str, Any]:
    shared.refuse(options, ("seed",), "is not needed: each student’s name sets their seed")
    shared.refuse_to_replace("-o", options.output, (options.data, *options.lesson_file))
    earlier = assigning.load(options.correct) if options.correct else None
    document = _corrected(options, earlier) if earlier else _made(options)
    if not (earlier and correcting.is_original(options.output, earlier)):
        shared.protect(options, "-o", options.output, document)
    chancelab_file.save(document, options.output)
    assignment = document.assignment
    assert assignment
    data = assignment.data
    if data.is_table:
        print(shared_rows.described(data), file=sys.stderr)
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
        "prompts": prompts_of(assignment),
        "practice": assignment.practice,
        "given_out": _given_out(assignment.data) if data.is_table else None,
    }


def _made(options: Namespace) -> Document:
    data = shared.data(options)
    if data.flatters:
        data = deal_rows(data, 0)
        print(
            "Each student gets the usual split, since lessons need validation rows.",
            file=sys.stderr,
        )
    fixed = {name: value for name, value in shared.settings(options).items() if value is not None}
    sources = _edited(options, _chosen(options.lessons, library.standard_sources()), data, None)
    document = assigning.make(data, sources, fixed=fixed, **_work(options, None))
    for note in results.notes(data):
        print(note, file=sys.stderr)
    return document


def _corrected(options: Namespace, earlier: Assignment) -> Document:
    if shared.settings(options):
        raise InputError(correcting.WHY_SETTINGS_STAY())
    if _any_given(options, shared.add_data):
        raise InputError(correcting.WHY_ROWS_STAY())
    given = correcting.sources(earlier)
    sources = _chosen(options.lessons, given, library.standard_sources())
    sources = _edited(options, sources, earlier.data, earlier)
    return correcting.corrected(earlier, sources, **_work(options, earlier))


def _edited(
    options: Namespace, sources: dict[str, Any], data: Data, earlier: Assignment | None
) -> dict[str, Any]:
    for path in options.lesson_file:
        sources = correcting.with_file(sources, path.stem, loader.read_file(path), earlier)
    for change in options.change:
        if not (found := re.fullmatch(r"([^=]+)\.(\w+)=(.*)", change, re.DOTALL)):
            raise InputError(f"--change takes LESSON/N.FIELD=TEXT, not “{change}”.")
        sources = correcting.with_change(sources, *found.groups())
    sources = assigning.without_steps(sources, _listed(*options.omit))
    return assigning.with_questions(
        sources, options.question, _opening(options, data), options.page or "decide"
    )


def _opening(options: Namespace, data: Data) -> State:
    """The model that the options ask for."""
    modelled = _any_given(options, model_options.declare)
    if (modelled or options.page) and not options.question:
        raise InputError(
            "--page and the options of a model go with --question. Lessons set their own."
        )
    if not modelled:
        return {}
    assigning.check_size(data)
    untrained = Experiment.start(data)
    if options.model in (None, "logistic") and not (
        options.updates or options.degree or options.penalty
    ):
        options.fit = True
    experiment = model_options.applied(options, untrained)
    captured = capturing.models(experiment)
    for note in captured.lost:
        print(note, file=sys.stderr)
    return captured.state


def _any_given(options: Namespace, declare: Callable[[ArgumentParser], None]) -> bool:
    declare(parser := ArgumentParser())
    return any(
        getattr(options, name) != unsaid for name, unsaid in vars(parser.parse_args([])).items()
    )


def _work(options: Namespace, earlier: Assignment | None) -> dict[str, Any]:
    """What the options say. A correction keeps whatever they leave unsaid."""
    work: dict[str, Any] = {}
    if options.title is not None:
        work["title"] = options.title.strip() or assigning.TITLE()
    if options.instructions is not None:
        work["instructions"] = options.instructions.strip()
    if options.hide:
        work["hidden"] = _some(*options.hide)
    if options.practice is not None:
        work["practice"] = _some(options.practice)
    standard = [key for key in prompts_of(earlier) if key in PROMPTS]
    if options.prompts is not None:
        standard = [*PROMPTS] if _listed(options.prompts) == ["all"] else [*_some(options.prompts)]
    own = options.prompt or ([*set_work.own_prompts(earlier).values()] if earlier else [])
    return work | {"prompts": set_work.prompts(standard, own, earlier)}


def _some(*texts: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for name in _listed(*texts) if name != "none"))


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


def _chosen(
    chosen: str | None, sources: dict[str, Any], others: dict[str, Any] | None = None
) -> dict[str, Any]:
    """`others` are taken only by name."""
    keys = _listed("all" if chosen is None else chosen)
    if keys in (["all"], ["none"]):
        return sources if keys == ["all"] else {}
    sources = (others or {}) | sources
    for key in keys:
        if key not in sources:
            raise InputError(f"There is no lesson “{key}”. Choose from: {', '.join(sources)}.")
    return {key: sources[key] for key in keys}
