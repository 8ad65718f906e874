"""One update by hand on one row, beside the real one on all of them."""

from chancelab.page.base import Page
from chancelab.page.ways_out import TakeOffButton
from chancelab.state.workbench import Workbench
from chancelab.tabs.training import buttons
from chancelab.tabs.training.contribution_chart import ContributionChart
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Card
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Segmented
from chancelab.widgets.grid import Grid
from chancelab.widgets.text import Text, joined, markup
from chancelab.wording import phrases
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.experiment.worked_examples import OneRowUpdate
from chancelab_core.models import worked_steps
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.number_format import bracketed, chance, equals, fixed, grouped, plain
from chancelab_core.support.translation import tr


class UpdatePage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        example = OneRowUpdate
        weights = (example.step_w1, example.step_w2, example.step_b, example.step_rate)
        model, row = (
            [self.number(one, width=56, step=0.1) for one in part]
            for part in (weights, (example.step_x1, example.step_x2))
        )
        label = self.options(OneRowUpdate.step_label, {1: "▲ 1", 0: "● 0"})
        self.working = self.named("working", Text(role="formula"))
        self.example = self.named("example", Grid(tr("The update from one row")))
        restore = self.button("restore", tr("Restore"), self._restore, "link")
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
            Card(
                tr("A worked example, on one row"),
                Bar(*model),
                Bar(*row, label),
                self.working,
                (self.example, 1),
                note=tr("For practice: it does not touch the real model."),
                corner=restore,
            ),
            self.real,
        )

    def refresh(self, experiment: Experiment) -> None:
        self._show_example(experiment.examples.update)
        data, depth, idle = experiment.data, self.detail.value(), experiment.model.why_no_updates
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
        last = self.which.value() == "last"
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
                _rows(names, step, 5),
            )
            self.table.cap_height()
            self.chart.show_rows(data, model, step)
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

    def _show_example(self, example: OneRowUpdate) -> None:
        row, step = example.prediction, example.step
        error = bracketed(plain(step.gradient[-1], 4))
        terms = zip(row.model.weights, row.inputs, strict=True)
        products = " + ".join(f"{bracketed(plain(w))} × {bracketed(plain(x))}" for w, x in terms)
        lines = [
            markup("z = {} + {} = {}", products, bracketed(plain(example.step_b)), plain(row.z)),
            markup(
                tr("p {p}, so p − y = <b>{gradient}</b>"),
                p=equals(plain(row.p, 4) if 1e-4 < row.p < 0.9999 else chance(row.p)),
                gradient=plain(step.gradient[-1], 4),
            ),
            *(
                markup(
                    tr("for {w}: (p − y) × {x} = {error} × {value} = <b>{part}</b>"),
                    w=w,
                    x=x,
                    error=error,
                    value=bracketed(plain(value)),
                    part=plain(part, 4),
                )
                for w, x, value, part in zip(
                    ("w₁", "w₂"), ("x₁", "x₂"), row.inputs, step.gradient, strict=False
                )
            ),
            markup(tr("change = −{step_rate} × contribution"), step_rate=plain(example.step_rate)),
        ]
        self.working.setText(
            joined([markup('<div style="margin: 5px 0">{}</div>', line) for line in lines], "")
        )
        self.example.show_rows(
            [tr("Weight"), tr("Before"), tr("Contribution"), tr("Change"), tr("After")],
            _rows(["w₁", "w₂", "b"], step, None),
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

    def _restore(self) -> None:
        self.bench.edit(lambda experiment: experiment.with_group(OneRowUpdate()))


def _rows(names: list[str], step: worked_steps.Update, places: int | None) -> list[list[str]]:
    def text(value: float) -> str:
        return plain(value, 4) if places is None else fixed(value, places)

    return [
        [
            name,
            text(before),
            text(gradient),
            "+" * (change > 0) + text(change),
            cell(text(after), strong=True),
        ]
        for name, before, gradient, change, after in zip(
            names,
            step.before.tolist(),
            step.gradient.tolist(),
            step.change.tolist(),
            step.after.tolist(),
            strict=True,
        )
    ]
