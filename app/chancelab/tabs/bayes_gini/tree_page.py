"""Build a decision tree, and see it as boxes, as regions and as losses."""

from PySide6.QtWidgets import QCheckBox

from chancelab.page.base import Page
from chancelab.page.in_a_step import is_covered
from chancelab.state.background_result import BackgroundResult
from chancelab.state.workbench import Workbench
from chancelab.tabs.bayes_gini.question_controls import QuestionControls
from chancelab.tabs.bayes_gini.tree_chart import TreeChart
from chancelab.tabs.bayes_gini.tree_editor import Shown, TreeEditor
from chancelab.tabs.bayes_gini.tree_views import TreeViews
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Button, Labelled
from chancelab.widgets.layout import row
from chancelab.widgets.numbers import Slider
from chancelab.wording import phrases, tree_words
from chancelab_core.classifiers.repaired_model import RepairedModel
from chancelab_core.classifiers.tree_nodes import DEPTH, MIN_LEAF
from chancelab_core.experiment import tree_results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.selected_rows import Selection
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import tr


class TreePage(Page):
    shows_scores = True

    def __init__(self, bench: Workbench) -> None:
        super().__init__(bench)
        self.editor = editor = TreeEditor(self)
        self._losses: BackgroundResult[tuple[float, float]] = self.slow()
        self.best = self.button("ask_best", tr("Ask the best question"), self._ask, "primary")
        self.prune = self.button("prune", tr("Prune here"), editor.prune)
        self.use = self.button("use_tree", tr("Use this as the model"), editor.use)
        self.depths = Slider(tr("Grow to depth"), range(tree_results.DEEPEST_PLOTTED + 1), 130)
        self.depths.moved.connect(editor.drag_depth)
        self.depths.released.connect(editor.release)
        self.depth_field = self.entry(DEPTH, self._grow, width=40)
        self.min_leaf = self.entry(MIN_LEAF, editor.set_min_leaf)
        self.smooth = QCheckBox(tr("Smoothing"))
        self.smooth.clicked.connect(lambda: editor.set_smoothing(self.smooth.isChecked()))
        self.training = self.figure("training_loss", tr("Training loss"))
        self.validation = self.figure("validation_loss", tr("Validation loss"))
        self.node = self.figure("node", tr("The chosen leaf"))
        self.chart = self.named("tree", TreeChart())
        self.chart.chosen.connect(editor.choose)
        self.chart.offer_rows(lambda _: self._open_rows())
        self.question = QuestionControls(self, editor)
        self.arithmetic = Button(tr("Show the arithmetic"), self._to_splits, "link")
        self.card = Card(
            tr("The tree"),
            row(*self.question.widgets, None),
            (self.chart, 1),
            corner=self.arithmetic,
        )
        self.views = TreeViews(self, editor)
        self.lay_out(
            [
                self.best,
                self.prune,
                self.named("depth", Labelled(tr("Grow to depth"), self.depths, self.depth_field)),
                self.named(
                    "min_leaf", Labelled(tr("Rows in a leaf ≥"), self.min_leaf), expert=True
                ),
                self.named("leaf_smooth", self.smooth, expert=True),
                None,
                self.use,
            ],
            [self.training, self.validation, self.node],
            (self.card, 4),
            (self.views.card, 3),
        )

    def why_idle(self, experiment: Experiment) -> str:
        if experiment.data.predictions:
            return tr(
                "These probabilities come from another model, so there are no features to ask "
                "about. Open a table or use synthetic rows to grow a tree."
            )
        return ""

    def refresh(self, experiment: Experiment) -> None:
        now = self.editor.shown()
        self.question.show(now)
        self.views.show(now)
        self.validation.setVisible(not experiment.data.flatters)
        if now is None:
            self._show_nothing(self.editor.first.why_none)
            return
        tree, node = now.tree, now.node
        self.best.disable_because(tree_results.why_not_ask(node))
        self.prune.disable_because("" if node.question else tr("Choose a question to remove."))
        in_use = experiment.model.family == tree.family
        self.use.disable_because(tr("This tree is the model in use.") if in_use else "")
        if not self.editor.is_waiting:
            depth = tree.depth if tree.grown_to is None else tree.grown_to
            self.depths.show_value(depth)
            self.depth_field.show_value(depth)
        self.min_leaf.show_value(tree.min_leaf)
        self.smooth.setChecked(tree.smooth)
        self.chart.zoom = 1.0 if not self.only else 1.25 if self.shows("regions") else 1.6
        self.chart.show_tree(now.data, tree, node, is_covered(self, "node"))
        self.card.say(
            tr("Working… Esc cancels.")
            if self.bench.job
            else tr("Choose a leaf, then ask a question of your own or the best one.")
        )
        self._show_figures(now)

    def _ask(self) -> None:
        """Where a question cannot be changed or pruned, there is nothing to stay for."""
        self.editor.ask_best()
        if not (self.shows("prune") or self.shows("question")):
            self.editor.choose_next_leaf()

    def _show_figures(self, now: Shown) -> None:
        data, tree, node = now.data, now.tree, now.node
        quick = self.editor.is_live and len(data.validation) <= tree_results.FEW_ROWS
        losses = self._losses.get((data, tree), lambda _: tree_results.losses(data, tree), quick)
        ours, theirs = map(phrases.loss, losses) if losses else ("–", "–")
        self.training.show_value(ours, counted("{count} row", "{count} rows", len(data.training)))
        unseen = counted(
            "{count} row that the tree never saw",
            "{count} rows that the tree never saw",
            len(data.validation),
        )
        if isinstance(self.bench.experiment.model_of("tree"), RepairedModel):
            unseen = tr("of the tree itself, before its repair")
        self.validation.show_value(theirs, unseen if losses else self._losses.why_none)
        outcome = phrases.classes(data)[1]
        self.node.show_value(
            tree_words.estimate(tree, node),
            tree_words.working(tree, node),
            tr("If pruned here: chance of {outcome}", outcome=outcome)
            if node.question
            else tr("The chosen leaf: chance of {outcome}", outcome=outcome),
        )

    def _show_nothing(self, reason: str) -> None:
        for button in (self.best, self.prune, self.use):
            button.disable_because(reason)
        for figure in (self.training, self.validation, self.node):
            figure.show_value("–", " ")
        self.card.say(reason)
        self.chart.show_nothing(reason)

    def _grow(self, depth: int) -> None:
        self.editor.drag_depth(depth)
        self.editor.release()

    def _to_splits(self) -> None:
        if now := self.editor.shown():
            self.editor.choose(now.node.number)
            self.bench.page_wanted.emit("splits")

    def _open_rows(self) -> None:
        if now := self.editor.shown():
            data, tree, rows = now.data, now.tree, now.data.training
            places = tree.reaching(rows, now.node.number)
            selection = Selection(data, rows, tree.estimates(data, rows).p, places)
            self.show_rows(tr("The training rows at this node"), selection)
