"""The rows behind a cell of the matrix, a bin or a dot. Nothing here can reach the sealed rows."""

from dataclasses import dataclass, replace

import numpy as np

from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.data.table import fold
from chancelab_core.experiment import results, surface
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics import calibration, decision
from chancelab_core.support.arrays import Floats, Ints


@dataclass(frozen=True, eq=False)
class Selection:
    """Its columns are the line, each feature, the label and the estimate. No row is copied."""

    data: Data
    rows: Rows
    p: Floats
    """The estimate for each of `rows`."""
    places: Ints
    """Of the selected rows, in the order in which to list them."""

    def __len__(self) -> int:
        return len(self.places)

    @property
    def positives(self) -> int:
        return int(np.count_nonzero(self.rows.labels[self.places]))

    def sorted_by(self, column: int, descending: bool = False) -> "Selection":
        """Categories go in the order of their names. Equal rows keep the order that they had."""
        every = (self.rows.lines, *self.rows.values.T, self.rows.labels, self.p)
        keys = every[column][self.places].astype(float)
        features = self.data.features
        if 1 <= column <= len(features) and (levels := features[column - 1].levels):
            keys = np.argsort(np.argsort([fold(level) for level in levels]))[keys.astype(int)]
        order = np.argsort(-keys if descending else keys, kind="stable")
        return replace(self, places=self.places[order])


def in_cell(experiment: Experiment, cell: str | None) -> Selection:
    """With no cell named, the rows of the whole matrix."""
    estimates, threshold = results.validation(experiment), experiment.settings.threshold
    places = decision.members(estimates, threshold, cell) if cell else np.arange(len(estimates))
    return _of_validation(experiment, places)


def in_bin(experiment: Experiment, one: calibration.Bin, confidence: float = 1) -> Selection:
    """The bin may be of a copy of the model, whose logits are multiplied by `confidence`."""
    data, estimates = experiment.data, results.sharpened(results.validation(experiment), confidence)
    return Selection(data, data.validation, estimates.p, calibration.members(estimates, one))


def in_pool(experiment: Experiment, pool: int) -> Selection:
    estimates = results.validation(experiment)
    pools = results.pools(estimates)
    inside = (estimates.p >= pools.low[pool]) & (estimates.p <= pools.high[pool])
    return _of_validation(experiment, np.flatnonzero(inside))


def at_validation_dot(experiment: Experiment, place: int) -> Selection:
    """The row at this place, and all that share its estimate and its label."""
    estimates = results.validation(experiment)
    same = (estimates.p == estimates.p[place]) & (estimates.y == estimates.y[place])
    return _of_validation(experiment, np.flatnonzero(same))


def at_training_dot(experiment: Experiment, place: int) -> Selection:
    """The row at this place, and all that share its label and the columns on the chart's axes."""
    data, rows = experiment.data, experiment.data.training
    same = rows.labels == rows.labels[place]
    for column in surface.columns_of(data, experiment.axes):
        values = rows.values[:, column]
        same &= values == values[place]
    return replace(in_training(experiment), places=np.flatnonzero(same))


def in_training(experiment: Experiment) -> Selection:
    data, rows = experiment.data, experiment.data.training
    return Selection(data, rows, experiment.model.estimates(data, rows).p, np.arange(len(rows)))


def _of_validation(experiment: Experiment, places: Ints) -> Selection:
    data = experiment.data
    return Selection(data, data.validation, results.validation(experiment).p, places)
