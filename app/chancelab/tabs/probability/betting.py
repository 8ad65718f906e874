"""The game of penalties: name a chance for a request, turn its label over, and pay."""

import numpy as np
from PySide6.QtCore import Qt

from chancelab.charts.cases import MixedCases
from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.page.base import Page
from chancelab.style.motion import Glide
from chancelab.tabs.probability import label_words
from chancelab.tabs.probability.penalty_rings import PenaltyRings
from chancelab.widgets.cards import Card, Figure
from chancelab.widgets.controls import Button
from chancelab.widgets.numbers import hundredths
from chancelab.widgets.text import announce
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.games import REQUESTS, Games
from chancelab_core.experiment.probability_examples import LossExample
from chancelab_core.support.arrays import Floats
from chancelab_core.support.number_format import fixed, plain
from chancelab_core.support.translation import tr


class BetLanes(Chart):
    def __init__(self) -> None:
        name = tr("Your bet on each request. The arrows move it.")
        super().__init__(name, cursor=Qt.CursorShape.SplitHCursor)
        self._tracks = self.add(Curve("line", 5))
        self.rings = PenaltyRings(self)
        self.labels = self.add(MixedCases())
        for look in self.labels.looks:
            look.size *= 2.4
        self._made = self.add(Dots("ink", size=13))
        self.point = self.add(Dots("accent", size=26))
        self._bet = self.add(Note("accent", 15, bold=True))
        self._unknown = self.add(Note("muted", 26, bold=True))
        self._words = [self.add(Note("ink", 16, bold=True)) for _ in REQUESTS]
        self.results = [self.add(Note("ink", 14)) for _ in REQUESTS]
        self._swell = Glide(self, self._show_rings)
        self._lanes = -np.arange(len(REQUESTS), dtype=float)
        self._spots = np.zeros(0)

    def _show_rings(self, penalties: Floats) -> None:
        done = len(self._spots)
        self.rings.show(self._spots, self._lanes[:done], penalties[:done])

    def show_game(self, game: Games, p: float, classes: tuple[str, str]) -> None:
        done, lanes = len(game.bets), self._lanes
        ends = [tr("{p}: surely {label}", p=at, label=classes[at]) for at in (0, 1)]
        ticks = [(0, ends[0]), (0.5, tr("0.5: no idea")), (1, ends[1])]
        self.frame((-0.14, 1.62), (0.55 - len(lanes), 0.7), ticks, [(0, "")])
        self._tracks.show_segments([(0, lane), (1, lane)] for lane in lanes[: done + 1])
        labels = np.array([one.label for one in REQUESTS[:done]], dtype=np.int64)
        self.labels.show(np.full(done, 1.12), lanes[:done], labels, lambda at: classes[labels[at]])
        self._made.show(game.bets, lanes[:done])
        self._spots = np.array(game.bets, float)
        self._swell.to(np.append(game.penalties, np.zeros(len(lanes) - done)))
        for at, request in enumerate(REQUESTS):
            self._words[at].show(request.words() if at <= done else "", 0, lanes[at], (0, 1.55))
            result = at < done and tr(
                "It was {label}. You pay {penalty}.\n{outcome}",
                label=classes[request.label],
                penalty=fixed(game.penalties[at], 2),
                outcome=request.outcome(),
            )
            self.results[at].show(result or "", 1.39, lanes[at])
        bet = "" if game.is_over else tr("your bet: {p}", p=plain(p))
        self.point.show_one(p if bet else None, -done)
        self._bet.show(bet, p, -done, (0.5, -0.4))
        self._unknown.show("?" if bet else "", 1.12, -done)
        last = self.results[done - 1].text if done else ""
        self.describe(f"{last} {self._words[done].text if bet else ''} {bet}".strip())


class Betting:
    """Its parts of the Loss page, which are there only for a step that names them."""

    def __init__(self, page: Page) -> None:
        self._page, self._bench = page, page.bench
        self.button = page.for_lessons(
            "turn_over", Button(tr("Show the truth"), self._go, "primary")
        )
        self.figures = [
            page.for_lessons("paid", Figure(tr("You have paid"))),
            page.for_lessons("coin_paid", Figure(tr("The coin has paid"))),
        ]
        self.lanes = page.named("bets", BetLanes())
        self.lanes.dragged.connect(
            lambda x: page.bench.preview(LossExample.loss_p.to(hundredths(x, 1, 99)))
        )
        self.lanes.released.connect(page.bench.release)
        self.card = page.only_with(Card(tr("Five requests, one at a time"), self.lanes), "bets")
        page.bind(self._show)

    def _show(self, experiment: Experiment) -> None:
        game, (you, coin) = experiment.examples.games, self.figures
        self.button.setText(tr("Play again") if game.is_over else tr("Show the truth"))
        you.show_value(fixed(game.paid, 2), tr("less is better"))
        coin.show_value(fixed(game.coin_paid, 2), tr("it always bets 0.5"))
        if "bets" in self._page.only:
            classes = label_words.label_names(experiment.data)
            self.lanes.show_game(game, experiment.examples.loss.loss_p, classes)

    def _go(self) -> None:
        examples = self._bench.experiment.examples
        bets = () if examples.games.is_over else (*examples.games.bets, examples.loss.loss_p)
        self._bench.set(Games.bets.to(bets), LossExample.loss_p.to(0.5))
        announce(self.lanes, self.lanes.accessibleDescription())
