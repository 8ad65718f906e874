"""How each step went. A tick means that the learner got it right unaided."""

from enum import Enum, auto
from functools import lru_cache

from chancelab_core.course.lessons import answer_check, navigation
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.course.practice import progress
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.document import Document
from chancelab_core.document.lesson import Lesson, Step


class Outcome(Enum):
    OPEN = auto()
    """Not yet answered, or not yet carried out."""
    DONE = auto()
    """A step that has no right answer."""
    FIRST_TIME = auto()
    MADE_GOOD = auto()
    """Not right at first, but since then right unaided with new numbers."""
    HELPED = auto()
    MISSED = auto()

    @property
    def earns_tick(self) -> bool:
        return self in (Outcome.DONE, Outcome.FIRST_TIME, Outcome.MADE_GOOD)


def outcome(document: Document, key: str, lesson: Lesson, step: Step) -> Outcome:
    record, assignment = document.record, document.assignment
    answer = record.answer(key, step)
    if not step.marked:
        visited = f"{key}/{step.id}" in record.answers
        return Outcome.DONE if visited and navigation.finished(step, answer) else Outcome.OPEN
    if answer.first is None:
        return Outcome.OPEN
    if not (answer.hints or answer.seen) and _is_right(lesson, step, assignment, answer.first):
        return Outcome.FIRST_TIME
    if progress.solved_unaided(record, step.skill) > answer.practised:
        return Outcome.MADE_GOOD
    right = _is_right(lesson, step, assignment, answer.latest or "")
    return Outcome.HELPED if right else Outcome.MISSED


def outcomes(document: Document, key: str, lesson: Lesson) -> list[Outcome]:
    return [outcome(document, key, lesson, step) for step in lesson.steps]


@lru_cache(512)
def _is_right(lesson: Lesson, step: Step, assignment: Assignment | None, text: str) -> bool:
    return answer_check.is_right(StepScene.of(lesson, step, assignment), text)
