"""What the commands print of a fit with extra terms or a penalty, beside the model itself."""

from typing import Any

from chancelab_core.classifiers.coefficients import Coefficient
from chancelab_core.classifiers.curved_model import CurvedModel
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment


def training(experiment: Experiment) -> dict[str, Any]:
    """The fit has the lowest loss that its penalty allows."""
    if not isinstance(model := experiment.model, CurvedModel):
        return {}
    return {"best_loss": results.training_loss(experiment), "converged": model.finite}


def coefficients(experiment: Experiment) -> list[Coefficient]:
    model = experiment.model
    return model.coefficients(experiment.data) if isinstance(model, CurvedModel) else []
