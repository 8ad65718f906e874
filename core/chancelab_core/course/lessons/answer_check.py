"""Is an answer right, to the precision asked? And if not, which slip was it?"""

import math
import re
from dataclasses import dataclass
from fractions import Fraction

from chancelab_core.course.answers import Value, agrees, is_near, meanings
from chancelab_core.course.lessons import placeholders
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.document.lesson import Slip, Step
from chancelab_core.support import number_format, number_parsing
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

_TYPED_DECIMAL = re.compile(
    r"[+−-]?(?=[.,]?\d)\d{0,9}([.,](?P<decimals>\d{1,9}))? ?(?P<percent>%)?", re.ASCII
)


@dataclass(frozen=True)
class Verdict:
    right: bool
    feedback: str = ""


def right_letter(step: Step) -> str:
    return next(letter for letter, one in step.lettered.items() if one.right)


def is_right(scene: StepScene, text: str) -> bool:
    step = scene.step
    return text == right_letter(step) if step.choices else agrees(text, scene.key, step.places)


def judge(scene: StepScene, text: str) -> Verdict:
    step = scene.step
    if step.choices:
        says = {letter: one.say for letter, one in step.lettered.items()}
        return Verdict(is_right(scene, text), scene.say(says.get(text, "")))
    if is_right(scene, text):
        return Verdict(True)
    if slip := slip_in(scene, text):
        return Verdict(False, scene.say(slip.say))
    if scene.key is None:
        return Verdict(False, tr("Look at what you divide by. If it is 0, type “undefined”."))
    near = tr("That is close. Go through the arithmetic once more.") * is_near(text, scene.key)
    return Verdict(False, _on_rounding(step, text, scene.key) or near)


def check_readable(scene: StepScene, text: str) -> None:
    """A slip of the keyboard is sent back, and does not use up the first answer."""
    step = scene.step
    if step.choices:
        if text not in step.lettered:
            raise InputError(tr("Choose one of the answers first."))
        return
    if not text.strip():
        raise InputError(tr("Type your prediction first. A guess is fine."))
    try:
        given = meanings(text)
    except InputError:
        if step.places or not set(text).isdisjoint("+*×("):
            raise
        raise InputError(tr("Type just a whole number, like 12.")) from None
    part = all(isinstance(one, Fraction) and one.denominator > 1 for one in given)
    if part and not step.places and ("%" in text or "/" in text):
        raise InputError(tr("This answer is a whole number, not a share. Type just the number."))
    percentage = all(isinstance(one, Fraction) and 1 < one <= 100 for one in given)
    if percentage and placeholders.quantity(step.key).chance and not slip_in(scene, text):
        raise InputError(
            tr("This answer lies between 0 and 1. If you mean a percentage, add the %.")
        )


def precision(step: Step) -> str:
    if not step.places:
        return tr("Give a whole number.")
    exact = bool(step.key) and placeholders.quantity(step.key).chance
    if exact:
        return number_format.counted(
            "Give {count} decimal place, or a fraction.",
            "Give {count} decimal places, or a fraction.",
            step.places,
        )
    return number_format.counted(
        "Give {count} decimal place.", "Give {count} decimal places.", step.places
    )


def answer(scene: StepScene) -> str:
    """The right answer, written as it was asked for."""
    step = scene.step
    if step.choices:
        return right_letter(step)
    return number_format.fixed(scene.key, step.places)


def working(scene: StepScene) -> str:
    return scene.say(scene.step.working) or tr("The answer is {answer}.", answer=answer(scene))


def units_note(scene: StepScene) -> str:
    """Says so if the step's weights are a table's scaled ones. A lesson's text cannot know that."""
    step = scene.step
    texts = [*step.texts.values(), *(f"{one.text} {one.say}" for one in step.choices)]
    names = [step.key, *(name for text in texts for name in placeholders.names(text))]
    if (
        any(name and placeholders.quantity(name).scaled for name in names)
        and scene.start.data.is_table
    ):
        return tr(
            "This step is about the **scaled** weights, which an update moves. The top of the "
            "window shows the same model in the table’s own units."
        )
    return ""


def slip_in(scene: StepScene, text: str) -> Slip | None:
    for slip in scene.step.slips:
        value = scene.value(slip.key, slip.state) if slip.key else number_parsing.parse(slip.value)
        if agrees(text, value, scene.step.places) and not (slip.key and scene.key is None):
            return slip
    return None


def _on_rounding(step: Step, text: str, key: Value) -> str:
    """For the key itself, cut short."""
    typed = _TYPED_DECIMAL.fullmatch(text.strip())
    if not typed or not step.places or key is None or math.isinf(key):
        return ""
    places, given = len(typed["decimals"] or "") + 2 * bool(typed["percent"]), meanings(text)[0]
    if not given or not math.isclose(
        given, key, rel_tol=0.1
    ):  # an answer of 0 is never called close
        return ""
    if places == step.places - 1 and agrees(text, key, places):
        return tr("That has too few decimal places. {precision}", precision=precision(step))
    if places == step.places and given == Fraction(math.trunc(key * 10**places), 10**places):
        return tr("Check your rounding: if the next digit is 5 or more, the last one goes up.")
    return ""
