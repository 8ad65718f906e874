"""The lessons on offer: the lab's own, or those of an assignment."""

from functools import cache
from typing import TYPE_CHECKING, Any

import chancelab_resources
from chancelab_core.course.lessons import loader
from chancelab_core.course.lessons.lesson import Lesson
from chancelab_core.support.cache import remembered

if TYPE_CHECKING:
    from chancelab_core.document.assignment import Assignment


def standard_sources() -> dict[str, Any]:
    """The plain data of the lab's own lessons, in order."""
    keys = chancelab_resources.toml("lessons/course.toml")["lessons"]
    return {key: chancelab_resources.toml(f"lessons/{key}.toml") for key in keys}


def lessons(assignment: "Assignment | None") -> dict[str, Lesson]:
    return _set_by(assignment) if assignment else _standard()


@cache
def _standard() -> dict[str, Lesson]:
    return _read(standard_sources())


@remembered(1)
def _set_by(assignment: "Assignment") -> dict[str, Lesson]:
    return _read(assignment.lessons)


def _read(sources: dict[str, Any]) -> dict[str, Lesson]:
    found = {}
    for key, data in sources.items():
        with loader.at(key):
            found[key] = loader.lesson_of(data)
    return found
