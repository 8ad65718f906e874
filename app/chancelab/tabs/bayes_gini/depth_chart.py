"""Training and validation loss against the depth of the tree."""

import math

import numpy as np

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Curve, Dots, Note
from chancelab.wording import phrases, tree_words
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.tree_results import DEEPEST_PLOTTED, DepthCurves
from chancelab_core.support.translation import tr

_ACROSS = (-0.4, DEEPEST_PLOTTED + 0.4)


class DepthChart(Chart):
    def __init__(self) -> None:
        super().__init__(tr("Loss against depth"), tr("Depth"), tr("Loss"))
        self._beyond = self.add(Areas("bad_wash"))
        self.validation = self.add(Curve("ink", 2, "dotted"))
        self.training = self.add(Curve("accent", 2))
        self.name = self.add(Note("bad", 13, bold=True))
        self._here = self.add(Dots("accent", size=12))

    def show_curves(self, data: Data, curves: DepthCurves, depth: int | None) -> str:
        """`depth` is the present tree's, if it is one of these. Gives the note for the picture."""
        shown = np.array([curves.training, curves.validation][: 1 if data.flatters else 2])
        infinite = np.isinf(shown)
        shown[infinite] = math.nan
        top, depths = 1.15 * max(0.1, float(np.nanmax(shown))), np.arange(DEEPEST_PLOTTED + 1)
        self.frame(_ACROSS, (-0.03 * top, top), [(float(at), str(at)) for at in depths])
        self.training.show(depths, shown[0])
        self.validation.show(*(() if data.flatters else (depths, shown[1])))
        entries = [(self.training.mark, tr("training")), (self.validation.mark, tr("validation"))]
        self.key(*entries[: len(shown)])
        here = [] if depth is None else shown[:, depth : depth + 1].ravel().tolist()
        here = [loss for loss in here if not math.isnan(loss)]
        self._here.show([depth or 0] * len(here), here)
        start, overfits = curves.best_depth + 0.5, curves.overfits and not data.flatters
        self._beyond.show(*[(start, -top, _ACROSS[1], top)] * overfits)
        self.name.show(tr("overfitting") if overfits else "", _ACROSS[1], top, (1.05, 0))
        self.training.name = lambda at: tr(
            "At depth {depth}: training loss {loss}, validation {loss2}",
            depth=at,
            loss=phrases.loss(curves.training[at]),
            loss2=phrases.loss(curves.validation[at]),
        )
        self.validation.name = None if infinite.any() else self.training.name
        note = tree_words.verdict(data, curves)
        if infinite.any():
            note += " " + tr(
                "Where the line stops, a leaf is certain and wrong: the loss is infinite."
            )
        self.describe(note)
        return note

    def show_nothing(self, reason: str) -> None:
        for layer in (self._beyond, self.validation, self.training, self.name, self._here):
            layer.show()
        self.describe(reason)
