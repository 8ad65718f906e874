"""The isotonic curve, and the Brier score in its three parts."""

import numpy as np

from chancelab.charts import cases
from chancelab.charts.chart import Point
from chancelab.charts.layers import Curve, Dots
from chancelab.charts.placing import Lanes
from chancelab.charts.reliability import ReliabilityChart
from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.widgets.cards import Card
from chancelab.widgets.grid import Grid
from chancelab.widgets.text import Text, markup
from chancelab.wording import phrases
from chancelab_core.experiment import results, selected_rows
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics import isotonic
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.cache import remembered
from chancelab_core.support.number_format import counted, fixed, grouped, share
from chancelab_core.support.translation import tr


@remembered(1)
def _lanes(estimates: Estimates) -> Lanes:
    return Lanes.of(estimates.p, estimates.y, countable=2)


class IsotonicPage(Page):
    needs_model = shows_scores = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.brier = self.figure("brier", tr("Brier score"))
        self.miscalibration = self.figure("miscalibration", tr("= miscalibration"))
        self.discrimination = self.figure("discrimination", tr("− discrimination"))
        self.uncertainty = self.figure("uncertainty", tr("+ uncertainty"))
        self.chart = self.named("chart", ReliabilityChart(tr("Estimated probability")))
        self._cases = cases.CaseDots(self.chart, 7)
        self.curve = self.chart.add(Curve("accent", 2.5))
        self._pools = self.chart.add(Dots("accent", size=8))
        self._ring = self.chart.add(Dots("ink", size=18, hollow=True))
        self.stacks = cases.Counts(self.chart, 11)
        self.table = self.named("table", Grid(tr("The pools"), choosable=True))
        self.table.chosen.connect(self._choose)
        self.chart.pressed.connect(lambda x: self._choose(self._pool_at(x)))
        self.chart.offer_rows(self._open)
        self.table.activated.connect(lambda index: self._open_pool(index.row()))
        self.chart.nudged.connect(
            lambda across, up: self._choose((self._chosen or 0) + across + up)
        )
        self._chosen: int | None = None
        self.working = self.named("working", Text(role="well"))
        self.picture = Card(tr("The best curve that only rises"), self.chart)
        self.lay_out(
            [],
            [self.brier, self.miscalibration, self.discrimination, self.uncertainty],
            self.picture,
            Card(
                tr("The pools that the cases chose"),
                (self.table, 1),
                self.working,
                note=tr("Equal estimates always share a pool."),
                corner=self.rows_link(lambda: self._open(None)),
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
        self.brier.show_value(brier, tr("the mean of (p − y)²; lower is better"))
        self.miscalibration.show_value(
            fixed(parts.miscalibration, 4),
            tr("{brier} − {pooled}: lost to wrong levels", brier=brier, pooled=pooled),
        )
        self.discrimination.show_value(
            fixed(parts.discrimination, 4),
            tr("{blind} − {pooled}: won by ranking", blind=blind, pooled=pooled),
        )
        ones, count = estimates.positives, len(estimates)
        self.uncertainty.show_value(
            blind,
            tr(
                "{ones}/{count} × {count2}/{count}: the labels alone",
                ones=grouped(ones),
                count=grouped(count),
                count2=grouped(count - ones),
            ),
        )
        self.working.setText(
            markup(
                tr(
                    "Giving each case its pool’s fraction would score <b>{pooled}</b>. The curve is "
                    "fitted to these same cases, so with few of them it finds some miscalibration by "
                    "luck."
                ),
                pooled=pooled,
            )
        )
        fractions = pools.fractions
        self.chart.name_labels(data)

        def row(at: int) -> list[str]:
            low, high = (
                phrases.estimate(experiment.model, end[at]) for end in (pools.low, pools.high)
            )
            return [
                low,
                high,
                grouped(pools.counts[at]),
                grouped(pools.positives[at]),
                share(fractions[at]),
            ]

        self.table.show_lazily(
            [
                tr("From p"),
                tr("To p"),
                tr("Cases"),
                phrases.positives_heading(data),
                tr("Fraction"),
            ],
            len(fractions),
            row,
        )
        self.curve.show_thinned(
            np.column_stack([pools.low, pools.high]).ravel(), np.repeat(fractions, 2)
        )
        middles = (pools.low + pools.high) / 2

        def pool(at: int) -> str:
            low, high, cases, ones, fraction = row(at)
            return tr(
                "From {low} to {high}: {ones} of {cases} with {outcome}, fraction {fraction}",
                outcome=self.chart.outcome,
                low=low,
                high=high,
                cases=cases,
                ones=ones,
                fraction=fraction,
            )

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
            tr(
                "The isotonic (CORP) curve; {sample_note}.",
                sample_note=cases.judged_note(data),
            )
        )
        first, last = share(fractions[0], 2), share(fractions[-1], 2)
        self.chart.describe(
            counted(
                "The curve rises in {count} pool, from {first} to {last}.",
                "The curve rises in {count} pools, from {first} to {last}.",
                len(fractions),
                first=first,
                last=last,
            )
            + ("" if self._chosen is None else f" {pool(self._chosen)}.")
        )

    def _pool_at(self, x: float) -> int:
        return int(np.abs(self._pools.x - x).argmin())

    def _open(self, point: Point | None) -> None:
        experiment, case = self.bench.experiment, self._cases.at(point)
        if point and case is not None and not self.chart.nearest(self._pools, *point, reach=6):
            place = _lanes(results.validation(experiment)).places[case]
            self.show_rows_at_dot(selected_rows.at_validation_dot(experiment, place))
        elif point:
            self._open_pool(self._pool_at(point[0]))
        else:
            self._open_pool(len(self._pools.x) - 1 if self._chosen is None else self._chosen)

    def _open_pool(self, place: int) -> None:
        self._choose(place)
        heading = tr("Pool {number} of {count}", number=place + 1, count=len(self._pools.x))
        self.show_rows(heading, selected_rows.in_pool(self.bench.experiment, place))

    def _choose(self, place: int) -> None:
        self._chosen = place
        self.update_view()
