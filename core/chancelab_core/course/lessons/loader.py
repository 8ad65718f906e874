"""From a lesson file to a lesson, or to a message that names the place of the mistake."""

import tomllib
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import Any
from zlib import crc32

import chancelab_resources
from chancelab_core.course.lessons import glossary, placeholders, step_setup
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.data.scenarios import scenario
from chancelab_core.document.lesson import Lesson, Slip, State, Step
from chancelab_core.document.report_prompts import PROMPTS
from chancelab_core.support import atomic_write, codec, number_parsing
from chancelab_core.support.codec import Misfit
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

_LARGEST_FILE = 2**20
_FIXED_IN_A_PROJECT = ("break_even", "training_rows", "validation_rows", "positives")


@contextmanager
def at(*place: str | int) -> Iterator[None]:
    """Add to the place of any mistake found within."""
    try:
        yield
    except Misfit as error:
        raise Misfit(error.problem, (*place, *error.place)) from None
    except InputError as error:
        raise Misfit(str(error), place) from None


def read_file(path: Path) -> dict[str, Any]:
    """The plain data of a lesson file that has no mistake in it."""
    try:
        with path.open("rb") as file:
            raw = file.read(_LARGEST_FILE + 1)
        if len(raw) > _LARGEST_FILE:
            raise InputError(tr("this is too large for a lesson file."))
        data = tomllib.loads(raw.decode("utf-8-sig"))
        lesson_of(data)
    except OSError as error:
        raise atomic_write.explain("open", path, error) from None
    except UnicodeDecodeError:
        raise InputError(
            tr("“{name}” is not UTF-8 text. Save it again as UTF-8.", name=path.name)
        ) from None
    except (ValueError, RecursionError) as error:
        raise InputError(f"“{path.name}”: {error}") from None
    return data


def lessons_of(sources: dict[str, Any]) -> dict[str, Lesson]:
    found = {}
    for key, data in sources.items():
        with at(key):
            found[key] = lesson_of(data, key)
    return found


def lesson_of(data: Any, key: str = "") -> Lesson:
    """Checked, and with the ids that the file leaves out filled in."""
    lesson = codec.decode(Lesson, data)
    _require(0 <= lesson.pace <= 60, "pace", tr("expected 0 to 60 seconds."))
    _require(lesson.minutes > 0, "minutes", tr("expected at least 1."))
    kinds = ("controls", "figures", "extras", "effects")
    parts = {
        name for page in page_parts().values() for kind in kinds for name in page.get(kind, ())
    }
    for name in lesson.hide:
        _require(name in parts, "hide", tr("no page has a part “{name}”.", name=name))
    _check_state("start", lesson.start)
    _check_state("defaults", lesson.defaults)
    steps: list[Step] = []
    for place, step in enumerate(lesson.steps):
        with at("steps", place):
            _check_step(step, lesson.project)
            steps.append(_with_ids(step, place))
            _require(
                len({one.id for one in steps}) == len(steps), "id", tr("another step has this one.")
            )
    opens_seal = any("seal" in step.needs for step in steps)
    draw = crc32(key.encode(errors="replace")) if lesson.draw is None else lesson.draw
    return replace(lesson, steps=tuple(steps), draw=draw if opens_seal else None)


def _with_ids(step: Step, place: int) -> Step:
    choices = tuple(replace(one, id=one.id or letter) for letter, one in step.lettered.items())
    _require(
        len({one.id for one in choices}) == len(choices), "choices", tr("two have the same id.")
    )
    return replace(step, id=step.id or str(place + 1), choices=choices)


def _check_step(step: Step, in_project: bool) -> None:
    _check_question(step)
    _check_action(step)
    _check_parts(step)
    _check_texts(step)
    _require(not (in_project and step.start), "start", tr("a project’s steps have none."))
    _require(
        not in_project or _holds_still(step), "key", tr("in a project, the student changes this.")
    )
    for place, slip in enumerate(step.slips):
        _check_slip(place, slip)
    _check_state("start", step.start)
    _check_state("goal", step.goal)


def _holds_still(step: Step) -> bool:
    """Whether the step's key is the same wherever a student has steered the experiment."""
    name = step.key.removeprefix(placeholders.BEFORE)
    return not name or name in _FIXED_IN_A_PROJECT or placeholders.quantity(name).same_for_all


