"""The part of a state that chooses a model other than logistic regression by updates."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any, Literal

from chancelab_core.classifiers.curved_model import DEGREE, PENALTY
from chancelab_core.classifiers.families import default_model
from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.classifiers.tree_nodes import DEPTH
from chancelab_core.experiment import curves, repair, tree_results
from chancelab_core.experiment.experiment import Experiment

KINDS: dict[str, Any] = {
    "fit": bool,
    "degree": int,
    "l2_penalty": float,
    "depth": int,
    "model": Literal["logistic", "tree", "naive-bayes"],
    "repair": Literal["none", "platt", "isotonic"],
}
LIMITS = {"degree": DEGREE, "l2_penalty": PENALTY, "depth": DEPTH}


def apply(values: Mapping[str, Any], experiment: Experiment) -> Experiment:
    """Each model that is named is made. The last is in use, unless `model` names a family."""
    data = experiment.data
    if values.get("fit") or values.keys() & {"degree", "l2_penalty"}:
        shape = curves.shape_of(experiment)
        degree, penalty = (
            values.get("degree", shape.degree),
            values.get("l2_penalty", shape.penalty),
        )
        experiment = curves.with_shape(experiment, replace(shape, degree=degree, penalty=penalty))
    if "depth" in values:
        experiment = experiment.with_model(TreeModel.grown(data, values["depth"]))
    if family := values.get("model"):
        experiment = experiment.with_model(
            experiment.model_of(family) or default_model(data, family)
        )
    if method := values.get("repair"):
        experiment = repair.taken_off(experiment)
        return experiment if method == "none" else repair.put_on(experiment, method)
    return experiment


def present(experiment: Experiment) -> dict[str, Any]:
    shape, tree = curves.shape_of(experiment), tree_results.own_tree(experiment)
    repaired = repair.in_use(experiment)
    return {
        "fit": experiment.is_fitted,
        "degree": shape.degree,
        "l2_penalty": shape.penalty,
        "depth": tree and tree.grown_to,
        "model": experiment.model.family,
        "repair": repaired.method if repaired else "none",
    }
