"""The models that other luck would have given, with as many training rows."""

from collections.abc import Sequence

import numpy as np

from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.data.scenarios import Scenario
from chancelab_core.models import best_fit, logistic, training
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.support.arrays import Floats
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.randomness import Purpose, Stream
from chancelab_core.support.translation import tr

REACH = 2
_GRID = 241
COUNT = 50
UPDATES = 100
RATE = 4.0  # inputs on [−2, 2] overshoot from a rate of about 6


def fits(data: Data, progress: Progress = unwatched) -> list[Parameters]:
    """Fresh draws from the truth or, for a table, from its own training rows (the bootstrap)."""
    if data.predictions:
        raise InputError(tr("Imported probabilities have no training rows to draw again."))
    stream, fit = Stream(data.seed, Purpose.OTHER_SAMPLES), _redrawn if data.truth else _resampled
    stages = (part(progress, done / COUNT, (done + 1) / COUNT) for done in range(COUNT))
    return [fit(data, stream, stage) for stage in stages]


def _redrawn(data: Data, stream: Stream, progress: Progress) -> Parameters:
    """By updates, so that a sample that happens to be separable still has weights worth drawing."""
    assert data.truth
    rows = synthetic.draw(data.truth, stream, len(data.training))
    cases = Cases.of(rows.values, rows.labels)
    return training.train(training.History.start(2), cases, RATE, UPDATES, progress).latest


def _resampled(data: Data, stream: Stream, progress: Progress) -> Parameters:
    cases = data.training_cases
    places = np.sort((stream.uniform(len(cases)) * len(cases)).astype(np.intp))
    return best_fit.find(Cases(cases.x[:, places], cases.y[places]), progress).parameters


def wrong_side(truth: Scenario, models: Sequence[Parameters]) -> Floats:
    """At each point of a grid, the share of the models that differ from the truth at p = 0.5."""
    along = np.linspace(-REACH, REACH, _GRID)
    inputs = np.array(np.meshgrid(along, along)).reshape(2, -1).T
    cases, true = Cases.of(inputs, np.zeros(len(inputs))), truth.probability(inputs) >= 0.5
    wrong = [(logistic.logit(model, cases) >= 0) != true for model in models]
    shares: Floats = np.mean(wrong, axis=0).reshape(_GRID, _GRID)
    return shares


def middle_ranges(models: list[Parameters]) -> list[tuple[float, float]]:
    """For each weight and the bias, the range that holds the middle 90% of the models."""
    low, high = np.quantile([model.vector for model in models], [0.05, 0.95], axis=0).tolist()
    return list(zip(low, high, strict=True))
