"""The rows at the tree's chosen node, for Splits to work on in place of a table."""

from PySide6.QtWidgets import QCheckBox

from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab.tabs.bayes_gini.tree_editor import Shown, TreeEditor
from chancelab.wording import tree_words
from chancelab_core.classifiers.tree_nodes import ROOT, Question
from chancelab_core.counting.splits import Candidates, Split
from chancelab_core.data.table import Table
from chancelab_core.experiment import tree_results
from chancelab_core.experiment.counting_examples import TableExample
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.translation import tr


class NodeSource:
    """Other splits can be tried out. The tree changes only when one of them is asked."""

    def __init__(self, page: Page) -> None:
        self._page, self._editor = page, TreeEditor(page)
        self._rows: BackgroundResult[Table] = page.slow()
        self._now: Shown | None = None
        self._tried: tuple[str, float | None] | None = None
        self._offered: Question | None = None
        self.table: Table | None = None
        self.switch = page.named("tree_node", QCheckBox(tr("The tree’s node")))
        self.switch.setToolTip(tr("Work on the rows at the node that is chosen on Tree."))
        self.switch.clicked.connect(
            lambda: page.bench.set(
                TableExample.tree_node.to(ROOT if self.switch.isChecked() else None)
            )
        )
        self.ask = page.button("ask_split", tr("Ask this in the tree"), self._ask)

    def refresh(self, experiment: Experiment) -> bool:
        """Whether Splits is to show a node."""
        possible = not experiment.data.predictions
        wanted = possible and experiment.examples.clues.tree_node is not None
        self.switch.setVisible(possible)
        self.switch.setChecked(wanted)
        self.ask.setVisible(wanted)
        now = self._editor.shown() if wanted else None
        if now != self._now:
            self._now, self._tried = now, None
        self.table = None
        if now:
            self.table = self._rows.get(
                now,
                lambda _: tree_results.node_table(now.data, now.tree, now.node.number),
                self._editor.is_live,
            )
        return wanted

    @property
    def why_none(self) -> str:
        return (self._rows if self._now else self._editor.first).why_none

    @property
    def notes(self) -> list[str]:
        if not (now := self._now):
            return []
        if now.node.number == ROOT:
            return [tr("The root of the tree.")]
        path = tree_words.path(now.data, now.tree, now.node.number, 3)
        return [tr("The node where {path}.", path=path)]

    @property
    def column(self) -> str | None:
        if self._tried:
            return self._tried[0]
        now = self._now
        return (
            now.data.features[now.node.question.feature].name if now and now.node.question else None
        )

    def split(self, found: Candidates) -> Split:
        """The one being tried, or else the node's own, or else the best."""
        now, ours = self._now, found.column.name == self.column
        if now and ours and not self._tried and (own := now.node.question):
            return found.among(own.members) if own.cut is None else found.at(own.cut)
        return found.chosen_split(self._tried[1] if self._tried and ours else None)

    def try_out(self, column: str, cut: float | None) -> None:
        self._tried = column, cut
        self._page.update_view()

    def offer(self, split: Split | None) -> None:
        """The split on show is the one that the button would ask."""
        self._offered, reason = None, tr("There is no split to ask.")
        if split and (now := self._now):
            feature = [one.name for one in now.data.features].index(split.column)
            self._offered = Question(feature, split.cut, tuple(map(int, split.members)), own=True)
            asked = self._offered.is_like(now.node.question)
            reason = tr("This is the node’s question already.") if asked else ""
        self.ask.disable_because(reason)

    def _ask(self) -> None:
        if self._offered:
            self._editor.ask(self._offered)
