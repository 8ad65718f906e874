"""The training rows over any model's probabilities, with one row in hand."""

from collections.abc import Callable
from weakref import ref

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent

from chancelab.charts import cases, placing
from chancelab.charts.axes import Ticks
from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Dots, Shading
from chancelab.widgets.text import announce
from chancelab.wording import phrases
from chancelab.wording.curve_table import row_values
from chancelab_core.data import edited_rows
from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.experiment.plane import Belief, Plane
from chancelab_core.support.arrays import Floats, Ints
from chancelab_core.support.number_format import in_full, plain
from chancelab_core.support.translation import tr

_MOST_TICKS = 12


class PlaneChart(Chart):
    stepped = Signal(int)
    """To the next row or the one before."""
    relabel_wanted = Signal()
    add_wanted = Signal()

    def __init__(self) -> None:
        name = tr("The training rows, which can be added to, moved and relabelled")
        super().__init__(name, cursor=Qt.CursorShape.CrossCursor)
        self._shading = self.add(Shading())
        self.dots = self.add(cases.MixedCases())
        self.before = self.add(Curve("muted", 1.2))
        self.line = self.add(Curve("ink", 2.2))
        self.edited = self.add(Dots("muted", "s", size=18, hollow=True))
        self.in_hand = self.add(cases.MixedCases())
        self.ring = self.add(Dots("accent", size=22, hollow=True))
        self._places: Ints = np.empty(0, np.int64)
        self._chosen: int | None = None
        self._drawn: object = None

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys: dict[int, Callable[[], None]] = {
            Qt.Key.Key_PageDown: lambda: self.stepped.emit(1),
            Qt.Key.Key_PageUp: lambda: self.stepped.emit(-1),
            Qt.Key.Key_Space: self.relabel_wanted.emit,
            Qt.Key.Key_Insert: self.add_wanted.emit,
            Qt.Key.Key_A: self.add_wanted.emit,
        }
        if act := keys.get(event.key()):
            act()
            announce(self, self.accessibleDescription())
        else:
            super().keyPressEvent(event)

    def row_at(self, x: float, y: float) -> int | None:
        """The place among the training rows of the mark at this point."""
        other, own = self.nearest(self.dots, x, y), self.nearest(self.in_hand, x, y)
        if own and (not other or own[0] <= other[0]):
            return self._chosen
        return int(self._places[other[1]]) if other else None

    def show_rows(self, data: Data, plane: Plane, chosen: int | None, moving: bool = False) -> None:
        """The row in hand has a layer of its own, so that moving it redraws no other."""
        rows, edited = data.training, edited_rows.places(data)
        shown = [data.features[place] for place in plane.features]
        titles = [phrases.short(phrases.input_name(one.name), 30) for one in shown]
        if len(shown) > 1:
            self.frame(plane.spans[0], plane.spans[1], *map(_ticks, shown))
        else:
            self.frame(
                plane.spans[0],
                (-0.25, 1.25),
                _ticks(shown[0]),
                [(p, plain(p)) for p in (0, 0.5, 1)],
            )
            titles.append(tr("Probability of {outcome}", outcome=phrases.outcomes(data)[1]))
        self.titles(*titles)

        def true_spots(places: Ints) -> tuple[Floats, Floats]:
            x, *y = (rows.values[places, at] for at in plane.features)
            return x, y[0] if y else rows.labels[places].astype(float)

        def show(dots: cases.MixedCases, places: Ints, x: Floats, y: Floats) -> None:
            kinds = rows.labels[places].astype(np.int64)
            dots.show(x, y, kinds, lambda at: row_in_words(data, plane, int(places[at])))

        hand = np.array([] if chosen is None else [chosen], np.int64)
        drawn = (ref(data), plane.features, chosen)
        if drawn != self._drawn and not (moving and chosen == self._chosen):
            places = np.union1d(placing.drawn(rows.labels), edited)
            places = places[placing.in_turns(rows.labels[places])]
            x, y = true_spots(places)
            if not data.truth:
                fanned = placing.fanned_out(x, y if len(shown) > 1 else None, rows.labels[places])
                x, y = np.where(np.isin(places, edited), (x, y), fanned)
            rest = places != chosen
            self._places, self._drawn = places[rest], drawn
            show(self.dots, self._places, x[rest], y[rest])
        self._chosen = chosen
        show(self.in_hand, hand, *true_spots(hand))
        self.ring.show(*true_spots(hand))
        self.edited.show(*true_spots(edited[edited != chosen]))

    def show_belief(
        self, data: Data, belief: Belief | None, before: Belief | None, threshold: float
    ) -> None:
        """`before` is what the same recipe believes of the unedited rows."""
        flat = belief is None or belief.p.ndim == 1
        self._shading.show(None if not belief or flat else belief.p, self.spans)
        for curve, one in ((self.line, belief), (self.before, before)):
            if one is None:
                curve.show()
            else:
                curve.show(*((one.plane.centres[0], one.p) if flat else one.boundary(threshold)))
        entries = self.dots.key(phrases.classes(data))
        entries.append((self.line.mark, "p" if flat else f"p = {in_full(threshold)}"))
        if data.unedited:
            entries += [(self.edited.mark, tr("edited")), (self.before.mark, tr("before"))]
        self.key(*entries)


def row_in_words(data: Data, plane: Plane, place: int) -> str:
    values = row_values(data, data.training, place, plane.features)
    return f"{phrases.case(data, data.training, place)}: {values}"


def _ticks(feature: Feature) -> Ticks | None:
    every = [(float(at), phrases.short(name, 12)) for at, name in enumerate(feature.levels)]
    return every[:: 1 + len(every) // _MOST_TICKS] or None
