"""The options of `run` that grow a tree."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace

from chancelab.cli import options as shared
from chancelab_core.classifiers.tree_model import FIRST_DEPTH, TreeModel
from chancelab_core.classifiers.tree_nodes import DEPTH, MIN_LEAF
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.tree_results import own_tree

_LIMITS = {"depth": DEPTH, "min_leaf": MIN_LEAF}


def declare(parser: ArgumentParser) -> None:
    shared.add_number(parser, "depth", "with --model tree: the most questions on a path (3)")
    shared.add_number(parser, "min_leaf", "with --model tree: the fewest rows in a leaf (1)")


def use_model(options: Namespace, experiment: Experiment) -> Experiment:
    """With the tree that the options ask for. A saved tree keeps whatever they do not name."""
    given = {
        name: int(limit.number(text))
        for name, limit in _LIMITS.items()
        if (text := getattr(options, name)) is not None
    }
    if (own := experiment.model_of("tree")) and not given:
        return experiment.with_model(own)
    if saved := own_tree(experiment):
        depth = given.get("depth", saved.depth if saved.grown_to is None else saved.grown_to)
        recipe = replace(saved, grown_to=depth, min_leaf=given.get("min_leaf", saved.min_leaf))
        return experiment.with_model(recipe.refitted(experiment.data))
    return experiment.with_model(
        TreeModel.grown(experiment.data, given.get("depth", FIRST_DEPTH), given.get("min_leaf", 1))
    )
