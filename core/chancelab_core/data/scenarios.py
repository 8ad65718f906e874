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
    product: float = 0.0
    """The weight of x₁ × x₂."""

    def logit(self, inputs: Floats) -> Floats:
        z: Floats = self.bias + (inputs * self.weights + inputs**2 * self.squares).sum(axis=1)
        return z + self.product * inputs[:, 0] * inputs[:, 1] if self.product else z

    def probability(self, inputs: Floats) -> Floats:
        z = self.logit(inputs)
        return np.where(z >= 0, 1.0, 0.0) if self.certain else sigmoid(z)

    def boundary(self, level: float) -> Floats:
        """Points (x₁, x₂) at which the true logit is `level`; none if the inputs do not matter.

        Where x₂ has no say, the line has a gap.
        """
        if not (self.weights[1] or self.product) or not np.isfinite(level):
            return np.empty((0, 2))
        across = np.linspace(-2.2, 2.2, 881 if self.product else 89)
        points = np.column_stack([across, np.zeros_like(across)])
        slope = self.weights[1] + self.product * across
        slope[np.abs(slope) <= abs(self.product) * (across[1] - across[0]) / 2] = np.nan
        points[:, 1] = ((0.0 if self.certain else level) - self.logit(points)) / slope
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
