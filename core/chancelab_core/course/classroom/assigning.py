"""Making an assignment."""

import os
import re
from collections.abc import Collection, Sequence
from pathlib import Path
from typing import Any

from chancelab_core.counting import naive_bayes
from chancelab_core.course.classroom import shared_rows
from chancelab_core.course.classroom.enrolling import rows_for
from chancelab_core.course.lessons import answer_check, library, loader, placeholders, step_setup
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.document import Document
from chancelab_core.document.lesson import State, step_number
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import Phrase, tr

TITLE = Phrase("Chance Lab assignment")
MAX_VALUES = 500_000
"""In the rows of an assignment. Every hand-in carries them, and every step and key trains on them."""


def with_lesson(sources: dict[str, Any], name: str, data: Any) -> dict[str, Any]:
    """One more lesson, under a key made from its name that no other has."""
    stem = re.sub(r"\W+", "-", name.casefold()).strip("-") or "lesson"
    keys = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(sources) + 2))
    return sources | {next(key for key in keys if key not in sources): data}


def with_questions(
    sources: dict[str, Any], questions: Sequence[str], state: State | None = None, page: str = ""
) -> dict[str, Any]:
    """The teacher's own questions as one more lesson, to be answered in writing.

    They open on the page and in the state given, with the best fit if that names no model.
    """
    asked = [placeholders.escaped(text.strip()) for text in questions if text.strip()]
    if not asked:
        return sources
    steps = [
        {"title": tr("Question {n}", n=n), "ask": q, "written": True, "page": page}
        for n, q in enumerate(asked, 1)
    ]
    lesson = {"title": tr("Your teacher’s questions"), "minutes": 3 * len(steps), "steps": steps}
    opening = {"project": True, "any_model": True, "defaults": state or {"fit": True}}
    return with_lesson(sources, "questions", lesson | opening)


def without_steps(sources: dict[str, Any], omitted: Collection[str]) -> dict[str, Any]:
    """Steps are named like "loss/3". A lesson with none left is dropped."""
    known = {
        step_number(key, i) for key, data in sources.items() for i in range(len(data["steps"]))
    }
    if unknown := sorted(set(omitted) - known):
        raise InputError(
            tr(
                "There is no step “{unknown}” to leave out. Write it like loss/3.",
                unknown=unknown[0],
            )
        )
    return {
        key: data | {"steps": steps}
        for key, data in sources.items()
        if (steps := [s for i, s in enumerate(data["steps"]) if step_number(key, i) not in omitted])
    }


def make(
    data: Data,
    lessons: dict[str, Any],
    title: str = "",
    instructions: str = "",
    fixed: dict[str, float] | None = None,
    hidden: Sequence[str] = (),
    progress: Progress = unwatched,
    **set_work: Any,
) -> Document:
    """The file to give out. `set_work` may give its `prompts` and its `practice`."""
    check_size(data)
    identity = os.urandom(8).hex()
    data = shared_rows.anonymous(data.as_given, identity)
    assignment = Assignment(
        id=identity,
        title=title.strip() or TITLE(),
        data=data,
        lessons=loader.lessons_of(lessons),
        instructions=instructions.strip(),
        fixed=fixed or {},
        hidden=tuple(dict.fromkeys(hidden)),
        **set_work,
    )
    return rehearsed(assignment, progress)


def check_size(data: Data) -> None:
    values = len(data.input_names) * (data.row_count - len(data.sealed))
    if values > MAX_VALUES:
        raise InputError(
            tr(
                "An assignment’s training and validation rows can hold {max_values} values (rows × "
                "inputs), and these hold {values}. Use fewer rows or features.",
                max_values=grouped(MAX_VALUES),
                values=grouped(values),
            )
        )


def rehearsed(assignment: Assignment, progress: Progress = unwatched) -> Document:
    """Its file. Every step is played first, so no student meets a broken one."""
    for skill in assignment.practice:
        if skill not in SKILLS:
            raise InputError(
                tr(
                    "There is no skill “{skill}”. Choose from: {items}.",
                    skill=skill,
                    items=", ".join(SKILLS),
                )
            )
    rows = rows_for(assignment, "a student")
    for done, (key, lesson) in enumerate(library.lessons(assignment).items()):
        for place, step in enumerate(lesson.steps):
            progress((done + place / len(lesson.steps)) / len(assignment.lessons))
            with loader.at(key, "steps", place):
                rehearse(StepScene.of(lesson, step, assignment, rows))
    return Document(assignment.start(assignment.data), assignment=assignment)


def rehearse(scene: StepScene) -> None:
    step = scene.step
    with loader.at("start"):
        _ = scene.start
    with loader.at("goal"):
        if not step_setup.holds(step.goal, scene.end):
            raise InputError(tr("this cannot be reached."))
    for experiment in (scene.start, scene.end):
        _check_clues(experiment)
    if step.event == "seal" and not len(scene.start.data.sealed):
        raise InputError(tr("this step opens the final test, but the table has no sealed rows."))
    if step.marked:
        answer_check.answer(scene)
    for slip in step.slips:
        if slip.key:
            scene.value(slip.key, slip.state)
    for text in step.texts.values():
        scene.say(text)


def _check_clues(experiment: Experiment) -> None:
    """The pages pass over a column or a value that the table lacks. In a lesson it is a slip."""
    clues, (table, label) = experiment.examples.clues, results.labelled_table(experiment)
    naive_bayes.tally(table, label).classify(clues.given, clues.smooth)
    for name in filter(None, (clues.split_column, clues.twice)):
        table.column(name)


def load(path: Path) -> Assignment:
    """From the teacher's file, or from any hand-in made from it."""
    assignment: Assignment | None = chancelab_file.load_parts(path, ["assignment"])["assignment"]
    if assignment is None:
        raise InputError(tr("“{name}” is an experiment, not an assignment.", name=path.name))
    return assignment
