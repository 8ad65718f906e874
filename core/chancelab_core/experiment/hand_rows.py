"""The training rows that a hand-made line is judged on, with only the inputs that Train shows."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.models import best_fit, logistic
from chancelab_core.models.best_fit import BestFit
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.support.arrays import Flags, frozen
from chancelab_core.support.cache import remembered

MOST_ROWS = 1_000
"""So that every row that counts can be drawn, and a drag keeps up."""
_POOR = 0.75  # a little worse than a coin toss


@dataclass(frozen=True, eq=False)
class HandRows:
    rows: Rows
    cases: Cases
    """Scaled as the trainer has them."""

    @cached_property
    def best(self) -> BestFit:
        return best_fit.find(self.cases)

    @cached_property
    def start(self) -> Parameters:
        """Of some fairly sure lines through the rows, the one whose loss is nearest to poor."""
        inputs = self.cases.x[:-1]
        middle, spread = inputs.mean(axis=1), inputs.std(axis=1)
        spread[spread < 0.1] = 1.0
        if len(inputs) == 1:
            tried = [([way], shift) for way in (1.0, -1.0) for shift in (1.5, -1.5)]
        else:
            angles = np.radians(np.arange(7.5, 360, 15))
            tried = [([np.cos(angle), np.sin(angle)], -0.2) for angle in angles]
        lines = []
        for direction, shift in tried:
            weights = 1.8 * np.array(direction) / spread
            lines.append(Parameters.of(np.append(weights, shift - weights @ middle).round(1) + 0.0))
        return min(lines, key=lambda line: abs(logistic.loss(line, self.cases) - _POOR))

    def wrong_side(self, line: Parameters) -> Flags:
        """A row on the line itself counts as on label 1's side, as it does at a threshold."""
        wrong: Flags = (logistic.logit(line, self.cases) >= 0) != self.cases.y
        return wrong


@remembered(2)
def hand_rows(data: Data, axes: tuple[int, ...]) -> HandRows:
    """All of them, or an even sample in which each label keeps its share, and at least one row."""
    rows = data.training
    if len(rows) > MOST_ROWS:
        evenly = np.linspace(0, len(rows) - 1, MOST_ROWS).round().astype(int)
        rows = rows.take(np.sort(np.argsort(rows.labels, kind="stable")[evenly]))
    return HandRows(rows, Cases(frozen(data.cases(rows).x[[*axes, -1]]), rows.labels))
