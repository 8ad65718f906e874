"""The sizes at which things are timed, and tables of those sizes."""

import numpy as np

from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.data.synthetic import synthetic


def sizes(quick):
    if quick:
        return [(64, 2), (100_000, 2)]
    return [
        (rows, features) for rows in (64, 10_000, 100_000, 1_000_000) for features in (2, 10, 50)
    ]


def arrays(rows, features):
    random = np.random.default_rng(rows + features)
    x = random.normal(size=(rows, features))
    return x, random.logistic(size=rows) < x[:, 0] - x[:, 1]


def data(rows, features):
    """Synthetic data has so many rows in each set. A table has so many in all, split 60/20/20."""
    if features == 2 and rows <= 100_000:
        return synthetic(training_rows=rows, validation_rows=rows)
    x, y = arrays(rows, features)
    parts = np.split(np.arange(rows), [int(0.6 * rows), int(0.8 * rows)])
    sets = (Rows(x[part], y[part], part + 2) for part in parts)
    return Data("table", tuple(Feature(f"f{i}") for i in range(features)), *sets)
