"""Seeded rows from a known truth."""

from dataclasses import replace

import numpy as np

from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.group_column import GroupColumn
from chancelab_core.data.rows import Rows
from chancelab_core.data.scenarios import STANDARD, Scenario, scenario
from chancelab_core.models.logistic import sigmoid
from chancelab_core.support.cache import remembered
from chancelab_core.support.limits import SEED, TRAINING_ROWS, VALIDATION_ROWS
from chancelab_core.support.randomness import Purpose, Stream

FIRST_SEED = 1487  # a draw whose bins, losses and costs all show the usual pattern clearly
FIRST_ROWS = 64
_GROUPS = GroupColumn("group", ("A", "B"))


def draw(truth: Scenario, stream: Stream, count: int, shift: tuple[float, float] = (0, 0)) -> Rows:
    """Each row takes three numbers from the stream, so a longer draw starts with the shorter."""
    numbers = stream.uniform(count, 3)
    inputs = 4 * numbers[:, :2] - 2 + shift
    labels = numbers[:, 2] < truth.probability(inputs)
    groups = None
    if truth.lean:
        # The third number's last 26 bits have no say in the label, so they serve as a fourth.
        groups = (numbers[:, 2] * 2**27 % 1 < sigmoid(truth.lean * inputs[:, 0])).astype(np.int64)
    return Rows(inputs, labels, np.arange(1, count + 1, dtype=np.int64), groups)


def synthetic(
    truth: Scenario | None = None,
    seed: int = FIRST_SEED,
    training_rows: int = FIRST_ROWS,
    validation_rows: int = FIRST_ROWS,
) -> Data:
    """The three sets of an experiment. The final test is as large as the validation set."""
    SEED.check(seed)
    TRAINING_ROWS.check(training_rows)
    VALIDATION_ROWS.check(validation_rows)
    truth = truth or scenario(STANDARD)
    return Data(
        name=truth.title.source,
        features=(Feature("x1"), Feature("x2")),
        training=draw(truth, Stream(seed, Purpose.TRAINING), training_rows),
        validation=draw(truth, Stream(seed, Purpose.VALIDATION), validation_rows),
        sealed=draw(truth, Stream(seed, Purpose.FINAL_TEST), validation_rows),
        seed=seed,
        truth=truth,
        group=_GROUPS if truth.lean else None,
    )


def redrawn(
    data: Data,
    truth: Scenario | None = None,
    seed: int | None = None,
    training_rows: int | None = None,
    validation_rows: int | None = None,
) -> Data:
    """Synthetic data like `data` but for what is given. If nothing differs, `data` itself."""
    sizes = (
        (len(data.as_given.training), len(data.validation))
        if data.truth
        else (FIRST_ROWS, FIRST_ROWS)
    )
    before = (data.truth, data.seed if data.truth else FIRST_SEED, *sizes)
    after = (
        truth or data.truth,
        before[1] if seed is None else seed,
        before[2] if training_rows is None else training_rows,
        before[3] if validation_rows is None else validation_rows,
    )
    if not data.truth:
        return synthetic(*after)
    if after == before:
        return data
    return replace(synthetic(*after), features=data.features, classes=data.classes)


def named(data: Data, inputs: tuple[str, ...], labels: tuple[str, str]) -> Data:
    """The same rows in a story's words. A table keeps its own."""
    if not data.truth or (list(inputs), labels) == (data.input_names, data.classes):
        return data
    return _named(data, inputs, labels)


@remembered(2)
def _named(data: Data, inputs: tuple[str, ...], labels: tuple[str, str]) -> Data:
    return replace(data, features=tuple(map(Feature, inputs)), classes=labels)
