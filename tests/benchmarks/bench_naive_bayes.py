"""Cutting, counting and judging the validation rows, against scikit-learn's pipeline."""

from timeit import repeat

import tables
from sklearn.naive_bayes import CategoricalNB
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import KBinsDiscretizer

from chancelab_core.classifiers.naive_bayes_model import DEFAULT_RANGES, NaiveBayesModel


def compare(rows, features):
    data = tables.data(rows, features)

    def ours():
        return NaiveBayesModel.counted(data).estimates(data, data.validation)

    def peer():
        model = make_pipeline(KBinsDiscretizer(DEFAULT_RANGES, encode="ordinal"), CategoricalNB())
        model.fit(data.training.values, data.training.labels)
        return model.predict_proba(data.validation.values)

    times = (1000 * min(repeat(work, number=1, repeat=5)) for work in (ours, peer))
    return f"naive Bayes, {rows:,} × {features}", *times, "ms"


def run(quick):
    counts = (100_000,) if quick else (1_000, 100_000, 1_000_000)
    return (compare(rows, 10) for rows in counts)
