"""Adding, moving and relabelling training rows: with the mouse, the keys or by typing."""

from collections.abc import Callable
from functools import partial
from weakref import ref

from PySide6.QtCore import QObject, Qt

from chancelab.charts.plane_chart import PlaneChart, row_in_words
from chancelab.page.base import Page
from chancelab.tabs.training.refitting import Edit, Refitter
from chancelab.widgets.bar import Bar
from chancelab.widgets.controls import Labelled, Segmented
from chancelab.widgets.text import explain
from chancelab.wording import phrases
from chancelab_core.data import edited_rows
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import plane
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.plane import Plane
from chancelab_core.support.limits import Limit
from chancelab_core.support.translation import Phrase, tr

_VALUE = Limit(Phrase("The value"), -1e15, 1e15)
_STEPS = 50  # presses of an arrow key that cross the chart
KEYS = Phrase(
    "Page Up and Page Down choose a row, the arrows move it, Space relabels it and A adds one."
)


class RowEditor(QObject):
    def __init__(self, page: Page, refitter: Refitter) -> None:
        super().__init__(page)
        self._page, self._bench, self._refitter = page, page.bench, refitter
        self.chart = page.named("surface", PlaneChart())
        tools = {"move": tr("Move"), "relabel": tr("Relabel"), 1: tr("Add ▲"), 0: tr("Add ●")}
        self.tool = page.named("tool", Segmented(tr("What a press on the chart does"), tools))
        self.tool.show_value("move")
        self.restore = page.button("restore", tr("Restore rows"), self._restore)
        self.restore.hint = tr("Take back every row that was added, moved or relabelled.")
        explain(self.tool, KEYS())
        self._fields = [page.entry(_VALUE, partial(self._type, axis), step=0.1) for axis in (0, 1)]
        self._typed = [
            page.named(name, Labelled("", field))
            for name, field in zip(("row_across", "row_up"), self._fields, strict=True)
        ]
        self.bar = Bar(self.tool, *self._typed)
        self.moving = False
        self._wanted: int | None = None
        self._among = ref(page.bench.experiment.data.as_given)
        self._pressed: tuple[float, float] | None = None
        self._waiting: dict[int, float] | None = None
        """Where the row in hand will go on letting go, if refitting is slow."""
        self.chart.pressed.connect(self._press)
        self.chart.dragged.connect(self._drag)
        self.chart.released.connect(self._let_go)
        self.chart.nudged.connect(self._nudge)
        self.chart.stepped.connect(self._step)
        self.chart.relabel_wanted.connect(self._relabel)
        self.chart.add_wanted.connect(self._add_in_the_middle)

    @property
    def plane(self) -> Plane:
        experiment = self._bench.experiment
        return Plane.of(experiment.data, plane.features_shown(experiment))

    @property
    def chosen(self) -> int | None:
        """The place of the row in hand. Undo can take that row away."""
        there = self._wanted is not None and self._wanted < len(
            self._bench.experiment.data.training
        )
        return self._wanted if there else None

    def refresh(self, experiment: Experiment) -> None:
        if self._among() is not experiment.data.as_given:
            self._among, self._wanted = ref(experiment.data.as_given), None
        data, view, chosen = experiment.data, self.plane, self.chosen
        self.chart.show_rows(data, view, chosen, self.moving)
        editing = self._page.shows("tool")
        self.chart.blockSignals(not editing)
        self.chart.setCursor(Qt.CursorShape.CrossCursor if editing else Qt.CursorShape.ArrowCursor)
        self.restore.disable_because("" if data.unedited else tr("No row has been edited."))
        for axis, (typed, field) in enumerate(zip(self._typed, self._fields, strict=True)):
            at = view.features[min(axis, len(view.features) - 1)]
            typed.setVisible(axis < len(view.features) and not data.features[at].levels)
            name = phrases.input_name(data.features[at].name)
            typed.label.setText(phrases.short(name, 8))
            field.setAccessibleName(tr("{name} of the chosen row", name=name))
            field.setEnabled(chosen is not None)
            field.setToolTip(tr("Choose a row on the chart first.") if chosen is None else "")
            field.show_value(
                None if chosen is None else float(f"{data.training.values[chosen, at]:.12g}")
            )
        row = tr("No row is chosen") if chosen is None else row_in_words(data, view, chosen)
        self.chart.describe(f"{row}. {KEYS()}")

    def _press(self, x: float, y: float) -> None:
        tool, self._pressed = self.tool.value(), None
        if tool in (0, 1):
            self._add(x, y, label=bool(tool))
        else:
            self._choose(self.chart.row_at(x, y))
        if tool == "relabel":
            self._relabel()
        elif self._wanted is not None:
            self._pressed = x, y

    def _drag(self, x: float, y: float) -> None:
        """A press alone only chooses, and so does a tremor of the hand."""
        if self._pressed is None or self._wanted is None:
            return
        way = self.chart.position(x, y) - self.chart.position(*self._pressed)
        if not self.moving and way.manhattanLength() < 4:
            return
        self.moving, before = True, self._bench.experiment.data
        spot = self.plane.spot(before, x, y)
        if self._waiting is not None or not self._refitter.edit(self._move(spot)):
            self._waiting = spot
            self.chart.ring.show_one(x, y)

    def _let_go(self) -> None:
        if self._waiting is not None:
            self._refitter.edit(self._move(self._waiting))
        self.moving, self._pressed, self._waiting = False, None, None
        self._refitter.release()
        self._page.update_view()

    def _move(self, spot: edited_rows.Spot) -> Edit:
        return self._to_the_row(partial(edited_rows.moved, spot=spot))

    def _to_the_row(self, change: Callable[[Data, int], Data]) -> Edit:
        """A row that has just been added may be in hand before its slow refit is done."""
        place = self._wanted
        return lambda data: (
            data if place is None or place >= len(data.training) else change(data, place)
        )

    def _choose(self, place: int | None) -> None:
        self._wanted = place
        self._page.update_view()

    def _step(self, by: int) -> None:
        count, chosen = len(self._bench.experiment.data.training), self.chosen
        self._choose((min(by, 0) if chosen is None else chosen + by) % count)

    def _nudge(self, *steps: int) -> None:
        if self.chosen is None and not self._refitter.slow.busy:
            self._step(1)
            return
        view = self.plane

        def nudged(data: Data, chosen: int) -> Data:
            point, moves = [], {}
            for at, (low, high), step in zip(view.features, view.spans, steps, strict=False):
                size = 1 if data.features[at].levels else (high - low) / _STEPS
                point.append(float(data.training.values[chosen, at]) + step * size)
                moves[at] = step
            spot = {at: value for at, value in view.spot(data, *point).items() if moves[at]}
            return edited_rows.moved(data, chosen, spot)

        self._make(self._to_the_row(nudged))

    def _type(self, axis: int, value: float) -> None:
        self._make(self._move({self.plane.features[axis]: value}))

    def _relabel(self) -> None:
        if self._wanted is not None:
            self._make(self._to_the_row(edited_rows.relabelled))

    def _add(self, *point: float, label: bool) -> None:
        data = self._bench.experiment.data
        spot = self.plane.spot(data, *point)
        coming = self._refitter.slow.busy and self._wanted is not None and self.chosen is None
        self._wanted = (self._wanted or 0) + 1 if coming else len(data.training)
        self._refitter.edit(lambda data: edited_rows.added(data, spot, label))

    def _add_in_the_middle(self) -> None:
        self._add(*(sum(span) / 2 for span in self.plane.spans), label=self.tool.value() != 0)
        self._refitter.release()

    def _restore(self) -> None:
        self._make(lambda data: data.as_given)

    def _make(self, change: Edit) -> None:
        self._refitter.edit(change)
        self._refitter.release()
