"""The tree that the pages show, and what follows from it."""

from dataclasses import dataclass, replace

import numpy as np

from chancelab_core.classifiers.tree_model import FIRST_DEPTH, TreeModel
from chancelab_core.classifiers.tree_nodes import MAX_DEPTH, ROOT, Node, Question
from chancelab_core.classifiers.tree_search import Search
from chancelab_core.counting import splits
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.data.table import Column, Table
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.cache import remembered
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import counted, grouped
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import tr

DEEPEST_PLOTTED = 10
FEW_ROWS = 1_000
"""With no more rows than this, a tree changes as quickly as the pointer moves."""


def own_tree(experiment: Experiment) -> TreeModel | None:
    model = experiment.model_of("tree")
    return model.unrepaired if model and isinstance(model.unrepaired, TreeModel) else None


@remembered(1)
def first_tree(data: Data, progress: Progress = unwatched) -> TreeModel:
    """What is shown until the learner has a tree of their own."""
    return TreeModel.grown(data, progress=progress)


def chosen(experiment: Experiment, tree: TreeModel) -> Node:
    """The learner's choice, or else the leaf that most needs a question, or a deep tree's root."""
    if number := experiment.examples.clues.tree_node:
        return tree.nearest(number)
    if tree.depth > FIRST_DEPTH:
        return tree[ROOT]
    return max(tree.leaves, key=lambda leaf: leaf.rows * (leaf.gini or 0))


@remembered(1)
def _deepest(data: Data, min_leaf: int, progress: Progress = unwatched) -> TreeModel:
    return TreeModel.grown(data, DEEPEST_PLOTTED, min_leaf, progress)


def regrown(data: Data, tree: TreeModel, depth: int, progress: Progress = unwatched) -> TreeModel:
    """Grown afresh, with this tree's smoothing and its least leaf."""
    if len(data.training) <= FEW_ROWS and depth <= DEEPEST_PLOTTED:
        return replace(_deepest(data, tree.min_leaf).cut_back(depth), smooth=tree.smooth)
    return replace(tree, grown_to=depth).refitted(data, progress)


def why_not_ask(node: Node) -> str:
    if node.depth == MAX_DEPTH:
        return tr("A tree is at most {depth} questions deep.", depth=MAX_DEPTH)
    if node.question and not node.question.own:
        return tr("This is the best question here already. Choose a leaf.")
    if not node.rows:
        return tr("No training row reaches this node, so there is nothing to part.")
    return "" if node.is_mixed else tr("These rows all have one label, so no question can help.")


def asking_best(
    data: Data, tree: TreeModel, node: Node, feature: int | None, progress: Progress = unwatched
) -> TreeModel:
    """With the best question at this node, about one feature or about any."""
    search = Search(
        data, tree.min_leaf, None if feature is None else [feature], part(progress, 0, 0.7)
    )
    question = search.best(tree.reaching(data.training, node.number))
    if question is None:
        raise InputError(
            counted(
                "No such question parts these rows with at least {count} row on each side.",
                "No such question parts these rows with at least {count} rows on each side.",
                tree.min_leaf,
            )
        )
    question = replace(question, own=feature is not None)
    return tree.asking(data, node.number, question, part(progress, 0.7, 1))


def with_cut_near(
    data: Data,
    tree: TreeModel,
    node: Node,
    value: float,
    steps: int,
    progress: Progress = unwatched,
) -> TreeModel:
    """The node's cut goes midway between two of its rows: at a value, or so many steps on."""
    assert node.question
    feature = node.question.feature
    distinct = np.unique(data.training.values[tree.reaching(data.training, node.number), feature])
    if len(distinct) < 2:
        return tree
    cut = splits.midway(*splits.neighbours(distinct, value, steps * (1 + len(distinct) // 200)))
    return tree.asking(data, node.number, Question(feature, cut, own=True), progress)


def losses(data: Data, tree: TreeModel) -> tuple[float, float]:
    """On the training rows, and on the validation rows."""
    ours, theirs = (tree.estimates(data, rows).loss for rows in (data.training, data.validation))
    return ours or 0.0, theirs or 0.0


@dataclass(frozen=True)
class DepthCurves:
    """The losses of the trees grown to depth 0, 1, 2 and so on."""

    training: tuple[float, ...]
    validation: tuple[float, ...]

    @property
    def best_depth(self) -> int:
        return int(np.argmin(self.validation))

    @property
    def overfits(self) -> bool:
        """Whether the deepest tree fits its own rows better than the best does, and others worse."""
        best = self.best_depth
        return (
            self.training[-1] < self.training[best] and self.validation[-1] > self.validation[best]
        )


@remembered(1)
def depth_curves(
    data: Data, min_leaf: int, smooth: bool, progress: Progress = unwatched
) -> DepthCurves:
    deepest = replace(_deepest(data, min_leaf, progress=part(progress, 0, 0.6)), smooth=smooth)
    found = []
    for depth in range(DEEPEST_PLOTTED + 1):
        progress(0.6 + 0.4 * depth / DEEPEST_PLOTTED)
        found.append(losses(data, deepest.cut_back(depth)))
    return DepthCurves(*zip(*found, strict=True))


def case_on_line(data: Data, line: int) -> Rows:
    """That one row. A sealed row is never found."""
    for rows in (data.training, data.validation):
        if len(places := np.flatnonzero(rows.lines == line)):
            return rows.take(places[:1])
    raise InputError(
        tr("No training or validation row has the number {number}.", number=grouped(line))
    )


def node_table(data: Data, tree: TreeModel, number: int) -> Table:
    """The training rows that reach a node, as splits take them. Categories keep their places."""
    rows = data.training.take(tree.reaching(data.training, number))
    pairs = zip(data.features, rows.values.T, strict=True)
    columns = (Column(feature.name, values, feature.levels) for feature, values in pairs)
    return Table((*columns, results.label_column(data, rows)))
