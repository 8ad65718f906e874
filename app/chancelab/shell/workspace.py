"""The inside of the window: five tabs, the page on show, and the side panel."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer, Signal, Slot
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QFrame, QTabBar, QWidget

from chancelab.files.save_banner import SaveBanner
from chancelab.page import alone, catalogue, chart_room
from chancelab.page.base import Page
from chancelab.shell.alone_controls import AloneBar, CornerButton
from chancelab.shell.message_bar import MessageBar
from chancelab.shell.model_summary import ModelSummary
from chancelab.shell.model_switch import ModelSwitch
from chancelab.shell.side_panel import SidePanel
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.tabs.page_classes import page_class
from chancelab.widgets import tab_order
from chancelab.widgets.bar import Bar
from chancelab.widgets.controls import Button, Labelled, Segmented
from chancelab.widgets.keys import native_name
from chancelab.widgets.layout import column, holder, row, scrolling
from chancelab.widgets.overlays import Veil
from chancelab.widgets.text import set_role
from chancelab_core.models.training import BATCH
from chancelab_core.support.translation import tr

_ROOM_FOR_PANEL = 1180
_KEPT_PAGES = 6


class Workspace(QWidget):
    alone_wanted = Signal(object)
    """The place among the page's subjects of the one to show alone, or None for the whole page."""
    projector_left = Signal()

    def __init__(self, bench: Workbench, key: str, guided: bool, save: Callable[[], bool]) -> None:
        super().__init__()
        self.bench, self.key, self._guided = bench, key, guided
        self.pages: dict[str, Page] = {}
        """The latest shown, in that order. A page is built when first shown, and refreshed only while shown."""
        self.folded: bool | None = None
        """Whether the user has folded the panel away. Until they say, the width decides."""
        self._last_pages = [tab.pages[0].key for tab in catalogue.tabs()]
        self._retired = False
        self.alone: QWidget | None = None
        """What is shown alone. The way back to the whole page is a new workspace."""
        self.key_wanted = ""
        """The page that the next workspace is to open on, if it is another."""
        self._room_timer = QTimer(self, singleShot=True)
        self._room_timer.timeout.connect(self._give_chart_room)
        self._room_owed = False
        """The chart was placed before the page had all its figures."""
        self._guiding = False
        """Even a narrow window shows the lessons, and at first the offer of one."""
        self.tabs = QTabBar(drawBase=False, expanding=False)
        self.tabs.setAccessibleName(tr("Tabs"))
        self.tabs.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        for tab in catalogue.tabs():
            self.tabs.addTab(tab.title())
        self.model_summary = ModelSummary(bench)
        self.model_switch = ModelSwitch(bench)
        self._unfold = Button(tr("Show panel"), lambda: self.fold_panel(False), "link")
        self.leave = Button(
            tr("Leave ({key})", key=native_name("projector")), self.projector_left.emit, "link"
        )
        self.leave.setAccessibleName(tr("Leave projector mode"))
        self._model = holder(row((self.model_summary, 1), self.model_switch, spacing=14))
        header = self._header_frame = QFrame()
        set_role(header, "header")
        self._header = row(
            self.tabs,
            (row((self._model, 1000), None, self._unfold, self.leave, spacing=14), 1),
            spacing=2,
        )
        header.setLayout(self._header)
        header.setContentsMargins(8, 0, 14, 1)
        self.picker = Segmented(tr("Page"), {}, "segment")
        self._more = Button(tr("More pages…"), self._list_all_pages, "link")
        self._unfolded_tabs: set[int] = set()
        self._train = Button(
            tr("Train it: {batch} updates", batch=BATCH), lambda: bench.train(BATCH), "link"
        )
        self._untrained = Labelled(
            tr("The model is untrained, so every case gets 0.5."), self._train
        )
        pages = Bar(self.picker, self._more, None, self._untrained)
        self.header_parts: dict[str, QWidget] = {
            "strip": self.model_summary,
            "model_switch": self.model_switch,
            "pages": pages,
        }
        self._stack = column((pages, 0), spacing=7)
        self._stack.setContentsMargins(14, 8, 14, 12)
        self.scroller = scrolling(holder(self._stack))
        self.message_bar = MessageBar(bench)
        self.banner = SaveBanner(bench.alert)
        self.panel = SidePanel(bench, self, save)
        self.panel.fold_chosen.connect(self.fold_panel)
        middle = row(
            (column((self.scroller, 1), self.message_bar, self.banner, spacing=0), 1),
            self.panel,
            spacing=0,
        )
        self._column = column(header, (middle, 1), spacing=0)
        self.setLayout(self._column)
        self.leave.setVisible(theme.look().projector)
        self.corner = CornerButton(self, self.scroller)
        self.corner.chosen.connect(self.toggle_alone)
        self.tabs.currentChanged.connect(self.show_tab)
        self.picker.chosen.connect(self.show_page)
        bench.changed.connect(self._refresh)
        bench.page_wanted.connect(self._turn_to)
        bench.progressed.connect(self._refresh_progress)
        self.banner.refresh()
        self.model_switch.refresh()
        self.show_page(key)

    @property
    def page(self) -> Page:
        return self.pages[self.key]

    @Slot(int)
    def show_tab(self, place: int) -> None:
        self.show_page(self._last_pages[place])

    @Slot(object)
    def show_page(self, key: str) -> None:
        if self.alone:
            if self._retired:
                self.bench.page_wanted.emit(key)  # which the workspace after this one hears
            elif key != self.key:
                self.key_wanted = key
                self.alone_wanted.emit(None)
            return
        place = catalogue.tab_of(key)
        if key not in self.pages:
            page = page_class(key)(self.bench)
            page.setAccessibleName(catalogue.pages()[key].question())
            page.hide()
            self._stack.addWidget(page, 1)
            self.pages[key] = page
            self.corner.watch(page)
            page.arrived.connect(self._give_room_again)
            page.arrived.connect(self.panel.refresh)  # the page has set its own buttons again
        if key != self.key:
            if self.page.isAncestorOf(self.focusWidget() or self):
                self.tabs.setFocus()
            self.page.hide()
            self.scroller.verticalScrollBar().setValue(0)
        self.key = self._last_pages[place] = key
        self._keep_recent_pages()
        self.tabs.blockSignals(True)
        self.tabs.setCurrentIndex(place)
        self.tabs.blockSignals(False)
        self._list_pages()
        self.panel.show_page(catalogue.pages()[key])
        if self.isVisible():
            self._fit()
        self._refresh()
        if self.page.only and self.isVisible():  # the step has now taken its other cards away
            self._fit()
        self.page.show()

    def _keep_recent_pages(self) -> None:
        """A page takes about 3 MiB, and holds nothing that cannot be built again."""
        self.pages[self.key] = self.pages.pop(self.key)
        for key in list(self.pages)[:-_KEPT_PAGES]:
            page = self.pages.pop(key)
            page.stop()
            self.corner.forget(page)
            self._stack.removeWidget(page)
            page.deleteLater()

    def _list_pages(self) -> None:
        """Guided mode lists a first course's pages, and keeps the rest until they are asked for."""
        place = catalogue.tab_of(self.key)
        every = catalogue.tabs()[place].pages
        whole = not self._guided or place in self._unfolded_tabs
        listed = [one for one in every if whole or not one.more or one.key == self.key]
        self.picker.offer({entry.key: entry.title() for entry in listed})
        self.picker.show_value(self.key)
        self._more.setVisible(len(listed) < len(every))

    def _list_all_pages(self) -> None:
        self._unfolded_tabs.add(catalogue.tab_of(self.key))
        self._list_pages()
        self.picker.buttons[self.key].setFocus()

    def show_mode(self, guided: bool) -> None:
        self.panel.show_mode(guided)
        if guided != self._guided:
            self._guided = guided
            self._list_pages()
            self._refresh()

    def fold_panel(self, folded: bool | None) -> None:
        if self.alone:
            if folded is False:
                self.folded = folded
                self.alone_wanted.emit(None)
            return
        self.folded = folded
        narrow = self.width() < theme.px(_ROOM_FOR_PANEL) and not self._guiding
        hidden = narrow if folded is None else folded
        self.panel.setVisible(not hidden)
        self._unfold.setVisible(hidden)
        self._fit()

    def _fit(self) -> None:
        narrow, ways = self.width() < theme.px(900), self._header.Direction
        one_line = theme.look().projector and self.width() >= theme.px(740)
        self._model.setVisible(not (narrow and theme.look().projector))
        self._header.setDirection(ways.TopToBottom if narrow and not one_line else ways.LeftToRight)
        self.page.fit(self.width() - (0 if self.panel.isHidden() else self.panel.width()))
        self._room_timer.start(0)

    @Slot()
    def _give_chart_room(self) -> None:
        if theme.look().scale > 1 and not (self.alone or self._retired):
            self._room_owed = self.page.busy
            chart_room.give(self.page, self.scroller)

    @Slot()
    def _give_room_again(self) -> None:
        if self._room_owed:
            self._give_chart_room()

    def follow(self, earlier: "Workspace") -> None:
        """Remember the pages last seen in the workspace that this one replaces."""
        self._last_pages, self._unfolded_tabs = earlier._last_pages, earlier._unfolded_tabs
        self._list_pages()
        self.page.unfolded = earlier.page.unfolded and earlier.key == self.key
        if self.page.unfolded:
            self._refresh()

    @Slot(object)
    def toggle_alone(self, subject: QWidget | None = None) -> None:
        """With none named, it is the one that has the corner button, or else the page's first."""
        subject = subject or self.corner.subject or next(iter(alone.on_show(self.page)), None)
        if self.alone:
            self.alone_wanted.emit(None)
        elif subject:
            self.alone_wanted.emit(alone.subjects(self.page).index(subject))
        else:
            self.bench.refused.emit(tr("This page has nothing to show alone just now."))

    def show_alone(self, place: int) -> bool:
        """Keep the page to one of its subjects, unless that is not on show."""
        every, offered = alone.subjects(self.page), alone.on_show(self.page)
        if place >= len(every) or every[place] not in offered:
            return False
        self.alone = every[place]
        self.corner.keep_to(self.alone)
        places = [every.index(one) for one in offered]
        with theme.using(theme.look().around):
            self.alone_bar = AloneBar(self.bench, self.key, places, place)
        self.alone_bar.chosen.connect(self.alone_wanted)
        self._column.insertWidget(0, self.alone_bar)
        self.alone_bar.show()
        for part in (self._header_frame, self.header_parts["pages"], self.panel):
            Veil.set_aside(part)
        alone.show(self.page, self.alone, self.scroller, self._refresh)
        return True

    def retire(self) -> None:
        """Stop all work and stop listening, before this workspace is closed or replaced."""
        self._retired = True
        self.panel.retire()
        for page in self.pages.values():
            page.stop()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if not self.alone:
            self.fold_panel(self.folded)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes in reading order, whatever order the widgets were made in."""
        return tab_order.step(self, forward) or super().focusNextPrevChild(forward)

    @Slot(str)
    def _turn_to(self, key: str) -> None:
        if not self._retired:
            self.show_page(key)

    @Slot()
    def _refresh(self) -> None:
        if self._retired:
            return
        view, document = self.bench.view, self.bench.document
        offering = view == "offer" and not self.bench.session.stack.past
        guiding = offering or view == "lessons" or document.directed
        if self._guiding != guiding and not self.alone:
            self._guiding = guiding
            self.fold_panel(self.folded)
        experiment = self.bench.experiment
        untrained = experiment.model.is_untrained
        self._untrained.setVisible(untrained and self.page.needs_model)
        self._train.disable_because(self.bench.why_not_train)
        self.page.guided = self._guided
        rules, before = self.bench.rules, self.page.only
        self.page.keep_to(rules.shown_on(self.key) if rules else ())
        self.page.barred = rules.hidden if rules else set()
        step = (rules.now.lesson, rules.now.place) if rules and rules.now else None
        if step != self.page.step:
            self.page.step = step
            self.page.forget_choices()
        self.page.update_view()
        self.panel.refresh()
        if self.alone:
            if self.page.only != before or not self.alone.isVisibleTo(self):
                self.alone_wanted.emit(None)
        elif self.page.only != before and self.isVisible():
            self._fit()

    @Slot()
    def _refresh_progress(self) -> None:
        if not self._retired and not self.page.why_idle(self.bench.experiment):
            self.page.refresh_progress()
