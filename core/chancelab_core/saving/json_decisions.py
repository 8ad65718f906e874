"""What a threshold decides, for all the cases and for each group, as plain data."""

from dataclasses import asdict
from typing import Any

from chancelab_core.experiment import groups
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics.decision import Confusion, Costs


def of_decision(matrix: Confusion, threshold: float, costs: Costs) -> dict[str, Any]:
    return {
        "threshold": threshold,
        **asdict(matrix),
        "precision": matrix.precision,
        "recall": matrix.recall,
        "accuracy": matrix.accuracy,
        "specificity": matrix.specificity,
        "f1": matrix.f1,
        "cost": matrix.cost(costs),
    }


def of_groups(experiment: Experiment) -> dict[str, Any]:
    """The key `groups`, or nothing where none were asked for."""
    if not groups.are_asked_for(experiment):
        return {}
    settings = experiment.settings
    listed = [
        {
            "group": one.name,
            "rows": one.matrix.total,
            **of_decision(one.matrix, one.threshold, settings.costs),
            **{name: rate.value for name, rate in one.rates.items()},
            "mean_probability": one.mean_probability,
            "wilson": {name: rate.interval for name, rate in one.rates.items()},
        }
        for one in groups.outcomes(groups.of(experiment), settings)
    ]
    return {"groups": listed}
