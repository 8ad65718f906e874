"""Growing a tree of depth 5, against scikit-learn."""

from functools import partial
from timeit import repeat

import numpy as np
from sklearn.tree import DecisionTreeClassifier

from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows


def table(count, width=10):
    random = np.random.default_rng(0)
    x = random.normal(size=(count, width))
    y = random.random(count) < 1 / (1 + np.exp(-x @ random.normal(size=width)))
    rows = Rows(x, y, np.arange(count))
    features = tuple(Feature(f"c{place}") for place in range(width))
    return Data("table", features, rows, rows, rows.take(np.arange(0)))


def run(quick):
    for count in (100_000,) if quick else (1_000, 100_000, 1_000_000):
        data, turns = table(count), 1 if count > 100_000 else 5
        rows, peer = data.training, DecisionTreeClassifier(max_depth=5)
        works = partial(TreeModel.grown, data, 5), partial(peer.fit, rows.values, rows.labels)
        times = (1000 * min(repeat(work, number=1, repeat=turns)) for work in works)
        yield f"tree of depth 5, {count:,} × 10", *times, "ms"
