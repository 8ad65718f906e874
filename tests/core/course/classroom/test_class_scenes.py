"""Marking a class takes short cuts, and must reach the keys that each student's lessons showed."""

import pytest

from chancelab_core.course.classroom import assigning, enrolling, marking
from chancelab_core.course.classroom.class_scenes import ClassScenes
from chancelab_core.course.lessons import library
from chancelab_core.data import synthetic
from chancelab_core.importing.samples import load_sample


@pytest.mark.parametrize("table", [False, True])
def test_every_key_is_that_of_the_students_own_copy(table):
    data = load_sample("penguins") if table else synthetic.synthetic()
    assignment = assigning.make(data, library.standard_sources(), fixed={"cost_fn": 7}).assignment
    items = marking.questions(assignment)
    scenes = ClassScenes(assignment, items)
    for name in ("Al", "Bo", "Cy"):
        own, made = enrolling.enrol(assignment, name).assignment, {}
        rows = enrolling.rows_for(assignment, name)
        for item in (item for item in items if item.step.key):
            scene = scenes.scene(item.number, rows, made)
            used = scenes.teachers[item.number] if item.number in scenes.shared else scene
            assert used.key == item.scene(own).key, item.number
