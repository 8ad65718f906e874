"""A learner's way through the lessons. Each move makes a new document; nothing else is kept."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Any

from chancelab_core.course.lessons import answer_check, library, loader, placeholders
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.course.practice import progress
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.document import OWN, Document
from chancelab_core.document.learner_record import Answer, Record
from chancelab_core.document.lesson import Lesson, Step
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

HINT, WORKING = 1, 2
LONGEST_WRITING = 10_000


@dataclass(frozen=True)
class Position:
    """The step under way, and how far the learner is with it."""

    lesson: str
    place: int
    scene: StepScene
    answer: Answer

    @property
    def step(self) -> Step:
        return self.scene.step

    @property
    def page(self) -> str:
        """The step's page, unless an old assignment names one that the lab no longer has."""
        return self.step.page if self.step.page in loader.page_parts() else ""

    @property
    def predicting(self) -> bool:
        """The question has yet to be answered."""
        return self.step.marked and self.answer.first is None

    @property
    def waiting(self) -> bool:
        """The step's locks hold: until the first answer, or for as long as acting would confuse.

        It would if the question is about the figures as they stand, or the goal is under a cover.
        """
        step = self.step
        as_they_stand = not step.checked or placeholders.BEFORE in step.key
        confusing = bool(step.show and (as_they_stand or (step.cover and step.until)))
        return self.predicting or (confusing and self.covered)

    @property
    def held(self) -> bool:
        """Nothing at all may change, since the step does not say what would give it away."""
        return self.waiting and self.step.lock is None

    @property
    def right(self) -> bool:
        latest = self.answer.latest
        return self.step.marked and latest is not None and answer_check.is_right(self.scene, latest)

    @property
    def covered(self) -> bool:
        """After a wrong answer the covers stay, so that a second try means something."""
        seen = self.right or self.answer.done or self.answer.shown >= WORKING
        return self.predicting or (self.step.marked and not seen)

    @property
    def works_first(self) -> bool:
        """The working is of figures that the action will change, so it does not wait for that."""
        step = self.step
        return bool(step.show and step.checked and placeholders.BEFORE in step.key)

    @property
    def compared(self) -> bool:
        """The model answer to a written question has been shown."""
        return bool(self.step.model_answer) and self.answer.shown >= WORKING

    @property
    def explained(self) -> bool:
        return not self.covered and (self.answer.done or not self.step.checked)


def position(document: Document) -> Position | None:
    record = document.record
    lesson = library.lessons(document.assignment).get(record.lesson) if record.lesson else None
    if lesson is None:
        return None
    place = _place(record, record.lesson, lesson)
    scene = _scene(lesson, place, document.assignment)
    answer = record.answer(record.lesson, scene.step)
    return Position(record.lesson, place, scene, answer)


def finished(step: Step, answer: Answer) -> bool:
    answered = not step.ask or bool((answer.latest or "").strip())
    return answered and (answer.done or not step.checked)


# Moving about


def go(document: Document, key: str, place: int | None = None) -> Document:
    """To a step of a lesson, or to where it was left. The learner's own work is shelved."""
    lesson = library.lessons(document.assignment)[key]
    here = position(document)
    if here and here.predicting and here.lesson == key and (place or 0) > here.place:
        document = _noted(document, seen=True)
    document = leave(document)
    record, shelf = document.record, {**document.shelf, OWN: document.experiment}
    place = _place(record, key, lesson) if place is None else place
    step = lesson.steps[min(max(place, 0), len(lesson.steps) - 1)]
    places = {**record.places, key: step.id}
    document = document.with_record(lesson=key, places=places)
    now = _under_way(document)
    setting = now.scene.end if now.answer.done and not lesson.project else now.scene.start
    experiment = shelf.pop(key, setting)
    if lesson.draw is not None and experiment.data.is_table:
        document = document.having_shown(experiment.data)
    return record_progress(replace(_noted(document), experiment=experiment, shelf=shelf))


def leave(document: Document) -> Document:
    """Back to the learner's own experiment. Only a project's is kept: the others can be rebuilt."""
    now, own = position(document), document.own_work
    if now and now.scene.lesson.project:
        return replace(own, shelf=own.shelf | {now.lesson: document.experiment})
    return own


def resumed(document: Document) -> Document:
    """A file may have been saved on a step that the lab's lesson no longer has."""
    now, record = position(document), document.record
    return (
        go(document, now.lesson)
        if now and record.places.get(now.lesson) != now.step.id
        else document
    )


def start_afresh(document: Document, key: str) -> Document:
    """With the lesson's questions open again. Writing and a project's experiment are kept."""
    assert not document.assignment, "a first answer is marked, and stays"
    steps = library.lessons(None)[key].steps
    gone = {f"{key}/{step.id}" for step in steps if not step.written}
    answers = {name: one for name, one in document.record.answers.items() if name not in gone}
    return go(leave(document).with_record(answers=answers), key, 0)


def waiting_on(document: Document, page: str) -> str:
    """A lesson of the assignment that was left at a question whose figure this page may show."""
    record = document.record
    for key, lesson in document.assignment.lessons.items() if document.assignment else ():
        step = lesson.steps[_place(record, key, lesson)]
        answer = record.answer(key, step)
        asked = key in record.places and step.key and answer.first is None and not answer.seen
        if asked and step.page == page and (step.cover or step.show):
            return key
    return ""


def set_up_again(document: Document) -> Document:
    return document.with_experiment(_under_way(document).scene.start)


# Within a step


def record_answer(document: Document, text: str) -> Document:
    now, text = _under_way(document), text.strip()
    answer_check.check_readable(now.scene, text)
    if now.predicting:
        practised = progress.solved_unaided(document.record, now.step.skill)
        document = _noted(document, first=text, practised=practised)
    return record_progress(_noted(document, latest=text, draft=""))


def record_draft(document: Document, text: str) -> Document:
    """With an answer that has been typed or chosen, but not checked."""
    return _noted(document, draft="" if text == _under_way(document).answer.latest else text)


def record_writing(document: Document, text: str) -> Document:
    """In an assignment, the words are final once the model answer has been shown."""
    if document.assignment and _under_way(document).compared:
        raise InputError(tr("This answer is final, since you have seen the example."))
    return _noted(document, latest=text[:LONGEST_WRITING])


def record_help(document: Document, level: int) -> Document:
    now = _under_way(document)
    return _noted(document, shown=level, hints=level if now.predicting else now.answer.hints)


def record_progress(document: Document, cancelled: bool = False) -> Document:
    """With the step noted as done, if the live experiment shows that it is."""
    now = position(document)
    if now is None or now.predicting or now.answer.done or not now.step.checked:
        return document
    happened = {None: True, "cancel": cancelled, "seal": document.opening is not None}
    if happened[now.step.event] and now.scene.reached(document.experiment):
        return _noted(document, done=True)
    return document


def _place(record: Record, key: str, lesson: Lesson) -> int:
    return next((i for i, step in enumerate(lesson.steps) if step.id == record.places.get(key)), 0)


@lru_cache(1)
def _scene(lesson: Lesson, place: int, assignment: Assignment | None) -> StepScene:
    return StepScene.of(lesson, lesson.steps[place], assignment)


def _under_way(document: Document) -> Position:
    now = position(document)
    assert now, "no lesson is under way"
    return now


def _noted(document: Document, **changes: Any) -> Document:
    now = _under_way(document)
    answer = replace(now.answer, **changes)
    return replace(document, record=document.record.with_answer(now.lesson, now.step, answer))
