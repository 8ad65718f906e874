"""The lessons on offer: the lab's own, or those of an assignment."""

from dataclasses import dataclass
from functools import cache
from typing import Any

import chancelab_resources
from chancelab_core.course.lessons import loader
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.lesson import Lesson
from chancelab_core.support import codec
from chancelab_core.support.translation import Phrase


@dataclass(frozen=True)
class Course:
    title: Phrase
    lessons: tuple[str, ...]


def courses() -> tuple[Course, ...]:
    listed = chancelab_resources.toml("lessons/course.toml")["courses"]
    return codec.decode(tuple[Course, ...], listed)


def standard_sources() -> dict[str, Any]:
    """The plain data of the lab's own lessons, in order."""
    keys = (key for course in courses() for key in course.lessons)
    return {key: chancelab_resources.toml(f"lessons/{key}.toml") for key in keys}


def lessons(assignment: Assignment | None) -> dict[str, Lesson]:
    return assignment.lessons if assignment else _standard()


@cache
def _standard() -> dict[str, Lesson]:
    return loader.lessons_of(standard_sources())
