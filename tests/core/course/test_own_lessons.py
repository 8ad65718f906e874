"""What holds of the lab's own lessons, on any rows."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chancelab_core.course.lessons import answer_check, glossary, library
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.data import synthetic
from chancelab_core.data.scenarios import scenarios

KEYS = [key for course in library.courses() for key in course.lessons]


@pytest.mark.parametrize("key", KEYS)
@settings(max_examples=10)
@given(st.integers(0, 2**32 - 1), st.sampled_from(list(scenarios().values())))
def test_every_step_holds_on_any_rows(key, seed, truth):
    data, lesson = synthetic.synthetic(truth, seed), library.lessons(None)[key]
    for step in lesson.steps:
        scene = StepScene.of(lesson, step, None, data)
        said = " ".join(map(scene.say, step.texts.values()))
        assert not re.search(r"[{}]|\b(nan|None)\b", said), step.id
        if step.marked:
            assert answer_check.judge(scene, answer_check.answer(scene)).right, step.id
        if step.goal and not step.until:
            assert scene.reached(scene.end) and not scene.reached(scene.start), step.id


@pytest.mark.parametrize("key", KEYS)
def test_a_lesson_has_all_its_parts(key):
    lesson = library.lessons(None)[key]
    assert lesson.summary and any(bound.near for step in lesson.steps for bound in step.until)
    for step in lesson.steps:
        assert step.show and not step.id.isdigit(), step.id
        assert not step.marked or (step.hint and step.working and step.explain), step.id
        assert not step.marked or step.skill, step.id
        assert step.skill in ("", *SKILLS), step.id
        assert bool(step.model_answer) == step.written, step.id
        assert not step.until or step.hint, step.id


def test_every_word_is_taught_once():
    steps = [step for lesson in library.lessons(None).values() for step in lesson.steps]
    assert sorted(word for step in steps for word in step.teaches) == sorted(glossary.terms())
