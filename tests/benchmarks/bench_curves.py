"""Curves and penalty: a frame of each drag in the real window, and a fit beside scikit-learn's."""

import gc
import os
import tempfile
import time
from statistics import median
from timeit import repeat

from PySide6.QtWidgets import QApplication
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures
from threadpoolctl import threadpool_limits

from chancelab.shell import application
from chancelab_core.classifiers.curved_model import Shape
from chancelab_core.data.scenarios import scenario
from chancelab_core.data.synthetic import synthetic
from chancelab_core.experiment import curves
from chancelab_core.experiment.experiment import Experiment


def frames(window, rows, shape):
    """The median of each. A slider finds its fits ready, from the chart of losses; a row cannot."""
    bench, page = window.bench, window.workspace.page
    chart = page.parts["surface"]

    def timed(view, begin, move, places, end):
        start = Experiment.start(
            synthetic(scenario("curved"), training_rows=rows, validation_rows=rows)
        )
        page.record.view.show_value(view)
        bench.edit(lambda _: curves.with_shape(start, shape))
        begin()
        while page.busy:
            QApplication.processEvents()
            time.sleep(0.001)
        times = []
        for place in places:
            began = time.perf_counter()
            move(place)
            QApplication.processEvents()
            times.append(1000 * (time.perf_counter() - began))
        end()
        return median(times)

    for name, slider in (("degree", page.degree), ("penalty", page.penalty)):
        hold = lambda down, slider=slider: lambda: slider.setSliderDown(down)  # noqa: E731
        yield (
            name,
            timed(name, hold(True), slider.setValue, range(slider.maximum(), -1, -1), hold(False)),
        )
    yield (
        "a row",
        timed(
            "degree",
            lambda: chart.pressed.emit(*bench.experiment.data.training.values[0]),
            lambda place: chart.dragged.emit(place / 10, place / 20),
            range(-20, 20),
            chart.released.emit,
        ),
    )


def fit(rows, shape):
    draws = [synthetic(scenario("curved"), training_rows=rows) for _ in range(3)]
    x, y = draws[0].training.values, draws[0].training.labels

    def scikit():
        terms = PolynomialFeatures(shape.degree, include_bias=False).fit_transform(x)
        LogisticRegression(C=1 / (shape.penalty * rows), solver="newton-cholesky", tol=1e-8).fit(
            terms, y
        )

    ours, peer = (
        1000 * min(repeat(work, number=1, repeat=3))
        for work in (lambda: shape.fitted(draws.pop()), scikit)
    )
    return f"fit, {rows:,} rows, degree {shape.degree}", ours, peer, "ms"


def run(quick):
    with tempfile.TemporaryDirectory() as home, threadpool_limits(1):
        os.environ["CHANCELAB_HOME"] = home
        application.prepare()
        gc.disable()
        window = application.new_window()
        window.resize(1366, 720)
        window.show()
        window.workspace.show_page("curves")
        for rows in (1_000,) if quick else (64, 1_000):
            for shape in (Shape(2, 0.01), Shape(8, 0.01), Shape(8)):
                for what, ours in frames(window, rows, shape):
                    yield (
                        f"{rows:,} rows, degree {shape.degree}, penalty {shape.penalty:g}: dragging {what}",
                        ours,
                        None,
                        "ms",
                    )
        window.shut_down()
        yield from (fit(100_000, Shape(degree, 0.001)) for degree in (2, 6))
