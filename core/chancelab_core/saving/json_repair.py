"""What a repair changed, under the names that the command line prints."""

from dataclasses import asdict
from typing import Any

from chancelab_core.experiment import repair
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics.population_shift import PerHundred


def of_repair(experiment: Experiment) -> dict[str, Any]:
    """The key `unrepaired`, if a repair is in use."""
    model = repair.in_use(experiment)
    if not model:
        return {}
    before, _ = repair.before_and_after(experiment.data, model)
    return {"unrepaired": {"loss": before.loss, "brier": before.brier, "auc": before.auc}}


def of_correction(experiment: Experiment) -> dict[str, Any]:
    """The key `corrected` of a changed population, if it has a new base rate."""
    found, estimates = repair.correction(experiment), repair.corrected_population(experiment)
    if not found or not estimates:
        return {}
    settings = experiment.settings
    return {
        "corrected": {
            "old_base_rate": found.old,
            "odds_factor": found.factor,
            "loss": estimates.loss,
            "brier": estimates.brier,
            "per_100": asdict(PerHundred.of(estimates, settings.threshold, settings.costs)),
        }
    }
