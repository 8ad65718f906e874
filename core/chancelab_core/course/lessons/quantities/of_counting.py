"""Figures of the clues, the spam filter, the bag, a cut of the rows, and the tree."""

from collections.abc import Callable

from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.classifiers.tree_nodes import Node
from chancelab_core.counting import spam, splits
from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity, worked
from chancelab_core.experiment import results, tree_results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.worked_examples import WorkedExamples

_BAIT = frozenset({"win", "free", "prize"})


def _spam_chance(examples: WorkedExamples) -> Value:
    example = examples.spam
    return spam.learn(example.messages).chance(example.message, example.spam_smooth)


def of_cuts(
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


split_gini = of_cuts(lambda _, split: split.gini)


def _of_tree(
    meaning: str, of: Callable[[TreeModel, Node], Value], chance: bool = False
) -> Quantity:
    def value(experiment: Experiment) -> Value:
        tree = tree_results.own_tree(experiment)
        return of(tree, tree_results.chosen(experiment, tree)) if tree else None

    return Quantity(meaning, value, chance)


QUANTITIES = {
    "clue_count": worked("the clues known of the new patient", lambda p: len(p.clues.given)),
    "spam_chance": worked("P(spam | the message)", _spam_chance, True),
    "bait_words": worked(
        "how many of “win”, “free” and “prize” it holds",
        lambda p: len(_BAIT.intersection(spam.words(p.spam.message))),
    ),
    "colours": worked("the colours in the bag", lambda p: sum(map(bool, p.bag.balls))),
    "cut_gini": Quantity("the score of the split, with `use_rows`", split_gini, True),
    "lowest_cut_gini": Quantity(
        "the lowest score of any cut of that column", of_cuts(lambda all_, _: all_.best.gini), True
    ),
    "leaves": _of_tree("the tree’s leaves", lambda tree, _: len(tree.leaves)),
    "leaf_rows": _of_tree("the rows at its chosen node", lambda _, node: node.rows),
    "leaf_positives": _of_tree("those with label 1", lambda _, node: node.positives),
    "leaf_p": _of_tree(
        "that node’s estimate", lambda tree, node: node.probability(tree.smooth), True
    ),
}
