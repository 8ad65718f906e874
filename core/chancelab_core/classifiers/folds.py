"""Cross-validation: each training row is estimated by a model that was fitted without it."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from chancelab_core.classifiers.model import Model
from chancelab_core.data.dataset import Data
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.arrays import Ints
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.randomness import Purpose, Stream
from chancelab_core.support.translation import tr

FOLDS = 5


def fold_of_each_row(data: Data) -> Ints:
    """The rows of each label are shuffled, and dealt round the folds in turn."""
    labels = data.training.labels
    order = np.argsort(Stream(data.seed, Purpose.FOLDS).uniform(len(labels)) + labels)
    folds = np.empty(len(labels), np.int64)
    folds[order] = np.arange(len(labels)) % FOLDS
    return folds


def _folds(data: Data) -> Iterator[tuple[Ints, Data]]:
    """The rows held out, and data in which they are the validation rows and none is sealed."""
    folds, rows = fold_of_each_row(data), data.training
    for fold in range(FOLDS):
        held, rest = np.flatnonzero(folds == fold), np.flatnonzero(folds != fold)
        yield (
            held,
            replace(
                data,
                training=rows.take(rest),
                validation=rows.take(held),
                sealed=rows.take(held[:0]),
                unedited=None,
            ),
        )


def out_of_fold(data: Data, model: Model, progress: Progress = unwatched) -> Estimates:
    """For the training rows, in their order. No validation or sealed row is ever read."""
    if len(data.training) < FOLDS:
        raise InputError(tr("Cross-validation needs at least {count} training rows.", count=FOLDS))
    p, z = np.empty(len(data.training)), np.full(len(data.training), np.nan)
    for done, (held, fold) in enumerate(_folds(data)):
        refitted = model.refitted(fold, part(progress, done / FOLDS, (done + 1) / FOLDS))
        estimates = refitted.estimates(fold, fold.validation)
        p[held], z[held] = estimates.p, np.nan if estimates.z is None else estimates.z
    return Estimates(p, data.training.labels, None if np.isnan(z).any() else z)
