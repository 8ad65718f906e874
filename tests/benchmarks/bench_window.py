"""The real window: first showings, drags, stalls, cancelling and memory, each size in a process.

With --all, as `python bench_window.py ROWS FEATURES --all`, every page's and drag's figure is shown.
"""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
import traceback
from pathlib import Path

import numpy as np
import psutil
import stalls
import tables
from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QSlider

from chancelab.files.actions import FileActions
from chancelab.importer.dialog import ImportDialog
from chancelab.main import main as start
from chancelab.page import catalogue
from chancelab.widgets import dialogs
from chancelab_core.data.synthetic import redrawn
from chancelab_core.experiment import results
from chancelab_core.experiment.counting_examples import TableExample
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings

CHART_DRAGS = [
    ("calculator", "chart"),
    ("loss", "chart"),
    ("by_hand", "map"),
    ("decide", "chart"),
    ("sweep", "chart"),
    ("sweep", "roc"),
    ("capacity", "workload"),
    ("bayes", "chart"),
    ("splits", "chart"),
]
SLIDERS = [
    ("draws", "draws_chance"),
    ("decide", "threshold"),
    ("chance", "confidence"),
    ("population", "base_rate"),
    ("population", "shift"),
    ("by_hand", "hand_sure"),
    ("samples", "training_rows"),
    ("tree", "depth"),
]


def run(quick):

    for rows, features in tables.sizes(quick):
        command = [sys.executable, __file__, str(rows), str(features)]
        as_the_program_runs = {**os.environ, "OPENBLAS_NUM_THREADS": "1"}
        output = subprocess.run(
            command, env=as_the_program_runs, stdout=subprocess.PIPE, check=True
        ).stdout
        for what, value, unit in map(json.loads, output.splitlines()):
            yield f"{rows:,} × {features}: {what}", value, None, unit


class Bench:
    def __init__(self, window, folder):

        self.window, self.bench, self.folder = window, window.bench, folder
        self.events = QApplication.processEvents

    def idle(self):
        while self.bench.job or self.window.workspace.page.busy:
            self.events()
            time.sleep(0.001)
        for _ in range(4):
            self.events()
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # as the real loop does

    def pause(self):
        loop = QEventLoop()
        QTimer.singleShot(1000, loop.quit)
        loop.exec()

    def timed(self, act):
        """Milliseconds from an input to the end of the repaint that it causes."""
        began = time.perf_counter()
        act()
        self.events()
        self.events()
        return 1000 * (time.perf_counter() - began)

    def stall(self, act):
        return stalls.longest_and_total(act, self.idle)

    def part(self, key, name):
        self.window.workspace.show_page(key)
        self.idle()
        return self.window.workspace.page.parts[name]

    def first_showings(self):

        for key in list(catalogue.pages())[1:]:
            yield key, self.timed(lambda key=key: self.window.workspace.show_page(key))
            self.idle()

    def drags(self):

        for key, name in CHART_DRAGS:
            chart = self.part(key, name)
            (left, right), (low, high) = chart.spans
            spots = [
                chart.position(left + s * (right - left), low + s * (high - low)).toPoint()
                for s in np.linspace(0.05, 0.95, 60)
            ]
            QTest.mousePress(chart, Qt.MouseButton.LeftButton, pos=spots[0])
            yield (
                f"{key} {name}",
                np.percentile(
                    [self.timed(lambda s=s, c=chart: QTest.mouseMove(c, s)) for s in spots], 95
                ),
            )
            QTest.mouseRelease(chart, Qt.MouseButton.LeftButton, pos=spots[-1])
        for key, name in SLIDERS:
            slider = self.part(key, name).findChild(QSlider)
            if not slider.isVisible():  # a table has no other samples
                continue
            before = self.bench.experiment
            slider.setSliderDown(True)
            stops = np.linspace(0, slider.maximum(), 40).astype(int).tolist()
            yield (
                f"{key} {name}",
                np.percentile([self.timed(lambda s=s, w=slider: w.setValue(s)) for s in stops], 95),
            )
            slider.setSliderDown(False)
            self.bench.edit(lambda _, before=before: before)
            self.idle()

    def waits(self, size):

        saved, table, files = (
            self.folder / "a.chancelab",
            self.folder / "a.csv",
            self.window.files,
        )
        dialogs.ask = lambda *_, **__: "Replace it"
        dialogs.file_to_write = lambda *_: self.folder / "out.csv"
        self.bench.edit(lambda e: e.reset())
        self.part("train", "batch")
        yield "batch", self.stall(lambda: self.bench.train(100))
        yield "save", self.stall(lambda: files.save_to(saved))
        yield "open", self.stall(lambda: files.open(saved))
        if size[0] * size[1] <= 10_000_000:  # a larger CSV is past the limit of 250 MB
            yield "export", self.stall(lambda: files.export("rows"))
            header = ",".join([*(f"f{i}" for i in range(size[1])), "y"])
            np.savetxt(
                table,
                np.column_stack(tables.arrays(*size)),
                ["%.4f"] * size[1] + ["%d"],
                ",",
                header=header,
                comments="",
            )
            user = QTimer(interval=20)
            user.timeout.connect(
                lambda: [
                    d.accept_button.click()
                    for d in self.window.findChildren(ImportDialog)
                    if d.isVisible()
                ]
            )
            user.start()
            yield "import", self.stall(lambda: files.open(table))
            user.stop()

    def cancelling(self):
        self.bench.edit(lambda e: e.reset())
        self.part("train", "batch")
        self.bench.pace = 5
        for _ in range(5):
            self.bench.train(100)
            time.sleep(0.06)
            yield self.timed(self.window.cancel)
        self.bench.pace = 0

    def mixed_actions(self, count):

        choose, bench = random.Random(count), self.bench
        bench.switch(bench.document)  # or undo would go back into the drags' 100,000 rows
        actions = [
            *[lambda: self.window.workspace.show_page(choose.choice(list(catalogue.pages())))] * 3,
            *[lambda: bench.train(choose.choice([1, 100]))] * 2,
            lambda: bench.set(
                Settings.threshold.to(choose.randrange(100) / 100),
                Settings.bins.to(choose.randrange(2, 12)),
            ),
            lambda: bench.edit(lambda e: e.with_data(redrawn(e.data, seed=choose.randrange(99)))),
            bench.undo,
        ]
        for _ in range(count):
            choose.choice(actions)()
            self.idle()
            QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


