"""Making an assignment, and putting a student's name to it."""

import hashlib
import os
import re
import unicodedata
from collections.abc import Collection, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from chancelab_core import storage
from chancelab_core.assignment import Assignment
from chancelab_core.course import judging, library, reading, states, templates
from chancelab_core.course.lesson import step_id
from chancelab_core.course.scene import Scene, dealt
from chancelab_core.dataset import Data
from chancelab_core.document import Document
from chancelab_core.errors import InputError
from chancelab_core.experiment import Experiment
from chancelab_core.progress import Progress, unwatched
from chancelab_core.record import Record, name_key

TITLE = "Chance Lab assignment"
LONGEST_NAME = 80
MAX_VALUES = 500_000
"""In the rows of an assignment. Every hand-in carries them, and every step and key trains on them."""


def with_lesson(sources: dict[str, Any], name: str, data: Any) -> dict[str, Any]:
    """One more lesson, under a key made from its name that no other has."""
    stem = re.sub(r"\W+", "-", name.casefold()).strip("-") or "lesson"
    keys = (f"{stem}-{n}" if n > 1 else stem for n in range(1, len(sources) + 2))
    return sources | {next(key for key in keys if key not in sources): data}


def with_questions(sources: dict[str, Any], questions: Sequence[str]) -> dict[str, Any]:
    """The teacher's own questions as one more lesson, to be answered in writing."""
    asked = [templates.escaped(text.strip()) for text in questions if text.strip()]
    if not asked:
        return sources
    steps = [{"title": f"Question {n}", "ask": q, "written": True} for n, q in enumerate(asked, 1)]
    lesson = {"title": "Your teacher’s questions", "minutes": 3 * len(steps), "steps": steps}
    return with_lesson(sources, "questions", lesson | {"project": True})


def without_steps(sources: dict[str, Any], omitted: Collection[str]) -> dict[str, Any]:
    """Steps are named like "loss/3". A lesson with none left is dropped."""
    known = {step_id(key, i) for key, data in sources.items() for i in range(len(data["steps"]))}
    if unknown := sorted(set(omitted) - known):
        raise InputError(f"There is no step “{unknown[0]}” to leave out. Write it like loss/3.")
    return {
        key: data | {"steps": steps}
        for key, data in sources.items()
        if (steps := [s for i, s in enumerate(data["steps"]) if step_id(key, i) not in omitted])
    }


def make(
    data: Data,
    lessons: dict[str, Any],
    title: str = "",
    instructions: str = "",
    fixed: dict[str, float] | None = None,
    hidden: Sequence[str] = (),
    progress: Progress = unwatched,
) -> Document:
    """The file to give out. Every step is played first, so no student meets a broken one."""
    values = len(data.input_names) * (len(data.training) + len(data.validation))
    if values > MAX_VALUES:
        raise InputError(
            f"An assignment’s training and validation rows can hold {MAX_VALUES:,} values (rows × "
            f"inputs), and these hold {values:,}. Use fewer rows or features."
        )
    assignment = Assignment(
        id=os.urandom(8).hex(),
        title=title.strip() or TITLE,
        data=data,
        lessons=lessons,
        instructions=instructions.strip(),
        fixed=fixed or {},
        hidden=tuple(dict.fromkeys(hidden)),
    )
    rows = rows_for(assignment, "a student")
    for done, (key, lesson) in enumerate(library.lessons(assignment).items()):
        for place, step in enumerate(lesson.steps):
            progress((done + place / len(lesson.steps)) / len(lessons))
            with reading.at(key, "steps", place):
                _rehearse(Scene.of(lesson, step, assignment, rows))
    return Document(Experiment.start(data).set(**assignment.settings), assignment=assignment)


def _rehearse(scene: Scene) -> None:
    step = scene.step
    with reading.at("start"):
        _ = scene.start
    with reading.at("goal"):
        if not states.holds(scene.end, step.goal):
            raise InputError("this cannot be reached.")
    if step.event == "seal" and not len(scene.start.data.sealed):
        raise InputError("this step opens the final test, but the table has no sealed rows.")
    if step.marked:
        judging.answer(scene)
    for slip in step.slips:
        if slip.key:
            scene.value(slip.key, slip.state)
    for text in (step.text, step.ask, step.hint, step.working, step.do, step.explain):
        scene.say(text)


def load(path: Path) -> Assignment:
    """From the teacher's file, or from any hand-in made from it."""
    assignment: Assignment | None = storage.load_parts(path, ["assignment"])["assignment"]
    if assignment is None:
        raise InputError(f"“{path.name}” is an experiment, not an assignment.")
    return assignment


def seed_for(assignment_id: str, name: str) -> int:
    """Every key rests on this, so it must never change."""
    text = f"{assignment_id}\n{name_key(name)}"
    return int.from_bytes(hashlib.sha256(text.encode(errors="replace")).digest()[:4], "big")


def rows_for(assignment: Assignment, name: str) -> Data:
    return dealt(assignment.data, seed_for(assignment.id, name))


def tidy_name(name: str) -> str:
    name = " ".join(name.split())
    if not any(unicodedata.category(letter)[0] in "LN" for letter in name):
        raise InputError("Type a name or a student number.")
    if len(name) > LONGEST_NAME:
        raise InputError(f"A name has at most {LONGEST_NAME} characters.")
    return name


def enrolled(assignment: Assignment, name: str) -> Document:
    """One student's copy, on that student's rows."""
    name = tidy_name(name)
    data = rows_for(assignment, name)
    return Document(
        Experiment.start(data).set(**assignment.settings),
        Record(student=name, assignment=assignment.id),
        assignment=replace(assignment, data=data),
    )


def file_name(*parts: str) -> str:
    """A name for a file that any system accepts."""
    words = (" ".join(re.sub(r"[^\w -]", " ", part).split())[:50] for part in parts)
    return (" - ".join(filter(None, words)).strip(" -") or "assignment") + storage.SUFFIX
