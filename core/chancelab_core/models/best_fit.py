"""The weights with the lowest training loss (maximum likelihood), found by Newton's method.

    step = information⁻¹ × gradient,    halved until the loss falls

The inverse of the information at the end gives the standard errors.
"""

from dataclasses import dataclass

import numpy as np

from chancelab_core.models import approach
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.models.objective import Objective
from chancelab_core.support.arrays import Floats
from chancelab_core.support.progress import Progress, part, unwatched

_MOST_STEPS = 100
_MANY = 2_000
_FLAT = 1e-11  # a direction in which the inputs vary this little, relatively, is not one at all
_ARRIVED = 2e-7  # a step that moves the logits less than this is the last
_SPENT = 1e-8  # so little of the summed penalties is left to gain
_CERTAIN = 13.0  # a logit that gives a row's own label a probability of 0.999998
_CLOSE = 0.005  # a weight this near its best value is right to about two decimals


@dataclass(frozen=True, eq=False)
class BestFit:
    parameters: Parameters
    loss: float
    """Without any penalty."""
    covariance: Floats
    """Of the weights and the bias, in the directions that the rows settle."""
    repeated: Floats
    """Each row is a change of the parameters that changes no logit, since inputs repeat others."""
    runaway: Floats
    """The same for the rows that are not separated. The weights would grow without end in these."""
    inflation: Floats
    """For each input, 1 / the variance that the other inputs leave unexplained."""

    @property
    def is_finite(self) -> bool:
        return not len(self.runaway)

    def standard_error(self, mixture: Floats) -> float | None:
        """Of mixture · parameters, unless the rows leave that unknown."""
        free = np.vstack([self.repeated, self.runaway]) @ mixture
        if (abs(free) > 1e-5 * np.linalg.norm(mixture)).any():
            return None
        return float(np.sqrt(abs(mixture @ self.covariance @ mixture)))

    def is_reached_by(self, parameters: Parameters) -> bool:
        ours, best = parameters.vector, self.parameters.vector
        wrong_sign = (ours * best < 0) & (abs(ours - best) > 1e-6)
        return bool(self.is_finite and abs(ours - best).max() < _CLOSE and not wrong_sign.any())


def find(cases: Cases, progress: Progress = unwatched, penalty: Floats | float = 0.0) -> BestFit:
    """Of equally good weights, it finds the smallest, which is where updates from zero go too.

    The penalty is one λ for all the weights, or one for each.
    """
    goal = Objective(cases, np.append(np.broadcast_to(penalty, len(cases.x) - 1), 0.0))
    start = np.zeros(len(cases.x))
    if len(cases) < _MANY:
        return _newton(goal, *_directions(goal.spread()), start, progress)
    # The information is costly for many rows, so cheaper steps do most of the way.
    some = goal.thinned(len(cases) // max(_MANY, 8 * len(cases.x)) or 1)
    basis, repeated = _directions(some.spread())
    if len(repeated):
        basis, repeated = _directions(goal.spread())
    near = approach.near_best(goal, some, 4 * basis @ basis.T, part(progress, 0, 0.6))
    return _newton(goal, basis, repeated, near, part(progress, 0.6, 1))


def _newton(
    goal: Objective, basis: Floats, repeated: Floats, vector: Floats, progress: Progress
) -> BestFit:
    inflation = (basis**2).sum(axis=1)[:-1]
    runaway = repeated[:0]
    loss, gradient, information = goal.slopes(vector, part(progress, 0, 0.3))
    for done in range(1, _MOST_STEPS):
        stage = part(progress, 1 - 0.7**done, 1 - 0.7 ** (done + 1))
        move = _solve(basis.T @ information @ basis, basis.T @ gradient)
        step = basis @ move
        if np.linalg.norm(move) < _ARRIVED:
            vector = vector - step
            break
        if len(goal) * (gradient @ step) < _SPENT:
            settled, free = _directions(goal.spread(vector, _CERTAIN))
            if len(free) > len(repeated):
                basis, runaway = settled, _apart_from(free, repeated)
                break
        for share in 0.5 ** np.arange(30):
            after = goal.slopes(vector - share * step, stage)
            if after[0] <= loss * (1 + 1e-13):
                break
        else:
            break
        vector, (loss, gradient, information) = vector - share * step, after
    covariance = basis @ _solve(basis.T @ information @ basis, basis.T) / len(goal)
    return BestFit(
        Parameters.of(vector), loss - goal.penalty(vector), covariance, repeated, runaway, inflation
    )


def _directions(spread: Floats) -> tuple[Floats, Floats]:
    """As columns, those in which the logits change, each by 1. As rows, those in which they do not."""
    sizes, directions = np.linalg.eigh(spread)
    real = sizes > _FLAT * max(sizes[-1], 1.0)
    return directions[:, real] / np.sqrt(sizes[real]), directions[:, ~real].T


def _apart_from(directions: Floats, others: Floats) -> Floats:
    """What the first directions span beyond the others."""
    rest = directions - directions @ others.T @ others
    return np.asarray(np.linalg.svd(rest)[2][: len(directions) - len(others)])


def _solve(matrix: Floats, right: Floats) -> Floats:
    """The slight stiffening keeps a direction solvable when every row in it has become certain."""
    stiffening = 1e-15 * np.trace(matrix) * np.eye(len(matrix))
    return np.asarray(np.linalg.solve(matrix + stiffening, right))
