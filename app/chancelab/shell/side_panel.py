"""The side panel: a lesson or a prompt in Guided mode, the formulas in Technical mode."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame

from chancelab.page import catalogue
from chancelab.page.host import PageHost
from chancelab.page.prompts import prompts
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.widgets import tab_order
from chancelab.widgets.cards import Box
from chancelab.widgets.controls import Button, Segmented
from chancelab.widgets.keys import native_name
from chancelab.widgets.layout import column, holder, replace_contents, row, scrolling
from chancelab.widgets.text import Text, set_role
from chancelab_core.support.translation import tr

if TYPE_CHECKING:
    from chancelab.lessons.guide import Guide
    from chancelab.reference.browser import Reference


class SidePanel(QFrame):
    mode_chosen = Signal(object)
    fold_chosen = Signal(bool)

    def __init__(self, bench: Workbench, host: PageHost, save: Callable[[], bool]) -> None:
        super().__init__()
        self._save = save
        set_role(self, "panel")
        self.setFixedWidth(theme.px(300))
        self._bench, self._host = bench, host
        self._entry = catalogue.pages()[host.key]
        self._guided, self._retired = True, False
        self._showing: object = None
        self.reference: Reference | None = None
        self.guide: Guide | None = None
        """The lessons, loaded when they are first wanted."""
        self.mode = Segmented(tr("Mode"), {True: tr("Guided"), False: tr("Technical")}, "segment")
        self.mode.chosen.connect(self.mode_chosen)
        fold = Button(tr("Hide"), lambda: self.fold_chosen.emit(True), "link")
        fold.setAccessibleName(tr("Hide the panel"))
        self.start = Button(tr("Start lesson 1"), self._start, "primary")
        self.explore = Button(tr("Explore freely"), self._explore)
        self.offer = Box(
            Text(tr("New here?"), "title"),
            Text(
                tr(
                    "Short lessons take you from a chance to a decision. The first takes eight minutes."
                )
            ),
            self.start,
            self.explore,
            least_width=200,
            spacing=8,
            padding=12,
        )
        self.lessons = Button("", self.show_lessons, "link")
        self.question, self.about, self.try_this = Text(role="heading"), Text(role="body"), Text()
        prompt = Box(Text(tr("Try this"), "accent"), self.try_this, least_width=200, spacing=6)
        self._prompt = holder(column(self.question, self.about, prompt, spacing=12))
        self._formulas = column(spacing=14)
        self._technical = holder(self._formulas)
        self._body = column(self.offer, self._prompt, self._technical, None, spacing=12)
        self._body.setContentsMargins(0, 0, 4, 0)  # a gap beside the scroll bar
        self.scroller = scrolling(holder(self._body))
        self._more = Button(tr("Reference: every formula (F1)"), self.open_reference, "link")
        self._foot = column(self.lessons, self._more, spacing=0)
        self.setLayout(column(row(self.mode, None, fold), (self.scroller, 1), self._foot))
        self.setContentsMargins(15, 8, 8, 8)
        bench.switched.connect(self._follow)

    def show_page(self, entry: catalogue.PageEntry) -> None:
        self._entry = entry
        self._show_formulas()

    def show_mode(self, guided: bool) -> None:
        self._guided = guided
        self.mode.show_value(guided)
        self._technical.setVisible(not guided)
        self._show_formulas()
        self.refresh()

    @Slot()
    def show_lessons(self) -> None:
        """The list of lessons or, during one, its step."""
        self._come_forward()
        self._bench.show_view("lessons")
        self._load_guide().come_forward()

    def open_reference(self) -> None:
        from chancelab.reference.browser import Reference

        self.reference = self.reference or Reference(self)
        self.refresh()
        self.reference.open_at(self._entry.topics[0])

    def retire(self) -> None:
        """Stop following the workbench, before this panel is closed or replaced."""
        self._retired = True
        if self.reference:
            self.reference.close()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._make_room()

    def _make_room(self) -> None:
        """In a short panel the lesson needs every line. F1 still opens the reference."""
        in_lesson = self._guided and bool(self._bench.document.record.lesson)
        self._more.setVisible(not in_lesson or self.height() >= theme.px(560))

    def _start(self) -> None:
        self._load_guide().begin()

    def _explore(self) -> None:
        self._bench.show_view("page")
        next(tab_order.stops(self._host.page), self._host.tabs).setFocus()

    def _load_guide(self) -> "Guide":
        if self.guide is None:
            from chancelab.lessons.guide import Guide

            self.guide = Guide(self._bench, self._host, self.scroller, self._save)
            self._body.insertWidget(0, self.guide)
            self._foot.addWidget(self.guide.footer)
            self._showing = None
        return self.guide

    def _come_forward(self) -> None:
        if not self._guided:
            self.mode_chosen.emit(True)
        if self.isHidden():
            self.fold_chosen.emit(False)

    @Slot()
    def _follow(self) -> None:
        """A lesson or an assignment that has just been opened must not go unseen."""
        if self.guide:
            self.guide.forget_view()
        if self._bench.document.directed and not self._retired:
            self._come_forward()
            self._load_guide().arrive()

    @Slot()
    def refresh(self) -> None:
        bench = self._bench
        texts = prompts(self._entry, bench.experiment)
        for label, text in zip((self.question, self.about, self.try_this), texts, strict=True):
            label.setText(text)
        in_lesson = bool(bench.document.record.lesson)
        wanted = in_lesson or bench.view == "lessons"
        if wanted or bench.document.directed:
            self._load_guide()
        handing, key = bench.document.assignment is not None, native_name("lessons")
        self.lessons.setText(
            tr("Assignment and hand-in ({key})", key=key)
            if handing
            else tr("All lessons ({key})", key=key)
        )
        if self.reference:
            self.reference.show_examples(not (bench.rules and bench.rules.is_asking))
        showing = (self._guided, wanted, in_lesson, bench.view)
        if showing != self._showing:
            self._showing = showing
            self._prompt.setVisible(self._guided and not wanted)
            self.offer.setVisible(bench.view == "offer" and not in_lesson)
            self.lessons.setVisible(not (self._guided and wanted))
            self._make_room()
            if self.guide:
                self.guide.setVisible(self._guided and wanted)
                self.guide.footer.setVisible(self._guided and in_lesson)
        if self.guide:
            self.guide.refresh()

    def _show_formulas(self) -> None:
        if not self._guided:
            from chancelab.reference.topics import TopicView, topics

            views = (TopicView(topics()[key], brief=True) for key in self._entry.topics)
            replace_contents(self._formulas, *views)
