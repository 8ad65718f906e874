"""Which questions the class found hardest, and which named slips and choices were commonest."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from chancelab_core.course.classroom import enrolling
from chancelab_core.course.classroom.class_scenes import ClassScenes
from chancelab_core.course.classroom.markbook import Tally
from chancelab_core.course.classroom.questions import Question
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.course.lessons import answer_check, navigation
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.document import Document
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import tr


@dataclass(frozen=True)
class Mistake:
    question: Question
    """Its `lesson` and `place` open its page."""
    count: int
    answer: str
    """The choice or the value, unless each student's rows give another."""
    why: str
    """What the lesson says of it, with the figures of the teacher's own rows."""


@dataclass(frozen=True)
class ClassPicture:
    students: int
    questions: list[Tally]
    mistakes: list[Mistake]
    """Both from the commonest. They name no student, so they can go on the projector."""


def class_picture(marked: MarkedClass, progress: Progress = unwatched) -> ClassPicture:
    """Of the hand-ins that count."""
    book, scripts = marked.book, [one.script for one in marked.students if one.script]
    made: dict[Question, Counter[int]] = defaultdict(Counter)
    scenes = ClassScenes(book.assignment)
    for done, script in enumerate(scripts):
        progress(done / len(scripts))
        data = enrolling.rows_for(book.assignment, script.student)
        own: dict[str, StepScene] = {}
        for question in book.questions:
            mark = script.marks.get(question.number)
            if mark and not mark.right:
                place = _place(scenes.scene(question.number, data, own), mark.given)
                made[question].update([] if place is None else [place])
    mistakes = [
        Mistake(question, count, *_described(scenes.teachers[question.number], place))
        for question in book.questions
        for place, count in sorted(made[question].items())
    ]
    mistakes.sort(key=lambda mistake: -mistake.count)
    return ClassPicture(len(scripts), book.most_missed(scripts), mistakes)


def at_step(assignment: Assignment, question: Question) -> Document:
    """A fresh copy that is no student's, open at the question."""
    return navigation.go(
        enrolling.enrol(assignment, tr("The class")), question.lesson, question.place
    )


def _place(scene: StepScene, given: str) -> int | None:
    """Of the answer among the step's choices, or else among its slips."""
    step = scene.step
    if step.choices:
        return list(step.lettered).index(given) if given in step.lettered else None
    slip = answer_check.slip_in(scene, given)
    return step.slips.index(slip) if slip else None


def _described(scene: StepScene, place: int) -> tuple[str, str]:
    if scene.step.choices:
        choice = scene.step.choices[place]
        return scene.say_plainly(choice.text), scene.say_plainly(choice.say)
    slip = scene.step.slips[place]
    return slip.value, scene.say_plainly(slip.say)
