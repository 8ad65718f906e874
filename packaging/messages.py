"""Every text that the lab can show, found in its source and in its resources."""

import ast
import dataclasses
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from chancelab.page import catalogue
from chancelab.reference.topics import topics
from chancelab_core.course.lessons import glossary, library
from chancelab_core.course.lessons.quantities.register import QUANTITIES
from chancelab_core.data.scenarios import scenarios
from chancelab_core.document.lesson import Lesson, Step
from chancelab_core.experiment.counting_examples import example_table
from chancelab_core.importing.samples import samples
from chancelab_core.support.translation import EXAMPLE, Phrase

ROOT = Path(__file__).resolve().parent.parent
_TEXTS = {"tr": 1, "Phrase": 1, "tr_in": 2, "counted": 2, "tr_plural": 2}
"""How many of each call's first arguments are text."""
_RESOURCES = "resources/chancelab_resources/"
_SPAM = "The messages stay in English, and so do words quoted from them."


class Found(NamedTuple):
    id: str | tuple[str, str]
    file: str
    comment: str = ""
    context: str | None = None


def messages() -> Iterator[Found]:
    yield from _in_glossary()
    yield from _in_examples()
    for tab in catalogue.tabs():
        yield Found(tab.title.source, _RESOURCES + "pages.toml", "tab")
        for page in tab.pages:
            yield from _phrases(page, "pages.toml", f"page {page.key}")
    for path in sorted([*ROOT.glob("app/**/*.py"), *ROOT.glob("core/**/*.py")], key=Path.as_posix):
        yield from _in_source(path)
    register = "core/chancelab_core/course/lessons/quantities/register.py"
    for quantity in QUANTITIES.values():
        yield Found(quantity.meaning, register, "a figure that a teacher can ask for")
    for file, entries in (
        ("scenarios.toml", scenarios()),
        ("samples/samples.toml", samples()),
        ("reference.toml", topics()),
    ):
        for key, entry in entries.items():
            yield from _phrases(entry, file, key)
    yield from _phrases(library.courses(), "lessons/course.toml", "course")
    for key, lesson in library.lessons(None).items():
        yield from _in_lesson(key, lesson)


def _in_source(path: Path) -> Iterator[Found]:
    """By the syntax tree, since Babel's own reader misses calls within f-strings."""
    file = path.relative_to(ROOT).as_posix()
    calls = (one for one in ast.walk(ast.parse(path.read_bytes())) if isinstance(one, ast.Call))
    for call in sorted(calls, key=lambda one: (one.lineno, one.col_offset)):
        name = getattr(call.func, "id", None) or getattr(call.func, "attr", "")
        given = call.args[: _TEXTS.get(name, 0)]
        texts = [str(one.value) for one in given if isinstance(one, ast.Constant)]
        if len(texts) != _TEXTS.get(name):
            continue
        if name == "tr_in":
            yield Found(texts[1], file, context=texts[0])
        else:
            yield Found((texts[0], texts[1]) if texts[1:] else texts[0], file)


def _phrases(value: object, file: str, where: str, field: str = "") -> Iterator[Found]:
    if isinstance(value, Phrase):
        yield Found(value.source, _RESOURCES + file, f"{where}: {field}")
    elif dataclasses.is_dataclass(value):
        for one in dataclasses.fields(value):
            yield from _phrases(getattr(value, one.name), file, where, one.name)
    elif isinstance(value, tuple):
        for part in value:
            yield from _phrases(part, file, where, field)


def _in_glossary() -> Iterator[Found]:
    how = "Not a translation: the term's inflected forms, with | between them."
    for key, term in glossary.terms().items():
        yield from _phrases(dataclasses.replace(term, forms=()), "glossary.toml", f"term {key}")
        yield Found(term.word.source, _RESOURCES + "glossary.toml", how, "forms")


def _in_examples() -> Iterator[Found]:
    messages, kinds = example_table("messages").columns
    columns = (*example_table("patients").columns, kinds)
    words = (word for one in columns for word in (one.name, *one.levels))
    for word in ("group", "label", messages.name, *words):
        yield Found(str(word), _RESOURCES + "examples.toml", "a column or its value", EXAMPLE)


def _in_lesson(key: str, lesson: Lesson) -> Iterator[Found]:
    file = f"{_RESOURCES}lessons/{key}.toml"
    yield Found(lesson.title.source, file, f"lesson {key}: title")
    yield Found(lesson.summary, file, f"lesson {key}: summary")
    states = (state for step in lesson.steps for state in (step.start, step.goal))
    for state in (lesson.defaults, lesson.start, *states):
        yield from _in_story(state, file, key)
    for number, step in enumerate(lesson.steps, 1):
        for field, text in _in_step(step):
            note = f". {_SPAM}" if step.page == "spam" and "“" in text else ""
            yield Found(text, file, f"{key}/{number}: {field}{note}")


def _in_story(state: Mapping[str, list[str]], file: str, key: str) -> Iterator[Found]:
    fields = {"input_names": "{x1} or {x2}", "label_names": "{zero} or {one}", "names": "an input"}
    for field, what in fields.items():
        for name in state.get(field, ()):
            yield Found(name, file, f"lesson {key}: stands for {what}", EXAMPLE)


def _in_step(step: Step) -> Iterator[tuple[str, str]]:
    yield "title", step.title.source
    yield from step.texts.items()
    for choice in step.choices:
        yield from (("choice", choice.text), ("reply to that choice", choice.say))
    yield from (("reply to a slip", slip.say) for slip in step.slips)
    yield from (("nudge", bound.nudge) for bound in step.until)