def measure(window, folder, size):

    def resident():
        return psutil.Process().memory_info().rss / 2**20

    def worst(what, found):
        for name, value in found.items() if "--all" in sys.argv else ():
            yield f"  {what}: {name}", value, "ms"
        name = max(found, key=found.get)
        yield f"{what}, worst ({name})", found[name], "ms"

    bench = Bench(window, folder)
    bench.bench.pace = 0
    experiment = results.prepare(
        Experiment.start(tables.data(*size))
        .trained(100)
        .set(TableExample.use_rows.to(size != (64, 2)))
    )
    stall, _ = bench.stall(bench.pause)
    yield "longest stall in the first second, while the charts' library loads", stall, "ms"
    bench.bench.edit(lambda _: experiment)
    bench.idle()
    yield from worst("first showing of a page", dict(bench.first_showings()))
    yield "resident after visiting every page", resident(), "MiB"
    bench.bench.set(TableExample.use_rows.to(True))
    yield from worst("drag, 95th percentile", dict(bench.drags()))
    yield "cancel", max(bench.cancelling()), "ms"
    if size == (64, 2):
        bench.mixed_actions(500)
        before = resident()
        bench.mixed_actions(1000)
        yield "growth over 1,000 mixed actions, after 500", resident() - before, "MiB"
    waits = dict(bench.waits(size))
    yield from worst("longest stall", {what: stall for what, (stall, _) in waits.items()})
    yield from ((f"{what} takes", took, "ms") for what, (_, took) in waits.items())


def main():

    def begin(files, _):
        try:
            window = files.parent()
            window.showNormal()
            window.resize(1366, 720)
            for row in measure(window, Path(home), tuple(map(int, sys.argv[1:3]))):
                print(json.dumps(row), flush=True)
        except Exception:
            traceback.print_exc()
            os._exit(1)
        window.shut_down()

        QApplication.exit(0)

    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        os.environ["QT_QPA_PLATFORM"] = "offscreen"
    FileActions.begin = begin
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHANCELAB_HOME"] = home
        return start([])


if __name__ == "__main__":
    sys.exit(main())
