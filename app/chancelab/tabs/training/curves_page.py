"""Bend the boundary with extra terms, calm it with a penalty, and see what one outlier does."""

from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from chancelab.charts import cases
from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab.state.workbench import Workbench
from chancelab.tabs.training import buttons
from chancelab.tabs.training.refitting import Refitter, is_quick
from chancelab.tabs.training.row_editor import RowEditor
from chancelab.tabs.training.shape_card import ShapeCard
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Choice, Labelled
from chancelab.widgets.numbers import Slider
from chancelab.widgets.text import explain
from chancelab.widgets.waiting_line import WaitingLine
from chancelab.wording import curve_table, phrases
from chancelab_core.classifiers.curved_model import DEGREE, MAX_DEGREE, PENALTY, Shape, degrees
from chancelab_core.classifiers.kinds import AnyModel
from chancelab_core.data import edited_rows, synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.data.scenarios import scenarios
from chancelab_core.experiment import curves
from chancelab_core.experiment.curves import Along, Losses
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.plane import Belief, Plane
from chancelab_core.experiment.settings import Settings
from chancelab_core.support import translation
from chancelab_core.support.limits import TRAINING_ROWS
from chancelab_core.support.number_format import counted, grouped
from chancelab_core.support.progress import Progress, part
from chancelab_core.support.translation import tr, tr_in


@dataclass(frozen=True)
class _Seen:
    model: AnyModel
    losses: Losses
    belief: Belief
    before: Belief | None
    """Of the same recipe on the unedited rows."""

    @classmethod
    def of(
        cls, data: Data, model: AnyModel, view: Plane, before: Belief | None, progress: Progress
    ) -> "_Seen":
        if model.is_untrained:
            model = curves.refitted(model, data, part(progress, 0, 0.4))
        if data.unedited and not before:
            before = view.belief(data, model.refitted(data.unedited, part(progress, 0.4, 0.8)))
        losses = Losses.of(data, model, part(progress, 0.8, 1))
        return cls(model, losses, view.belief(data, model), before if data.unedited else None)


