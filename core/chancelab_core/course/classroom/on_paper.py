"""What of an assignment can be done with a pencil."""

from dataclasses import dataclass, replace

from chancelab_core.course.classroom import enrolling
from chancelab_core.course.lessons import navigation, written_answers
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.document import Document
from chancelab_core.document.learner_record import Record
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import Phrase


@dataclass(frozen=True)
class Question:
    item: written_answers.Item
    scene: StepScene
    document: Document
    """A student's, at this question."""


@dataclass(frozen=True)
class Paper:
    assignment: Assignment
    student: str
    questions: list[Question]
    needs_the_lab: list[Phrase]
    """The titles of the projects and the questions that are left out."""


def paper(assignment: Assignment, name: str = "", progress: Progress = unwatched) -> Paper:
    """On that student's rows or, with no name, on the assignment's own.

    A step that only has a goal is left out. So are a project, and writing about a goal that each
    student reaches in their own way.
    """
    if name:
        blank = enrolling.enrol(assignment, name)
    else:
        record = Record(student="–", assignment=assignment.id)
        blank = Document(assignment.start(assignment.data), record, assignment=assignment)
    lessons = assignment.lessons.values()
    steered = [one for one in lessons if one.project and any(step.do for step in one.steps)]
    items = written_answers.items(assignment)
    asked = [item for item in items if item.step.ask and item.lesson not in steered]
    own_way = [one for one in asked if one.step.written and (one.step.until or one.step.event)]
    asked = [item for item in asked if item not in own_way]
    left_out = [one.title for one in steered] + [item.step.title for item in own_way]
    questions = []
    for done, item in enumerate(asked):
        progress(done / len(asked))
        document = navigation.go(blank, item.key, item.lesson.steps.index(item.step))
        now = navigation.position(document)
        assert now
        if item.step.written:  # it is about what the action leads to
            document = replace(document, experiment=now.scene.end)
        questions.append(Question(item, now.scene, document))
    student = blank.record.student if name else ""
    return Paper(assignment, student, questions, left_out)
