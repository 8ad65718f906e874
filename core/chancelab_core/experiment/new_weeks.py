"""New weeks with as many cases as validation has: a threshold's cost, and which model wins."""

from collections import Counter

import numpy as np

from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import results
from chancelab_core.experiment.comparison import Contender
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics import decision
from chancelab_core.metrics.decision import Costs
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.arrays import Floats
from chancelab_core.support.randomness import Purpose, Stream

HUNDREDTHS = np.arange(101) / 100


def cases(experiment: Experiment) -> Estimates:
    """The latest week: from the truth or, for a table, drawn again from its validation rows."""
    data, own = experiment.data, results.validation(experiment)
    source = results.unchanged_population(experiment) if data.truth else own
    stream = Stream(data.seed, Purpose.WEEKS)
    for _ in range(experiment.examples.games.weeks - 1):
        stream.uniform(len(own))
    places = (stream.uniform(len(own)) * len(source)).astype(np.int64)
    return Estimates.stated(source.p[places], source.y[places])


def costs(estimates: Estimates, prices: Costs) -> Floats:
    """At each of the hundredths."""
    return np.array([float(decision.confusion(estimates, at).cost(prices)) for at in HUNDREDTHS])


def retested(data: Data, found: list[Contender], weeks: int) -> tuple[list[Contender], list[int]]:
    """The models on the latest week, and how many tests each has won, the first included."""
    stream, tests = Stream(data.seed, Purpose.WEEKS), [found]
    if data.truth:
        for _ in range(weeks):
            rows = synthetic.draw(data.truth, stream, len(data.validation))
            tests.append([one.on(data, rows) for one in found])
    wins = Counter(min(test, key=lambda one: one.estimates.loss or 0).key for test in tests)
    return tests[-1], [wins[one.key] for one in found]
