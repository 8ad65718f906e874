"""The best fit with its standard errors, against the faster of statsmodels and scikit-learn."""

import warnings
from timeit import repeat

import numpy as np
import statsmodels.api as sm
import tables
from sklearn.linear_model import LogisticRegression
from threadpoolctl import threadpool_limits

from chancelab_core.models import best_fit
from chancelab_core.models.logistic import Cases

SIZES = [
    (32, 3),
    (1_000, 10),
    (100_000, 2),
    (100_000, 10),
    (100_000, 50),
    (20_000, 200),
    (1_000_000, 10),
]


def compare(rows, features):
    """scikit-learn gives no standard errors, and is asked for weights as exact as ours."""
    x, y = tables.arrays(rows, features)
    cases, with_bias = Cases.of(x, y), sm.add_constant(x)

    def best(work):
        return 1000 * min(repeat(work, number=1, repeat=3 if x.size > 2_000_000 else 7))

    def scikit(solver):
        return lambda: LogisticRegression(C=np.inf, solver=solver, tol=1e-8).fit(x, y)

    with threadpool_limits(1):  # as the program runs
        ours = best(lambda: np.sqrt(best_fit.find(cases).covariance.diagonal()))
    peers = [
        scikit("lbfgs"),
        scikit("newton-cholesky"),
        lambda: sm.Logit(y, with_bias).fit(disp=0).bse,
    ]
    with warnings.catch_warnings(action="ignore"):
        return f"best fit, {rows:,} × {features}", ours, min(map(best, peers)), "ms"


def run(quick):
    return (compare(*size) for size in (SIZES[1:4:2] if quick else SIZES))
