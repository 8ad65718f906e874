"""The side panel: a prompt in Guided mode, the formulas in Technical mode."""

from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame

from chancelab import catalogue, theme
from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button, Segmented
from chancelab.widgets.layout import column, holder, replace_contents, row, scrolling
from chancelab.widgets.text import Text, set_role
from chancelab.workbench import Workbench

if TYPE_CHECKING:
    from chancelab.desk import Desk
    from chancelab.reference.browser import Reference


class Panel(QFrame):
    mode_chosen = Signal(object)

    def __init__(self, bench: Workbench, desk: "Desk") -> None:
        super().__init__()
        set_role(self, "panel")
        self.setFixedWidth(theme.px(300))
        self._entry = catalogue.pages()[desk.key]
        self._guided = True
        self.reference: Reference | None = None
        self.mode = Segmented("Mode", {True: "Guided", False: "Technical"}, "segment")
        self.mode.chosen.connect(self.mode_chosen)
        fold = Button("Hide", lambda: desk.fold_panel(True), "link")
        fold.setAccessibleName("Hide the panel")
        self.question, self.about, self.try_this = Text(role="heading"), Text(role="body"), Text()
        prompt = Box(Text("Try this", "accent"), self.try_this, least_width=200, spacing=6)
        self._guide = holder(column(self.question, self.about, prompt, spacing=12))
        self._formulas = column(spacing=14)
        self._technical = holder(self._formulas)
        body = scrolling(holder(column(self._guide, self._technical, None)))
        more = Button("Reference: every formula (F1)", self.open_reference, "link")
        self.setLayout(column(row(self.mode, None, fold), (body, 1), more, spacing=10))
        self.setContentsMargins(15, 8, 12, 8)

    def show_page(self, entry: catalogue.PageEntry) -> None:
        self._entry = entry
        self.question.setText(entry.question)
        self.about.setText(entry.about)
        self.try_this.setText(entry.try_this)
        self._show_formulas()

    def show_mode(self, guided: bool) -> None:
        self._guided = guided
        self.mode.show_value(guided)
        self._guide.setVisible(guided)
        self._technical.setVisible(not guided)
        self._show_formulas()

    def open_reference(self) -> None:
        from chancelab.reference.browser import Reference

        self.reference = self.reference or Reference(self)
        self.reference.open_at(self._entry.topics[0])

    def close_reference(self) -> None:
        if self.reference:
            self.reference.close()

    def _show_formulas(self) -> None:
        if not self._guided:
            from chancelab.reference.topics import TopicView, topics

            views = (TopicView(topics()[key], brief=True) for key in self._entry.topics)
            replace_contents(self._formulas, *views)
