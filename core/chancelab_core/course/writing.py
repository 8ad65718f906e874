"""What the learner has written in the lessons, for a teacher to read."""

from collections.abc import Iterator
from dataclasses import replace

from chancelab_core import notation
from chancelab_core.assignment import Assignment
from chancelab_core.course import library
from chancelab_core.course.lesson import Lesson, Step, step_id
from chancelab_core.course.scene import Scene
from chancelab_core.document import Document
from chancelab_core.record import Answer, Record


def steps(assignment: Assignment | None) -> Iterator[tuple[str, Lesson, Step]]:
    """Every step on offer, with its id and its lesson."""
    for key, lesson in library.lessons(assignment).items():
        for place, step in enumerate(lesson.steps):
            yield step_id(key, place), lesson, step


def words(record: Record, step: str) -> str:
    return (record.answers.get(step, Answer()).latest or "").strip()


def question(scene: Scene) -> str:
    """The question with its figures put in, as plain text."""
    return scene.say_plainly(scene.step.ask)


def progress(document: Document) -> str:
    asked = [name for name, _, step in steps(document.assignment) if step.ask]
    answered = sum(bool(words(document.record, name)) for name in asked)
    return f"{answered} of {notation.counted(len(asked), 'question')} answered"


def written_answers(document: Document) -> list[tuple[str, str]]:
    """Each written question that has been answered, with the answer."""
    if not document.record.answers:
        return []
    return [
        (question(Scene.of(lesson, step, document.assignment)), text)
        for name, lesson, step in steps(document.assignment)
        if step.written and (text := words(document.record, name))
    ]


def subjects(document: Document) -> list[tuple[str, Document]]:
    """What a report is about: the present experiment, and by title each project worked on."""
    lessons = library.lessons(document.assignment) if set(document.shelf) - {""} else {}
    views = (
        (lessons[k].title, replace(document, experiment=e))
        for k, e in document.shelf.items()
        if k in lessons
    )
    projects = [(title, view) for title, view in views if _worked_on(view)]
    return projects if projects and not _worked_on(document) else [("", document), *projects]


def _worked_on(document: Document) -> bool:
    experiment = document.experiment
    return bool(experiment.history.updates or document.opening or experiment.data.predictions)
