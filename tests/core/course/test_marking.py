"""Assignments from the command line to the marks."""

import csv
import hashlib
import json
import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_score

import chancelab_resources
from chancelab.cli.dispatch import dispatch
from chancelab_core.course.classroom import assigning, enrolling, marking
from chancelab_core.course.lessons import library, navigation
from chancelab_core.data import synthetic
from chancelab_core.document.document import Document
from chancelab_core.document.learner_record import same_name
from chancelab_core.document.report_prompts import Response
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError

TUMOURS = chancelab_resources.path("samples/tumours.csv")


@pytest.fixture
def run(capsys):
    def command(*arguments, status=0):
        assert dispatch([str(argument) for argument in arguments]) == status
        out, err = capsys.readouterr()
        return err if status else json.loads(out)

    return command


@pytest.fixture
def given_out(released_lessons, run, tmp_path):
    run("assign", "-o", path := tmp_path / "set.chancelab", "--lessons", "gini,threshold")
    (tmp_path / "in").mkdir()
    return path


def hand_in(path, name, file, answers=(), change=lambda document: document):
    document = enrolling.enrol(assigning.load(path), name)
    for place, *texts in answers:
        document = navigation.go(document, "gini", place)
        for text in texts:
            document = navigation.record_answer(document, text)
    target = path.parent / "in" / file
    target.parent.mkdir(exist_ok=True)
    chancelab_file.save(change(document), target)


def test_a_seed_is_the_first_four_bytes_of_a_hash():
    expected = int(hashlib.sha256(b"abc\nadalovelace").hexdigest()[:8], 16)
    assert enrolling.seed_for("abc", " Ada  LOVELACE") == expected


@given(st.text("abcXYZé19=<", min_size=1), st.text(" \t\xa0"))
def test_case_and_spacing_do_not_change_a_name(name, gap):
    other = gap + gap.join(name.swapcase())
    assert same_name(name, other) and enrolling.seed_for("a", name) == enrolling.seed_for(
        "a", other
    )
    assert not same_name(name, name + "x")


def test_an_accent_is_the_same_however_the_keyboard_composes_it():
    assert same_name("Zoe\u0308", "ZOË") and not same_name("Zoe", "Zoë")


def test_by_default_every_lesson_is_set_on_the_standard_data(run, tmp_path):
    made = run("assign", "-o", tmp_path / "a.chancelab")
    assert (len(made["lessons"]), made["data"], made["fixed"]) == (16, "Standard", {})


def test_neighbours_get_other_splits_of_the_same_table(run, tmp_path):
    label = TUMOURS.read_text(encoding="utf-8").splitlines()[0].split(",")[-1]
    run("assign", "-o", path := tmp_path / "a.chancelab", "--data", TUMOURS, "--label", label)
    assignment = assigning.load(path)
    ada, bo = (enrolling.enrol(assignment, name) for name in ("Ada", "Bo"))
    lines = [
        [set(rows.lines.tolist()) for rows in (data.training, data.validation, data.sealed)]
        for data in (ada.experiment.data, bo.experiment.data)
    ]
    assert lines[0] != lines[1] and set.union(*lines[0]) == set.union(*lines[1])
    from_a_hand_in = enrolling.rows_for(ada.assignment, "Bo")
    assert np.array_equal(from_a_hand_in.training.values, bo.experiment.data.training.values)


@pytest.mark.usefixtures("released_lessons")
def test_a_key_depends_on_the_assignment_and_the_name_alone(run, given_out):
    key = run("mark", given_out, "--key", "ada ")
    rows = Experiment.start(synthetic.synthetic(seed=key["seed"])).trained(100)
    estimates = results.validation(rows)
    (entry,) = (entry for entry in key["key"] if entry["id"] == "threshold/3")
    expected = precision_score(estimates.y, estimates.p >= 0.4)
    assert float(entry["answer"]) == pytest.approx(expected, abs=0.00501)

    def meddle(document):
        document = navigation.record_answer(navigation.go(document, "threshold", 2), str(expected))
        other = Experiment.start().trained(7)
        return replace(
            document, experiment=other, assignment=replace(document.assignment, data=other.data)
        )

    hand_in(given_out, "Ada", "ada.chancelab", change=meddle)
    assert run("mark", given_out, given_out.parent / "in")["students"][0]["right"] == 1


