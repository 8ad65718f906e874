"""Many updates: the history of a model, and the limit on its length."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

import numpy as np

from chancelab_core.models import in_blocks, logistic
from chancelab_core.models.best_fit import BestFit
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_UPDATES, RATE
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import tr

BATCH = 100
Trend = Literal["falling", "settled", "unstable"]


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


def trend(
    losses: Sequence[float], updates: Sequence[int], history: History, best: BestFit
) -> Trend:
    """Whether the loss is "falling", "settled" or "unstable", going by its last 100 updates."""
    if best.is_reached_by(history.latest):
        return "settled"
    recent = [loss for loss, at in zip(losses, updates, strict=True) if at >= updates[-1] - BATCH]
    if any(after > before + 1e-3 for before, after in pairwise(recent)):
        return "unstable"
    if history.updates < 2 or not math.isclose(recent[0], recent[-1], abs_tol=5e-4):
        return "falling"
    # The curve is flat, so the weights are creeping along a valley, or hopping across it.
    before, last = np.diff([model.vector for model in history.steps[-3:]], axis=0)
    return "unstable" if before @ last < 0 else "falling"
