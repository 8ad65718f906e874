"""One update by hand on one row, beside the real one on all of them."""

from chancelab.page.base import Page
from chancelab.page.ways_out import TakeOffButton
from chancelab.state.workbench import Workbench
from chancelab.tabs.training import buttons
from chancelab.tabs.training.contribution_chart import ContributionChart
from chancelab.tabs.training.one_row_card import OneRowCard
from chancelab.tabs.training.update_working import update_rows
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Segmented
from chancelab.widgets.grid import Grid
from chancelab.widgets.text import Text
from chancelab.wording import phrases
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.models import worked_steps
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.number_format import chance, fixed, grouped, plain
from chancelab_core.support.translation import tr


class UpdatePage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.one_row = OneRowCard(self)
        self.detail = self.named(
            "detail",
            Segmented(
                tr("Show"),
                {"none": tr("Hidden"), "averages": tr("Averages"), "rows": tr("Each row")},
            ),
        )
        self.detail.show_value("averages")
        self.which = Segmented(
            tr("Update"), {"next": tr("Next update"), "last": tr("Last update")}, "segment"
        )
        self.which.show_value("next")
        for control in (self.detail, self.which):
            control.chosen.connect(self.update_view)
        self.table = self.named("averages", Grid(tr("The real update"), row_height=24))
        self.chart = self.named("contributions", ContributionChart())
        self.explanation = Text(role="well")
        self._switches = Bar(self.detail, None, self.which)
        take_off = TakeOffButton(bench)
        self.bind(lambda e: take_off.offer(e, lambda one: one.model.why_no_updates))
        self.real = Card(
            tr("The real update, on every training row"),
            self._switches,
            self.explanation,
            take_off,
            (self.table, 40),
            (self.chart, 60),
            None,
        )
        self.lay_out(
            [
                buttons.update_button(self),
                self.number(Settings.rate, step=0.1),
                None,
                buttons.reset_button(self),
            ],
            [],
            self.one_row,
            self.real,
        )

    def refresh(self, experiment: Experiment) -> None:
        self.one_row.refresh(experiment)
        data, depth, idle = experiment.data, self.detail.value(), experiment.model.why_no_updates
        depth = "averages" if self.only else depth
        shown = depth != "none" and not idle
        self.table.setVisible(shown)
        self.chart.setVisible(shown and depth == "averages")
        self._switches.setVisible(not idle)
        updates = experiment.model.updates
        self.which.buttons["last"].disable_because(
            "" if updates else tr("No update has been made yet.")
        )
        if not updates:
            self.which.show_value("next")
        count = len(data.training)
        if not shown:
            self.explanation.setText(
                idle
                or tr(
                    "“One update” does the same for all {count} training rows and averages their "
                    "contributions, so its figures differ from the example’s.",
                    count=grouped(count),
                )
            )
            return
        history = experiment.history
        last = self.which.value() == "last" and not self.only
        model = history.steps[-2] if last else history.latest
        rate = history.rates[-1] if last else experiment.settings.rate
        step = results.step(data.training_cases, model, rate)
        names = phrases.weight_names(data)
        number = grouped(history.updates + (not last))
        heading = (
            tr("Update {number}.", number=number)
            if data.truth
            else tr("Update {number}, on the scaled inputs.", number=number)
        )
        if depth == "averages":
            self.table.show_rows(
                [
                    tr("Weight") if data.truth else tr("Scaled weight"),
                    tr("Before"),
                    tr("Gradient"),
                    tr("Change"),
                    tr("After"),
                ],
                update_rows(names, step, 5),
            )
            self.table.cap_height()
            self.chart.show_rows(data, model, step, "teams" in self.only)
            self.explanation.setText(
                tr(
                    "{heading} The gradient is the mean of {count} contributions, and the change "
                    "is −{rate} × the gradient. “Each row” lists them.",
                    heading=heading,
                    count=grouped(count),
                    rate=plain(rate),
                )
            )
        else:
            self._show_contributions(experiment, model, names, step)
            self.explanation.setText(
                tr(
                    "{heading} A row contributes (p − y) × its input, and p − y to the bias.",
                    heading=heading,
                )
            )

    def _show_contributions(
        self, experiment: Experiment, model: Parameters, names: list[str], step: worked_steps.Update
    ) -> None:
        data = experiment.data
        cases, narrow = data.training_cases, len(names) <= 3
        inputs = phrases.input_names(data) if narrow else []

        def row(place: int) -> list[str]:
            if not place:
                means = (cell(fixed(part, 4), strong=True) for part in step.gradient)
                return [cell(tr("Mean"), strong=True), *[""] * (len(inputs) + 2), *means]
            p, parts = worked_steps.contributions(model, cases, slice(place - 1, place))
            values = [fixed(value) for value in cases.x[: len(inputs), place - 1]]
            label = str(int(cases.y[place - 1]))
            return [
                grouped(data.training.lines[place - 1]),
                *values,
                label,
                chance(p[0]),
                *(fixed(part, 4) for part in parts[:, 0]),
            ]

        header = [
            tr("Row") if data.truth else tr("Line"),
            *inputs,
            "y",
            "p",
            *(tr("for {name}", name=name) for name in names),
        ]
        self.table.show_lazily(header, len(cases) + 1, row)
        self.table.cap_height()
