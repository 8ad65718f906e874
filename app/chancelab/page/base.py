"""What every page shares: named parts, controls bound to settings, and the idle state."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, Literal, TypeVar

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QBoxLayout, QCheckBox, QWidget

from chancelab.page.narration import narrate
from chancelab.page.ways_out import TakeOffButton, UpdatesButton
from chancelab.state.background_result import BackgroundResult
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.widgets.bar import Bar
from chancelab.widgets.cards import Box, Card, Figure
from chancelab.widgets.controls import Button, Choice, Labelled, Segmented
from chancelab.widgets.layout import Item, column, holder, row
from chancelab.widgets.numbers import NumberField, Slider
from chancelab.widgets.text import Text
from chancelab.wording import phrases
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.selected_rows import Selection
from chancelab_core.support.limits import Limit
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import tr

_T = TypeVar("_T")
_W = TypeVar("_W", bound=QWidget)


class Page(QWidget):
    """A page lays out shared widgets, sends the user's intent to the workbench, and refreshes."""

    arrived = Signal()
    """A slow figure has come, and is on show."""
    needs_model = False
    """Whether the page has little to show until the model is trained."""
    shows_scores = False
    """Whether it judges the model. If so, it says when the scores flatter."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__()
        self.bench = bench
        self.parts: dict[str, QWidget] = {}
        """By name, for lessons to point at and cover, and for assignments to hide."""
        self.companions: dict[str, Sequence[QWidget]] = {}
        """What a part cannot be read without, such as its axis. A step that shows it keeps these."""
        self.guided = True
        self.only: tuple[str, ...] = ()
        """The parts and extras that a lesson's step keeps the page to, if it names any."""
        self.step: tuple[str, int] | None = None
        """The lesson and the place for which it was last shown."""
        self.barred: set[str] = set()
        """Those that a lesson or an assignment hides."""
        self._bound: list[Callable[[Experiment], object]] = []
        self._expert: list[QWidget] = []
        self._staged: list[QWidget] = []
        self._slow: list[BackgroundResult[Any]] = []
        self._more = Button(tr("More…"), self._unfold, "link")
        self._more.setAccessibleName(tr("More controls"))
        narrate(self)
        self.unfolded = False
        """Whether the user has asked for the expert controls."""

    # For each page to fill in

    def refresh(self, experiment: Experiment) -> None:
        raise NotImplementedError

    def refresh_progress(self) -> None:
        """The running batch has moved on."""

    def forget_choices(self) -> None:
        """Another step has begun. Drop what was picked out on the page, which is in no document."""

    def why_idle(self, experiment: Experiment) -> str:
        """Why the page has nothing to show for this data, and what to try."""
        return ""

    # Showing

    def lay_out(
        self, controls: Sequence[QWidget | None], figures: Sequence[Item], *cards: Item
    ) -> None:
        """A row of controls, a row of large figures, then cards side by side."""
        self._figures, self._cards = _side_by_side(figures), _side_by_side(cards)
        self.flattery = Text(phrases.FLATTERS(), "accent")
        self.control_bar = Bar(*controls, self._more)
        self._rows = column(
            self.control_bar, self.flattery, self._figures, (self._cards, 1), spacing=9
        )
        self._figures_in = self._rows
        self.content = holder(self._rows)
        self.idle = Text(role="body")
        self.idle.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._model_buttons = (TakeOffButton(self.bench), UpdatesButton(self.bench))
        self._ways_out = row(*self._model_buttons)
        middle = row(None, self._ways_out, None)
        self._idle_card = Box(None, self.idle, middle, None, least_width=300, spacing=14)
        self.setLayout(column(self.content, self._idle_card))

    def fit(self, width: int) -> None:
        """With large text there is no room side by side, so the boxes go one below another."""
        for boxes, each in ((self._figures, 150), (self._cards, 350)):
            shown = sum(not one.isEmpty() for one in map(boxes.itemAt, range(boxes.count())) if one)
            usual = boxes.count() - sum(boxes.indexOf(one) >= 0 for one in self._staged)
            narrow = width < theme.px(each) * (shown if self.only else usual)
            boxes.setDirection(
                boxes.Direction.TopToBottom if narrow else boxes.Direction.LeftToRight
            )
        for place in range(self._cards.count()):
            if (item := self._cards.itemAt(place)) and (card := item.widget()):
                card.setMinimumHeight(theme.px(330) if narrow else 0)

    @property
    def cards(self) -> QBoxLayout:
        """Their row, or their column."""
        return self._cards

    @property
    def headline(self) -> list[Figure]:
        """The row of large figures."""
        return [one for one in self.content.children() if isinstance(one, Figure)]

    def is_headline(self, box: QWidget) -> bool:
        return self._figures.indexOf(box) >= 0

    def place_figures(self, where: Literal["above", "below", "beside"]) -> None:
        """Of the cards, which need the height more when text is large."""
        self._figures_in.removeItem(self._figures)
        self._figures.setParent(None)
        self._figures_in = self._cards if where == "beside" else self._rows
        self._figures_in.insertLayout(2 if where == "above" else -1, self._figures)
        if where == "beside":
            self._figures.setDirection(QBoxLayout.Direction.TopToBottom)
            self._cards.setDirection(QBoxLayout.Direction.LeftToRight)
            for place in range(self._cards.count()):
                self._cards.setStretch(place, 4 if place < self._cards.count() - 1 else 1)
            for place in range(self._figures.count()):
                self._figures.setStretch(place, 1)

    def keep_to(self, names: tuple[str, ...]) -> None:
        """A step that shows few parts shows them large. The lesson takes the others away."""
        if bool(names) != bool(self.only):
            for box in self.findChildren(Box):
                if isinstance(box, Figure | Card):
                    box.enlarge(bool(names))
        self.only = names

    def offer_when_idle(self, button: Button) -> None:
        self._ways_out.addWidget(button)

    def update_view(self) -> None:
        experiment = self.bench.experiment
        reason = self.why_idle(experiment)
        self.idle.setText(reason)
        self._idle_card.setVisible(bool(reason))
        self.content.setVisible(not reason)
        if reason:
            for button in self._model_buttons:
                button.offer(experiment, self.why_idle)
            return
        self.flattery.setVisible(self.shows_scores and experiment.data.flatters)
        folded = self.guided and not self.unfolded and not self.only
        self._more.setVisible(folded and bool(self._expert))
        for part in self._expert:
            part.setVisible(not folded)
        for show in self._bound:
            show(experiment)
        self.refresh(experiment)

    def _unfold(self) -> None:
        self.unfolded = True
        self.update_view()
        self._expert[0].setFocus()

    def may_show_rows(self) -> bool:
        """Not if they could give away what a lesson has covered, which it then says."""
        now = self.bench.rules.now if self.bench.rules else None
        if now and now.covered and (now.predicting or now.step.cover):
            self.bench.refused.emit(
                tr("The rows open when you have answered the lesson’s question.")
            )
            return False
        return True

    def show_rows(self, heading: str, selection: Selection) -> None:
        """Open the rows behind a mark."""
        from chancelab.page.rows_behind import RowsBehind

        if not self.may_show_rows():
            return
        if selection:
            RowsBehind(self, heading, selection, self.bench.experiment.model).show()
        else:
            self.bench.refused.emit(tr("{heading}: there are no rows to show.", heading=heading))

    def show_rows_at_dot(self, selection: Selection) -> None:
        self.show_rows(tr("The rows at this dot"), selection)

    def rows_link(self, open_rows: Callable[[], object]) -> Button:
        return Button(tr("Show the rows…"), open_rows, "link")

    # Work on other threads

    def slow(self) -> BackgroundResult[Any]:
        """A figure that may take a while. The page refreshes when it arrives."""
        result: BackgroundResult[Any] = BackgroundResult(self)
        result.changed.connect(self.update_view)
        result.changed.connect(self.arrived)
        self._slow.append(result)
        return result

    @property
    def busy(self) -> bool:
        return any(result.busy for result in self._slow)

    def cancel(self) -> None:
        for result in self._slow:
            result.cancel()

    def stop(self) -> None:
        for result in self._slow:
            result.stop()

    def hideEvent(self, event: QHideEvent) -> None:
        for result in self._slow:
            if not event.spontaneous() and (result.busy or result.cancelled):
                result.forget()

    # Parts

    def named(self, name: str, widget: _W, expert: bool = False) -> _W:
        """Guided mode folds an expert control away until it is asked for."""
        self.parts[name] = widget
        if expert:
            self._expert.append(widget)
        return widget

    def shows(self, name: str) -> bool:
        """Whether to draw an extra: something within a part that an early lesson leaves out."""
        return name not in self.barred and (not self.only or name in self.only)

    def for_lessons(self, name: str, widget: _W) -> _W:
        """A part that is there only for a step that names it."""
        return self.named(name, self.only_with(widget, name))

    def only_with(self, widget: _W, *names: str) -> _W:
        """A widget that is there only for a step that names one of these parts."""
        self._staged.append(widget)
        self.bind(lambda _: widget.setVisible(any(name in self.only for name in names)))
        return widget

    def bind(self, show: Callable[[Experiment], object]) -> None:
        self._bound.append(show)

    def figure(self, name: str, title: str) -> Figure:
        return self.named(name, Figure(title))

    def button(self, name: str, text: str, action: Callable[[], object], role: str = "") -> Button:
        return self.named(name, Button(text, action, role))

    def entry(self, limit: Limit, enter: Callable[[Any], object], **style: Any) -> NumberField:
        """A field for a number that is not a setting."""
        field = NumberField(limit, **style)
        field.refused.connect(self.bench.refused)
        field.entered.connect(enter)
        return field

    def field(self, setting: Setting[Any], **style: Any) -> NumberField:
        field = self.entry(setting.range, self._setter(setting), **style)
        self.bind(lambda experiment: field.show_value(experiment.get(setting)))
        return field

    def number(self, setting: Setting[Any], words: str = "", **style: Any) -> Labelled:
        field, words = self.field(setting, **style), words or setting.label
        field.setAccessibleName(words)
        return self.named(setting.name, Labelled(words, field))

    def slider(
        self, setting: Setting[Any], stops: Sequence[float], length: int = 200, **style: Any
    ) -> Labelled:
        """A slider with its field. While the setting is unset the slider stays where it is."""
        slider = Slider(setting.label, stops, length)
        slider.moved.connect(lambda value: self.bench.preview(setting.to(value)))
        slider.released.connect(self.bench.release)
        self.bind(lambda experiment: slider.show_value(experiment.get(setting)))
        style.setdefault("step", round(stops[1] - stops[0], 6))
        return self.named(
            setting.name, Labelled(setting.label, slider, self.field(setting, **style))
        )

    def choice(self, setting: Setting[Any], control: Segmented | Choice) -> Labelled:
        control.chosen.connect(self._setter(setting))
        self.bind(lambda experiment: control.show_value(experiment.get(setting)))
        return self.named(setting.name, Labelled(setting.label, control))

    def options(self, setting: Setting[_T], options: Mapping[_T, str]) -> Labelled:
        return self.choice(setting, Segmented(setting.label, options))

    def switch(self, setting: Setting[bool]) -> QCheckBox:
        box = QCheckBox(setting.label)
        box.clicked.connect(lambda: self.bench.set(setting.to(box.isChecked())))
        self.bind(lambda experiment: box.setChecked(experiment.get(setting)))
        return self.named(setting.name, box)

    def _setter(self, setting: Setting[_T]) -> Callable[[_T], None]:
        return lambda value: self.bench.set(setting.to(value))


def _side_by_side(boxes: Sequence[Item]) -> QBoxLayout:
    return row(*(box if isinstance(box, tuple) else (box, 1) for box in boxes if box), spacing=10)
