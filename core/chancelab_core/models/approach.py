"""Getting near the best fit of many rows by BFGS, which needs only gradients.

This is for speed alone. Newton's method goes on from here, and decides where the best fit is.
"""

import numpy as np

from chancelab_core.models.objective import Objective
from chancelab_core.support.arrays import Floats
from chancelab_core.support.progress import Progress, unwatched

_MOST_STEPS = 40
_SEPARATED = 1e-5  # so low a loss may have no floor, and is left to Newton's method


def near_best(goal: Objective, some: Objective, inverse: Floats, progress: Progress) -> Floats:
    """`inverse` is that of the information at zero. `some` of the cases give a first aim."""
    start = np.zeros(len(inverse))
    if len(goal) > 16 * len(some) and (rough := _descend(some, start, inverse, 1e-5, unwatched)):
        start, inverse = rough
    found = _descend(goal, start, inverse, 1e-15, progress)
    return found[0] if found else np.zeros(len(inverse))


def _descend(
    goal: Objective, vector: Floats, inverse: Floats, enough: float, progress: Progress
) -> tuple[Floats, Floats] | None:
    """Until a step promises less than `enough`. Each one also improves the inverse."""
    loss, gradient = goal.slope(vector)
    for done in range(_MOST_STEPS):
        step = -inverse @ gradient
        if -(gradient @ step) < enough:
            return vector + step, inverse
        for _ in range(8):
            progress(1 - 0.85**done)
            new_loss, new_gradient = goal.slope(vector + step)
            if new_loss <= loss * (1 + 1e-13):
                break
            step /= 3
        else:
            return None
        change = new_gradient - gradient
        if new_loss < _SEPARATED or (bend := float(change @ step)) <= 0:
            return None
        if not done:
            inverse = inverse * bend / (change @ inverse @ change)
        moved = inverse @ change / bend
        across = np.outer((1 + change @ moved) / (2 * bend) * step - moved, step)
        inverse = inverse + across + across.T
        vector, loss, gradient = vector + step, new_loss, new_gradient
    return vector, inverse
