"""The sums of `logistic`, a block of rows at a time, so that they stay in the processor's cache."""

import numpy as np

from chancelab_core.models import logistic, two_cores
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.support.arrays import Flags, Floats
from chancelab_core.support.progress import Progress, unwatched

_BLOCK = 8192
_CACHED = 100_000  # numbers in a block that is read several times
_LARGEST_LOGIT = 700  # exp overflows soon after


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
    parts = two_cores.each(
        lambda block: len(block) * logistic.gradient(parameters, block),
        _blocks(cases),
        cases.x.size,
    )
    return np.asarray(sum(parts) / len(cases))


def slope(vector: Floats, cases: Cases) -> tuple[float, Floats]:
    """The loss and its gradient, in one pass."""
    total, gradient = 0.0, np.zeros(len(vector))
    blocks = _cached_blocks(cases)
    for penalty, push in two_cores.each(lambda one: _sums(vector, one)[:2], blocks, cases.x.size):
        total, gradient = total + penalty, gradient + push
    return total / len(cases), gradient / len(cases)


def slopes(
    vector: Floats, cases: Cases, progress: Progress = unwatched
) -> tuple[float, Floats, Floats]:
    """Those two and the information, which is how the loss curves: the mean of p(1 − p)·x·x."""

    def sums(block: Cases) -> tuple[float, Floats, Floats]:
        penalty, push, odds = _sums(vector, block)
        weighted = block.x * (np.sqrt(odds) / (1 + odds))
        return penalty, push, weighted @ weighted.T

    size, blocks = len(vector), _cached_blocks(cases)
    total, gradient, information = 0.0, np.zeros(size), np.zeros((size, size))
    for done, (penalty, push, curve) in enumerate(two_cores.each(sums, blocks, cases.x.size)):
        progress(done / len(blocks))
        total, gradient = total + penalty, gradient + push
        information += curve
    return total / len(cases), gradient / len(cases), information / len(cases)


def _sums(vector: Floats, block: Cases) -> tuple[float, Floats, Floats]:
    """The summed penalties and contributions, from each row's odds against its own label."""
    sign = 1 - 2.0 * block.y
    odds = np.exp(np.minimum(vector @ block.x * sign, _LARGEST_LOGIT))
    return float(np.log1p(odds).sum()), block.x @ (odds / (1 + odds) * sign), odds


def _cached_blocks(cases: Cases) -> list[Cases]:
    return _blocks(cases, max(2048, min(_BLOCK, _CACHED // len(cases.x))))


def spread(cases: Cases, vector: Floats | None = None, within: float = np.inf) -> Floats:
    """The mean of x·x for each pair of inputs. Rows whose logit is beyond `within` count as 0."""
    total = np.zeros((len(cases.x), len(cases.x)))
    for block in _blocks(cases):
        x = block.x if vector is None else block.x[:, np.abs(vector @ block.x) < within]
        total += x @ x.T
    return total / len(cases)


def _blocks(cases: Cases, size: int = _BLOCK) -> list[Cases]:
    parts = (slice(start, start + size) for start in range(0, max(len(cases), 1), size))
    return [Cases(cases.x[:, part], cases.y[part]) for part in parts]
