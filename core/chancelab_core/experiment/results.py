"""What follows from an experiment. Each function takes only what its result depends on."""

from dataclasses import dataclass

import numpy as np

from chancelab_core.classifiers import coefficients as weights
from chancelab_core.classifiers.coefficients import Coefficient
from chancelab_core.classifiers.fit_warnings import telling_columns, warnings
from chancelab_core.classifiers.logistic_model import LogisticModel, best_fit_to
from chancelab_core.classifiers.model import Model
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.data.table import Column, Table
from chancelab_core.experiment import seen_tables
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics import calibration, decision, isotonic, population_shift
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.threshold_sweep import Cheapest, Sweep
from chancelab_core.models import in_blocks, worked_steps
from chancelab_core.models.best_fit import BestFit
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.models.training import History, Trend, trend
from chancelab_core.support.cache import remembered
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import tr

_EVERY_UPDATE = 10_000  # with more rows than this, a loss curve has a point for every tenth update


@remembered(2)
def estimates(data: Data, model: Model) -> Estimates:
    """The model's probabilities for the validation rows."""
    return model.estimates(data, data.validation)


@remembered(2)
def _training_loss(data: Data, model: Model) -> float | None:
    if isinstance(model, LogisticModel):  # the very figure that ends its loss curve
        return loss(data.training_cases, model.history.latest)
    return model.estimates(data, data.training).loss


def training_loss(experiment: Experiment) -> float | None:
    """None where there are no training rows."""
    return _training_loss(experiment.data, experiment.model)


def validation(experiment: Experiment) -> Estimates:
    return estimates(experiment.data, experiment.model)


def pinned(experiment: Experiment) -> Estimates | None:
    one = experiment.pinned
    return estimates(one.data or experiment.data, one.model) if one else None


def plotted(experiment: Experiment) -> Estimates:
    """What the calibration plot shows: the validation rows, or the example of a few cases."""
    example = experiment.examples.few_cases
    return example.estimates if example.five_cases else validation(experiment)


def confusion(experiment: Experiment) -> decision.Confusion:
    return decision.confusion(validation(experiment), experiment.settings.threshold)


def bins(experiment: Experiment) -> list[calibration.Bin]:
    return calibration.bins(validation(experiment), experiment.settings.bins)


@remembered(1)
def sweep(of: Estimates) -> Sweep:
    return Sweep.of(of)


def all_thresholds(experiment: Experiment) -> Sweep:
    return sweep(validation(experiment))


def cheapest(
    experiment: Experiment, capacity: int | None = None, miss: float = 1
) -> Cheapest | None:
    """The lowest cost within a capacity, if a miss cost so many times what is set."""
    costs = experiment.settings.costs.with_miss_times(miss)
    return _cheapest(all_thresholds(experiment), costs, capacity)


_cheapest = remembered(6)(Sweep.cheapest)


def sharpened(of: Estimates, factor: float) -> Estimates:
    return of if factor == 1 else _sharpened(of, factor)


_sharpened = remembered(1)(Estimates.sharpened)


@remembered(1)
def pools(of: Estimates) -> isotonic.Pools:
    return isotonic.pools(of)


@remembered(1_200)
def loss(cases: Cases, model: Parameters) -> float:
    return in_blocks.loss(model, cases)


@remembered(2)
def step(cases: Cases, model: Parameters, rate: float) -> worked_steps.Update:
    return worked_steps.Update.of(model, cases, rate)


@dataclass(frozen=True)
class LossCurves:
    updates: list[int]
    training: list[float]
    validation: list[float]
    trend: Trend = "falling"
    best: BestFit | None = None


def loss_curves(
    data: Data, history: History, progress: Progress = unwatched, since: int = 0
) -> LossCurves:
    """Both losses along a history, worked out after the fact: the trainer sees neither."""
    stride = 1 if max(len(data.training), len(data.validation)) <= _EVERY_UPDATE else 10
    updates, ours, theirs = [*range(since, history.updates, stride), history.updates], [], []
    for done, at in enumerate(updates):
        progress(0.9 * done / len(updates))
        ours.append(loss(data.training_cases, history.steps[at]))
        theirs.append(loss(data.validation_cases, history.steps[at]))
    best = best_fit_to(data, progress=part(progress, 0.9, 1))
    return LossCurves(updates, ours, theirs, trend(ours, updates, history, best), best)


