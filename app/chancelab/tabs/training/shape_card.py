"""Both losses for every degree or every penalty, what they mean, and the weights."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab.tabs.training.refitting import Refitter
from chancelab.tabs.training.shape_chart import ShapeChart
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Segmented
from chancelab.widgets.grid import Grid
from chancelab.wording import curve_table
from chancelab_core.classifiers.curved_model import CurvedModel, Shape
from chancelab_core.classifiers.logistic_model import LogisticModel, best_fit_to
from chancelab_core.classifiers.model import Model
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import curves
from chancelab_core.experiment.curves import Along, Losses
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import tr, tr_in


class ShapeCard(QObject):
    def __init__(self, page: Page, refitter: Refitter) -> None:
        super().__init__(page)
        self._page, self._refitter = page, refitter
        self.chart = page.named("losses", ShapeChart())
        self.weights = page.named("weights", Grid(tr("The weights")))
        views = {
            "degree": tr("Degree"),
            "penalty": tr_in("on large weights", "Penalty"),
            "weights": tr("Weights"),
        }
        self.view = Segmented(tr("Show"), views, "segment")
        self.view.show_value("degree")
        self.view.chosen.connect(page.update_view)
        self.card = Card(tr("Both losses"), (self.chart, 1), (self.weights, 1), corner=self.view)
        self._found: BackgroundResult[dict[Shape, Losses]] = page.slow()
        self.chart.dragged.connect(self._drag)
        self.chart.released.connect(refitter.release)

    def refresh(
        self, experiment: Experiment, model: Model | None, losses: Losses | None, moving: bool
    ) -> None:
        """While a row is moving, the many fits behind the chart wait for it."""
        if (only := self._page.only) and ("weights" in only) != (self.view.value() == "weights"):
            self.view.show_value("weights" if "weights" in only else "degree")
        data, listed = experiment.data, self.view.value() == "weights"
        weights = curve_table.weights_of(model) if model else None
        self.chart.setVisible(not listed)
        self.weights.setVisible(listed)
        self.card.title.setText(tr("The weights") if listed else tr("Both losses"))
        if listed:
            self.weights.show_rows(
                *(curve_table.term_rows(data, *weights) if weights else ([], []))
            )
            none = tr("This model has no weights.") if model else self._found.why_none
            self.card.say(curve_table.units(data) if weights else none)
        elif not moving:
            shape, along = curves.shape_of(experiment), self.view.value()
            found = self._losses(data, shape, along)
            self.chart.show_losses(found or {}, along, data.flatters)
            self.chart.show_now(shape if weights else None)
            if found and model and losses:
                self.card.say(_remark(data, model, losses, found, along))
            else:
                self.card.say(self._found.why_none)

    def _losses(self, data: Data, shape: Shape, along: Along) -> dict[Shape, Losses] | None:
        held = replace(shape, penalty=0.0)
        if along == "degree":
            held = replace(shape, degree=curves.highest_drawn(data, shape))
        return self._found.get((data, held, along), partial(curves.losses_along, data, held, along))

    def _drag(self, x: float, _: float) -> None:
        if shape := self.chart.shape_at(x):
            self._refitter.reshape(shape)


def _remark(
    data: Data, model: Model, losses: Losses, found: dict[Shape, Losses], along: Along
) -> str:
    if not isinstance(model, CurvedModel | LogisticModel):
        return tr("These are logistic regression’s losses. Moving a slider puts it in use.")
    best = min(found, key=lambda one: found[one].validation)
    said = []
    if not data.flatters and losses.overfits(found[best]):
        said.append(tr("Overfitting: the training loss has fallen while the validation loss rose."))
    if not (model.finite if isinstance(model, CurvedModel) else best_fit_to(data).is_finite):
        said.append(tr("The weights run away. A penalty holds them back."))
    elif data.flatters:
        said.append(tr("With no validation rows, overfitting cannot be seen."))
    elif along == "degree":
        said.append(tr("Validation loss is lowest at degree {degree}.", degree=best.degree))
    else:
        said.append(
            tr("Validation loss is lowest at penalty {penalty}.", penalty=plain(best.penalty))
        )
    return " ".join(said)
