"""A column that a model uses, and how it becomes the model's inputs."""

from dataclasses import dataclass

import numpy as np

from chancelab_core.support.arrays import Floats
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import LARGEST_VALUE
from chancelab_core.support.translation import tr


@dataclass(frozen=True)
class Feature:
    """A column that the model uses.

    A number becomes the input (value − centre) / scale. A category is stored as its place in
    `levels` and becomes one 0-or-1 input for each place in `indicators`. The other levels (the
    reference, and any that training never saw) have all those inputs 0.
    """

    name: str
    centre: float = 0.0
    scale: float = 1.0
    levels: tuple[str, ...] = ()
    indicators: tuple[int, ...] = ()
    reference: str | None = None
    """The category that the user set the others against. Otherwise it is the commonest."""

    def __post_init__(self) -> None:
        if not (1 / LARGEST_VALUE <= self.scale < np.inf and abs(self.centre) <= LARGEST_VALUE):
            raise InputError(tr("The scaling of “{name}” is not usable.", name=self.name))
        if not all(0 <= place < len(self.levels) for place in self.indicators):
            raise InputError(
                tr("“{name}” has an input for a category that it does not have.", name=self.name)
            )

    @property
    def input_names(self) -> list[str]:
        if self.levels:
            return [f"{self.name}={self.levels[place]}" for place in self.indicators]
        return [self.name]

    def inputs(self, values: Floats) -> list[Floats]:
        if self.levels:
            return [1.0 * (values == place) for place in self.indicators]
        return [(values - self.centre) / self.scale]
