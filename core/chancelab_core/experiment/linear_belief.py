"""Weights and a bias over two inputs, of which either may be a category."""

from collections.abc import Sequence

from chancelab_core.experiment.plane import Belief, Plane
from chancelab_core.models import logistic
from chancelab_core.models.logistic import Parameters


def linear_belief(plane: Plane, model: Parameters, categories: Sequence[bool]) -> Belief:
    """A category's input is 0 or 1 and nothing between, so the plane falls into cells."""
    across, up = plane.grid([2 * one for one in categories])
    z = model.weights[0] * across + model.weights[1] * up + model.bias
    return Belief(plane, logistic.sigmoid(z), z)
