"""Other rows from the same truth, other truths, and the fan of lines that they give."""

from functools import partial

from chancelab.charts import cases
from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab.state.workbench import Workbench
from chancelab.tabs.training import buttons
from chancelab.tabs.training.fan_chart import FanChart
from chancelab.tabs.training.redrawing import RowsSlider, redrawn, seed_button
from chancelab.tabs.training.weight_cloud import WeightCloud
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Card, Figure
from chancelab.widgets.controls import Button, Choice, Labelled
from chancelab.widgets.grid import Grid
from chancelab.widgets.text import Text
from chancelab.widgets.waiting_line import WaitingLine
from chancelab.wording import odds_table, phrases
from chancelab_core.data.scenarios import Scenario, scenarios
from chancelab_core.experiment import other_samples, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.limits import TRAINING_ROWS, VALIDATION_ROWS
from chancelab_core.support.number_format import fixed, grouped, plain
from chancelab_core.support.translation import Phrase, tr

_SIZES = (8, 16, 32, 64, 125, 250, 500, 1_000, 2_500, 5_000, 10_000, 25_000, 50_000, 100_000)
_WITH_OTHERS = Phrase("This sample, and what others would give")
_RESAMPLING = Phrase(
    "Nobody knows the truth behind a table. So each other sample is drawn from its own training "
    "rows, putting each back (the bootstrap), and gets its best fit."
)


class SamplesPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.scenario = Choice(
            tr("Scenario"), {key: truth.title() for key, truth in scenarios().items()}
        )
        self.scenario.chosen.connect(lambda key: bench.edit(redrawn(self, truth=scenarios()[key])))
        self.sizes = RowsSlider(self, tr("Rows"), TRAINING_ROWS, _SIZES, "training", "validation")
        self.validation_rows = self.entry(
            VALIDATION_ROWS, lambda rows: bench.edit(redrawn(self, validation_rows=rows)), width=72
        )
        self.surface = self.named("surface", FanChart())
        switches = Bar(self.switch(Settings.show_others), self.switch(Settings.show_truth), gap=18)
        self.picture = Card(_WITH_OTHERS(), switches, (self.surface, 1))
        self.story = self.named("story", Text(role="well"))
        self.table = self.named("weights", Grid(tr("The weights against the truth"), row_height=25))
        self.remark = Text(role="muted")
        self.cloud = self.named("cloud", WeightCloud())
        self._others: BackgroundResult[list[Parameters]] = self.slow()
        self._fan: list[Parameters] = []
        self.waiting = WaitingLine(self._others, tr("Fitting"))
        body = (self.story, self.table, self.remark, (self.cloud, 1))
        self.luck = Card(tr("Luck and truth"), *body, corner=self.waiting)
        self.losses = {
            name: self.for_lessons(name, Figure(title))
            for name, title in (
                ("training_loss", tr("Training loss")),
                ("validation_loss", tr("Validation loss")),
                ("fresh_loss", tr("Loss in real use")),
            )
        }
        self.gap = self.for_lessons("gap", Figure(tr("The red gap")))
        self._back = Button(
            tr("Go back to synthetic rows"), lambda: bench.edit(redrawn(self)), "link"
        )
        self.lay_out(
            [
                buttons.batch_button(self),
                buttons.fit_button(self),
                seed_button(self, tr("Draw another sample")),
                self.named("scenario", Labelled(tr("Scenario"), self.scenario)),
                self.sizes,
                self.named(
                    "validation_rows",
                    Labelled(tr("Validation rows"), self.validation_rows),
                    expert=True,
                ),
                self._back,
            ],
            [*self.losses.values(), self.gap],
            (self.picture, 6),
            (self.luck, 5),
        )
        self._leave_table = Button(
            tr("Go back to synthetic rows"), lambda: bench.edit(redrawn(self))
        )
        self.offer_when_idle(self._leave_table)

    def update_view(self) -> None:
        self._leave_table.setVisible(self.bench.experiment.data.predictions)
        super().update_view()

    def why_idle(self, experiment: Experiment) -> str:
        return experiment.model.why_no_updates

    def refresh(self, experiment: Experiment) -> None:
        data, settings = experiment.data, experiment.settings
        truth, count = data.truth, len(data.training)
        for name in ("seed", "scenario", "training_rows", "show_truth"):
            self.parts[name].setVisible(truth is not None)
        self.luck.title.setText(tr("Luck and truth") if truth else tr("The luck of these rows"))
        alone = not (settings.show_others or self.shows("show_others"))
        self.picture.title.setText(tr("This sample, and its model") if alone else _WITH_OTHERS())
        self._back.setVisible(truth is None)
        if truth:
            self.scenario.show_value(truth.key)
            self.sizes.show_rows(data)
            self.validation_rows.show_value(len(data.validation))
        else:
            self.parts["validation_rows"].hide()
            self._more.hide()
        self.story.setText(truth.story() if truth else _RESAMPLING())
        self._fan = []
        if settings.show_others:
            key = (truth, data.seed, count) if truth else data
            fits = self._others.get(key, partial(other_samples.fits, data))
            self._fan = fits or []
        else:
            self._others.forget()
        self.waiting.refresh()
        if truth:
            self._show_table(experiment, truth)
        else:
            self._show_resampled(experiment)
        self.cloud.show_models(experiment, self._fan, truth if settings.show_truth else None)
        if self.losses.keys() & set(self.only):
            self._show_losses(experiment)
        self.refresh_progress()
        self._show_gap(truth if settings.show_truth else None)

    def refresh_progress(self) -> None:
        experiment, pending = self.bench.experiment, self.bench.provisional
        data, settings = experiment.data, experiment.settings
        self.surface.show_model(
            data,
            experiment.history.latest,
            settings.threshold,
            experiment.axes,
            provisional=pending[-1] if pending else None,
            truth=settings.show_truth,
            others=self._fan,
        )
        drawn = cases.sample_note(len(data.training), "training")
        self.picture.say(
            tr(
                "{drawn}, seed {seed}. {why_no_line}",
                drawn=drawn,
                seed=data.seed,
                why_no_line=self.surface.why_no_line,
            )
        )

    def _show_gap(self, truth: Scenario | None) -> None:
        wanted = "gap" in self.only
        shares = (
            other_samples.wrong_side(truth, self._fan) if wanted and truth and self._fan else None
        )
        self.surface.show_gap(shares, wanted)
        self.gap.show_value(
            ("…" if truth else "?") if shares is None else f"{fixed(100 * shares.mean(), 1)}%",
            tr("of cases are on the wrong side, on average over the fan"),
        )

    def _show_losses(self, experiment: Experiment) -> None:
        data, fresh = experiment.data, results.unchanged_population(experiment)
        losses = results.training_loss(experiment), results.validation(experiment).loss, fresh.loss
        notes = (
            tr("on the {count} rows that it learnt from", count=grouped(len(data.training))),
            tr("on {count} other rows", count=grouped(len(data.validation))),
            tr("on {count} new cases", count=grouped(len(fresh))),
        )
        for figure, loss, note in zip(self.losses.values(), losses, notes, strict=True):
            figure.show_value(phrases.loss(loss), note)

    def _show_table(self, experiment: Experiment, truth: Scenario) -> None:
        revealed = experiment.settings.show_truth
        true = [
            plain(value) if revealed else tr("hidden") for value in (*truth.weights, truth.bias)
        ]
        ranges = (
            [
                tr("{a} to {b}", a=fixed(a, 2), b=fixed(b, 2))
                for a, b in other_samples.middle_ranges(self._fan)
            ]
            if self._fan
            else ["–"] * 3
        )
        rows = zip(
            phrases.weight_names(experiment.data),
            (fixed(v, 2) for v in experiment.history.latest.vector),
            true,
            ranges,
            strict=True,
        )
        self.table.show_rows(
            [tr("Weight"), tr("This model"), tr("Truth"), tr("90% of others")], list(rows)
        )
        self.table.fit_height()
        remarks = []
        if self._fan:
            remarks.append(
                tr(
                    "Each other sample has as many rows, and is fitted with {other_updates} "
                    "updates at rate {other_rate}.",
                    other_updates=other_samples.UPDATES,
                    other_rate=plain(other_samples.RATE),
                )
            )
        if revealed:
            remarks.append(_about(truth))
        self.remark.setText(
            " ".join(remarks) or tr("New rows reset the model. The rows stand for no real service.")
        )

    def _show_resampled(self, experiment: Experiment) -> None:
        """The weights of the two inputs on the chart, in their own units."""
        data = experiment.data
        ours = data.in_own_units(experiment.history.latest).weights
        others = [data.in_own_units(one) for one in self._fan]
        ranges = other_samples.middle_ranges(others) if others else []
        rows = []
        for place in experiment.axes:
            low, high = map(odds_table.weight, ranges[place] if ranges else (None, None))
            between = tr("{low} to {high}", low=low, high=high) if ranges else low
            rows.append(
                [phrases.named(data.input_names[place]), odds_table.weight(ours[place]), between]
            )
        self.table.show_rows([tr("Weight"), tr("This model"), tr("90% of others")], rows)
        self.table.fit_height()
        self.remark.setText(tr("Choose the inputs on Train.") if len(ours) > 2 else "")


def _about(truth: Scenario) -> str:
    names = (phrases.input_name("x1"), phrases.input_name("x2"))
    bends = [
        f"{plain(square)}{name}²"
        for square, name in zip(truth.squares, names, strict=True)
        if square
    ]
    if bends:
        return tr(
            "The true z also has {items}, for which the model has no weight.",
            items=" + ".join(bends),
        )
    if truth.certain:
        return tr(
            "The true label is simply the sign of z, so only the ratios of these weights matter."
        )
    if not any(truth.weights):
        return tr("The true p is 0.5 everywhere, so there is no true line.")
    return tr("The truth is for display only: the trainer never sees it.")
