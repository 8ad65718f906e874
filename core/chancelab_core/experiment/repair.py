"""Putting a repair on, taking it off, and setting the estimates before it beside those after."""

from dataclasses import dataclass

from chancelab_core.classifiers.imported_model import ImportedModel
from chancelab_core.classifiers.model import Model
from chancelab_core.classifiers.repaired_model import RepairedModel, unseen_estimates
from chancelab_core.classifiers.unrepaired_kinds import UnrepairedModel
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics import population_shift
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.population_shift import Correction
from chancelab_core.metrics.recalibration import METHODS, Method, Platt
from chancelab_core.metrics.threshold_sweep import Sweep
from chancelab_core.models.logistic import log_odds
from chancelab_core.support.cache import remembered
from chancelab_core.support.progress import Progress, part, unwatched


def in_use(experiment: Experiment) -> RepairedModel | None:
    return experiment.model if isinstance(experiment.model, RepairedModel) else None


def was_lost(before: Experiment, after: Experiment) -> bool:
    """Whether a change to the model under a repair has cost the repair."""
    repaired = in_use(before)
    now = after.model_of(before.model.family)
    return bool(repaired and not isinstance(now, RepairedModel) and now != repaired.base)


def quotes_cells(model: Model) -> bool:
    """The ends of the pools of imported probabilities are cells of the user's table."""
    pooled = isinstance(model, RepairedModel) and model.method == "isotonic"
    return pooled and isinstance(model.unrepaired, ImportedModel)


def put_on(experiment: Experiment, method: Method) -> Experiment:
    return experiment.with_model(RepairedModel.of(experiment.data, experiment.model, method))


def by_hand(experiment: Experiment) -> RepairedModel:
    """With every logit multiplied by the confidence factor."""
    return RepairedModel(experiment.model.unrepaired, (Platt(experiment.settings.confidence, 0.0),))


def confidence_turning(before: float, after: float) -> float:
    """The factor by which one estimate becomes the other. `before` is not 0.5."""
    return log_odds(min(max(after, 0.001), 0.999)) / log_odds(before)


def taken_off(experiment: Experiment) -> Experiment:
    return experiment.with_model(experiment.model.unrepaired)


@dataclass(frozen=True, eq=False)
class Offers:
    """A repair by each method, and the estimates that they learnt from."""

    unseen: Estimates
    repairs: dict[Method, RepairedModel]


@remembered(1)
def offers(data: Data, base: UnrepairedModel, progress: Progress = unwatched) -> Offers:
    unseen = unseen_estimates(data, base, part(progress, 0, 0.9))
    _ = unseen.ranking  # sorted here, so that the window can bin them at once
    last = part(progress, 0.9, 1)
    return Offers(
        unseen, {one: RepairedModel.learnt_from(unseen, data, base, one, last) for one in METHODS}
    )


@dataclass(frozen=True, eq=False)
class Judged:
    estimates: Estimates
    loss: float | None
    brier: float | None
    auc: float | None

    @classmethod
    def of(cls, estimates: Estimates) -> "Judged":
        return cls(estimates, estimates.loss, estimates.brier, Sweep.of(estimates).auc)


def before_and_after(
    data: Data, model: RepairedModel, progress: Progress = unwatched
) -> tuple[Judged, Judged]:
    """On the validation rows."""
    before = Judged.of(results.estimates(data, model.base))
    progress(0.5)
    return before, Judged.of(results.estimates(data, model))


def correction(experiment: Experiment) -> Correction | None:
    """For the base rate that is set, if one is. It reads no validation label.

    The old rate is the one that the model learnt. Imported probabilities tell it by their mean.
    """
    data, new = experiment.data, experiment.settings.base_rate
    if new is None:
        return None
    old = (results.validation(experiment).p if data.predictions else data.training.labels).mean()
    return Correction(float(old), new) if 0 < old < 1 else None


def corrected_population(experiment: Experiment) -> Estimates | None:
    """None too for cases of one label, whose base rate cannot be changed."""
    found, changed = correction(experiment), results.changed_population(experiment)
    return _corrected(changed, found) if found and 0 < changed.positives < len(changed) else None


_corrected = remembered(1)(population_shift.corrected)