class CurvesPage(Page):
    shows_scores = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.refitter = Refitter(self)
        self.editor = RowEditor(self, self.refitter)
        self.record = ShapeCard(self, self.refitter)
        self._seen: BackgroundResult[_Seen] = self.slow()
        self._before: Belief | None = None
        self.degree = Slider(tr("Degree"), range(1, MAX_DEGREE + 1), 110)
        self.penalty = Slider(tr_in("on large weights", "Penalty"), curves.PENALTIES, 130)
        self._degree = self.entry(DEGREE, partial(self._enter, "degree"), width=36)
        self._penalty = self.entry(PENALTY, partial(self._enter, "penalty"), width=70, step=0.01)
        self.degree.moved.connect(partial(self._slide, "degree"))
        self.penalty.moved.connect(partial(self._slide, "penalty"))
        self.degree.released.connect(self.refitter.release)
        self.penalty.released.connect(self.refitter.release)
        self.scenario = Choice(
            tr("Scenario"), {key: one.title() for key, one in scenarios().items()}, 150
        )
        self.scenario.chosen.connect(lambda key: self._redraw(truth=scenarios()[key]))
        self.rows = self.entry(TRAINING_ROWS, lambda count: self._redraw(training_rows=count))
        self.axes = [Choice(one.label, widest=130) for one in (Settings.across, Settings.up)]
        for axis, choice in enumerate(self.axes):
            choice.chosen.connect(partial(self._choose_axis, axis))
        self._pair = [Labelled(one.accessibleName(), one) for one in self.axes]
        self.training_loss = self.figure("training_loss", tr("Training loss"))
        self.validation_loss = self.figure("validation_loss", tr("Validation loss"))
        self.model = self.figure("model", tr("The model"))
        self.cost = self.figure("penalty_cost", tr("The penalty adds"))
        self.waiting = WaitingLine(self.refitter.slow, tr("Fitting"))
        self.picture = Card(
            tr("The boundary"), self.editor.bar, (self.editor.chart, 1), corner=self.waiting
        )
        self.lay_out(
            [
                self.named("degree", Labelled(tr("Degree"), self.degree, self._degree)),
                self.named(
                    "penalty",
                    Labelled(tr_in("on large weights", "Penalty"), self.penalty, self._penalty),
                ),
                self.named("scenario", Labelled(tr("Scenario"), self.scenario)),
                self.named("training_rows", Labelled(tr("Rows"), self.rows)),
                *self._pair,
                None,
                self.editor.restore,
                buttons.reset_button(self),
            ],
            [self.training_loss, self.validation_loss, self.model, self.cost],
            (self.picture, 6),
            (self.record.card, 5),
        )

    def why_idle(self, experiment: Experiment) -> str:
        return Shape().why_not(experiment.data)

    def refresh(self, experiment: Experiment) -> None:
        data, model, view = experiment.data, experiment.model, self.editor.plane
        self._show_controls(data, view)
        self.editor.refresh(experiment)
        quick = is_quick(data, curves.shape_of(experiment), *[model] * bool(data.unedited))
        known = self._before if self.editor.moving else None
        seen = self._seen.get(
            (data, model, view), partial(_Seen.of, data, model, view, known), quick
        )
        chart, threshold = self.editor.chart, experiment.settings.threshold
        self.waiting.refresh()
        self._before = seen.before if seen else None
        if seen:
            chart.show_belief(data, seen.belief, seen.before, threshold)
            self.record.refresh(experiment, seen.model, seen.losses, self.editor.moving)
            self._show_figures(experiment, seen)
            if not self.editor.moving:  # other words could resize the chart under the pointer
                self.picture.say(self._remark(data, view))
            return
        chart.show_belief(data, None, None, threshold)
        self.record.refresh(experiment, None, None, self.editor.moving)
        for figure in (self.training_loss, self.validation_loss, self.model, self.cost):
            figure.show_value("…", self._seen.why_none)
        self.picture.say(self._seen.why_none)

    def _show_controls(self, data: Data, view: Plane) -> None:
        shape, highest = self.refitter.shape, max(degrees(data))
        self.degree.blockSignals(True)
        self.degree.setMaximum(max(highest, shape.degree) - 1)
        self.degree.blockSignals(False)
        explain(self.degree, Shape(min(highest + 1, MAX_DEGREE)).why_not(data))
        self.degree.show_value(shape.degree)
        self._degree.show_value(shape.degree)
        self.penalty.show_value(shape.penalty)
        self._penalty.show_value(shape.penalty)
        for name in ("scenario", "training_rows"):
            self.parts[name].setVisible(data.truth is not None)
        if data.truth:
            self.scenario.show_value(data.truth.key)
            self.rows.show_value(len(data.as_given.training))
        names = {at: translation.shown(data.features[at].name) for at in data.owners}
        for labelled in self._pair:
            labelled.setVisible(len(names) > 2)
        for choice, at in zip(self.axes, view.features, strict=False):
            choice.offer(names)
            choice.show_value(at)

    def _show_figures(self, experiment: Experiment, seen: _Seen) -> None:
        data, weights = experiment.data, curve_table.weights_of(seen.model)
        self.training_loss.show_value(
            phrases.loss(seen.losses.training),
            tr("on {count} rows", count=grouped(len(data.training))),
        )
        if data.flatters:
            self.validation_loss.show_value(tr("none"), tr("Every row trains."))
        else:
            unseen = tr("on {count} unseen rows", count=grouped(len(data.validation)))
            self.validation_loss.show_value(phrases.loss(seen.losses.validation), unseen)
        if weights is None:
            self.model.show_value(seen.model.title, seen.model.describe_training())
            self.cost.show_value(tr("nothing"), tr("This model has no weights."))
            return
        terms = counted("{count} term", "{count} terms", len(weights[1].weights))
        waiting = tr("in use after any change")
        self.model.show_value(
            terms, waiting if experiment.model.is_untrained else seen.model.describe_training()
        )
        self.cost.show_value(*curve_table.penalty_working(*weights))

    def _remark(self, data: Data, view: Plane) -> str:
        if edited := len(edited_rows.places(data)):
            said = [
                counted(
                    "{count} training row is edited.", "{count} training rows are edited.", edited
                )
            ]
        else:
            said = [
                tr(
                    "{sample_note}. Drag one, or choose it with Page Down.",
                    sample_note=cases.sample_note(len(data.training), "training"),
                )
            ]
        if len(view.features) > 1 and not len(self.editor.chart.line.x):
            said.append(tr("No boundary crosses this picture."))
        if len(set(data.owners)) > 2:
            said.append(tr("Other columns are held at their mean or reference."))
        return " ".join(said)

    def _slide(self, along: Along, value: Any) -> None:
        self.record.view.show_value(along if self.record.view.value() != "weights" else None)
        self.refitter.reshape(replace(self.refitter.shape, **{along: value}))

    def _enter(self, along: Along, value: float) -> None:
        self._slide(along, value)
        self.refitter.release()

    def _redraw(self, **changes: Any) -> None:
        self.refitter.edit(partial(synthetic.redrawn, **changes), changes.get("training_rows", 0))
        self.refitter.release()

    def _choose_axis(self, axis: int, feature: int) -> None:
        """Choosing the feature that is on the other axis swaps the two."""
        shown = list(self.editor.plane.features)
        if feature in shown:
            shown[shown.index(feature)] = shown[axis]
        shown[axis] = feature
        across, up = map(self.bench.experiment.data.owners.index, shown)
        self.bench.set(Settings.across.to(across), Settings.up.to(up))
