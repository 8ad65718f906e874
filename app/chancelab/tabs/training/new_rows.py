"""Validation rows over what the model believes: all of them with its mistakes, or just the first."""

import numpy as np

from chancelab.charts import cases, placing
from chancelab.charts.layers import Dots, Note
from chancelab.charts.surface import SurfaceChart
from chancelab.wording import phrases
from chancelab_core.experiment import results, surface
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.arrays import Floats, Ints
from chancelab_core.support.number_format import chance, equals
from chancelab_core.support.translation import tr


class NewRows:
    def __init__(self, chart: SurfaceChart) -> None:
        self._chart = chart
        self.dots = chart.add(cases.MixedCases())
        self.wrong = chart.add(Dots("bad", size=24, hollow=True))
        self.first = chart.add(Dots("accent", size=14))
        self._ring = chart.add(Dots("accent", size=32, hollow=True))
        self.note = chart.add(Note("accent", 15, bold=True, backed=True))

    def show(self, experiment: Experiment, every: bool, first: bool) -> None:
        """Call it after the chart has been drawn."""
        absent = self._chart.dots if every else self.dots
        absent.show(np.empty(0), np.empty(0), np.empty(0, np.int64), str)
        for layer in (self.wrong, self.first, self._ring, self.note):
            layer.show()
        if every:
            self._show_all(experiment)
        if first:
            self._show_first(experiment)

    def _show_all(self, experiment: Experiment) -> None:
        estimates, classes = results.validation(experiment), phrases.classes(experiment.data)
        places = placing.drawn(estimates.y)
        (x, y), labels = self._spots(experiment, places), estimates.y[places].astype(np.int64)
        self.dots.show(x, y, labels, lambda at: classes[labels[at]])
        wrong = (estimates.p[places] >= experiment.settings.threshold) != labels
        self.wrong.show(x[wrong], y[wrong])
        self._chart.key(*self.dots.key(classes), (self.wrong.mark, tr("on the wrong side")))

    def _show_first(self, experiment: Experiment) -> None:
        x, y = self._spots(experiment, np.array([0]))
        self.first.show(x, y)
        self._ring.show(x, y)
        p = equals(chance(results.validation(experiment).p[0]))
        across, up = np.mean(self._chart.spans, axis=1)
        anchor = (1.15 if x[0] > across else -0.15, float(y[0] < up))
        self.note.show(tr("a new case: p {p}", p=p), x[0], y[0], anchor)

    def _spots(self, experiment: Experiment, places: Ints) -> tuple[Floats, Floats]:
        """With one input, a case stands at its probability."""
        data, (across, up) = experiment.data, self._chart.spans
        rows = data.validation.take(places)
        values = [surface.own_values(data, rows, axis) for axis in experiment.axes]
        x, y = [*values, results.validation(experiment).p[places]][:2]
        return np.clip(x, *across), np.clip(y, *up)