def converged(experiment: Experiment) -> bool:
    """Whether the weights have reached the best fit. With no finite one, they never have."""
    return best_fit_to(experiment.data).is_reached_by(experiment.history.latest)


def coefficients(experiment: Experiment) -> list[Coefficient]:
    data = experiment.data
    best = best_fit_to(data) if experiment.is_fitted else None
    return weights.coefficients(data, experiment.history.latest, best)


@remembered(1)
def fit_warnings(data: Data, progress: Progress = unwatched) -> tuple[str, ...]:
    return () if data.predictions else warnings(data, best_fit_to(data, progress=progress))


def telling_column(data: Data) -> str | None:
    """The first column that gives the answer away, if one does."""
    return None if data.predictions else next(iter(telling_columns(data, best_fit_to(data))), None)


def notes(data: Data) -> tuple[str, ...]:
    """All that the user should be told of these rows."""
    return (*data.all_notes, *fit_warnings(data))


@remembered(4)
def population(
    data: Data, model: Model, shifted: int, shift: float, base_rate: float | None
) -> Estimates:
    """The frozen model's estimates for a changed population."""
    if base_rate is not None:
        return population_shift.with_base_rate(
            population(data, model, shifted, shift, None), base_rate
        )
    if data.truth:
        return model.estimates(data, population_shift.drawn(data, shifted, shift))
    return population_shift.tilted(estimates(data, model), data.validation_cases.x[shifted], shift)


def unchanged_population(experiment: Experiment) -> Estimates:
    return population(experiment.data, experiment.model, experiment.settings.shifted, 0.0, None)


def changed_population(experiment: Experiment) -> Estimates:
    change = experiment.settings
    return population(
        experiment.data, experiment.model, change.shifted, change.shift, change.base_rate
    )


@remembered(1)
def training_table(data: Data, every_row: bool = False, progress: Progress = unwatched) -> Table:
    """The training rows as naive Bayes and splits take them."""
    rows, columns = Rows.joined(data.sets) if every_row else data.training, []
    for place, feature in enumerate(data.features):
        progress(place / len(data.features))
        columns.append(Column(feature.name, rows.values[:, place], feature.levels).pruned())
    return Table((*columns, label_column(data, rows)))


def label_column(data: Data, rows: Rows) -> Column:
    bare = data.truth and not data.has_story
    classes = (tr("label 1"), tr("label 0")) if bare else data.classes[::-1]
    return Column(data.label, np.where(rows.labels, 0.0, 1.0), classes)


def counts_every_row(experiment: Experiment) -> bool:
    """Whether naive Bayes and splits get the validation rows too."""
    return experiment.data.is_open and not experiment.examples.clues.training_only


def labelled_table(experiment: Experiment) -> tuple[Table, str]:
    """The table that naive Bayes and splits work on, and the name of its label."""
    data, examples = experiment.data, experiment.examples
    if examples.clues.use_rows and not data.predictions:
        return training_table(data, counts_every_row(experiment)), data.label
    return examples.clues.table, examples.clues.table_label


def prepare(experiment: Experiment, progress: Progress = unwatched) -> Experiment:
    """The same experiment with its slow figures remembered, for a worker to hand to the window."""
    data = experiment.data
    data.prepare(part(progress, 0, 0.4))
    fit_warnings(data, progress=part(progress, 0.4, 0.8))
    _ = all_thresholds(experiment).auc, validation(experiment).loss
    if not data.truth:
        seen_tables.describe(data)
    progress(0.9)
    if not data.predictions:
        training_loss(experiment)
        training_table(data, counts_every_row(experiment), progress=part(progress, 0.9, 1))
    return experiment
