"""A pinned model beside the present one, on the same validation rows."""

from dataclasses import replace

from chancelab.charts.layers import Dots
from chancelab.charts.reliability import BinDots, ReliabilityChart
from chancelab.page.base import Page
from chancelab.state.workbench import Workbench
from chancelab.tabs.training import buttons
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.grid import Grid
from chancelab.wording import phrases
from chancelab.wording.text_direction import with_names_isolated
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics import calibration, decision
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.number_format import grouped, in_full, share
from chancelab_core.support.translation import tr


class ComparePage(Page):
    shows_scores = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        pin = self.button(
            "pin", tr("Pin the present model"), lambda: bench.edit(Experiment.with_pin)
        )
        self._unpin = self.button(
            "unpin", tr("Unpin"), lambda: bench.edit(lambda e: replace(e, kept=()))
        )
        self.chart = self.named("chart", ReliabilityChart())
        self._pinned = BinDots(self.chart, Dots("muted", "s", hollow=True))
        self._present = BinDots(self.chart, Dots("accent"))
        self.table = self.named("table", Grid(tr("The two models")))
        self.card = Card(tr("Side by side"), (self.table, 1))
        self.lay_out(
            [
                pin,
                self._unpin,
                None,
                buttons.batch_button(self),
                buttons.update_button(self),
                buttons.fit_button(self),
                buttons.reset_button(self),
            ],
            [],
            Card(tr("Whose estimates come true?"), self.chart),
            self.card,
        )

    def why_idle(self, experiment: Experiment) -> str:
        return experiment.model.why_no_updates if experiment.data.predictions else ""

    def refresh(self, experiment: Experiment) -> None:
        pinned, settings = experiment.pinned, experiment.settings
        self._unpin.disable_because("" if pinned else tr("No model is pinned."))
        present, bins = _judge(experiment, results.validation(experiment))
        kept = results.pinned(experiment)
        other, other_bins = _judge(experiment, kept) if kept else (["–"] * len(present), [])
        self.chart.name_labels(experiment.data)
        self._present.show(bins)
        self._pinned.show(other_bins)
        self.chart.key((self._present.mark, tr("present")), (self._pinned.mark, tr("pinned")))
        self.chart.describe(
            tr(
                "Present model: {sentence} Pinned: {sentence2}",
                sentence=self._present.sentence,
                sentence2=self._pinned.sentence or tr("none."),
            )
        )
        names = [
            phrases.loss_title(experiment.data),
            tr("Cost at threshold {threshold}", threshold=in_full(settings.threshold)),
            tr("False alarms"),
            tr("Misses"),
            *(
                tr("{outcome} in {bin}", outcome=phrases.classes(experiment.data)[1], bin=one.name)
                for one in bins
            ),
        ]
        rows = [
            [cell(name, left=True), a, b] for name, a, b in zip(names, other, present, strict=True)
        ]
        self.table.show_rows(["", tr("Pinned"), tr("Present")], rows)
        self.card.say(
            tr(
                "Pinned: {origin}.",
                origin=with_names_isolated(pinned.origin),
            )
            if pinned
            else tr("Nothing is pinned. Pin this model, then train on or draw another sample.")
        )


def _judge(experiment: Experiment, estimates: Estimates) -> tuple[list[str], list[calibration.Bin]]:
    settings = experiment.settings
    matrix, bins = (
        decision.confusion(estimates, settings.threshold),
        calibration.bins(estimates, settings.bins),
    )
    return [
        cell(phrases.loss(estimates.loss), strong=True),
        cell(phrases.amount(matrix.cost(settings.costs)), strong=True),
        grouped(matrix.fp),
        grouped(matrix.fn),
        *(
            f"{grouped(b.positives)} / {grouped(b.count)} = {share(b.observed_fraction, 2)}"
            if b.count
            else tr("no cases")
            for b in bins
        ),
    ], bins
