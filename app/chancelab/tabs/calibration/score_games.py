"""Two scores to play with in a lesson: the Brier score as squares, and the AUC as drawn pairs."""

from functools import partial

import numpy as np

from chancelab.charts.cases import CaseDots
from chancelab.charts.chart import UNIT, Chart
from chancelab.charts.layers import Areas, Curve, Dots, Note
from chancelab.page.base import Page
from chancelab.page.in_a_step import is_covered
from chancelab.widgets.cards import Card, Figure
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import holder, row
from chancelab.widgets.numbers import hundredths, steps
from chancelab.wording import phrases
from chancelab_core.experiment import results
from chancelab_core.experiment.counting_examples import Bag
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.probability_examples import LossExample
from chancelab_core.metrics.pairs import Pairs, brier_of_two
from chancelab_core.support.number_format import chance, counted, grouped, plain, share
from chancelab_core.support.translation import tr

_LAST = 5  # pairs on show


class Squares:
    """Two cases, one of each label, that were given the same estimate."""

    def __init__(self, page: Page, score: Figure) -> None:
        self._page, self._score, bench = page, score, page.bench
        slider = page.slider(LossExample.loss_p, steps(0, 100), 420)
        slider.label.setText(tr("The estimate for both"))
        self.slider = page.only_with(slider, LossExample.loss_p.name)
        chart = Chart(tr("Each error as a square"), square=True, axes=False)
        self.chart = page.named("squares", chart)
        chart.frame((-0.2, 1.2), (-0.26, 1.14))
        self.areas = [chart.add(Areas(one, one, hatched=True)) for one in ("zero", "one")]
        chart.add(Curve("ink", 2)).show([0, 1], [0, 0])
        self._cases, self._estimate = CaseDots(chart, 20), chart.add(Dots("accent", "d", 20))
        self._sides = [chart.add(Note(size=16, bold=True, backed=True)) for _ in range(2)]
        self._ends = [chart.add(Note(size=14)) for _ in range(2)]
        self._p = chart.add(Note("accent", 16, bold=True))
        chart.dragged.connect(lambda x: bench.preview(LossExample.loss_p.to(hundredths(x))))
        chart.released.connect(bench.release)
        self.card = page.only_with(Card(chart.accessibleName(), (chart, 1)), "squares")

    def show(self, experiment: Experiment) -> None:
        p, names = experiment.examples.loss.loss_p, phrases.classes(experiment.data)
        told = []
        for label, (left, side) in enumerate(((0, p), (p, 1 - p))):
            self.areas[label].show((left, 0, left + side, side))
            words = f"{plain(side, 2)} × {plain(side, 2)}"
            if not is_covered(self._page, "brier"):
                words += f" = {plain(side**2, 4)}"
            if side > 0.45:
                self._sides[label].show(words, left + side / 2, side / 2)
            else:  # above its own square, and clear of the larger one
                self._sides[label].show(words, p, side + 0.02, (1 - label, 1))
            self._ends[label].show(f"{phrases.short(names[label], 10)}\ny = {label}", label, -0.15)
            told.append(f"{names[label]}: {words}.")
        self._cases.show(
            np.array([0.0, 1.0]), np.zeros(2), np.array([False, True]), told.__getitem__
        )
        self._estimate.show([p], [0])
        self._p.show(f"p = {plain(p, 2)}", p, -0.065)
        self.chart.describe(" ".join(told))
        self._score.show_value(
            plain(brier_of_two(p), 4),
            f"({plain(p**2, 4)} + {plain((1 - p) ** 2, 4)}) / 2",
            tr("Brier score of these two"),
        )


class DrawnPairs:
    def __init__(self, page: Page, score: Figure) -> None:
        self._page, self._score = page, score
        self.chart = page.named("pairs", Chart(tr("The last pairs drawn"), tr("Estimate")))
        self._right = self.chart.add(Curve("good", 4))
        self._wrong = self.chart.add(Curve("bad", 4))
        self._cases = CaseDots(self.chart, 22)
        buttons = (
            Button(tr("Draw {n}", n=n), partial(self._draw, n), "primary" * (n == 1))
            for n in (1, 10, 100)
        )
        self.buttons = page.for_lessons("draw", holder(row(*buttons, spacing=6)))
        self.card = page.only_with(Card(self.chart.accessibleName(), (self.chart, 1)), "pairs")
        self.trail = page.named("settling", Chart(tr("The share so far"), tr("Pairs drawn")))
        self.shares = self.trail.add(Curve("accent", 2.5))
        self._latest = self.trail.add(Dots("accent", size=13))
        self.trail_card = page.only_with(
            Card(self.trail.accessibleName(), (self.trail, 1)), "settling"
        )

    def show(self, experiment: Experiment) -> None:
        data, estimates = experiment.data, results.validation(experiment)
        pairs = Pairs.drawn(estimates, experiment.examples.bag.pairs, data.seed)
        count, ones, zeros = len(pairs.ones), pairs.ones[-_LAST:], pairs.zeros[-_LAST:]
        first, heights = count - len(ones) + 1, -np.arange(float(len(ones)))
        names = [(at, tr("pair {number}", number=grouped(first - int(at)))) for at in heights]
        self.chart.frame(UNIT, (0.5 - _LAST, 0.5), None, names)
        lines = [[(a, at), (b, at)] for a, b, at in zip(ones, zeros, heights, strict=True)]
        told = not is_covered(self._page, "auc")
        self._right.show_segments(one for one in lines if told and one[0] >= one[1])
        self._wrong.show_segments(one for one in lines if told and one[0] < one[1])
        p, labels = np.append(ones, zeros), np.repeat([True, False], len(ones))
        self._cases.show(p, np.tile(heights, 2), labels, lambda at: chance(p[at], 2))
        orders = [(self._right.mark, tr("right order")), (self._wrong.mark, tr("wrong order"))]
        self.chart.key(*self._cases.key(phrases.classes(data)), *orders * told)
        self.chart.describe(
            "; ".join(
                f"▲ {chance(a, 2)}, ● {chance(b, 2)}" for a, b in zip(ones, zeros, strict=True)
            )
        )
        self.trail.frame((0, 1.04 * max(count, 20)), UNIT)
        self.shares.show_thinned(np.arange(1.0, count + 1), pairs.shares_so_far)
        self._latest.show_one(count, pairs.share)
        self.trail.describe(share(pairs.share, 2))
        self._score.show_value(
            share(pairs.share, 2),
            counted(
                "{right} of {count} pair",
                "{right} of {count} pairs",
                count,
                right=plain(pairs.right),
            ),
            tr("Pairs in the right order"),
        )

    def _draw(self, more: int) -> None:
        bench = self._page.bench
        wanted = bench.experiment.examples.bag.pairs + more
        bench.set(Bag.pairs.to(min(wanted, int(Bag.pairs.range.high))))
