"""Train the model and watch its line move and its loss fall."""

from functools import partial

from PySide6.QtWidgets import QProgressBar

from chancelab.charts import cases
from chancelab.charts.loss_chart import LossChart
from chancelab.charts.surface import SurfaceChart
from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.tabs.training import buttons
from chancelab.tabs.training.new_rows import NewRows
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button, Choice, Labelled, Segmented
from chancelab.widgets.grid import Grid
from chancelab.widgets.text import Text
from chancelab.wording import phrases
from chancelab.wording.text_direction import with_names_isolated
from chancelab.wording.weight_table import weight_rows
from chancelab_core.data import synthetic
from chancelab_core.experiment import results, selected_rows, surface
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.games import Games
from chancelab_core.experiment.settings import Settings
from chancelab_core.support.limits import MAX_UPDATES, SEED
from chancelab_core.support.number_format import grouped
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import in_a_row, tr

_QUICK = 1_000_000  # values to read for a loss curve, up to which it is worked out on the spot


class TrainPage(Page):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.progress = QProgressBar(maximum=MAX_UPDATES, textVisible=False)
        self.progress.setAccessibleName(tr("Updates"))
        self.progress.setFixedWidth(theme.px(60))
        self.count = Text(role="muted", wrap=False)
        self.count.setMinimumWidth(theme.px(92))
        self.seed = self.entry(SEED, self._reseed, width=84)
        self._seed = self.named("seed", Labelled(tr("Seed"), self.seed), expert=True)
        self._swap = self.for_lessons("new_rows", Button(tr("Try new rows"), self._try, "primary"))
        controls = [
            self._swap,
            buttons.batch_button(self),
            buttons.update_button(self),
            buttons.cancel_button(self),
            self.number(Settings.rate, step=0.1),
            self.progress,
            self.named("count", self.count),
            None,
            buttons.fit_button(self),
            buttons.reset_button(self),
            self._seed,
        ]
        self.training_loss = self.figure("training_loss", tr("Training loss"))
        self.validation_loss = self.figure("validation_loss", tr("Validation loss"))
        self.model = self.figure("model", tr("The model"))
        self.surface = self.named("surface", SurfaceChart())
        self.new_rows = NewRows(self.surface)
        self.surface.offer_rows(self._open_rows)
        self.axes = {one: Choice(one.label, widest=170) for one in (Settings.across, Settings.up)}
        for setting, axis in self.axes.items():
            axis.chosen.connect(partial(self._choose_axis, setting))
        self._pair = Bar(*(Labelled(one.label, axis) for one, axis in self.axes.items()))
        self.beliefs = Card(tr("What the model believes"), self._pair, self.surface)
        self.curves = self.named("curves", LossChart(self.shows))
        self.weights = self.named("weights", Grid(tr("The weights")))
        self.view = Segmented(tr("Show"), {"loss": tr("Loss"), "weights": tr("Weights")}, "segment")
        self.view.show_value("loss")
        self.view.chosen.connect(self.update_view)
        self.record = Card(
            tr("The loss, update by update"), self.curves, self.weights, corner=self.view
        )
        self._was_fitted = False
        self._losses: BackgroundResult[results.LossCurves] = self.slow()
        self.lay_out(
            controls,
            [(self.training_loss, 1), (self.validation_loss, 1), (self.model, 2)],
            self.beliefs,
            self.record,
        )

    def why_idle(self, experiment: Experiment) -> str:
        reason = experiment.model.why_no_updates
        return (
            tr("{reason}\nCalibration and Threshold can judge its estimates.", reason=reason)
            if reason
            else ""
        )

    def refresh(self, experiment: Experiment) -> None:
        data = experiment.data
        names = phrases.input_names(data)
        self.seed.show_value(data.seed)
        self.seed.setEnabled(data.truth is not None)
        self.seed.setToolTip(
            "" if data.truth else tr("A table’s split is chosen when it is imported.")
        )
        untrained = experiment.model.is_untrained
        self.training_loss.show_value(
            phrases.loss(results.training_loss(experiment)),
            tr("−ln(0.5): every row is given 0.5") if untrained else tr("0.693 before training"),
        )
        if data.flatters:
            self.validation_loss.show_value(
                tr("none"), tr("Every row trains, so every score flatters.")
            )
        elif "new_rows" in self.only and not experiment.examples.games.new_rows:
            self.validation_loss.show_value("?", tr("on new rows"))
        else:
            self.validation_loss.show_value(
                phrases.loss(results.validation(experiment).loss),
                tr("on {count} rows that training never sees", count=grouped(len(data.validation))),
            )
        if len(names) > 2:
            self.model.show_value(
                tr("{count} weights and a bias", count=len(names)),
                tr("Weights, below, lists them all.")
                if self.shows("weights")
                else "p = sigmoid(z)",
            )
        else:
            units = tr("p = sigmoid(z), with the inputs in the table’s own units")
            self.model.show_value(
                phrases.equation(experiment), "p = sigmoid(z)" if data.truth else units
            )
        self._pair.setVisible(len(names) > 2)
        for setting, axis in self.axes.items():
            axis.offer(dict(enumerate(names)))
            axis.show_value(experiment.get(setting))
        self._show_record(experiment)
        self.refresh_progress()

    def refresh_progress(self) -> None:
        experiment, pending = self.bench.experiment, self.bench.provisional
        data, history, job = experiment.data, experiment.history, self.bench.job
        self.progress.setRange(0, job.count if job else MAX_UPDATES)
        self.progress.setValue(len(pending) if job else history.updates)
        if job and job.count:
            count = tr("+{done} of {all}", done=len(pending), all=job.count)
        elif job or experiment.is_fitted:
            count = tr("fitting…") if job else tr("no updates")
        else:
            count = tr("{done} of {all}", done=grouped(history.updates), all=grouped(MAX_UPDATES))
        self.count.setText(count)
        self.surface.show_model(
            data,
            history.latest,
            experiment.settings.threshold,
            experiment.axes,
            provisional=pending[-1] if pending else None,
        )
        new = "new_rows" in self.only and experiment.examples.games.new_rows
        self._swap.setText(tr("Back to the training rows") if new else tr("Try new rows"))
        self.new_rows.show(experiment, new, "first_case" in self.only)
        note = self.surface.why_no_line or tr(
            "{sample_note}.", sample_note=cases.sample_note(len(data.training), "training")
        )
        note = f"{note} {self.surface.fanned_note}".strip()
        if held := surface.held(data, experiment.axes):
            named = in_a_row(
                f"{phrases.named(name)} = {phrases.named(at)}" for name, at in held[:2]
            )
            note += " " + tr(
                "The other columns are held at {named}",
                named=named,
            )
            note += ", …" if len(held) > 2 else "."
        self.beliefs.say(note)
        if pending and data.training_cases.x.size * len(pending) <= _QUICK:
            ahead = history.extended(pending, experiment.settings.rate)
            self.curves.show_provisional(results.loss_curves(data, ahead, since=history.updates))
        else:
            self.curves.show_provisional(None)
        self.curves.reach(history.updates + (job.count if job else 0))

    def _show_record(self, experiment: Experiment) -> None:
        data, history = experiment.data, experiment.history
        if experiment.is_fitted != self._was_fitted:  # the best fit has no curve to show
            self.view.show_value("weights" if experiment.is_fitted else "loss")
        self._was_fitted = experiment.is_fitted
        weights = self.view.value() == "weights"
        if self.shows("weights") != self.shows("curves"):  # a step that names one has no switch
            weights = self.shows("weights")
        self.curves.setVisible(not weights)
        self.weights.setVisible(weights)
        self.record.title.setText(
            tr("The weights") if weights else tr("The loss, update by update")
        )
        if weights:
            self.weights.show_rows(*weight_rows(data, history.latest))
            scaled = tr(
                "Training uses (value − mean) / spread, both from the training rows. “Own "
                "units” is the same model for the table’s own values."
            )
            notes = [
                tr("The inputs enter as they are: nothing is scaled.") if data.truth else scaled
            ]
            if (experiment.is_fitted or not history.room) and (curves := self._curves(experiment)):
                notes.append(self._remark(experiment, curves))
            self.record.say(" ".join(notes[-1:] if experiment.is_fitted else notes))
            return
        curves = self._curves(experiment)
        if curves or self._losses.cancelled or not self.curves.shows(data):
            self.curves.show_curves(data, curves)
        self.record.say(self._remark(experiment, curves) if curves else self._losses.why_none)

    def _curves(self, experiment: Experiment) -> results.LossCurves | None:
        data, history = experiment.data, experiment.history
        values = data.training_cases.x.size + data.validation_cases.x.size
        quick = values * (history.updates + 1) <= _QUICK
        return self._losses.get(
            (data, history), lambda p: results.loss_curves(data, history, p), quick
        )

    def _remark(self, experiment: Experiment, curves: results.LossCurves) -> str:
        if self.bench.job and self.bench.job.count:
            return tr("The dashed curve is kept only when the whole batch is done.")
        if experiment.model.is_untrained:
            return tr("No updates yet. Press “100 updates” to begin.")
        if curves.trend == "unstable":
            return tr(
                "The steps overshoot, so the loss does not fall steadily. Try a lower learning rate."
            )
        if curves.best and not curves.best.is_finite:
            return with_names_isolated(results.fit_warnings(experiment.data)[0])
        if experiment.is_fitted:
            return tr(
                "This is the best fit, found without updates. Press Reset to watch them walk towards it."
            )
        if curves.trend == "settled":
            return tr("The updates have arrived: the weights have settled at the best fit.")
        if experiment.history.room:
            return tr("Lower is better. The weights are not at the best fit yet.")
        return tr(
            "At the limit, training has stopped short of the best fit, however flat the loss looks. "
            "Press Best fit, or reset and try a higher learning rate."
        )

    def _open_rows(self, point: tuple[float, float] | None) -> None:
        """Those at a dot or, away from any, all the training rows."""
        experiment, place = self.bench.experiment, self.surface.case_at(*point) if point else None
        if place is None:
            self.show_rows(tr("The training rows"), selected_rows.in_training(experiment))
        else:
            self.show_rows_at_dot(selected_rows.at_training_dot(experiment, place))

    def _try(self) -> None:
        self.bench.set(Games.new_rows.to(not self.bench.experiment.examples.games.new_rows))

    def _reseed(self, seed: int) -> None:
        self.bench.edit(lambda e: e.with_data(synthetic.redrawn(e.data, seed=seed)))

    def _choose_axis(self, setting: Setting[int], place: int) -> None:
        """Choosing the input that is on the other axis swaps the two."""
        (other,) = (one for one in self.axes if one is not setting)
        get = self.bench.experiment.get
        self.bench.set(setting.to(place), other.to(get(setting if get(other) == place else other)))
