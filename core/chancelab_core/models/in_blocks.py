"""The sums of `logistic`, a block of rows at a time, so that they stay in the processor's cache."""

import numpy as np

from chancelab_core.models import logistic
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.support.arrays import Flags, Floats
from chancelab_core.support.progress import Progress, unwatched

_BLOCK = 8192


def logit(parameters: Parameters, cases: Cases) -> Floats:
    """Not as a matrix product, which may round equal rows differently for a threshold to part."""
    parts = [logistic.logit(parameters, block) for block in _blocks(cases, 8 * _BLOCK)]
    return parts[0] if len(parts) == 1 else np.concatenate(parts)


def mean_penalty(z: Floats, y: Flags) -> float:
    parts = (slice(start, start + _BLOCK) for start in range(0, len(y), _BLOCK))
    return sum(float(logistic.penalties(z[part], y[part]).sum()) for part in parts) / len(y)


def loss(parameters: Parameters, cases: Cases) -> float:
    return mean_penalty(parameters.vector @ cases.x, cases.y)


def gradient(parameters: Parameters, cases: Cases) -> Floats:
    """The mean of the blocks' gradients, each counting for its size."""
    if len(cases) <= _BLOCK:
        return logistic.gradient(parameters, cases)
    total = sum(len(block) * logistic.gradient(parameters, block) for block in _blocks(cases))
    return np.asarray(total / len(cases))


def information(parameters: Parameters, cases: Cases, progress: Progress = unwatched) -> Floats:
    """How the loss curves: the mean of p(1 − p)·x·x for each pair of inputs."""
    total, blocks = np.zeros((len(cases.x), len(cases.x))), _blocks(cases)
    for done, block in enumerate(blocks):
        progress(done / len(blocks))
        p = logistic.sigmoid(parameters.vector @ block.x)
        total += (block.x * (p * (1 - p))) @ block.x.T
    return total / len(cases)


def _blocks(cases: Cases, size: int = _BLOCK) -> list[Cases]:
    parts = (slice(start, start + size) for start in range(0, max(len(cases), 1), size))
    return [Cases(cases.x[:, part], cases.y[part]) for part in parts]
