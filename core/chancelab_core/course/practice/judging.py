"""Is an answer to a practice problem right? And if not, which slip was it?"""

from dataclasses import dataclass

from chancelab_core.course import answers
from chancelab_core.course.practice.problem import Problem, Slip
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import tr


@dataclass(frozen=True)
class Verdict:
    right: bool
    feedback: str = ""


def judge(problem: Problem, text: str) -> Verdict:
    """What is no answer at all raises `InputError`, and does not use up the first try."""
    if not text.strip():
        raise InputError(tr("Type your answer first."))
    given = answers.meanings(text)
    if answers.agrees(text, problem.key, problem.places):
        return Verdict(True)
    if slip := _slip(problem, text):
        return Verdict(False, problem.say(slip.say))
    if problem.is_share and "%" not in text and all(one and 2 <= one <= 100 for one in given):
        raise InputError(
            tr("This answer lies between 0 and 1. If you mean a percentage, add the %.")
        )
    if not problem.places and all(one and one % 1 for one in given):
        raise InputError(tr("This answer is a whole number."))
    if problem.places and answers.is_near(text, problem.key):
        return Verdict(False, tr("That is close. Check each step, and round only at the end."))
    return Verdict(False, tr("Check each step, and try again."))


def precision(problem: Problem) -> str:
    if not problem.places:
        return tr("Give a whole number.")
    return counted(
        "Give {count} decimal place, or type the calculation.",
        "Give {count} decimal places, or type the calculation.",
        problem.places,
    )


def _slip(problem: Problem, text: str) -> Slip | None:
    fitting = (one for one in problem.slips if answers.agrees(text, one.value, problem.slip_places))
    return next(fitting, None)
