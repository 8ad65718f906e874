"""A decision tree: questions part the rows, and each leaf gives the share of label 1 in it."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Literal, Self

import numpy as np

from chancelab_core.classifiers.model import Model
from chancelab_core.classifiers.tree_nodes import (
    DEPTH,
    MIN_LEAF,
    ROOT,
    Node,
    Question,
    depth_of,
    is_under,
    path_to,
)
from chancelab_core.classifiers.tree_search import Search
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.arrays import Ints
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import counted
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import tr

FIRST_DEPTH = 3

_Ask = Callable[[int, Ints], Question | None]
"""The question of the node with this number, which the rows at these places reach."""


@dataclass(frozen=True)
class TreeModel(Model):
    nodes: tuple[Node, ...]
    """In the order of their numbers."""
    grown_to: int | None = None
    """The depth that it was grown to, unless it has been changed by hand since."""
    min_leaf: int = 1
    smooth: bool = True
    kind: Literal["tree"] = "tree"

    def __post_init__(self) -> None:
        DEPTH.check(self.grown_to or 0)
        MIN_LEAF.check(self.min_leaf)
        expected = [ROOT, *(child for node in self.nodes for child in node.children)]
        if [node.number for node in self.nodes] != expected:
            raise InputError(tr("Each question of a tree must lead to two nodes."))
        for node in self.nodes:
            if node.question:
                yes, no = self[2 * node.number], self[2 * node.number + 1]
                if (yes.rows + no.rows, yes.positives + no.positives) != (
                    node.rows,
                    node.positives,
                ):
                    raise InputError(tr("The counts in the tree do not add up."))

    def __hash__(self) -> int:
        """A tree is often a key, and a large one would be slow to hash whole."""
        return hash((len(self.nodes), self.nodes[:15]))

    @classmethod
    def grown(
        cls, data: Data, depth: int = FIRST_DEPTH, min_leaf: int = 1, progress: Progress = unwatched
    ) -> Self:
        """The best question at every node that holds both labels, down to this depth."""
        DEPTH.check(depth)
        MIN_LEAF.check(min_leaf)
        if data.predictions:
            raise InputError(
                tr("These probabilities come from another model, so no rows can grow a tree.")
            )
        search, labels = Search(data, min_leaf, None, part(progress, 0, 0.3)), data.training.labels

        def ask(number: int, places: Ints) -> Question | None:
            mixed = 0 < np.count_nonzero(labels.take(places)) < len(places)
            return search.best(places) if mixed and depth_of(number) < depth else None

        return cls(_counted(data.training, ask, part(progress, 0.3, 1)), depth, min_leaf)

    # Its nodes

    @cached_property
    def by_number(self) -> Mapping[int, Node]:
        return {node.number: node for node in self.nodes}

    def __getitem__(self, number: int) -> Node:
        return self.by_number[number]

    def nearest(self, number: int) -> Node:
        """The node with this number or, if that has been pruned, the leaf above it."""
        return next(self[one] for one in reversed(path_to(number)) if one in self.by_number)

    @cached_property
    def leaves(self) -> list[Node]:
        return [node for node in self.nodes if not node.question]

    @property
    def depth(self) -> int:
        return self.nodes[-1].depth

    def reaching(self, rows: Rows, number: int) -> Ints:
        """The places of the rows that reach a node."""
        places = np.arange(len(rows))
        for step in path_to(number)[1:]:
            if question := self[step // 2].question:
                places = _parted(rows, places, question)[step % 2]
        return places

    def leaf_of(self, rows: Rows, place: int) -> Node:
        node = self[ROOT]
        while question := node.question:
            yes = question.answers(rows.values[place : place + 1, question.feature])[0]
            node = self[node.children[not yes]]
        return node

    # Changing it

    def cut_back(self, depth: int) -> Self:
        """A grown tree as it was when it had reached a lesser depth."""
        nodes = (one for one in self.nodes if one.depth <= depth)
        kept = (one if one.depth < depth else replace(one, question=None) for one in nodes)
        return replace(self, nodes=tuple(kept), grown_to=depth)

    def pruned(self, number: int) -> Self:
        """The node becomes a leaf."""
        nodes = (one for one in self.nodes if not is_under(one.number // 2, number))
        kept = (replace(one, question=None) if one.number == number else one for one in nodes)
        return replace(self, nodes=tuple(kept), grown_to=None)

    def asking(
        self, data: Data, number: int, question: Question, progress: Progress = unwatched
    ) -> Self:
        """With this question at the node. Those below it stay, and their rows are counted again."""
        DEPTH.check(depth_of(number) + 1)
        old = self[number].question
        if question == old or (question.own and question.is_like(old)):
            return self

        def ask(at: int, places: Ints) -> Question | None:
            kept = self._question(at, places)
            if kept and not kept.own and is_under(at, number):
                kept = replace(kept, own=True)  # it may no longer be the best
            return question if at == number else kept

        return replace(self, nodes=_counted(data.training, ask, progress), grown_to=None)

    def _question(self, number: int, places: Ints) -> Question | None:
        node = self.by_number.get(number)
        return node.question if node else None

    # As a model

    def estimates(self, data: Data, rows: Rows, progress: Progress = unwatched) -> Estimates:
        p = np.empty(len(rows))
        for number, places, question in _walk(rows, self._question, progress):
            if not question:
                p[places] = self[number].probability(self.smooth)
        return Estimates.stated(p, rows.labels)

    def refitted(self, data: Data, progress: Progress = unwatched) -> Self:
        """One built by hand keeps its shape and the learner's own questions."""
        if self.grown_to is not None:
            regrown = self.grown(data, self.grown_to, self.min_leaf, progress)
            return replace(regrown, smooth=self.smooth)
        search = Search(data, self.min_leaf, None, part(progress, 0, 0.3))

        def ask(number: int, places: Ints) -> Question | None:
            question = self._question(number, places)
            return search.best(places) if question and not question.own else question

        return replace(self, nodes=_counted(data.training, ask, part(progress, 0.3, 1)))

    @property
    def family(self) -> str:
        return "tree"

    def reads(self, data: Data) -> bool:
        return not data.predictions and all(one.suits(data) for one in self._kinds_of_question)

    @cached_property
    def _kinds_of_question(self) -> list[Question]:
        """Every change of the experiment checks them, so one cut stands for all of its feature."""
        asked = (node.question for node in self.nodes if node.question)
        return list({(one.feature, one.cut is None, one.members): one for one in asked}.values())

    def describe(self, data: Data) -> str:
        return counted("a tree with {count} leaf", "a tree with {count} leaves", len(self.leaves))

    def describe_training(self) -> str:
        if self.grown_to is None:
            return tr("built by hand")
        return tr("grown to depth {depth}", depth=self.grown_to)

    def as_json(self, data: Data) -> dict[str, Any]:
        return {
            "kind": self.kind,
            "features": [feature.name for feature in data.features],
            "depth": self.depth,
            "leaves": len(self.leaves),
            "min_leaf": self.min_leaf,
            "smoothing": self.smooth,
        }

    def nested(self, data: Data, number: int = ROOT) -> dict[str, Any]:
        """What the commands print under `tree`."""
        node = self[number]
        gini = None if node.gini is None else float(node.gini)
        found = {"rows": node.rows, "positives": node.positives, "gini": gini}
        if not node.question:
            return found | {"probability": node.probability(self.smooth)}
        yes, no = (self.nested(data, child) for child in node.children)
        return {**found, "rule": node.question.rule(data), "yes": yes, "no": no}

    @property
    def can_be_certain(self) -> bool:
        return not self.smooth

    @property
    def why_no_updates(self) -> str:
        return tr("The model in use is a tree, which grows by questions and not by updates.")


def _parted(rows: Rows, places: Ints, question: Question) -> tuple[Ints, Ints]:
    yes = question.answers(rows.values[:, question.feature][places])
    return places.compress(yes), places.compress(~yes)


def _walk(rows: Rows, ask: _Ask, progress: Progress) -> Iterator[tuple[int, Ints, Question | None]]:
    """Sends the rows down from the root, giving each node's number, rows and question."""
    waiting, arrived = [(ROOT, np.arange(len(rows)))], 0
    while waiting:
        progress(arrived / max(1, len(rows)))
        number, places = waiting.pop()
        question = ask(number, places)
        yield number, places, question
        if question:
            yes, no = _parted(rows, places, question)
            waiting += [(2 * number + 1, no), (2 * number, yes)]
        else:
            arrived += len(places)


def _counted(rows: Rows, ask: _Ask, progress: Progress) -> tuple[Node, ...]:
    nodes = (
        Node(number, len(places), int(np.count_nonzero(rows.labels[places])), question)
        for number, places, question in _walk(rows, ask, progress)
    )
    return tuple(sorted(nodes, key=lambda node: node.number))
