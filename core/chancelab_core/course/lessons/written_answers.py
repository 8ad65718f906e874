"""What the learner has written in the lessons, for a teacher to read."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from chancelab_core.course.lessons import library, navigation
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment, prompts_of
from chancelab_core.document.document import Document
from chancelab_core.document.learner_record import Answer, Record
from chancelab_core.document.lesson import Lesson, Step, step_number
from chancelab_core.document.report_prompts import Response
from chancelab_core.support import number_format
from chancelab_core.support.translation import tr


@dataclass(frozen=True)
class Item:
    """One step of the lessons on offer."""

    key: str
    lesson: Lesson
    step: Step
    number: str

    def answer(self, record: Record) -> Answer:
        return record.answer(self.key, self.step)

    def words(self, record: Record) -> str:
        return (self.answer(record).latest or "").strip()

    def scene(self, assignment: Assignment | None, data: Data | None = None) -> StepScene:
        return StepScene.of(self.lesson, self.step, assignment, data)


def items(assignment: Assignment | None) -> Iterator[Item]:
    for key, lesson in library.lessons(assignment).items():
        for place, step in enumerate(lesson.steps):
            yield Item(key, lesson, step, step_number(key, place))


def question(scene: StepScene) -> str:
    """The question with its figures put in, as plain text."""
    return scene.say_plainly(scene.step.ask)


def progress(document: Document) -> str:
    asked = [item for item in items(document.assignment) if item.step.ask]
    answered = sum(item.answer(document.record).has_text for item in asked)
    return number_format.counted(
        "{answered} of {count} question answered",
        "{answered} of {count} questions answered",
        len(asked),
        answered=answered,
    )


def report_progress(document: Document) -> tuple[int, int]:
    """How many of the prompts that an assignment sets are answered, and how many it sets."""
    prompts = prompts_of(document.assignment) if document.assignment else {}
    written = {key for key, response in document.record.responses.items() if response.answered}
    return sum(key in written or bool(answering(document, key)) for key in prompts), len(prompts)


def answering(document: Document, prompt: str) -> Item | None:
    """The lesson's question in which the learner has already answered a prompt of the report."""
    record = document.record
    if not record.answers or record.responses.get(prompt, Response()).answered:
        return None
    asking = (item for item in items(document.assignment) if item.step.answers == prompt)
    return next((item for item in asking if item.words(record)), None)


def written_answers(
    document: Document, wanted: Callable[[Item], bool] | None = None
) -> list[tuple[str, str]]:
    """Each written question that has been answered, with the answer."""
    record = document.record
    asked = items(document.assignment) if record.answers else ()
    return [
        (question(item.scene(document.assignment)), text)
        for item in filter(wanted, asked)
        if item.step.written and (text := item.words(record))
    ]


def earlier_answers(record: Record) -> list[tuple[str, str]]:
    """The same for questions that the lab's lessons no longer ask."""
    given = (
        (one.question, (one.answer.latest or "").strip()) for one in record.earlier if one.written
    )
    return [(asked, text) for asked, text in given if text]


def subjects(document: Document) -> list[tuple[str, Document]]:
    """The experiments of a report, by title: each project and the learner's own, if they were used.

    Any other lesson's experiment is set up by the lesson, and is not the learner's work.
    """
    own = navigation.leave(document)
    lessons = library.lessons(document.assignment) if own.shelf else {}
    projects = [
        (lessons[key].title(), replace(own.with_record(lesson=key), experiment=experiment))
        for key, experiment in own.shelf.items()
        if key in lessons
    ]
    first = (tr("Own experiment"), own)
    used = [(title, view) for title, view in [*projects, first] if _worked_on(view)]
    return used if used or document.record.answers else [first]


def _worked_on(document: Document) -> bool:
    experiment = document.experiment
    return not experiment.model.is_untrained or document.opening is not None
