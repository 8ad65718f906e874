"""The known truths from which synthetic rows are drawn."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache

import numpy as np

import chancelab_resources
from chancelab_core.models.logistic import sigmoid
from chancelab_core.support import codec
from chancelab_core.support.arrays import Floats
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import Phrase, tr

STANDARD = "standard"
TWO_GROUPS = "groups"


@dataclass(frozen=True)
class Scenario:
    key: str
    title: Phrase
    story: Phrase
    bias: float
    weights: tuple[float, float]
    squares: tuple[float, float] = (0.0, 0.0)
    certain: bool = False
    lean: float = 0.0
    """How strongly a high x₁ goes with group B. At 0 there are no groups."""

    def logit(self, inputs: Floats) -> Floats:
        z: Floats = self.bias + (inputs * self.weights + inputs**2 * self.squares).sum(axis=1)
        return z

    def probability(self, inputs: Floats) -> Floats:
        z = self.logit(inputs)
        return np.where(z >= 0, 1.0, 0.0) if self.certain else sigmoid(z)

    def boundary(self, level: float) -> Floats:
        """Points (x₁, x₂) at which the true logit is `level`; none if the inputs do not matter."""
        if not self.weights[1] or not np.isfinite(level):
            return np.empty((0, 2))
        points = np.column_stack([np.linspace(-2.2, 2.2, 89), np.zeros(89)])
        points[:, 1] = ((0.0 if self.certain else level) - self.logit(points)) / self.weights[1]
        return points


@cache
def scenarios() -> dict[str, Scenario]:
    listed = chancelab_resources.toml("scenarios.toml")
    return {key: codec.decode(Scenario, {"key": key, **one}) for key, one in listed.items()}


def scenario(name: str, among: Mapping[str, Scenario] | None = None) -> Scenario:
    """One of the lab's scenarios, or of those that an assignment carries."""
    among = scenarios() if among is None else among
    try:
        return among[name.strip().lower()]
    except KeyError:
        choices = ", ".join(among)
        raise InputError(
            tr("There is no scenario “{name}”. Choose from: {choices}.", name=name, choices=choices)
        ) from None
