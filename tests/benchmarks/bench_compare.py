"""The whole of Compare against the same four models and their scores in scikit-learn."""

from dataclasses import replace
from timeit import repeat

import numpy as np
import tables
from sklearn import metrics
from sklearn.dummy import DummyClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.naive_bayes import CategoricalNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer
from sklearn.tree import DecisionTreeClassifier
from threadpoolctl import threadpool_limits

from chancelab_core.experiment import comparison
from chancelab_core.experiment.experiment import Experiment


def compare(rows, features):
    data = tables.data(rows, features)

    def ours():
        experiment = Experiment.start(replace(data))  # a copy, of which nothing is remembered
        return [one.cost(experiment) for one in comparison.contenders(experiment)]

    def peer():
        ranges = KBinsDiscretizer(4, encode="ordinal", quantile_method="averaged_inverted_cdf")
        for model in (
            DummyClassifier(),
            LogisticRegression(C=np.inf),
            DecisionTreeClassifier(max_depth=3),
            make_pipeline(ranges, CategoricalNB()),
        ):
            model.fit(data.training.values, data.training.labels)
            y, p = data.validation.labels, model.predict_proba(data.validation.values)[:, 1]
            for score in (metrics.log_loss, metrics.brier_score_loss, metrics.roc_auc_score):
                score(y, p)
            metrics.confusion_matrix(y, p >= 0.5)

    with threadpool_limits(1):  # as the program runs
        ours_time = min(repeat(ours, number=1, repeat=5))
    return (
        f"Compare, {rows:,} × {features}",
        1000 * ours_time,
        1000 * min(repeat(peer, number=1, repeat=3)),
        "ms",
    )


def run(quick):
    return (compare(rows, 10) for rows in (1_000, 100_000))
