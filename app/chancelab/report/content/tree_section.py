"""The report's account of a tree: each leaf, with the way to it and its arithmetic."""

from collections.abc import Iterator

from chancelab.report.content.blocks import Block, Table, Words
from chancelab.wording import phrases, tree_words
from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.classifiers.tree_nodes import path_to
from chancelab_core.experiment import tree_results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import grouped, share
from chancelab_core.support.translation import tr

_MOST_LEAVES = 32


def blocks(title: str, experiment: Experiment) -> Iterator[Block]:
    """Nothing, unless the model in use is a tree or a repair of one."""
    data, tree = experiment.data, experiment.model.unrepaired
    if not isinstance(tree, TreeModel):
        return
    yield Words(tr("{title}: the tree", title=title), "heading")
    training, validation = map(phrases.loss, tree_results.losses(data, tree))
    facts = {
        tr("Training"): tree.describe_training(),
        tr("Leaves"): grouped(len(tree.leaves)),
        tr("Rows in the smallest leaf"): grouped(min(leaf.rows for leaf in tree.leaves)),
        tr("Training loss"): training,
    }
    yield Table((), list((facts | {phrases.loss_title(data): validation}).items()))
    largest = sorted(tree.leaves, key=lambda leaf: -leaf.rows)[:_MOST_LEAVES]
    yield Table(
        [tr("Leaf"), tr("Rows"), phrases.positives_heading(data), tr("Gini"), tr("Working"), "p"],
        [
            [
                tree_words.path(data, tree, leaf.number),
                *map(grouped, (leaf.rows, leaf.positives)),
                share(leaf.gini),
                tree_words.working(tree, leaf),
                tree_words.estimate(tree, leaf),
            ]
            for leaf in sorted(largest, key=lambda leaf: path_to(leaf.number))
        ],
    )
    if len(largest) < len(tree.leaves):
        yield Words(tr("Only the {count} largest leaves are listed.", count=len(largest)), "note")
