"""What the learner can do to the tree. Each change puts it in use."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.classifiers.tree_nodes import Node, Question
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import tree_results
from chancelab_core.experiment.counting_examples import TableExample
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.progress import Progress, unwatched

_Make = Callable[[Progress], TreeModel]


@dataclass(frozen=True)
class Shown:
    data: Data
    tree: TreeModel
    node: Node
    """The chosen one."""


class TreeEditor:
    """With few rows a change shows at once. With many it waits for `release`, and goes to a worker."""

    def __init__(self, page: Page) -> None:
        self._bench = page.bench
        self.first: BackgroundResult[TreeModel] = page.slow()
        self._waiting: _Make | None = None

    @property
    def is_live(self) -> bool:
        return len(self._bench.experiment.data.training) <= tree_results.FEW_ROWS

    @property
    def is_waiting(self) -> bool:
        return bool(self._waiting or self._bench.job)

    def shown(self) -> Shown | None:
        """None while the first tree is being grown."""
        experiment = self._bench.experiment
        data = experiment.data
        tree = tree_results.own_tree(experiment) or self.first.get(
            data, lambda progress: tree_results.first_tree(data, progress=progress), self.is_live
        )
        return Shown(data, tree, tree_results.chosen(experiment, tree)) if tree else None

    def choose(self, number: int) -> None:
        self._bench.set(TableExample.tree_node.to(number))

    def choose_next_leaf(self) -> None:
        """The first that can still be asked a question."""
        now = self.shown()
        if now and (left := [one for one in now.tree.leaves if not tree_results.why_not_ask(one)]):
            self.choose(left[0].number)

    def use(self) -> None:
        experiment = self._bench.experiment
        if model := experiment.model_of("tree") or ((now := self.shown()) and now.tree):
            self._bench.edit(partial(Experiment.with_model, model=model))

    # At the chosen node

    def ask_best(self, feature: int | None = None) -> None:
        if now := self.shown():
            make = partial(tree_results.asking_best, now.data, now.tree, now.node, feature)
            self._change(make, now.node)

    def ask(self, question: Question) -> None:
        if now := self.shown():
            self._change(partial(now.tree.asking, now.data, now.node.number, question), now.node)

    def prune(self) -> None:
        if now := self.shown():
            self._change(lambda _: now.tree.pruned(now.node.number), now.node)

    # Of the whole tree

    def set_smoothing(self, smooth: bool) -> None:
        if now := self.shown():
            self._change(lambda _: replace(now.tree, smooth=smooth))

    def set_min_leaf(self, rows: int) -> None:
        """A tree that was built by hand stays as it is, until the next best question."""
        if now := self.shown():
            tree = replace(now.tree, min_leaf=rows)
            grown = tree.grown_to is not None
            self._change(partial(tree.refitted, now.data) if grown else lambda _: tree)

    # Drags, which end with `release`

    def drag_depth(self, depth: int) -> None:
        if now := self.shown():
            self._drag(partial(tree_results.regrown, now.data, now.tree, depth))

    def drag_cut(self, number: int, value: float, steps: int = 0) -> None:
        if (now := self.shown()) and (node := now.tree.nearest(number)).question:
            self._drag(partial(tree_results.with_cut_near, now.data, now.tree, node, value, steps))

    def release(self) -> None:
        make, self._waiting = self._waiting, None
        self._bench.release()
        if make:
            self._bench.make_model(make)

    def _drag(self, make: _Make) -> None:
        if self.is_live:
            self._bench.drag(lambda experiment: experiment.with_model(make(unwatched)))
        else:
            self._waiting = make

    def _change(self, make: _Make, staying_at: Node | None = None) -> None:
        if staying_at:
            self._bench.preview(TableExample.tree_node.to(staying_at.number))
        self._drag(make)
        self.release()
