"""A question that a teacher writes about a page, as a step of a lesson."""

import secrets
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Any

from chancelab_core.course.answers import Value
from chancelab_core.course.classroom import assigning, capturing, enrolling
from chancelab_core.course.lessons import loader, navigation, page_figures, placeholders
from chancelab_core.course.lessons.quantities.register import QUANTITIES
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment, Basis
from chancelab_core.document.document import Document
from chancelab_core.document.lesson import Lesson, Step
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support import codec, formulas
from chancelab_core.support.codec import Misfit
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import Phrase, tr

LESSON = "problems"
"""The key of the lesson that holds them."""


def new_id() -> str:
    """Never that of a step or a choice that was removed, whose answers may be in hand-ins."""
    return secrets.token_hex(4)


@dataclass(frozen=True)
class Draft:
    scene: StepScene
    """On the teacher's own rows."""
    offers: list[page_figures.Offer]
    lost: tuple[str, ...] = ()


def begin(
    experiment: Experiment,
    page: str,
    show: tuple[str, ...],
    number: int,
    earlier: Assignment | None = None,
) -> Draft:
    """A step with no question yet, which opens on this experiment."""
    data, basis = experiment.data.as_given, earlier.basis if earlier else Basis()
    assigning.check_size(data)
    captured = capturing.capture(experiment, page, basis)
    title = Phrase(tr("Question {n}", n=number))
    step = Step(title, new_id(), page, start=captured.state, show=show)
    lesson = codec.decode(Lesson, with_step({}, step)[LESSON])
    scene = StepScene(lesson, step, data, basis, None)
    return Draft(scene, page_figures.offers(page, scene.end), captured.lost)


def reopen(lesson: Lesson, place: int, data: Data, earlier: Assignment | None) -> Draft:
    basis = earlier.basis if earlier else Basis()
    scene = StepScene(lesson, lesson.steps[place], data, basis, earlier)
    return Draft(scene, page_figures.offers(scene.step.page, scene.end))


def edited(lesson: Lesson, place: int, step: Step) -> Any:
    """The lesson's plain data, with another step in this place."""
    steps = (*lesson.steps[:place], step, *lesson.steps[place + 1 :])
    return codec.encode(replace(lesson, steps=steps))


def unasked(step: Step) -> Step:
    """Without what belongs to any one kind of answer."""
    return replace(step, key="", slips=(), choices=(), written=False, model_answer="", answers="")


def with_words_of(scene: StepScene, step: Step) -> StepScene:
    """For a step with the same start and goal, which need not be trained again."""
    reworded = replace(scene, step=step)
    vars(reworded).update(start=scene.start, end=scene.end)
    return reworded


def trial(scene: StepScene) -> Document:
    """A student's document at this step alone."""
    lessons = {LESSON: replace(scene.lesson, steps=(scene.step,))}
    fixed = scene.assignment.fixed if scene.assignment else {}
    title = scene.lesson.title()
    alone = Assignment(new_id(), title, scene.data, lessons, fixed=fixed, basis=scene.basis)
    return navigation.go(enrolling.enrol(alone, tr("A student")), LESSON)


def with_step(sources: dict[str, Any], step: Step) -> dict[str, Any]:
    empty = {"title": tr("Your teacher’s problems"), "any_model": True, "steps": []}
    lesson = sources.get(LESSON, empty)
    steps = [*lesson["steps"], codec.encode(step)]
    return sources | {LESSON: lesson | {"steps": steps, "minutes": 2 * len(steps)}}


def key_value(key: str, scene: StepScene) -> Value:
    """An unknown name is answered with the few that are like it."""
    names = [] if key in QUANTITIES else formulas.names(key)
    for name in (one.removeprefix(placeholders.BEFORE) for one in names):
        if name not in QUANTITIES:
            like = ", ".join(get_close_matches(name, QUANTITIES, 4))
            raise InputError(
                tr("There is no figure “{name}”. Did you mean {like}?", name=name, like=like)
                if like
                else tr("There is no figure “{name}”. Choose one from the list.", name=name)
            )
    return scene.value(key)


def check(scene: StepScene) -> None:
    """Raises `InputError` for a question that students could not answer."""
    step = scene.step
    for key in filter(None, (step.key, *(slip.key for slip in step.slips))):
        key_value(key, scene)
    if not all(slip.say for slip in step.slips):
        raise InputError(tr("Say what to tell a student who gives that wrong answer."))
    try:
        loader.lesson_of(codec.encode(scene.lesson) | {"steps": [codec.encode(step)]})
        assigning.rehearse(scene)
    except Misfit as error:
        raise InputError(error.problem[:1].upper() + error.problem[1:]) from None
