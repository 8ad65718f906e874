"""The penalty for one estimate, and two classifiers compared on a few."""

import numpy as np
from PySide6.QtCore import Qt

from chancelab.charts.chart import UNIT, Chart
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.tabs.probability import label_words
from chancelab.tabs.probability.betting import Betting
from chancelab.tabs.probability.estimate_lanes import EstimateLanes
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Segmented
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import row
from chancelab.widgets.numbers import hundredths, steps
from chancelab.widgets.text import Text
from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.probability_examples import MAX_COMPARED, LossExample
from chancelab_core.models.logistic import stated_penalties
from chancelab_core.support.limits import LABEL, PROBABILITY
from chancelab_core.support.number_format import fixed, plain
from chancelab_core.support.translation import tr

_TOP = 5.0
_HALVINGS = np.array([1, 0.5, 0.25, 0.125])
_CURVE = np.concatenate([np.geomspace(0.004, 0.1, 30), np.linspace(0.11, 1, 60)])


class LossPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self._label = Segmented(LossExample.loss_label.label, {})
        self.bind(self._name_labels)
        label = self.choice(LossExample.loss_label, self._label)
        estimate = self.slider(LossExample.loss_p, steps(1, 99), 240)
        self.given = self.figure("given", tr("Given to what happened"))
        self.penalty = self.figure("penalty", tr("Penalty"))
        self.losses = [
            self.figure(f"loss_{n.lower()}", tr("Loss of classifier {n}", n=n)) for n in "AB"
        ]
        self.chart = self.named(
            "chart", Chart(tr("The penalty"), cursor=Qt.CursorShape.SplitHCursor)
        )
        self._curves = {1: self.chart.add(Curve("one", 2.5)), 0: self.chart.add(Curve("zero", 2.5))}
        self._other = self.chart.add(Curve("edge", 1.2, "dashed"))
        self._rungs = self.chart.add(Dots("ink", size=9))
        self._rung_notes = [self.chart.add(Note("ink", 14)) for _ in _HALVINGS]
        self.point = self.chart.add(Dots("accent", size=18))
        self._note = self.chart.add(Note("accent", 15, bold=True))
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
        self.lanes = self.for_lessons("estimates", EstimateLanes())
        self.lanes.moved.connect(self._move_estimate)
        self.lanes.released.connect(bench.release)
        self._one = Card(
            tr("Confident mistakes cost most"),
            self.chart,
            note=tr("Drag the point along the curve."),
        )
        self._several = Card(
            tr("Two classifiers, the same cases"),
            (self.table, 100),
            (self.lanes, 100),
            row(self._add, self._remove, None, spacing=16),
            self.verdict,
            None,
            note=tr("Click a box to change it."),
        )
        self.betting = Betting(self)
        self.betting.lanes.nudged.connect(self._nudge)
        self.lay_out(
            [label, estimate, self.betting.button],
            [self.given, self.penalty, *self.losses, *self.betting.figures],
            self.betting.card,
            self._one,
            self._several,
        )

    def _name_labels(self, experiment: Experiment) -> None:
        zero, one = label_words.label_names(experiment.data)
        self._label.offer({1: f"▲ {one}", 0: f"● {zero}"})

    def refresh(self, experiment: Experiment) -> None:
        example, data = experiment.examples.loss, experiment.data
        names = [label_words.label_in_sentence(data, label) for label in (0, 1)]
        across = tr("Estimated probability of {outcome}", outcome=names[1])
        self.chart.titles(across, tr("Penalty") if self.only else tr("Penalty (nats)"))
        both = self.shows("other_label")
        title = (
            tr("What each estimate would cost")
            if both
            else tr("It turned out to be {outcome}", outcome=names[example.loss_label])
        )
        self._one.title.setText(title if self.only else tr("Confident mistakes cost most"))
        label, p = example.loss_label, example.loss_p
        given, penalty = plain(p if label else 1 - p), example.one_case.loss or 0.0
        self.given.show_value(
            given,
            tr("p itself, for {outcome}", outcome=names[1])
            if label
            else tr("1 − {p}, for {outcome}", p=plain(p), outcome=names[0]),
        )
        self.penalty.show_value(phrases.loss(penalty), f"−ln({given})")
        for shown, curve in self._curves.items():
            x = _CURVE if shown else 1 - _CURVE
            (curve if shown == label else self._other).show(x, stated_penalties(x, shown))
        self._curves[1 - label].show()
        if not both:
            self._other.show()
        costs, height = (
            tr("p = {p} costs {loss}", p=plain(p), loss=phrases.loss(penalty)),
            min(penalty, _TOP),
        )
        self.point.show([p], [height], lambda _: costs)
        leftwards = p > 0.85 if label else p > 0.15
        self._note.show(costs if self.only else "", p, height, (1.08 if leftwards else -0.08, 1.8))
        self.chart.key(
            (self._curves[label].mark, tr("if {outcome}", outcome=names[label])),
            *[(self._other.mark, tr("if {outcome}", outcome=names[1 - label]))] * both,
        )
        self.chart.describe(
            tr(
                "For {outcome}, p = {p} has penalty {loss}.",
                outcome=names[label],
                p=plain(p),
                loss=phrases.loss(penalty),
            )
        )
        self._show_halvings(label)
        self._compare(example)
        self._show_lanes(example, data, across)

    def _show_halvings(self, label: int) -> None:
        """Each halving of the chance adds the same to the penalty."""
        wanted, heights = "halvings" in self.only, stated_penalties(_HALVINGS, 1) + 0.0
        across = _HALVINGS if label else 1 - _HALVINGS
        self._rungs.show(*((across, heights) if wanted else ()))
        for note, given, x, y in zip(self._rung_notes, _HALVINGS, across, heights, strict=True):
            words = f"−ln({plain(given)}) = {fixed(y, 2)}" if wanted else ""
            note.show(words, x, y, (0.7 if x == 1 else -0.05, 1.1))

    def _show_lanes(self, example: LossExample, data: Data, across: str) -> None:
        """They would crowd the whole page, so they appear only where a step names them."""
        wanted = "estimates" in self.only
        if wanted:
            self.lanes.show_cases(example, label_words.label_names(data), across)
        self._several.title.setText(
            tr("What each model said, and what it paid")
            if wanted
            else tr("Two classifiers, the same cases")
        )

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
        for name, figure, one, each in zip(
            "AB", self.losses, classifiers, (first, second), strict=True
        ):
            title = (
                tr("Loss of model {n}", n=name)
                if self.only
                else tr("Loss of classifier {n}", n=name)
            )
            figure.setAccessibleName(title)
            figure.show_value(
                phrases.loss(one.loss),
                tr("total penalty {loss} / {count}", loss=phrases.loss(sum(each)), count=count),
                title,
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

    def _move_estimate(self, place: int, p: float) -> None:
        cases = list(self.bench.experiment.examples.loss.compared)
        cases[place] = (*cases[place][:2], p)
        self.bench.preview(LossExample.compared.to(tuple(cases)))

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
