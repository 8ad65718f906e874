"""How long it takes to mark a year group in which everyone has answered every question."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chancelab_resources
from chancelab_core.course.classroom import assigning, enrolling, mark_sheets
from chancelab_core.course.lessons import library, navigation, written_answers
from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.document.learner_record import Answer
from chancelab_core.importing.choices import plan
from chancelab_core.importing.origin import read_file
from chancelab_core.importing.prepare import prepare
from chancelab_core.saving import chancelab_file


def run(quick: bool) -> list[tuple[str, float, float | None, str]]:
    source = read_file(chancelab_resources.path("samples/tumours.csv"))
    kinds = {
        "standard data": synthetic.synthetic(),
        "569-row table": prepare(source, plan.guess(source)),
    }
    rows: list[tuple[str, float, float | None, str]] = []
    for name, data in kinds.items():
        with tempfile.TemporaryDirectory() as scratch:
            rows += _measure(name, data, 20 if quick else 200, Path(scratch))
    return rows


def _measure(
    name: str, data: Data, count: int, scratch: Path
) -> list[tuple[str, float, None, str]]:
    given_out, folder = scratch / "set.chancelab", scratch / "in"
    folder.mkdir()
    chancelab_file.save(assigning.make(data, library.standard_sources()), given_out)
    assignment = assigning.load(given_out)
    answers = {
        f"{item.key}/{item.step.id}": Answer(
            item.step.choices[1].id if item.step.choices else "0.5",
            "A sentence or two. " * 10 * item.step.written,
        )
        for item in written_answers.items(assignment)
    }
    for number in range(count):
        document = navigation.go(enrolling.enrol(assignment, f"Student {number}"), "project")
        document = document.committed(document.experiment.trained(200)).with_seal_opened()
        chancelab_file.save(
            navigation.leave(document).with_record(answers=answers), folder / f"{number}.chancelab"
        )
    command = [
        sys.executable,
        "-m",
        "chancelab",
        "mark",
        given_out,
        folder,
        "-o",
        scratch / "m.csv",
    ]
    began = time.perf_counter()
    subprocess.run(command, check=True, capture_output=True)
    marked = time.perf_counter()
    mark_sheets.answer_key(assignment, "Someone else")
    keyed = time.perf_counter()
    return [
        (f"chancelab mark, {count} hand-ins, {name}", marked - began, None, "s"),
        (f"one answer key, {name}", 1000 * (keyed - marked), None, "ms"),
        (f"one hand-in, {name}", (folder / "0.chancelab").stat().st_size / 1024, None, "KiB"),
    ]
