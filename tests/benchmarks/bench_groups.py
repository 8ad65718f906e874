"""Dragging a threshold on Who bears it?, with the repaint, and sorting rows into groups."""

import os
import tempfile
import time

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from chancelab.shell import application
from chancelab_core.data import synthetic
from chancelab_core.data.scenarios import scenario
from chancelab_core.experiment import groups, results
from chancelab_core.experiment.experiment import Experiment


def run(quick):
    with tempfile.TemporaryDirectory() as home:
        os.environ["CHANCELAB_HOME"] = home
        app, window = application.prepare(), application.new_window()
        window.resize(1366, 720)
        window.show()
        for rows in (1_000, 100_000):
            data = synthetic.synthetic(scenario("groups"), 1, 1_000, rows)
            experiment = results.prepare(Experiment.start(data).fitted())
            start = time.perf_counter()
            groups.of(experiment)
            yield f"{rows:,} rows: into groups", 1e3 * (time.perf_counter() - start), None, "ms"
            for what, each in (("one for all", ()), ("one for each", (0.5, 0.5))):
                window.bench.edit(lambda _, e=experiment, t=each: groups.with_thresholds(e, t))
                window.workspace.show_page("groups")
                QTest.qWait(500)
                times = list(drag(app, window.workspace.page.chart))
                yield f"{rows:,} rows: drag {what}, p95", np.percentile(times, 95), None, "ms"
        window.shut_down()


def drag(app, chart):
    spots = [chart.position(x, 0).toPoint() for x in np.linspace(0.05, 0.95, 60)]
    QTest.mousePress(chart, Qt.MouseButton.LeftButton, pos=spots[0])
    for spot in spots:
        start = time.perf_counter()
        QTest.mouseMove(chart, spot)
        app.processEvents()
        yield 1e3 * (time.perf_counter() - start)
    QTest.mouseRelease(chart, Qt.MouseButton.LeftButton, pos=spots[-1])
