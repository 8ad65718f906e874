"""What a fit makes as small as it can: the mean loss, and any penalty on large weights.

objective = loss + ½ Σ λ·w²
"""

from dataclasses import dataclass

import numpy as np

from chancelab_core.models import in_blocks
from chancelab_core.models.logistic import Cases
from chancelab_core.support.arrays import Floats
from chancelab_core.support.progress import Progress, unwatched


@dataclass(frozen=True, eq=False)
class Objective:
    cases: Cases
    strengths: Floats
    """λ for each weight, and 0 for the bias."""

    def __len__(self) -> int:
        return len(self.cases)

    def penalty(self, vector: Floats) -> float:
        return float(self.strengths * vector @ vector) / 2

    def slope(self, vector: Floats) -> tuple[float, Floats]:
        """Its value and its gradient."""
        loss, gradient = in_blocks.slope(vector, self.cases)
        return loss + self.penalty(vector), gradient + self.strengths * vector

    def slopes(
        self, vector: Floats, progress: Progress = unwatched
    ) -> tuple[float, Floats, Floats]:
        """Those two, and how it curves."""
        loss, gradient, information = in_blocks.slopes(vector, self.cases, progress)
        information.flat[:: len(vector) + 1] += self.strengths
        return loss + self.penalty(vector), gradient + self.strengths * vector, information

    def spread(self, vector: Floats | None = None, within: float = np.inf) -> Floats:
        """A penalty holds a weight in place as rows do. At zero, a row counts for a quarter."""
        return in_blocks.spread(self.cases, vector, within) + np.diag(4 * self.strengths)

    def thinned(self, stride: int) -> "Objective":
        x, y = self.cases.x[:, ::stride], self.cases.y[::stride]
        return Objective(Cases(np.ascontiguousarray(x), y), self.strengths)
