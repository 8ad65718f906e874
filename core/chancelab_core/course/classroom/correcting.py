"""Correcting an assignment that has been given out, so that it still marks the hand-ins."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import Any

from chancelab_core.course.classroom import assigning, own_questions
from chancelab_core.course.lessons import dealing, loader, step_setup
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.document import Document
from chancelab_core.document.lesson import LETTERS, Lesson, State, Step, step_number
from chancelab_core.saving import chancelab_file
from chancelab_core.support import codec
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import Phrase, tr

WHY_ROWS_STAY = Phrase(
    "The data cannot be corrected: students’ answers are about the rows that they were given."
)
WHY_SETTINGS_STAY = Phrase(
    "Fixed settings cannot be corrected: students’ answers were worked out with them."
)
_WORDS = ("title", "text", "ask", "key", "hint", "working", "do", "explain", "model_answer")


def sources(assignment: Assignment) -> dict[str, Any]:
    """Its lessons as plain data, with the id of every step and choice."""
    return {key: codec.encode(lesson) for key, lesson in assignment.lessons.items()}


def corrected(
    old: Assignment, lessons: dict[str, Any], progress: Progress = unwatched, **changes: Any
) -> Document:
    """With other lessons, and any other `title`, `instructions`, `hidden`, `prompts` or `practice`."""
    before = sources(old)
    changed = loader.lessons_of({k: one for k, one in lessons.items() if one != before.get(k)})
    new = replace(old, lessons={k: changed.get(k) or old.lessons[k] for k in lessons}, **changes)
    _check_rows(old, new)
    return assigning.rehearsed(new, progress)


def is_original(path: Path, assignment: Assignment) -> bool:
    """Whether the file is the teacher's own copy, which a correction may replace."""
    try:
        parts = chancelab_file.load_parts(path, ["record", "assignment"])
    except InputError:
        return False
    there = parts["assignment"]
    return bool(there and there.id == assignment.id and not parts["record"].student)


def with_change(lessons: dict[str, Any], number: str, name: str, value: str) -> dict[str, Any]:
    """One field of a step such as "loss/2". A letter names a choice, and `right` picks one."""
    for key, lesson in lessons.items():
        for place, step in enumerate(lesson["steps"]):
            if step_number(key, place) == number:
                steps = [*lesson["steps"]]
                steps[place] = _changed(step, name, value)
                return lessons | {key: lesson | {"steps": steps}}
    raise InputError(tr("There is no step “{number}”. Write it like loss/3.", number=number))


def _changed(step: dict[str, Any], name: str, value: str) -> dict[str, Any]:
    choices = dict(zip(LETTERS, step.get("choices", ()), strict=False))
    if name in _WORDS:
        return step | {name: value}
    if name == "places":
        return step | {name: int(value) if value in [*"0123456"] else value}
    if name.upper() in choices:
        choices[name.upper()] = choices[name.upper()] | {"text": value}
    elif name == "right" and choices:
        choices = {at: one | {"right": at == value.upper()} for at, one in choices.items()}
    else:
        known = ", ".join([*_WORDS, "places", *choices, *["right"] * bool(choices)])
        raise InputError(
            tr("“{name}” cannot be changed. Choose from: {known}.", name=name, known=known)
        )
    return step | {"choices": [*choices.values()]}


def with_file(
    lessons: dict[str, Any], name: str, source: Any, earlier: Assignment | None
) -> dict[str, Any]:
    """With a lesson file, in place of the lesson of that name if it was given out."""
    (key,) = assigning.with_lesson({}, name, source)
    if earlier and key in earlier.lessons:
        return lessons | {key: _in_place_of(earlier.lessons[key], source)}
    return assigning.with_lesson(lessons, name, source)


def _in_place_of(old: Lesson, source: dict[str, Any]) -> dict[str, Any]:
    """A lesson's file as it now is. What it gives no id takes that of its earlier self."""
    earlier = {one.id: one for one in old.steps}
    steps = _with_ids(source["steps"], "title", {i: one.title.source for i, one in earlier.items()})
    for step in steps:
        if "choices" in step and step["id"] in earlier:
            texts = {one.id: one.text for one in earlier[step["id"]].choices}
            step["choices"] = _with_ids(step["choices"], "text", texts)
    return source | {"steps": steps, "draw": source.get("draw", old.draw)}


def kept_ids(texts: Sequence[str], earlier: dict[str, str]) -> list[str]:
    """The same words keep their id wherever they move. Other words are a rewording of those that
    stood after the same neighbour, if they have gone, and otherwise are new."""
    left, order = dict(earlier), ["", *earlier]
    ids = [next((i for i in left if left[i] == text and left.pop(i)), "") for text in texts]
    for place, found in enumerate(ids):
        if not found:
            after = dict(pairwise(order)).get(ids[place - 1] if place else "")
            ids[place] = after if after and left.pop(after, "") else own_questions.new_id()
    return ids


def _with_ids(items: list[Any], name: str, earlier: dict[str, str]) -> list[Any]:
    named = {one.get("id") for one in items}
    free = {i: text for i, text in earlier.items() if i not in named}
    ids = iter(kept_ids([one[name] for one in items if not one.get("id")], free))
    return [one | {"id": one.get("id") or next(ids)} for one in items]


def _check_rows(old: Assignment, new: Assignment) -> None:
    testers = [
        [key for key, lesson in one.lessons.items() if lesson in dealing.table_testers(one)]
        for one in (old, new)
    ]
    if testers[0] != testers[1]:
        raise InputError(
            tr(
                "A step that opens the final test cannot be added or removed: the table’s sealed "
                "rows have been shared out among those lessons."
            )
        )
    for key in old.lessons.keys() & new.lessons.keys():
        lesson = new.lessons[key]
        earlier = {step.id: _rows(old.lessons[key], step) for step in old.lessons[key].steps}
        for place, step in enumerate(lesson.steps):
            if step.id in earlier and earlier[step.id] != _rows(lesson, step):
                raise InputError(
                    tr(
                        "This would give {step} other rows than those that students have answered "
                        "about. A lesson’s scenario, its numbers of rows and whether it opens the "
                        "final test must stay as they are.",
                        step=step_number(key, place),
                    )
                )


def _rows(lesson: Lesson, step: Step) -> tuple[int | None, list[State]]:
    states = (lesson.defaults | lesson.start | step.start, step.goal)
    return lesson.draw, [{n: one[n] for n in step_setup.ROWS if n in one} for one in states]
