"""How a weight can mislead: by the luck of one study among many, and by a cause that is left out."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from chancelab_core.classifiers.coefficients import Coefficient
from chancelab_core.data import synthetic
from chancelab_core.data.scenarios import Scenario
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.games import MAX_STUDIES
from chancelab_core.models import best_fit
from chancelab_core.models.logistic import Cases, sigmoid
from chancelab_core.support.arrays import Flags, Floats
from chancelab_core.support.cache import remembered
from chancelab_core.support.randomness import Purpose, Stream

_MOST_ROWS = 3_200
_DAYS = 160
_BEACH_SEED = 7  # a draw in which the weight of ice cream falls to almost exactly 0


def _weights(inputs: Floats, labels: Flags) -> list[Coefficient]:
    fit = best_fit.find(Cases.of(inputs, labels))
    alone = np.eye(inputs.shape[1] + 1)
    return [
        Coefficient("", None, weight, fit.standard_error(alone[place]))
        for place, weight in enumerate(fit.parameters.weights)
    ]


def first_weights(experiment: Experiment) -> list[Coefficient]:
    """As each study finds it, from as many rows as train here. A table has no truth to draw from."""
    data = experiment.data
    if not data.truth:
        return []
    rows, numbers = min(len(data.training), _MOST_ROWS), range(experiment.examples.games.studies)
    return [_study(data.truth, MAX_STUDIES * data.seed + number, rows) for number in numbers]


@remembered(MAX_STUDIES)
def _study(truth: Scenario, seed: int, count: int) -> Coefficient:
    rows = synthetic.draw(truth, Stream(seed, Purpose.STUDIES), count)
    return _weights(rows.values, rows.labels)[0]


def true_weight(experiment: Experiment) -> float:
    return experiment.data.truth.weights[0] if experiment.data.truth else 0.0


def misses(experiment: Experiment) -> list[bool]:
    """For each study, whether its interval leaves out the true weight."""
    true = np.exp(true_weight(experiment))
    intervals = (one.interval() or (0, np.inf) for one in first_weights(experiment))
    return [not low <= true <= high for low, high in intervals]


@dataclass(frozen=True, eq=False)
class Beach:
    """Days on which the sun sells the ice cream and burns the skin. Ice cream does nothing."""

    ice_cream: Floats
    sunshine: Floats
    burnt: Flags

    def weights(self, with_sunshine: bool) -> list[Coefficient]:
        inputs = np.column_stack([self.ice_cream, self.sunshine])
        return _weights(inputs[:, : 1 + with_sunshine], self.burnt)


@cache
def beach() -> Beach:
    sun, whim, luck = Stream(_BEACH_SEED, Purpose.BEACH).uniform(_DAYS, 3).T
    sunshine = 4 * sun - 2
    return Beach(0.6 * sunshine + 2 * whim - 1, sunshine, luck < sigmoid(2 * sunshine))
