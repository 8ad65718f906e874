"""Updates and evaluation against scikit-learn, in one process. The peer may use every core."""

from timeit import repeat

import numpy as np
import tables
from scipy.special import expit
from sklearn import calibration as sklearn_calibration
from sklearn import metrics
from sklearn._loss.loss import HalfBinomialLoss
from sklearn.linear_model._linear_loss import LinearModelLoss
from threadpoolctl import threadpool_limits

from chancelab_core.metrics import calibration, decision
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.threshold_sweep import Sweep
from chancelab_core.models import training
from chancelab_core.models.logistic import Cases


def compare(rows, features):
    x, y = tables.arrays(rows, features)
    cases, z, labels = Cases.of(x, y), x[:, 0] - x[:, 1], y.astype(float)

    def our_updates():
        training.train(training.History.start(features), cases, 0.1, 100)

    def peer_updates():
        loss, weights = LinearModelLoss(HalfBinomialLoss(), True), np.zeros(features + 1)
        for _ in range(100):
            weights -= 0.1 * loss.loss_gradient(weights, x, labels)[1]

    def our_evaluation():
        estimates = Estimates.of_logits(z, y)
        sweep = Sweep.of(estimates)
        return (
            estimates.loss,
            calibration.bins(estimates, 5),
            decision.confusion(estimates, 0.5),
            sweep.roc,
            sweep.auc,
        )

    def peer_evaluation():
        p = expit(z)
        area = metrics.auc(*metrics.roc_curve(y, p)[:2])
        return (
            metrics.log_loss(y, p),
            sklearn_calibration.calibration_curve(y, p),
            metrics.confusion_matrix(y, p >= 0.5),
            area,
        )

    def best(work):
        return 1000 * min(repeat(work, number=1, repeat=2 if rows > 100_000 else 7))

    jobs = {f"100 updates, {rows:,} × {features}": (our_updates, peer_updates)}
    if features == 2:
        jobs[f"loss, bins, counts and ROC, {rows:,} rows"] = (our_evaluation, peer_evaluation)
    for what, (ours, peer) in jobs.items():
        with threadpool_limits(1):  # as the program runs
            ours_time = best(ours)
        yield what, ours_time, best(peer), "ms"


def run(quick):
    return (row for size in tables.sizes(quick) for row in compare(*size))
