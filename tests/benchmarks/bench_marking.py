"""How long it takes to mark a year group in which everyone has answered every question."""

import random
import subprocess
import sys
import tempfile
import time
import zipfile
from pathlib import Path

import chancelab_resources
from chancelab_core.course.classroom import assigning, enrolling, mark_sheets
from chancelab_core.course.lessons import library, navigation, written_answers
from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.learner_record import Answer
from chancelab_core.importing.choices import plan
from chancelab_core.importing.origin import read_file
from chancelab_core.importing.prepare import prepare
from chancelab_core.saving import chancelab_file

Result = tuple[str, float, float | None, str]


def run(quick: bool) -> list[Result]:
    source = read_file(chancelab_resources.path("samples/tumours.csv"))
    kinds = {
        "standard data": (synthetic.synthetic(), 2000),
        "569-row table": (prepare(source, plan.guess(source)), 200),
    }
    rows: list[Result] = []
    for name, (data, count) in kinds.items():
        with tempfile.TemporaryDirectory() as scratch:
            rows += _measure(name, data, 20 if quick else count, Path(scratch))
    return rows


def write_class(assignment: Assignment, count: int, scratch: Path) -> None:
    """As in.zip and list.csv. Everyone has their own rows, answers and writing."""
    chance, one = random.Random(0), scratch / "one.chancelab"
    with zipfile.ZipFile(scratch / "in.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for number in range(count):
            answers = {
                f"{item.key}/{item.step.id}": Answer(
                    chance.choice(item.step.choices).id
                    if item.step.choices
                    else f"{chance.random():.{item.step.places}f}",
                    f"A sentence or {number}. " * 10 * item.step.written,
                )
                for item in written_answers.items(assignment)
            }
            document = navigation.go(enrolling.enrol(assignment, f"Student {number}"), "project")
            document = document.committed(document.experiment.trained(20)).with_seal_opened()
            chancelab_file.save(navigation.leave(document).with_record(answers=answers), one)
            archive.write(one, f"Student {number}_{number}_assignsubmission_file/{one.name}")
    lines = ["Name", *(f"Student {number}" for number in range(count))]
    (scratch / "list.csv").write_text("\n".join(lines), encoding="utf-8")


def _measure(name: str, data: Data, count: int, scratch: Path) -> list[Result]:
    chancelab_file.save(assigning.make(data, library.standard_sources()), scratch / "set.chancelab")
    assignment = assigning.load(scratch / "set.chancelab")
    write_class(assignment, count, scratch)

    def seconds(*options: str) -> float:
        began = time.perf_counter()
        command = [sys.executable, "-m", "chancelab", "mark", scratch / "set.chancelab"]
        subprocess.run([*command, scratch / "in.zip", *options], check=True, capture_output=True)
        return time.perf_counter() - began

    marking = seconds(f"--class-list={scratch}/list.csv", f"--gradebook={scratch}/out.csv")
    pages = seconds(f"--feedback={scratch}/back.zip")
    began = time.perf_counter()
    mark_sheets.answer_key(assignment, "Someone else")
    return [
        (
            f"zip to gradebook, {count} hand-ins, {name}",
            marking,
            10 if count == 2000 else None,
            "s",
        ),
        (f"zip to feedback, {count} hand-ins, {name}", pages, None, "s"),
        (f"one answer key, {name}", 1000 * (time.perf_counter() - began), None, "ms"),
        (f"one hand-in, {name}", (scratch / "one.chancelab").stat().st_size / 1024, None, "KiB"),
    ]
