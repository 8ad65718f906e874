"""Classifier B's estimates to drag, one lane for each case, with what each of them costs."""

import numpy as np
from PySide6.QtCore import Qt, Signal

from chancelab.charts.cases import MixedCases
from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.tabs.probability.penalty_rings import PenaltyRings
from chancelab.widgets.numbers import hundredths
from chancelab_core.experiment.probability_examples import MAX_COMPARED, LossExample
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.models.logistic import stated_penalties
from chancelab_core.support.number_format import fixed, plain
from chancelab_core.support.translation import tr


def _prices(model: str, cases: Estimates) -> list[str]:
    return [
        tr("{model} pays {penalty}", model=model, penalty=fixed(penalty, 2))
        for penalty in stated_penalties(cases.p, cases.y).tolist()
    ]


class EstimateLanes(Chart):
    moved = Signal(int, float)
    """The place of a case, and the estimate that is asked for. `released` follows."""

    def __init__(self) -> None:
        name = tr("B’s estimates. Up and down choose a case, and left and right move its estimate.")
        super().__init__(name, cursor=Qt.CursorShape.SplitHCursor)
        self._tracks = self.add(Curve("line", 5))
        self._rings = PenaltyRings(self)
        self._labels = self.add(MixedCases())
        self.rival = self.add(Dots("muted", "s", size=13))
        self._rival_notes = [self.add(Note("muted", 14)) for _ in range(MAX_COMPARED)]
        self.points = self.add(Dots("accent", size=20))
        self._notes = [self.add(Note("ink", 15, bold=True)) for _ in range(MAX_COMPARED)]
        self._place = 0
        self._said: list[str] = []
        self.pressed.connect(self._press)
        self.dragged.connect(self._ask_for)
        self.nudged.connect(self._nudge)

    def show_cases(self, example: LossExample, classes: tuple[str, str], title: str) -> None:
        rival, cases = example.classifiers
        labels, penalties = cases.y.astype(np.int64), stated_penalties(cases.p, cases.y)
        lanes = -np.arange(len(labels), dtype=float)
        self._place = min(self._place, len(labels) - 1)
        ticks = [
            (lane, tr("was {label}", label=classes[label]))
            for lane, label in zip(lanes.tolist(), labels, strict=True)
        ]
        fifths = [(at / 5, plain(at / 5)) for at in range(6)]
        self.frame((-0.12, 1.12), (0.5 - len(lanes), 0.6), fifths, ticks)
        self.titles(title, "")
        self._tracks.show_segments([(0, lane), (1, lane)] for lane in lanes)
        self._labels.show(1.14 * labels - 0.07, lanes, labels, lambda at: classes[labels[at]])
        self._rings.show(cases.p, lanes, penalties)
        self.points.show(cases.p, lanes)
        self.rival.show(rival.p, lanes)
        self.key((self.rival.mark, tr("model A")), (self.points.mark, tr("model B")))
        said = _prices("B", cases)
        for notes, one, words, up in (
            (self._notes, cases, said, 1.5),
            (self._rival_notes, rival, _prices("A", rival), -0.3),
        ):
            for at, note in enumerate(notes):
                if at < len(words):
                    note.show(words[at], one.p[at], lanes[at], (0.5, up))
                else:
                    note.show()
        self._said = [
            f"{tick}: p = {plain(p)}, {words}"
            for (_, tick), p, words in zip(ticks, cases.p.tolist(), said, strict=True)
        ]
        self.describe(self._said[self._place])

    def _press(self, x: float, y: float) -> None:
        self._place = int(abs(self.points.y - y).argmin())

    def _ask_for(self, p: float) -> None:
        self.moved.emit(self._place, hundredths(p, 1, 99))

    def _nudge(self, across: int, up: int) -> None:
        self._place = (self._place - up) % len(self.points.x)
        if across:
            self._ask_for(self.points.x[self._place] + across / 100)
            self.released.emit()
        self.describe(self._said[self._place])
