"""A repair from rows to repaired estimates, and its mapping alone, against scikit-learn."""

from dataclasses import replace
from timeit import repeat

import numpy as np
import tables
from sklearn.calibration import CalibratedClassifierCV
from sklearn.isotonic import IsotonicRegression
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from chancelab_core.classifiers.logistic_model import LogisticModel
from chancelab_core.classifiers.repaired_model import RepairedModel
from chancelab_core.metrics import recalibration
from chancelab_core.metrics.estimates import Estimates


def pair(what, ours, peer):
    def best(work):
        return 1000 * min(repeat(work, number=1, repeat=5))

    with threadpool_limits(1):  # as the program runs
        return what, best(ours), best(peer), "ms"


def whole(rows, method, theirs):
    """Five folds, the mapping, the model itself, and its estimates for the validation rows."""
    data = tables.data(rows, 10)

    def ours():
        fresh = replace(data)  # of which nothing is remembered
        RepairedModel.of(fresh, LogisticModel.best(fresh), method).estimates(
            fresh, fresh.validation
        )

    def peer():
        model = CalibratedClassifierCV(LogisticRegression(C=np.inf), method=theirs, ensemble=False)
        model.fit(data.training.values, data.training.labels).predict_proba(data.validation.values)

    return pair(f"{method} repair of a best fit, {rows:,} × 10", ours, peer)


def mappings(rows):
    x, y = tables.arrays(rows, 2)
    z = 3 * (x[:, :1] - x[:, 1:])
    p = 1 / (1 + np.exp(-z[:, 0]))
    peers = {
        "platt": lambda: LogisticRegression(C=np.inf, tol=1e-8).fit(z, y).predict_proba(z),
        "isotonic": lambda: IsotonicRegression().fit(p, y).predict(p),
    }
    for method, peer in peers.items():

        def ours(method=method):
            before = Estimates(p, y, z[:, 0])
            recalibration.fitted(method, before).applied(before)

        yield pair(f"{method} mapping alone, {rows:,} estimates", ours, peer)


def run(quick):
    for rows in (100_000,) if quick else (1_000, 100_000, 1_000_000):
        yield whole(rows, "platt", "sigmoid")
        yield whole(rows, "isotonic", "isotonic")
        yield from mappings(rows)
