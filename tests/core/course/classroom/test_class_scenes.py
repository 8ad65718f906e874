"""Marking a class takes short cuts, and must reach the keys that each student's lessons showed."""

import multiprocessing
from types import SimpleNamespace

import pytest

from chancelab_core.course.classroom import assigning, enrolling, key_workers, marking
from chancelab_core.course.classroom.class_scenes import ClassScenes
from chancelab_core.course.classroom.key_workers import answer_to
from chancelab_core.course.lessons import library
from chancelab_core.data import synthetic
from chancelab_core.importing.samples import load_sample


@pytest.mark.parametrize("broken", [False, True])
def test_workers_change_no_mark_and_are_not_needed(group, tmp_path, monkeypatch, broken):
    sent, given = group.canvas_zip(tmp_path / "a.zip"), []
    alone = marking.mark_folder(group.assignment, sent)
    monkeypatch.setattr(marking, "_ALONE", 1)
    monkeypatch.setattr(marking, "answer_to", lambda *a: given.append(answer_to(*a)) or given[-1])
    if broken:
        monkeypatch.setattr(key_workers, "pickle", SimpleNamespace(dumps=lambda _: b""))
    helped = marking.mark_folder(group.assignment, sent, workers=1)
    assert (helped.scripts, helped.unmarked) == (alone.scripts, alone.unmarked)
    assert [bool(keys) for keys in given] == [not broken] * 3
    assert not multiprocessing.active_children()


@pytest.mark.parametrize("table", [False, True])
def test_every_key_is_that_of_the_students_own_copy(table):
    data = load_sample("penguins") if table else synthetic.synthetic()
    assignment = assigning.make(data, library.standard_sources(), fixed={"cost_fn": 7}).assignment
    items = marking.questions(assignment)
    scenes = ClassScenes(assignment)
    for name in ("Al", "Bo", "Cy"):
        own, made = enrolling.enrol(assignment, name).assignment, {}
        rows = enrolling.rows_for(assignment, name)
        for item in (item for item in items if item.step.key):
            scene = scenes.scene(item.number, rows, made)
            used = scenes.teachers[item.number] if item.number in scenes.shared else scene
            assert used.key == item.scene(own).key, item.number
