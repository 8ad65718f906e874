"""What the learner has written in the lessons, for a teacher to read."""

from collections.abc import Iterator
from dataclasses import replace

from chancelab_core.course.lessons import library, navigation
from chancelab_core.course.lessons.lesson import Lesson, Step, step_id
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.document import Document
from chancelab_core.document.learner_record import Answer, Record
from chancelab_core.support import number_format

OWN = "Own experiment"


def steps(assignment: Assignment | None) -> Iterator[tuple[str, Lesson, Step]]:
    """Every step on offer, with its id and its lesson."""
    for key, lesson in library.lessons(assignment).items():
        for place, step in enumerate(lesson.steps):
            yield step_id(key, place), lesson, step


def words(record: Record, step: str) -> str:
    return (record.answers.get(step, Answer()).latest or "").strip()


def question(scene: StepScene) -> str:
    """The question with its figures put in, as plain text."""
    return scene.say_plainly(scene.step.ask)


def progress(document: Document) -> str:
    asked = [name for name, _, step in steps(document.assignment) if step.ask]
    answered = sum(document.record.answers.get(name, Answer()).has_text for name in asked)
    return f"{answered} of {number_format.counted(len(asked), 'question')} answered"


def written_answers(document: Document) -> list[tuple[str, str]]:
    """Each written question that has been answered, with the answer."""
    if not document.record.answers:
        return []
    return [
        (question(StepScene.of(lesson, step, document.assignment)), text)
        for name, lesson, step in steps(document.assignment)
        if step.written and (text := words(document.record, name))
    ]


def subjects(document: Document) -> list[tuple[str, Document]]:
    """The experiments of a report, by title: the learner's own and each project, if they were used.

    Any other lesson's experiment is set up by the lesson, and is not the learner's work.
    """
    own = navigation.leave(document)
    lessons = library.lessons(document.assignment) if own.shelf else {}
    projects = [
        (lessons[key].title, replace(own, experiment=experiment))
        for key, experiment in own.shelf.items()
        if key in lessons
    ]
    used = [(title, view) for title, view in [(OWN, own), *projects] if _worked_on(view)]
    return used if used or document.record.answers else [(OWN, own)]


def _worked_on(document: Document) -> bool:
    experiment = document.experiment
    return bool(experiment.history.updates or document.opening or experiment.data.predictions)
