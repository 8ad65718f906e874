"""For lessons: many studies of one weight, and a beach where ice cream only seems to burn."""

from functools import partial

import numpy as np

from chancelab.charts.cases import CaseDots
from chancelab.charts.chart import Chart
from chancelab.charts.interval_chart import IntervalChart
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.page.base import Page
from chancelab.style.motion import Glide
from chancelab.tabs.training import ratio_bars
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button
from chancelab.widgets.layout import holder, row
from chancelab.wording import phrases
from chancelab_core.experiment import studies
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.games import MAX_STUDIES, Games
from chancelab_core.support.arrays import Floats
from chancelab_core.support.number_format import counted, grouped, plain
from chancelab_core.support.translation import tr

_FEWEST_LANES = 20
_REACH = 1.3
_RATIOS = [(np.log(1 / n), f"× 1/{n}") for n in (3, 2)] + [(np.log(n), f"× {n}") for n in (1, 2, 3)]


class StudiesChart(Chart):
    """A dot for each study's weight, against the truth. As odds ratios, they have their bars."""

    def __init__(self) -> None:
        super().__init__(tr("What each study found"))
        self.holding, self.missing = self.add(Curve("soft", 3)), self.add(Curve("bad", 4))
        self._typical = self.add(Curve("muted", 1.5, "dotted"))
        self._truth, self._name = self.add(Curve("ink", 2, "dashed")), self.add(Note(size=15))
        self.dots = self.add(Dots("accent", size=13))
        self._glide = Glide(self, self._draw)

    def show_studies(self, experiment: Experiment, error: float | None) -> None:
        """Given a standard error, it shows the weights themselves, and that error either side."""
        found, true = studies.first_weights(experiment), studies.true_weight(experiment)
        lanes, name = max(len(found), _FEWEST_LANES), phrases.input_names(experiment.data)[0]
        up = (-lanes, 0.13 * lanes)
        self.frame((true - _REACH, true + _REACH), up, None if error else _RATIOS, [(up[0], "")])
        self._truth.show_vertical(true, (up[0], 0.03 * lanes))
        said = tr("the truth: {weight}", weight=plain(true)) if error or true else tr("no effect")
        self._name.show(said, true, 0.03 * lanes, (0.5, 1))
        edges = (true - error, true + error) if error else ()
        self._typical.show_segments([(x, up[0]), (x, 0)] for x in edges)
        missed = studies.misses(experiment)
        for curve, wanted in ((self.holding, False), (self.missing, True)):
            curve.show_segments(
                [(np.log(end), -lane) for end in one.interval() or ()]
                for lane, one in enumerate(found)
                if missed[lane] == wanted and not error
            )
        self._glide.to(np.array([one.weight for one in found]).clip(*self.spans[0]))
        if error:
            self.titles(tr("The weight of {name}", name=name), "")
            self.key(
                (self.dots.mark, tr("one team’s weight")),
                (self._typical.mark, tr("one standard error from the truth")),
            )
            self.describe(", ".join(plain(one.weight, 2) for one in found))
        else:
            self.titles(tr("The odds ratio of {name}, with its 95% interval", name=name), "")
            self.key(
                (self.holding.mark, tr("holds the truth")),
                (self.missing.mark, tr("misses the truth")),
            )
            self.describe(
                counted(
                    "{missed} of {count} study missed the truth.",
                    "{missed} of {count} studies missed the truth.",
                    len(found),
                    missed=grouped(sum(missed)),
                )
            )

    def _draw(self, weights: Floats) -> None:
        size = 13 if len(weights) <= 2 * _FEWEST_LANES else 7
        self.dots.show(weights, -np.arange(len(weights)), sizes=size)


class BeachChart(Chart):
    """The days lie in one strip, until the sunshine spreads them out."""

    def __init__(self) -> None:
        super().__init__(tr("Days at the beach"))
        self.days = CaseDots(self, 13)
        self._glide = Glide(self, self._draw)

    def show_days(self, with_sunshine: bool) -> None:
        days = studies.beach()
        ends = [(-1.8, tr("little")), (1.8, tr("a lot"))]
        self.titles(tr("ice cream sold"), tr("sunshine") * with_sunshine)
        self.frame((-2.3, 2.3), (-2.2, 2.2), ends, ends if with_sunshine else [(0, "")])
        strip = 0.9 * (np.arange(len(days.burnt)) * 0.618 % 1 - 0.5)
        self._glide.to(days.sunshine if with_sunshine else strip)
        self.key(*self.days.key((tr("no sunburn"), tr("sunburn"))))
        self.describe(
            tr("The days with sunburn are the sunny ones, whatever ice cream was sold.")
            if with_sunshine
            else tr("The days with sunburn are mostly those when much ice cream was sold.")
        )

    def _draw(self, heights: Floats) -> None:
        days = studies.beach()
        self.days.show(days.ice_cream, heights, days.burnt, lambda _: "")


class StudyPictures:
    def __init__(self, page: Page) -> None:
        self._page = page
        self.studies = page.named("studies", StudiesChart())
        self.beach, self.ratios = BeachChart(), IntervalChart(tr("Odds ratios and intervals"))
        beach = page.named("beach", holder(row((self.beach, 1), (self.ratios, 1), spacing=14)))
        self._buttons = (
            Button(tr("One more study"), partial(self._study, 1), "primary"),
            Button(tr("Ten more"), partial(self._study, 10)),
        )
        self.controls = (
            page.for_lessons("study", holder(row(*self._buttons, spacing=6))),
            page.only_with(page.switch(Games.sunshine), Games.sunshine.name),
        )
        self.cards = (
            page.only_with(Card(self.studies.accessibleName(), (self.studies, 1)), "studies"),
            page.only_with(Card(self.beach.accessibleName(), (beach, 1)), "beach"),
        )

    def refresh(self, experiment: Experiment, error: float | None) -> None:
        games, only = experiment.examples.games, self._page.only
        if "studies" in only:
            self.studies.show_studies(experiment, error if "standard_error" in only else None)
            for button in self._buttons:
                button.disable_because(
                    tr("Every team has reported.") * (games.studies == MAX_STUDIES)
                )
        if "beach" in only:
            self.beach.show_days(games.sunshine)
            names, found = (
                (tr("ice cream sold"), tr("sunshine")),
                studies.beach().weights(games.sunshine),
            )
            ratio_bars.show(self.ratios, list(map(ratio_bars.bar, names, found)))

    def _study(self, more: int) -> None:
        bench = self._page.bench
        bench.set(
            Games.studies.to(min(bench.experiment.examples.games.studies + more, MAX_STUDIES))
        )
