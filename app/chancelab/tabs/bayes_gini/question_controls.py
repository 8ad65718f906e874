"""The chosen node's question, as controls: its column, and its cut or its categories."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QMenu

from chancelab.page.base import Page
from chancelab.tabs.bayes_gini.tree_editor import Shown, TreeEditor
from chancelab.widgets.controls import Button, Choice, Labelled
from chancelab.widgets.text import literal
from chancelab.wording import phrases
from chancelab_core.experiment import tree_results
from chancelab_core.experiment.counting_examples import TableExample
from chancelab_core.support.translation import tr


class QuestionControls:
    def __init__(self, page: Page, editor: TreeEditor) -> None:
        self._bench, self._editor = page.bench, editor
        self.column = Choice(tr("Column to ask about"), widest=170)
        self.column.setPlaceholderText(tr("a column…"))
        self.column.chosen.connect(editor.ask_best)
        self.cut = page.entry(TableExample.cut.range, self._type_cut, width=84, step=0.1)
        self.categories = Button(tr("Categories") + "    ")
        self.menu = QMenu(self.categories)
        self.menu.setStyleSheet("menu-scrollable: 1")
        self.menu.aboutToShow.connect(self._list_categories)
        self.categories.setMenu(self.menu)
        self._cut = page.named("node_cut", Labelled("≤", self.cut))
        asking = page.named("question", Labelled(tr("Ask about"), self.column))
        self.widgets = (asking, self._cut, self.categories)

    def show(self, now: Shown | None) -> None:
        question = now.node.question if now else None
        features = now.data.features if now else ()
        self.column.offer({at: phrases.input_name(one.name) for at, one in enumerate(features)})
        self.column.show_value(question and question.feature)
        reason = tree_results.why_not_ask(now.node) if now and not question else ""
        self.column.setEnabled(not reason)
        self.column.setToolTip(reason)
        self._cut.setVisible(question is not None and question.cut is not None)
        self.categories.setVisible(question is not None and question.cut is None)
        if now and question and question.cut is not None:
            self.cut.show_value(question.cut if now.data.is_table else round(question.cut, 6))

    def _type_cut(self, cut: float) -> None:
        if (now := self._editor.shown()) and (question := now.node.question):
            self._editor.ask(replace(question, cut=cut, members=(), own=True))

    def _list_categories(self) -> None:
        self.menu.clear()
        if (now := self._editor.shown()) and (question := now.node.question):
            for level, name in enumerate(now.data.features[question.feature].levels):
                action = self.menu.addAction(literal(phrases.short(name, 40)))
                action.setCheckable(True)
                action.setChecked(level in question.members)
                action.triggered.connect(partial(self._toggle, level))

    def _toggle(self, level: int, *_: object) -> None:
        if (now := self._editor.shown()) and (question := now.node.question):
            if members := tuple(sorted({*question.members} ^ {level})):
                self._editor.ask(replace(question, members=members, own=True))
            else:
                self._bench.refuse(tr("A question needs a category. Tick another one first."))
