"""Many updates: the history of a model, and the limit on its length."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from chancelab_core.models import in_blocks, logistic
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_UPDATES, RATE
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import tr

BATCH = 100
Trend = Literal["falling", "settled", "unstable"]
_ARRIVED = 0.005  # a weight this near its best value is right to about two decimals


@dataclass(frozen=True)
class History:
    """The parameters before training and after each update, and the rate of each update."""

    steps: tuple[Parameters, ...]
    rates: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        if self.updates > MAX_UPDATES:
            raise InputError(
                tr(
                    "A model can have at most {max_updates} updates.",
                    max_updates=grouped(MAX_UPDATES),
                )
            )
        if len(self.steps) != self.updates + 1:
            raise InputError(tr("A history needs one model for each update, and one before them."))
        if not all(step.fits(self.inputs) for step in self.steps):
            raise InputError(tr("The models of a history need the same number of usable weights."))

    def __hash__(self) -> int:
        return hash(self.latest)  # hashing a thousand steps would slow every look-up in a cache

    @classmethod
    def start(cls, inputs: int) -> "History":
        return cls((Parameters.zero(inputs),))

    @property
    def latest(self) -> Parameters:
        return self.steps[-1]

    @property
    def inputs(self) -> int:
        return len(self.latest.weights)

    @property
    def updates(self) -> int:
        return len(self.rates)

    @property
    def room(self) -> int:
        """How many more updates the limit allows."""
        return MAX_UPDATES - self.updates

    def extended(self, steps: Sequence[Parameters], rate: float) -> "History":
        return History((*self.steps, *steps), self.rates + (rate,) * len(steps))


def batch(history: History, cases: Cases, rate: float, count: int) -> Iterator[Parameters]:
    """The model after each of `count` more updates, stopping at the limit."""
    RATE.check(rate)
    model = history.latest
    for _ in range(min(count, history.room)):
        model = logistic.update(model, in_blocks.gradient(model, cases), rate)
        yield model


def train(
    history: History, cases: Cases, rate: float, count: int, progress: Progress = unwatched
) -> History:
    """The history after a whole batch."""
    models = []
    for model in batch(history, cases, rate, count):
        models.append(model)
        progress(len(models) / count)
    return history.extended(models, rate)


def has_arrived(model: Parameters, cases: Cases, progress: Progress = unwatched) -> bool:
    """Whether a Newton step, which aims straight at the best fit, would leave the weights be."""
    curvature = in_blocks.information(model, cases, progress)
    if curvature[-1, -1] < 1e-9:  # every p is all but 0 or 1: larger weights would fit better still
        return False
    # Least squares, since a column that repeats another leaves a direction with no curvature.
    step = np.linalg.lstsq(curvature, in_blocks.gradient(model, cases), rcond=1e-11)[0]
    turns_sign = (model.vector * (model.vector - step) < 0) & (abs(step) > 1e-6)
    return bool(abs(step).max() < _ARRIVED and not turns_sign.any())


def trend(
    losses: Sequence[float],
    updates: Sequence[int],
    history: History,
    cases: Cases,
    progress: Progress = unwatched,
) -> Trend:
    """Whether the loss is "falling", "settled" or "unstable", going by its last 100 updates."""
    recent = [loss for loss, at in zip(losses, updates, strict=True) if at >= updates[-1] - BATCH]
    if any(after > before + 1e-3 for before, after in pairwise(recent)):
        return "unstable"
    if history.updates < 2 or not math.isclose(recent[0], recent[-1], abs_tol=5e-4):
        return "falling"
    # A flat curve is not enough: the weights may be creeping along a valley, or hopping across it.
    if has_arrived(history.latest, cases, progress):
        return "settled"
    before, last = np.diff([model.vector for model in history.steps[-3:]], axis=0)
    return "unstable" if before @ last < 0 else "falling"
