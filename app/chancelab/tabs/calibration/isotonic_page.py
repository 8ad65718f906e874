"""The isotonic curve, and the Brier score in its three parts."""

import numpy as np

from chancelab.charts import cases
from chancelab.charts.layers import Curve, Dots
from chancelab.charts.placing import Lanes
from chancelab.charts.reliability import ReliabilityChart
from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.widgets.cards import Card
from chancelab.widgets.grid import Grid
from chancelab.widgets.text import Text, markup
from chancelab.wording import phrases
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics import isotonic
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.cache import remembered
from chancelab_core.support.number_format import counted, fixed, share


@remembered(1)
def _lanes(estimates: Estimates) -> Lanes:
    return Lanes.of(estimates.p, estimates.y, countable=2)


class IsotonicPage(Page):
    needs_model = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.brier = self.figure("brier", "Brier score")
        self.miscalibration = self.figure("miscalibration", "= miscalibration")
        self.discrimination = self.figure("discrimination", "− discrimination")
        self.uncertainty = self.figure("uncertainty", "+ uncertainty")
        self.chart = self.named("chart", ReliabilityChart("Estimated probability"))
        self._cases = cases.CaseDots(self.chart, 7)
        self.curve = self.chart.add(Curve("accent", 2.5))
        self._pools = self.chart.add(Dots("accent", size=8))
        self._ring = self.chart.add(Dots("ink", size=18, hollow=True))
        self.stacks = cases.Counts(self.chart, 11)
        self.table = self.named("table", Grid("The pools", choosable=True))
        self.table.chosen.connect(self._choose)
        self.chart.pressed.connect(lambda x: self._choose(int(np.abs(self._pools.x - x).argmin())))
        self.chart.nudged.connect(
            lambda across, up: self._choose((self._chosen or 0) + across + up)
        )
        self._chosen: int | None = None
        self.working = self.named("working", Text(role="well"))
        self.picture = Card("The best curve that only rises", self.chart)
        self.lay_out(
            [],
            [self.brier, self.miscalibration, self.discrimination, self.uncertainty],
            self.picture,
            Card(
                "The pools that the cases chose",
                (self.table, 1),
                self.working,
                note="Equal estimates always share a pool.",
            ),
        )

    def refresh(self, experiment: Experiment) -> None:
        data, estimates = experiment.data, results.validation(experiment)
        pools = results.pools(estimates)
        parts = isotonic.brier_parts(estimates, pools)
        assert parts
        brier, pooled, blind = (
            fixed(v, 4) for v in (parts.brier, parts.recalibrated, parts.uncertainty)
        )
        self.brier.show_value(brier, "the mean of (p − y)²; lower is better")
        self.miscalibration.show_value(
            fixed(parts.miscalibration, 4), f"{brier} − {pooled}: lost to wrong levels"
        )
        self.discrimination.show_value(
            fixed(parts.discrimination, 4), f"{blind} − {pooled}: won by ranking"
        )
        ones, count = estimates.positives, len(estimates)
        self.uncertainty.show_value(
            blind, f"{ones:,}/{count:,} × {count - ones:,}/{count:,}: the labels alone"
        )
        self.working.setText(
            markup(
                "Giving each case its pool’s fraction would score <b>{}</b>. The curve is fitted to these "
                "same cases, so with few of them it finds some miscalibration by luck.",
                pooled,
            )
        )
        fractions = pools.fractions

        def row(at: int) -> list[str]:
            low, high = (
                phrases.estimate(experiment.model, end[at]) for end in (pools.low, pools.high)
            )
            return [
                low,
                high,
                f"{pools.counts[at]:,}",
                f"{pools.positives[at]:,}",
                share(fractions[at]),
            ]

        self.table.show_lazily(
            ["From p", "To p", "Cases", "Label 1", "Fraction"], len(fractions), row
        )
        self.curve.show_thinned(
            np.column_stack([pools.low, pools.high]).ravel(), np.repeat(fractions, 2)
        )
        middles = (pools.low + pools.high) / 2

        def pool(at: int) -> str:
            return "From {} to {}: {} cases, {} with label 1, fraction {}".format(*row(at))

        self._pools.show(middles, fractions, pool)
        if self._chosen is not None:
            self._chosen = min(max(self._chosen, 0), len(fractions) - 1)
        self._ring.show(
            *(() if self._chosen is None else ([middles[self._chosen]], [fractions[self._chosen]]))
        )
        self.table.show_choice(self._chosen)
        lanes = _lanes(estimates)
        places, p, y = lanes.places, lanes.x, lanes.labels
        self.stacks.show(cases.inside_the_edges(lanes))
        self._cases.show(
            p,
            y + 0.02 * lanes.offsets,
            y,
            lambda at: phrases.case_with_estimate(
                data, data.validation, int(places[at]), phrases.estimate(experiment.model, p[at])
            ),
        )
        self.picture.say(
            f"The isotonic (CORP) curve; {cases.sample_note(count, 'validation rows')}."
        )
        first, last = share(fractions[0], 2), share(fractions[-1], 2)
        self.chart.describe(
            f"The curve rises in {counted(len(fractions), 'pool')}, from {first} to {last}."
            + ("" if self._chosen is None else f" {pool(self._chosen)}.")
        )

    def _choose(self, place: int) -> None:
        self._chosen = place
        self.update_view()
