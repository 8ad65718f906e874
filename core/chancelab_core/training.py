"""Many updates: the history of a model, and the limit on its length."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

from chancelab_core import logistic
from chancelab_core.arrays import Floats
from chancelab_core.errors import InputError
from chancelab_core.limits import MAX_UPDATES, RATE
from chancelab_core.logistic import Cases, Model
from chancelab_core.progress import Progress, unwatched

BATCH = 100


@dataclass(frozen=True, eq=False)
class History:
    """The model before training and after each update, and the rate of each update."""

    models: tuple[Model, ...]
    rates: tuple[float, ...] = ()

    def __post_init__(self) -> None:
        if self.updates > MAX_UPDATES:
            raise InputError(f"A model can have at most {MAX_UPDATES:,} updates.")
        if len(self.models) != self.updates + 1:
            raise InputError("A history needs one model for each update, and one before them.")
        if not all(model.fits(self.inputs) for model in self.models):
            raise InputError("The models of a history need the same number of usable weights.")

    @classmethod
    def start(cls, inputs: int) -> "History":
        return cls((Model.zero(inputs),))

    @property
    def model(self) -> Model:
        return self.models[-1]

    @property
    def inputs(self) -> int:
        return len(self.model.weights)

    @property
    def updates(self) -> int:
        return len(self.rates)

    @property
    def room(self) -> int:
        """How many more updates the limit allows."""
        return MAX_UPDATES - self.updates

    def extended(self, models: Sequence[Model], rate: float) -> "History":
        return History((*self.models, *models), self.rates + (rate,) * len(models))


def batch(history: History, cases: Cases, rate: float, count: int) -> Iterator[Model]:
    """The model after each of `count` more updates, stopping at the limit."""
    RATE.check(rate)
    model = history.model
    for _ in range(min(count, history.room)):
        model = logistic.update(model, cases, rate)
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


def trend(losses: Sequence[float], updates: Sequence[int], gradient: Floats) -> str:
    """Whether the loss is "falling", "settled" or "unstable", going by its last 100 updates."""
    recent = [loss for loss, at in zip(losses, updates, strict=True) if at >= updates[-1] - BATCH]
    if any(after > before + 1e-3 for before, after in pairwise(recent)):
        return "unstable"
    # At a tiny rate the curve looks flat too, but the gradient shows that there is far to go.
    flat = math.isclose(recent[0], recent[-1], abs_tol=5e-4)
    return "settled" if flat and abs(gradient).max() < 0.01 else "falling"
