"""The lessons on offer: the lab's own, or those of an assignment."""

from functools import cache
from typing import Any

import chancelab_resources
from chancelab_core.course.lessons import loader
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.lesson import Lesson


def standard_sources() -> dict[str, Any]:
    """The plain data of the lab's own lessons, in order."""
    keys = chancelab_resources.toml("lessons/course.toml")["lessons"]
    return {key: chancelab_resources.toml(f"lessons/{key}.toml") for key in keys}


def lessons(assignment: Assignment | None) -> dict[str, Lesson]:
    return assignment.lessons if assignment else _standard()


@cache
def _standard() -> dict[str, Lesson]:
    return loader.lessons_of(standard_sources())
