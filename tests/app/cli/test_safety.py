"""No command loses a file, leaks a row's owner, or ends in a traceback."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import numpy as np
import pytest

from chancelab.main import main
from chancelab_core.course.classroom import assigning, enrolling, shared_rows
from chancelab_core.course.lessons import navigation
from chancelab_core.document import report_edits
from chancelab_core.document.document import Document
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file
from data_files import DATA

pytestmark = pytest.mark.usefixtures("released_lessons")

TABLES = DATA / "tables"


@pytest.fixture
def run(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def call(command, *more, status=0):
        assert main([*command.split(), *map(str, more)]) == status
        said = capsys.readouterr()
        return said.err if status else json.loads(said.out)

    return call


@pytest.fixture
def precious(run):
    run("assign -o set.chancelab --lessons chance")
    assignment = assigning.load(Path("set.chancelab"))
    Path("in").mkdir()
    hand_in = navigation.record_answer(
        navigation.go(enrolling.enrol(assignment, "Ana"), "chance"), "80"
    )
    chancelab_file.save(hand_in, Path("in/ana.chancelab"))
    chancelab_file.save(report_edits.pin(Document(Experiment.start())), Path("pinned.chancelab"))
    for name in ("class.csv", "notes.html"):
        Path(name).write_text("student,right\nAna,7\n")
    run("run --save plain.chancelab")
    run("assign -o other.chancelab --lessons chance")


WRITERS = [
    "run --save",
    "run --export-rows",
    "run --export-bins",
    "run --export-thresholds",
    "assign --lessons loss -o",
    "mark other.chancelab in -o",
    "mark other.chancelab --key Bo -o",
]


@pytest.mark.parametrize("command", WRITERS)
@pytest.mark.parametrize(
    ("victim", "lost"),
    [
        ("set.chancelab", "the assignment"),
        ("in/ana.chancelab", "Ana’s hand-in and 1 lesson answer"),
        ("pinned.chancelab", "1 pinned moment"),
        ("class.csv", "something other"),
    ],
)
def test_only_force_replaces_what_would_be_lost(run, precious, command, victim, lost):
    before = Path(victim).read_bytes()
    assert lost in run(command, victim, status=2)
    assert Path(victim).read_bytes() == before
    run(command, victim, "--force")
    assert Path(victim).read_bytes() != before


@pytest.mark.parametrize("command", [one for one in WRITERS if not one.startswith("assign")])
def test_a_command_runs_again_over_its_own_output_but_no_other(run, precious, command):
    for _ in range(2):
        run(command, "out")
    other = "run --export-bins" if "bins" not in command else "run --export-rows"
    assert "--force" in run(other, "out", status=2)


def test_marks_with_a_column_added_by_hand_are_no_longer_plain_output(run, precious):
    run("mark set.chancelab in -o marks.csv")
    marks = Path("marks.csv")
    marks.write_bytes(marks.read_bytes().replace(b"\r\n", b",essay\r\n", 1))
    run("mark set.chancelab in -o marks.csv", status=2)


@pytest.mark.parametrize("change", [(b"Ana,", b"Ben,"), (b"Ana,", b"Ana,9")])
def test_marks_of_another_class_or_changed_by_hand_are_kept(run, precious, change):
    run("mark set.chancelab in -o marks.csv")
    marks = Path("marks.csv")
    marks.write_bytes(marks.read_bytes().replace(*change))
    assert "--force" in run("mark set.chancelab in -o marks.csv", status=2)


@pytest.mark.parametrize("kind", ["pdf", "html"])
def test_a_report_without_a_name_is_replaced_only_from_its_own_file(run, precious, kind):
    for _ in range(2):
        run(f"report pinned.chancelab -o r.{kind}")
    assert "--force" in run(f"report plain.chancelab -o r.{kind}", status=2)


@pytest.mark.parametrize("kind", ["pdf", "html"])
def test_a_report_replaces_only_the_same_students_report(run, precious, kind):
    for _ in range(2):
        run(f"report in/ana.chancelab -o r.{kind}")
    run(f"report plain.chancelab -o r.{kind}", status=2)
    run("report plain.chancelab -o notes.html", status=2)


def test_going_on_with_a_file_keeps_its_moments_and_needs_no_force(run, precious):
    run("run pinned.chancelab --updates 5 --save pinned.chancelab")
    assert len(chancelab_file.load(Path("pinned.chancelab")).moments) == 1


def test_a_linked_folder_is_marked_once(run, precious):
    Path("class").mkdir()
    for name, target in (("a", "in"), ("b", "in"), ("loop", "class")):
        Path("class", name).symlink_to(Path(target).absolute())
    assert [one["student"] for one in run("mark set.chancelab class")["students"]] == ["Ana"]


@pytest.mark.skipif(sys.platform != "linux", reason="needs /dev/full")
@pytest.mark.parametrize("arguments", [["run"], ["run", "--bins", "100"]])
def test_a_full_disk_or_a_closed_pipe_gives_no_traceback(arguments):
    reading, closed = os.pipe()
    os.close(reading)
    full = "chancelab: could not write the results: No space left on device.\n"
    for output, message in ((os.open("/dev/full", os.O_WRONLY), full), (closed, "")):
        command = [sys.executable, "-m", "chancelab", *arguments]
        ended = subprocess.run(
            command, stdout=output, stderr=subprocess.PIPE, text=True, check=False
        )
        os.close(output)
        assert (ended.returncode, ended.stderr) == (1, message)


def test_an_assignment_does_not_say_whose_row_is_whose(run):
    rows = [
        f"{i + 0.5},{'' if i == 7 else 'ab'[i % 2]},{('no', 'yes')[i % 3 == 0]}" for i in range(90)
    ]
    rows[3] = ",only Bo has this,no"
    Path("register.csv").write_text("\n".join(["hours,set,passed", *rows]))
    result = run("assign -o set.chancelab --lessons chance --data register.csv --label passed")
    assert result["given_out"]["columns"] == [
        {"name": "hours", "categories": None},
        {"name": "set", "categories": ["a", "b"]},
        {"name": "passed", "categories": ["no", "yes"]},
    ]
    data = assigning.load(Path("set.chancelab")).data
    assert sorted([*data.training.lines, *data.validation.lines]) == list(range(1, 89))
    hours = shared_rows.as_table(data).columns[0].values
    assert sorted(hours) == [i + 0.5 for i in range(90) if i not in (3, 7)]
    assert abs(np.corrcoef(hours, range(88))[0, 1]) < 0.7
    with zipfile.ZipFile("set.chancelab") as archive:
        texts = b"".join(archive.read(name) for name in archive.namelist() if "json" in name)
    assert b"only Bo" not in texts and b"missing value" not in texts and not data.left_out


def test_every_name_can_begin_on_a_nearly_constant_column(run):
    run("assign -o set.chancelab --label passed --data", TABLES / "nearly-constant.csv")
    assignment = assigning.load(Path("set.chancelab"))
    for number in range(60):
        assert enrolling.enrol(assignment, f"Student {number}").experiment.data.input_names


def write_table(name, extra=False, order=None, rows=300, start=0):
    draw = np.random.RandomState(start).normal(size=(400, 3)).round(3)[:rows]
    lines = [f"{a},{b},{int(a + c > 0)}" + f",{c}" * extra for a, b, c in draw]
    Path(name).write_text("\n".join(["a,b,y" + ",c" * extra, *(order or list)(lines)]))


@pytest.mark.parametrize(
    ("table", "options", "shown"),
    [
        ({}, "", False),
        ({}, "--features a", False),
        ({}, "--split 70/20/10", False),
        ({"extra": True}, "--features a,b", False),
        ({"start": 1}, "--seed 3", False),
        ({}, "--seed 3", True),
        ({}, "--split 40/20/40", True),
        ({"extra": True}, "--features c --seed 3", True),
        ({"order": sorted}, "", True),
        ({"rows": 400}, "--seed 3", True),
    ],
)
def test_a_final_test_says_when_its_rows_have_been_shown(run, table, options, shown):
    write_table("first.csv")
    write_table("second.csv", **table)
    run("run --data first.csv --label y --updates 9 --save e.chancelab")
    again = f"run e.chancelab --data second.csv --label y {options} --save e.chancelab"
    assert run(again)["data"]["sealed_rows_shown"] == shown
    assert run("run e.chancelab --updates 9 --open-final-test")["final_test"]["spent"] == shown


def test_going_back_to_the_first_split_does_not_unsee_its_rows(run):
    write_table("t.csv")
    run("run --data t.csv --label y --save e.chancelab")
    run("run e.chancelab --data t.csv --label y --seed 3 --save e.chancelab")
    assert run("run e.chancelab --data t.csv --label y")["data"]["sealed_rows_shown"]


@pytest.mark.parametrize("table", [{"extra": True}, {"order": sorted}, {"rows": 301}])
def test_an_edited_table_does_not_close_an_opened_seal(run, table):
    write_table("t.csv")
    first = run("run --data t.csv --label y --updates 9 --open-final-test --save e.chancelab")
    write_table("t.csv", **table)
    second = run("run e.chancelab --data t.csv --label y --features a,b")
    assert second["final_test"] == first["final_test"] | {"spent": True}
