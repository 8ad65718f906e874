"""Figures of the Gini index: of the bag, of a split of the rows, and of the tree."""

from collections.abc import Callable

from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.classifiers.tree_nodes import Node
from chancelab_core.counting import gini, splits
from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity, worked
from chancelab_core.experiment import results, tree_results
from chancelab_core.experiment.experiment import Experiment


def _pairs_differing(experiment: Experiment) -> Value:
    bag = experiment.examples.bag
    pairs = gini.draw_pairs(bag.balls, bag.pairs, experiment.data.seed)
    return float(gini.running_share(pairs)[-1]) if len(pairs) else None


def _of_cuts(
    of: Callable[[splits.Candidates, splits.Split], Value],
) -> Callable[[Experiment], Value]:
    """Of the column that Splits shows, and the split that is chosen there."""

    def value(experiment: Experiment) -> Value:
        clues, (table, label) = experiment.examples.clues, results.labelled_table(experiment)
        survey = splits.survey(table, label)
        best = survey.chosen(clues.split_column)
        found = best and splits.candidates(table.column(best.column), survey.classes)
        return of(found, found.chosen_split(clues.cut_of(found.column.name))) if found else None

    return value


_split_gini = _of_cuts(lambda _, split: split.gini)


def _side(meaning: str, side: int) -> Quantity:
    return Quantity(meaning, _of_cuts(lambda _, one: gini.gini(one.groups[side])), chance=True)


def _of_tree(
    meaning: str, of: Callable[[TreeModel, Node], Value], chance: bool = False
) -> Quantity:
    def value(experiment: Experiment) -> Value:
        tree = tree_results.own_tree(experiment)
        return of(tree, tree_results.chosen(experiment, tree)) if tree else None

    return Quantity(meaning, value, chance)


def _tree_loss(meaning: str, side: int) -> Quantity:
    def of(experiment: Experiment) -> Value:
        tree = tree_results.own_tree(experiment)
        return tree_results.losses(experiment.data, tree)[side] if tree else None

    return Quantity(meaning, of)


QUANTITIES = {
    "colours": worked("the colours in the bag", lambda x: sum(map(bool, x.bag.balls))),
    "gini": worked("the Gini index of the bag", lambda x: gini.gini(x.bag.balls), chance=True),
    "pairs": worked("the pairs drawn from it", lambda x: x.bag.pairs),
    "pairs_differing": Quantity(
        "the share of drawn pairs that differ", _pairs_differing, chance=True
    ),
    "split_before": Quantity(
        "the Gini index before the split",
        _of_cuts(lambda found, _: gini.gini(found.totals.tolist())),
        chance=True,
    ),
    "split_first": _side("the Gini index of the split’s first group", 0),
    "split_second": _side("the Gini index of the split’s second group", 1),
    "split_gini": Quantity(
        "the score of the patients’ split", _split_gini, chance=True, same_for_all=True
    ),
    "cut_gini": Quantity("the score of the split, with `use_rows`", _split_gini, chance=True),
    "lowest_cut_gini": Quantity(
        "the lowest score of any cut of that column",
        _of_cuts(lambda found, _: found.best.gini),
        chance=True,
    ),
    "leaves": _of_tree("the tree’s leaves", lambda tree, _: len(tree.leaves)),
    "leaf_rows": _of_tree("the rows at its chosen node", lambda _, node: node.rows),
    "leaf_positives": _of_tree("those with label 1", lambda _, node: node.positives),
    "leaf_p": _of_tree(
        "that node’s estimate", lambda tree, node: node.probability(tree.smooth), chance=True
    ),
    "tree_training_loss": _tree_loss("the tree’s training loss", 0),
    "tree_validation_loss": _tree_loss("the tree’s validation loss", 1),
}
