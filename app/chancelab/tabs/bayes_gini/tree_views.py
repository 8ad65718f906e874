"""The card beside the tree: its regions with one case to follow, or its loss against depth."""

from weakref import ref

from chancelab.charts.chart import Point
from chancelab.page.base import Page
from chancelab.state.background_result import BackgroundResult
from chancelab.tabs.bayes_gini.depth_chart import DepthChart
from chancelab.tabs.bayes_gini.regions_chart import RegionsChart
from chancelab.tabs.bayes_gini.tree_editor import Shown, TreeEditor
from chancelab.widgets.cards import Card
from chancelab.widgets.controls import Labelled, Segmented
from chancelab.widgets.layout import row
from chancelab.widgets.text import Text
from chancelab.wording import tree_words
from chancelab_core.classifiers import tree_regions
from chancelab_core.classifiers.tree_nodes import ROOT, Node
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.experiment import tree_results
from chancelab_core.experiment.tree_results import DEEPEST_PLOTTED, DepthCurves
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import Limit
from chancelab_core.support.translation import Phrase, tr

_STEADY = 4  # pixels
_LINE = Limit(Phrase("The number of the row to follow"), 0, 999_999_999, whole=True)


class TreeViews:
    def __init__(self, page: Page, editor: TreeEditor) -> None:
        self._page, self._editor = page, editor
        self._curves: BackgroundResult[DepthCurves] = page.slow()
        self._followed: tuple[ref[Data], Rows] | None = None
        self._held: Node | None = None
        """The node whose cut is being dragged."""
        self._click: Point | None = None
        self._pointed: tuple[object, int] | None = None
        """The data and node last chosen on the regions, which then keep their axes."""
        views = {"regions": tr("Regions"), "depths": tr("Loss by depth")}
        self.view = page.named("tree_view", Segmented(tr("View"), views))
        self.view.show_value("regions")
        self.view.chosen.connect(page.update_view)
        self.regions = page.named("regions", RegionsChart())
        self.regions.pressed.connect(self._press)
        self.regions.dragged.connect(self._drag)
        self.regions.released.connect(self._release)
        self.regions.nudged.connect(self._nudge)
        self.depths = page.named("depths", DepthChart())
        self.depths.dragged.connect(lambda x, _: editor.drag_depth(_plotted(round(x))))
        self.depths.released.connect(editor.release)
        self.depths.nudged.connect(self._deepen)
        self.line = page.entry(_LINE, self._follow, width=70, empty=tr("none"))
        self.journey = page.named("journey", Text(role="well"))
        following = page.named("follow", Labelled(tr("Follow row"), self.line))
        self.card = Card(
            " ",
            row(self.view, None, following),
            (self.regions, 1),
            (self.depths, 1),
            self.journey,
        )

    def show(self, now: Shown | None) -> None:
        only = self._page.only
        by_depth = (
            self.view.value() == "depths" if self._page.shows("tree_view") else "depths" in only
        )
        chart = self.depths if by_depth else self.regions
        self.regions.setVisible(not by_depth)
        self.depths.setVisible(by_depth)
        alone = not (by_depth or self._page.shows("tree"))
        self.card.title.setText(tr("The tree, as regions") if alone else chart.accessibleName())
        self.card.setAccessibleName(chart.accessibleName())
        followed = self._followed
        case = followed[1] if now and followed and followed[0]() is now.data else None
        self.line.show_value(int(case.lines[0]) if case else None)
        self.journey.setVisible(bool(case))
        if now is None:
            chart.show_nothing(self._editor.first.why_none)
            self.card.say("")
            return
        if case:
            self.journey.setText(tree_words.journey(now.data, now.tree, case, 0))
        self.card.say(self._show_depths(now) if by_depth else self._show_regions(now, case))

    def _show_regions(self, now: Shown, case: Rows | None) -> str:
        number = now.node.number
        in_view = number if self._page.bench.experiment.examples.clues.tree_node else ROOT
        kept = self._pointed == (ref(now.data), number)
        axes = self.regions.axes if kept else tree_regions.axes_for(now.data, now.tree, in_view)
        note = self.regions.show_regions(now.data, now.tree, number, in_view, axes)
        inside = case and len(now.tree.reaching(case, self.regions.regions.top))
        self.regions.show_case(now.data, case if inside else None)
        hint = tr("Drag a cut, or click a case.") if self.regions.has_cuts else tr("Click a case.")
        return f"{hint} {note}"

    def _show_depths(self, now: Shown) -> str:
        key = data, min_leaf, smooth = now.data, now.tree.min_leaf, now.tree.smooth
        curves = self._curves.get(
            key,
            lambda progress: tree_results.depth_curves(data, min_leaf, smooth, progress=progress),
        )
        if curves:
            return self.depths.show_curves(data, curves, now.tree.grown_to)
        self.depths.show_nothing(self._curves.why_none)
        return self._curves.why_none

    def _follow(self, line: int | None, keep_axes: bool = False) -> None:
        self._followed = None
        if line is not None and (now := self._editor.shown()):
            try:
                case = tree_results.case_on_line(now.data, line)
            except InputError as error:
                self._page.bench.refuse(str(error))
                return
            leaf, data = now.tree.leaf_of(case, 0).number, ref(now.data)
            self._followed, self._pointed = (data, case), (data, leaf) if keep_axes else None
            self._editor.choose(leaf)
        self._page.update_view()

    def _press(self, x: float, y: float) -> None:
        self._held, self._click = self.regions.cut_at(x, y), (x, y)

    def _drag(self, x: float, y: float) -> None:
        """A press on a cut is a click until the pointer has moved a little."""
        if self._click:
            moved = self.regions.position(x, y) - self.regions.position(*self._click)
            if moved.manhattanLength() < _STEADY:
                return
        if node := self._held:
            self._click, value = None, x if self.regions.is_across(node) else y
            self._editor.drag_cut(node.number, value)
            if not self._editor.is_live:
                self.regions.show_moving(node, value)

    def _release(self) -> None:
        click, self._held, self._click = self._click, None, None
        self._editor.release()
        if not click or not (now := self._editor.shown()):
            return
        if (line := self.regions.line_at(*click)) is not None:
            self._follow(line, keep_axes=True)
        elif number := self.regions.region_at(*click):
            self._pointed = None if now.tree[number].question else (ref(now.data), number)
            self._editor.choose(number)

    def _nudge(self, across: int, up: int) -> None:
        """The keys move the chosen question's cut, or that of the question above a chosen leaf."""
        if now := self._editor.shown():
            node = now.node if now.node.question else now.tree[max(ROOT, now.node.number // 2)]
            if node.question and node.question.cut is not None:
                self._editor.choose(now.node.number)
                self._editor.drag_cut(node.number, node.question.cut, across + up)
                self._editor.release()

    def _deepen(self, across: int, up: int) -> None:
        if now := self._editor.shown():
            self._editor.drag_depth(_plotted((now.tree.grown_to or now.tree.depth) + across + up))
            self._editor.release()


def _plotted(depth: int) -> int:
    return min(max(depth, 0), DEEPEST_PLOTTED)
