"""The commands obey the same rules as the window, since both work through a session."""

import json
from pathlib import Path

import numpy as np
import pytest

from chancelab.main import main
from chancelab_core.course.classroom import assigning, enrolling
from chancelab_core.course.lessons import library, navigation
from chancelab_core.data import synthetic
from chancelab_core.document.document import Document
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.importing.samples import load_sample
from chancelab_core.saving import chancelab_file
from chancelab_core.session import Session
from chancelab_core.support.cache import remembered
from chancelab_core.support.errors import InputError

pytestmark = pytest.mark.usefixtures("released_lessons")

FILE = Path("work.chancelab")


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(document, options, status=0):
        chancelab_file.save(document, FILE)
        assert main(["run", str(FILE), *options.split()]) == status
        said = capsys.readouterr()
        return said.err if status else json.loads(said.out)

    return call


def hand_in(**rules):
    lessons = {"loss": library.standard_sources()["loss"]}
    return enrolling.enrol(assigning.make(synthetic.synthetic(), lessons, **rules).assignment, "Al")


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        ("--cost-fn 1", "has fixed"),
        ("--open-final-test", "switched this off"),
        ("--seed 4", "switched this off"),
        ("--other-samples", "switched this off"),
    ],
)
def test_run_keeps_to_an_assignments_rules(run, options, reason):
    document = hand_in(fixed={"cost_fn": 9}, hidden=["seal", "data", "truth"])
    assert reason in run(document, f"{options} --save {FILE}", status=2)
    assert run(document, "--updates 3 --cost-fn 9")["model"]["updates"] == 3


def test_run_in_mid_lesson_trains_the_learners_own_experiment(run):
    paused = navigation.go(Document(Experiment.start().trained(7)), "threshold", 1)
    assert run(paused, f"--updates 3 --save {FILE}")["model"]["updates"] == 10
    saved = chancelab_file.load(FILE)
    assert (navigation.position(saved).place, saved.experiment.model) == (
        1,
        paused.experiment.model,
    )
    assert navigation.leave(saved).experiment.model.updates == 10


def test_a_drag_is_one_step_of_undo_and_one_look():
    session = Session(Document(Experiment.start()))
    for threshold in (0.4, 0.3):
        session.preview(lambda experiment, t=threshold: experiment.set(Settings.threshold.to(t)))
    session.undo()
    assert (session.experiment.settings.threshold, session.document.looks) == (0.5, 1)


def test_a_refused_change_changes_nothing():
    session = Session(document := hand_in(fixed={"rate": 0.2}))
    with pytest.raises(InputError, match="has fixed"):
        session.edit(lambda experiment: experiment.set(Settings.rate.to(1)))
    assert session.document is document and not session.stack.past


def test_a_teachers_lesson_opens_a_seal_on_a_table_without_touching_the_students_own():
    step = {"title": "Open", "page": "final", "do": "Open it.", "event": "seal"}
    lessons = {"ours": {"title": "Ours", "start": {"updates": 20}, "steps": [step]}}
    own = enrolling.enrol(assigning.make(load_sample("tumours"), lessons).assignment, "Al")
    session = Session(navigation.go(own, "ours"))
    session.note(Document.with_seal_opened)
    data = session.experiment.data
    assert not session.document.spent
    seen = np.concatenate([rows.lines for rows in (data.training, data.validation, data.sealed)])
    after = navigation.leave(session.document)
    assert (after.opening, after.sealed_rows_shown) == (None, False)
    assert len(after.experiment.data.sealed) == 57  # half of a fifth of 569
    assert not np.isin(after.experiment.data.sealed.lines, seen).any()


def test_the_cache_tells_keyword_arguments_apart():
    scaled = remembered(4)(lambda data, by=1: by * len(data.training))
    data = synthetic.synthetic()
    assert [scaled(data, by=2), scaled(data, by=3), scaled(data)] == [128, 192, 64]
