"""How long it takes to mark a year group in which everyone has answered every question."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import chancelab_resources
from chancelab_core import storage, synthetic
from chancelab_core.course import assigning, enrolling, library, sheets, tutor, writing
from chancelab_core.dataset import Data
from chancelab_core.importing import plan
from chancelab_core.importing.prepare import prepare
from chancelab_core.importing.source import read_file
from chancelab_core.record import Answer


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
    storage.save(assigning.make(data, library.standard_sources()), given_out)
    assignment = assigning.load(given_out)
    answers = {
        step_id: Answer("B" if step.choices else "0.5", "A sentence or two. " * 10 * step.written)
        for step_id, _, step in writing.steps(assignment)
    }
    for number in range(count):
        document = tutor.go(enrolling.enrolled(assignment, f"Student {number}"), "project")
        document = document.committed(document.experiment.trained(200)).with_seal_opened()
        storage.save(tutor.leave(document).noting(answers=answers), folder / f"{number}.chancelab")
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
    sheets.answer_key(assignment, "Someone else")
    keyed = time.perf_counter()
    return [
        (f"chancelab mark, {count} hand-ins, {name}", marked - began, None, "s"),
        (f"one answer key, {name}", 1000 * (keyed - marked), None, "ms"),
        (f"one hand-in, {name}", (folder / "0.chancelab").stat().st_size / 1024, None, "KiB"),
    ]
