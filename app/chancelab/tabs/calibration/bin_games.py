"""The parts of the Bins page that are there only for a step that names them."""

from dataclasses import replace
from functools import partial

from chancelab.page.base import Page
from chancelab.tabs.calibration.bin_cases import BinCases
from chancelab.tabs.calibration.deal_piles import DealPiles
from chancelab.tabs.calibration.falling_cases import FallingCases
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button
from chancelab.widgets.text import announce
from chancelab.wording import phrases
from chancelab_core.experiment import games, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.games import MAX_DEALS, Games
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


class BinGames:
    def __init__(self, page: Page) -> None:
        self._page, self._bench = page, page.bench
        self._dealers = [
            page.for_lessons("deal", Button(tr("New group"), partial(self._deal, 1), "primary")),
            page.for_lessons("deal_many", Button(tr("100 new groups"), partial(self._deal, 100))),
        ]
        self._drop = page.for_lessons("drop", Button(tr("Drop them"), self._toggle, "primary"))
        self._gather = page.for_lessons("gather", Button(tr("Make dots"), self._regather))
        self.buttons = [*self._dealers, self._drop, self._gather]
        self.hand = page.named("last_deal", BinCases())
        self.piles = page.named("piles", DealPiles())
        self.falling = page.named("falling", FallingCases())
        self._hand_card = Card(tr("The last group"), self.hand)
        self._bins_card = Card(tr("Each case falls into its bin"), self.falling)
        self.cards = [
            page.only_with(self._hand_card, "last_deal"),
            page.only_with(Card(tr("All the groups, piled up"), self.piles), "piles"),
            page.only_with(self._bins_card, "falling"),
        ]
        page.bind(self._show)

    def _show(self, experiment: Experiment) -> None:
        game, few = experiment.examples.games, experiment.examples.few_cases
        classes = phrases.classes(experiment.data)
        full = tr("That is all {most} groups.", most=grouped(MAX_DEALS))
        for button in self._dealers:
            button.disable_because(full if game.deals == MAX_DEALS else "")
        self._drop.setText(tr("Lift them again") if game.dropped else tr("Drop them"))
        dots = game.dropped and game.gathered
        self._gather.setText(tr("Back to the bins") if dots else tr("Make dots"))
        self._gather.disable_because("" if game.dropped else tr("Drop the cases first."))
        self._bins_card.title.setText(
            tr("Each bin becomes one dot") if dots else tr("Each case falls into its bin")
        )
        if {"piles", "last_deal"} & set(self._page.only):
            dealt = game.dealt(experiment.data.seed, few.p, len(few.labels))
            self.hand.show_cases(dealt[-1:].ravel(), classes, flipping=False)
            self._hand_card.title.setText(tr("Group number {count}", count=grouped(game.deals)))
            self.piles.show_piles(games.piles(dealt), sum(few.labels))
        if "falling" in self._page.only:
            estimates = results.validation(experiment)
            self.falling.show_cases(estimates, experiment.settings.bins, classes, game.dropped)
            self.falling.gather(dots)

    def _deal(self, count: int) -> None:
        deals = self._bench.experiment.examples.games.deals
        self._bench.set(Games.deals.to(min(deals + count, MAX_DEALS)))
        announce(self.piles, self.piles.accessibleDescription())

    def _toggle(self) -> None:
        game = self._bench.experiment.examples.games
        changed = replace(game, dropped=not game.dropped, gathered=False)
        self._bench.edit(lambda experiment: experiment.with_group(changed))

    def _regather(self) -> None:
        self._bench.set(Games.gathered.to(not self._bench.experiment.examples.games.gathered))