def _require(holds: bool, name: str, problem: str) -> None:
    if not holds:
        raise Misfit(problem, (name,))


def _check_state(place: str, state: State) -> None:
    for name, data in state.items():
        with at(place, name):
            value = step_setup.read(name, data)
            if name == "scenario":
                scenario(value)


def _check_slip(place: int, slip: Slip) -> None:
    with at("slips", place):
        if bool(slip.value) == bool(slip.key):
            raise InputError(tr("give either a value or a key."))
        if slip.key:
            placeholders.quantity(slip.key)
        else:
            number_parsing.parse(slip.value)
        _check_state("state", slip.state)


def _check_question(step: Step) -> None:
    kinds = bool(step.key) + bool(step.choices) + step.written
    _require(
        kinds == bool(step.ask), "ask", tr("a question goes with one of: key, choices, written.")
    )
    _require(bool(step.key) or not step.slips, "slips", tr("these go with a key."))
    _require(step.marked or not step.cover, "cover", tr("this goes with a key or choices."))
    _require(step.written or not step.model_answer, "model_answer", tr("this goes with written."))
    _require(
        not step.answers or (step.written and step.answers in PROMPTS),
        "answers",
        tr("this goes with written, and is one of: {items}.", items=", ".join(PROMPTS)),
    )
    known = not step.skill or step.skill in SKILLS
    _require(known, "skill", tr("expected one of: {items}.", items=", ".join(SKILLS)))
    for word in step.teaches:
        with at("teaches"):
            glossary.term(word)
    if step.key:
        with at("key"):
            placeholders.quantity(step.key)


def _check_action(step: Step) -> None:
    _require(bool(step.do) or not step.checked, "do", tr("say what to do to reach the goal."))
    for place, bound in enumerate(step.until):
        with at("until", place):
            if (
                placeholders.quantity(bound.key).chance
                and max(bound.least or 0, bound.most or 0) > 1
            ):
                raise InputError(tr("this quantity lies between 0 and 1."))
            if bound.least is None and bound.most is None:
                raise InputError(tr("give least, most or both."))


def _check_parts(step: Step) -> None:
    pages = page_parts()
    named = {"show": step.show, "cover": step.cover, "point": step.point, "lock": step.lock or ()}
    if not step.page and not any(named.values()):
        return
    _require(step.page in pages, "page", tr("expected one of: {items}.", items=", ".join(pages)))
    page = pages[step.page]
    parts = [*page["controls"], *page["figures"], "model_switch"]
    notes = [f"{name}.note" for name in page["figures"]]
    known = {
        "show": [*parts, "strip", *page.get("extras", ()), *page.get("effects", ())],
        "cover": [*page["figures"], "strip"],
    }
    for place, names in named.items():
        allowed = known.get(place, parts)
        for name in names:
            problem = tr(
                "this page has no “{name}” to {place}. Choose from: {items}.",
                name=name,
                place=place,
                items=", ".join(allowed),
            )
            _require(name in allowed or (place == "show" and name in notes), place, problem)
    _require(not {*step.cover} & {*step.point}, "point", tr("a covered part cannot be pointed at."))
    absent = step.show and {*step.point, *step.cover} - {*step.show}
    _require(not absent, "show", tr("name every part that is pointed at or covered."))


def _check_texts(step: Step) -> None:
    texts: list[tuple[tuple[str | int, ...], str]] = [
        ((n,), text) for n, text in step.texts.items()
    ]
    texts += [(("choices", i), f"{c.text} {c.say}") for i, c in enumerate(step.choices)]
    texts += [(("slips", i), slip.say) for i, slip in enumerate(step.slips)]
    texts += [(("until", i), bound.nudge) for i, bound in enumerate(step.until)]
    for place, text in texts:
        with at(*place):
            for name in placeholders.names(text):
                placeholders.quantity(name)


@cache
def page_parts() -> dict[str, Any]:
    """For each page, the `controls` and `figures` that a lesson may name."""
    tabs = chancelab_resources.toml("pages.toml")["tabs"]
    return {page["key"]: page for tab in tabs for page in tab["pages"]}
