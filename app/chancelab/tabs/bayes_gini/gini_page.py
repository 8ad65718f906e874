"""A bag of balls, the square of all pairs, and an experiment that draws them."""

from functools import partial
from itertools import accumulate

import numpy as np

from chancelab.charts.chart import UNIT, Chart
from chancelab.charts.layers import Areas, Curve, Dots, Note
from chancelab.page.base import Page
from chancelab.page.in_a_step import is_covered
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.tabs.bayes_gini.bag_chart import BagChart
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button, Labelled
from chancelab.widgets.layout import holder, row
from chancelab.widgets.numbers import NumberField
from chancelab.widgets.text import Text, glyph, markup
from chancelab_core.counting import gini
from chancelab_core.experiment.counting_examples import COLOURS, Bag
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.limits import BALLS
from chancelab_core.support.number_format import (
    counted,
    exact_and_decimal,
    grouped,
    share,
)
from chancelab_core.support.translation import Phrase, tr

_MOST_PAIRS = int(Bag.pairs.range.high)

_WHITE = COLOURS.index(Phrase("white"))


class GiniPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.counts = [NumberField(BALLS, 46) for _ in COLOURS]
        for place, (field, colour) in enumerate(zip(self.counts, COLOURS, strict=True)):
            field.setAccessibleName(tr("{colour} balls", colour=colour))
            field.entered.connect(partial(self._fill, place))
            field.refused.connect(bench.refused)
        bag = [
            self.named(colour.source, Labelled(colour().capitalize(), field))
            for colour, field in zip(COLOURS, self.counts, strict=True)
        ]
        self.index = self.figure("index", tr("Gini index: the chance that two draws differ"))
        self.drawn = self.figure("drawn", tr("Share of drawn pairs that differed"))
        self.square = self.named(
            "square", Chart(tr("Every pair of draws as an area"), square=True, axes=False)
        )
        self._rest = self.square.add(Areas("wash", outline="edge"))
        self._same = [self.square.add(Areas(colour, outline="muted")) for colour in theme.BALLS]
        self._balls = [self.square.add(Dots(colour, outline="muted")) for colour in theme.BALLS]
        self._areas = [self.square.add(Note(backed=True)) for _ in COLOURS]
        self.square.frame((-0.09, 1.01), (-0.01, 1.09))
        self.chart = self.named(
            "chart",
            Chart(tr("The share of differing pairs"), tr("Pairs drawn"), tr("Share that differed")),
        )
        self._target = self.chart.add(Curve("muted", 1.5, "dashed"))
        self._share = self.chart.add(Curve("accent", 1.8))
        self._end = self.chart.add(Dots("accent", size=9))
        self.draws = {
            n: Button(tr("Draw {n}", n=grouped(n)), partial(self._draw, n), "primary" * (n == 10))
            for n in (1, 10, 100, 1_000)
        }
        self._again = Button(tr("Start again"), lambda: bench.set(Bag.pairs.to(0)), "link")
        self.last = self.named("last_pair", Text(role="muted"))
        self.bag = self.named("bag", BagChart())
        self.bag.repainted.connect(self._mix)
        bag_card = Card(tr("The bag"), self.bag, note=tr("Click a ball to repaint it."))
        square = Card(
            tr("Every pair of draws"),
            self.square,
            note=tr("First draw across, second down. The squares are pairs of one colour."),
        )
        self.lay_out(
            bag,
            [(self.index, 1), (self.drawn, 1)],
            holder(row((self.only_with(bag_card, "bag"), 1), (square, 1), spacing=10)),
            Card(
                tr("Draw pairs and see"),
                self.named("pairs", Bar(*self.draws.values(), self._again, gap=6)),
                self.chart,
                self.last,
            ),
        )

    def refresh(self, experiment: Experiment) -> None:
        balls, wanted = experiment.examples.bag.balls, experiment.examples.bag.pairs
        for field, count in zip(self.counts, balls, strict=True):
            field.show_value(count)
        paints = [
            at
            for at, one in enumerate(COLOURS)
            if at <= _WHITE or balls[at] or self.shows(one.source)
        ]
        self.bag.show_balls(balls, paints)
        total, index = sum(balls), gini.gini(balls)
        empty = "" if total else tr("The bag is empty. Put in some balls.")
        squares = "".join(f" − ({count}/{total})²" for count in balls if count)
        self.index.show_value(exact_and_decimal(index), empty or f"1{squares}")
        self._show_square(balls)
        area = "?" if is_covered(self, "index") else share(index)
        differ = tr("the colours differ: {index} of the square", index=area)
        self.square.key((self._rest.mark, empty or differ))
        self.square.describe(
            empty or tr("Pairs of different colours cover {index} of the square.", index=area)
        )
        pairs = gini.draw_pairs(balls, wanted, experiment.data.seed)
        count, running = len(pairs), gini.running_share(pairs)
        for button in self.draws.values():
            button.disable_because(
                empty
                or (tr("That is the most pairs there can be.") if count == _MOST_PAIRS else "")
            )
        self._again.disable_because("" if count else tr("No pair has been drawn."))
        if count:
            self.drawn.show_value(
                share(running[-1]), f"{grouped(gini.differing(pairs)[-1])} / {grouped(count)}"
            )
            marks = (
                markup(
                    "{} {}",
                    glyph("○" if b == _WHITE else "●", "ink" if b < 2 else theme.BALLS[b]),
                    COLOURS[b](),
                )
                for b in pairs[-1]
            )
            first, second = marks
            self.last.setText(
                markup(tr("The last pair: {first} and {second}"), first=first, second=second)
            )
        else:
            self.drawn.show_value(
                tr("undefined") if empty else tr("none yet"), empty or tr("Press Draw 10.")
            )
            self.last.setText(tr("Each ball is put back before the next is drawn."))
        reach = max(count, 10)
        self.chart.frame((-0.02 * reach, 1.03 * reach), UNIT)
        aimed = self.shows("index_line")
        target = float(index) if aimed and index is not None else None
        self._target.show_horizontal(target, self.chart.spans[0])
        self._share.show_thinned(np.arange(1.0, count + 1), running)
        self._end.show([count] * bool(count), running[-1:])
        entries = [(self._share.mark, tr("drawn")), (self._target.mark, tr("Gini index"))]
        self.chart.key(*entries[: 1 + aimed])
        self.chart.describe(
            counted(
                "After {count} pair, the share that differed is {value}.",
                "After {count} pairs, the share that differed is {value}.",
                count,
                value=self.drawn.value.text(),
            )
        )

    def _show_square(self, balls: tuple[int, ...]) -> None:
        total = sum(balls)
        self._rest.show(*([(0, 0, 1, 1)] if total else []))
        for place, (count, end) in enumerate(zip(balls, accumulate(balls), strict=True)):
            low, high = (end - count) / (total or 1), end / (total or 1)
            self._same[place].show(*([(low, 1 - high, high, 1 - low)] if count else []))
            words = f"{COLOURS[place]}\n{share((high - low) ** 2)}" if high - low > 0.155 else ""
            self._areas[place].show(words, (low + high) / 2, 1 - (low + high) / 2)
            along = (np.arange(end - count, end) + 0.5) / (total or 1)
            self._balls[place].show(
                [*along, *[-0.048] * count],
                [*[1.048] * count, *(1 - along)],
                partial(_ball, COLOURS[place](), count, total),
                [max(5, min(16, 260 / (total or 1)))] * 2 * count,
            )

    def _fill(self, place: int, count: int) -> None:
        balls = self.bench.experiment.examples.bag.balls
        self._mix((*balls[:place], count, *balls[place + 1 :]))

    def _mix(self, balls: tuple[int, ...]) -> None:
        if balls != self.bench.experiment.examples.bag.balls:
            self.bench.set(Bag.balls.to(balls), Bag.pairs.to(0))

    def _draw(self, more: int) -> None:
        self.bench.set(
            Bag.pairs.to(min(self.bench.experiment.examples.bag.pairs + more, _MOST_PAIRS))
        )


def _ball(colour: str, count: int, total: int, _: int) -> str:
    return tr("{colour}: {count} of {total} balls", colour=colour, count=count, total=total)
