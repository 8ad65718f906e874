"""Whether the grades are ready to go out, and what stands in their way."""

from collections.abc import Sequence
from dataclasses import dataclass

from chancelab_core.course.classroom.returning.gradebook import Gradebook, gradebook
from chancelab_core.course.classroom.scoring import answer_pile
from chancelab_core.course.classroom.scoring.copies import copies_among
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import counted


@dataclass(frozen=True)
class Readiness:
    grades: Gradebook | None = None
    why_no_grades: str = ""
    unsettled: Sequence[str] = ()
    unscored: Sequence[str] = ()
    notes: Sequence[str] = ()
    flagged: Sequence[str] = ()
    """What the teacher should know, though it holds back no grade."""


def readiness(marked: MarkedClass) -> Readiness:
    doubts = len(marked.doubts)
    answers = sum(pile.left for pile in answer_pile.piles(marked))
    totals = [(one, marked.total(one)) for one in marked.students]
    changed = sum(total.changed for one, total in totals if one.script or total.by_teacher)
    without = [one for one, total in totals if not one.script and not total.by_teacher]
    wrong = sum(bool(one.unmarked) for one in without)
    missing = len(without) - wrong
    copies = len({copy.student for copy in copies_among(marked.book, marked.students)})
    flagged = [
        counted(
            "{count} hand-in may be a copy. That changes no grade, unless you do.",
            "{count} hand-ins may be copies. That changes no grade, unless you do.",
            copies,
        )
    ] * bool(copies)
    unsettled = [
        counted(
            "{count} hand-in is not matched to the class list.",
            "{count} hand-ins are not matched to the class list.",
            doubts,
        )
    ] * bool(doubts)
    unscored = [
        counted(
            "{count} written answer has no score.",
            "{count} written answers have no score.",
            answers,
        )
    ] * bool(answers) + [
        counted(
            "{count} student’s work or points have changed since you scored it.",
            "{count} students’ work or points have changed since you scored it.",
            changed,
        )
    ] * bool(changed)
    notes = [
        counted("{count} student has no hand-in.", "{count} students have no hand-in.", missing)
    ] * bool(missing) + [
        counted(
            "{count} student sent a wrong file, and gets a page that says so.",
            "{count} students sent a wrong file, and get a page that says so.",
            wrong,
        )
    ] * bool(wrong)
    try:
        grades = gradebook(marked)
    except InputError as error:
        return Readiness(None, str(error), unsettled, unscored, notes, flagged)
    return Readiness(grades, "", unsettled, unscored, notes + grades.notes, flagged)
