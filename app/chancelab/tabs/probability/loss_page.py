"""The penalty for one estimate, and two classifiers compared on a few."""

import numpy as np
from PySide6.QtCore import Qt

from chancelab.charts.chart import UNIT, Chart
from chancelab.charts.layers import Curve, Dots
from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import row
from chancelab.widgets.numbers import hundredths, steps
from chancelab.widgets.text import Text
from chancelab.wording import phrases
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.worked_examples import MAX_COMPARED, LossExample
from chancelab_core.models.logistic import stated_penalties
from chancelab_core.support.limits import LABEL, PROBABILITY
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import tr

_TOP = 5.0
_CURVE = np.concatenate([np.geomspace(0.004, 0.1, 30), np.linspace(0.11, 1, 60)])


class LossPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        label = self.options(LossExample.loss_label, {1: tr("▲ label 1"), 0: tr("● label 0")})
        estimate = self.slider(LossExample.loss_p, steps(1, 99), 240)
        self.given = self.figure("given", tr("Given to what happened"))
        self.penalty = self.figure("penalty", tr("Penalty"))
        self.losses = [
            self.figure(f"loss_{n.lower()}", tr("Loss of classifier {n}", n=n)) for n in "AB"
        ]
        self.chart = self.named(
            "chart",
            Chart(
                tr("The penalty"),
                tr("Estimated probability of label 1"),
                tr("Penalty (nats)"),
                cursor=Qt.CursorShape.SplitHCursor,
            ),
        )
        self._curves = {1: self.chart.add(Curve("one", 2.5)), 0: self.chart.add(Curve("zero", 2.5))}
        self._other = self.chart.add(Curve("edge", 1.2, "dashed"))
        self.point = self.chart.add(Dots("accent", size=18))
        self.chart.frame(UNIT, (-0.15, _TOP + 0.15))
        self.chart.dragged.connect(
            lambda x: bench.preview(LossExample.loss_p.to(hundredths(x, 1, 99)))
        )
        self.chart.released.connect(bench.release)
        self.chart.nudged.connect(self._nudge)
        self.table = self.named("compared", Grid(tr("Two classifiers"), row_height=30))
        self.table.edited.connect(self._edit)
        self.verdict = self.named("verdict", Text(role="well"))
        self._add = self.button("add_case", tr("Add a case"), self._add_case, "link")
        self._remove = self.button("remove_case", tr("Remove the last"), self._remove_case, "link")
        self.lay_out(
            [label, estimate],
            [self.given, self.penalty, *self.losses],
            Card(
                tr("Confident mistakes cost most"),
                self.chart,
                note=tr("Drag the point along the curve."),
            ),
            Card(
                tr("Two classifiers, the same cases"),
                (self.table, 100),
                row(self._add, self._remove, None, spacing=16),
                self.verdict,
                None,
                note=tr("Click a box to change it."),
            ),
        )

    def refresh(self, experiment: Experiment) -> None:
        example = experiment.examples.loss
        label, p = example.loss_label, example.loss_p
        given, penalty = plain(p if label else 1 - p), example.one_case.loss or 0.0
        self.given.show_value(
            given, tr("p itself, for label 1") if label else tr("1 − {p}, for label 0", p=plain(p))
        )
        self.penalty.show_value(phrases.loss(penalty), f"−ln({given})")
        for shown, curve in self._curves.items():
            x = _CURVE if shown else 1 - _CURVE
            (curve if shown == label else self._other).show(x, stated_penalties(x, shown))
        self._curves[1 - label].show()
        self.point.show(
            [p],
            [min(penalty, _TOP)],
            lambda _: tr("p = {p} costs {loss}", p=plain(p), loss=phrases.loss(penalty)),
        )
        self.chart.key(
            (self._curves[label].mark, tr("if label {label}", label=label)),
            (self._other.mark, tr("if label {label}", label=1 - label)),
        )
        self.chart.describe(
            tr(
                "For label {label}, p = {p} has penalty {loss}.",
                label=label,
                p=plain(p),
                loss=phrases.loss(penalty),
            )
        )
        self._compare(example)

    def _compare(self, example: LossExample) -> None:
        classifiers, count = example.classifiers, len(example.compared)
        first, second = (stated_penalties(one.p, one.y).tolist() for one in classifiers)
        self.table.show_rows(
            [tr("Label"), "A’s p", tr("A’s penalty"), "B’s p", tr("B’s penalty")],
            [
                [_box(label), _box(a), phrases.loss(for_a), _box(b), phrases.loss(for_b)]
                for (label, a, b), for_a, for_b in zip(example.compared, first, second, strict=True)
            ],
        )
        self.table.cap_height()
        for figure, one, each in zip(self.losses, classifiers, (first, second), strict=True):
            figure.show_value(
                phrases.loss(one.loss),
                tr("total penalty {loss} / {count}", loss=phrases.loss(sum(each)), count=count),
            )
        a, b = (round(one.loss or 0, 12) for one in classifiers)
        self.verdict.setText(
            tr("The two losses are equal, so neither is the better on these cases.")
            if a == b
            else tr(
                "{value} has the lower loss: it was less surprised by what happened.",
                value="A" if a < b else "B",
            )
        )
        self._add.disable_because(tr("The table is full.") if count == MAX_COMPARED else "")
        self._remove.disable_because(tr("One case has to stay.") if count == 1 else "")

    def _edit(self, place: int, column: int, text: str) -> None:
        def change(experiment: Experiment) -> Experiment:
            cases = list(experiment.examples.loss.compared)
            label, a, b = cases[place]
            value = (PROBABILITY if column else LABEL).number(text)
            cases[place] = {0: (int(value), a, b), 1: (label, value, b), 3: (label, a, value)}[
                column
            ]
            return experiment.set(LossExample.compared.to(tuple(cases)))

        self.bench.edit(change)

    def _nudge(self, across: int, up: int) -> None:
        self.bench.set(
            LossExample.loss_p.to(
                hundredths(self.bench.experiment.examples.loss.loss_p + (across + up) / 100, 1, 99)
            )
        )

    def _add_case(self) -> None:
        self.bench.set(
            LossExample.compared.to((*self.bench.experiment.examples.loss.compared, (1, 0.5, 0.5)))
        )

    def _remove_case(self) -> None:
        self.bench.set(LossExample.compared.to(self.bench.experiment.examples.loss.compared[:-1]))


def _box(value: float) -> str:
    return cell(plain(value), editable=True)