@pytest.mark.usefixtures("released_lessons")
def test_a_class_is_marked_whatever_else_is_in_the_folder(run, given_out, tmp_path):
    folder = tmp_path / "in"
    hand_in(given_out, "Ada", "1.chancelab", [(0, "32%"), (1, "0"), (2, "1/3")])
    hand_in(given_out, "a DA", "late/renamed.zip", [(0, "0.16", "0.32"), (2, "1/3")])
    response = {"limitation": Response("=Few rows")}
    hand_in(given_out, "=1+1", "3.chancelab", change=lambda d: d.with_record(responses=response))
    run("assign", "-o", other := tmp_path / "other.chancelab", "--lessons", "gini")
    hand_in(other, "Bo", "foreign.chancelab")
    chancelab_file.save(Document(Experiment.start()), folder / "plain.chancelab")
    (folder / "cut.chancelab").write_bytes((folder / "1.chancelab").read_bytes()[:900])
    (folder / "notes.txt").write_text("hello")
    result = run("mark", given_out, folder, "-o", sheet := folder / "marks.csv")
    assert [
        (s["student"], s["right"], s["answered"], bool(s["flag"])) for s in result["students"]
    ] == [
        ("=1+1", 0, 0, False),
        ("Ada", 2, 3, True),
        ("a DA", 0, 2, True),
    ]
    assert [(q["id"], q["wrong"]) for q in result["most_missed"]] == [("gini/3", 2), ("gini/1", 1)]
    reasons = {entry["file"]: entry["reason"] for entry in result["not_marked"]}
    assert list(reasons) == ["cut.chancelab", "foreign.chancelab", "notes.txt", "plain.chancelab"]
    assert "damaged" in reasons["cut.chancelab"] and "Bo" in reasons["foreign.chancelab"]
    with sheet.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.DictReader(file))
    assert rows[0]["student"] == "'=1+1"
    assert rows[0]["report/limitation Report: One limitation"] == "'=Few rows"
    assert [rows[2][f"gini/1 {p}"] for p in ("mark", "answer", "key")] == ["0", "0.16", "0.32"]
    assert run("mark", given_out, folder, "-o", sheet) == result


@given(st.data())
def test_no_damage_to_a_hand_in_stops_the_marking(tmp_path_factory, data):
    folder = tmp_path_factory.getbasetemp() / "damage"
    folder.mkdir(exist_ok=True)
    made = assigning.make(synthetic.synthetic(), {"gini": library.standard_sources()["gini"]})
    chancelab_file.save(enrolling.enrol(made.assignment, "Ada"), path := folder / "a.chancelab")
    raw = bytearray(path.read_bytes())
    raw[int(data.draw(st.floats(0, 0.9999)) * len(raw))] ^= data.draw(st.integers(1, 255))
    path.write_bytes(raw)
    book = marking.mark_folder(made.assignment, folder)
    assert len(book.scripts) + len(book.unmarked) == 1


def test_a_teachers_questions_use_the_students_rows_and_the_project_its_own(run, tmp_path):
    run("assign", "-o", path := tmp_path / "a.chancelab", "--question", "What is your loss?")
    document = enrolling.enrol(assigning.load(path), "Al")
    own = document.experiment.data
    assert navigation.go(document, "questions").experiment.data is own
    assert navigation.go(document, "project").experiment.data.sample != own.sample


@pytest.mark.usefixtures("released_lessons")
def test_fixed_costs_reach_the_project_but_not_a_lesson_that_sets_its_own(run, tmp_path):
    path = tmp_path / "a.chancelab"
    run("assign", "-o", path, "--lessons", "threshold,project", "--cost-fn", "9", "--bins", "4")
    answers = {entry["id"]: entry["answer"] for entry in run("mark", path, "--key", "Al")["key"]}
    assert (answers["project/1"], answers["threshold/5"]) == ("0.10", "0.20")
    assert repr(enrolling.enrol(assigning.load(path), "Al").experiment.settings.bins) == "4"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--lessons", "los"], "no lesson “los”"),
        (["--lessons", "none"], "at least one lesson"),
        (["--omit", "loss/9"], "no step “loss/9”"),
        (["--hide", "teacher"], "cannot be hidden"),
        (["--bins", "0"], "from 1 to 100"),
        (["--seed", "1"], "name sets their seed"),
        (["--lesson-file", "absent.toml"], "Could not open"),
    ],
)
def test_a_bad_option_writes_nothing(run, tmp_path, arguments, message):
    assert message in run("assign", "-o", tmp_path / "a.chancelab", *arguments, status=2)
    assert not list(tmp_path.iterdir())


def test_marks_are_never_written_over_an_assignment(run, given_out, tmp_path):
    assert "write over" in run("mark", given_out, tmp_path, "-o", given_out, status=2)
    assert "not a folder" in run("mark", given_out, tmp_path / "absent", status=2)


@pytest.mark.parametrize("name", ["", " \u200b", "x" * 81])
def test_a_name_must_be_one(name):
    with pytest.raises(InputError):
        enrolling.tidy_name(name)


def test_assigning_and_marking_load_no_qt(tmp_path):
    program = """
import sys
from chancelab.cli.dispatch import dispatch
assert dispatch(["assign", "-o", "a.chancelab"]) == dispatch(["mark", "a.chancelab", "."]) == 0
assert "PySide6" not in sys.modules
"""
    done = subprocess.run([sys.executable, "-c", program], cwd=tmp_path, capture_output=True)
    assert done.returncode == 0, done.stderr
