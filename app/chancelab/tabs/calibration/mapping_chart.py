"""A repair's curve from the estimate before to the estimate after, with one estimate followed."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt

from chancelab.charts.layers import Curve, Dots, Note
from chancelab.charts.reliability import BinDots, ReliabilityChart
from chancelab.wording import repair_words
from chancelab_core.metrics import recalibration
from chancelab_core.metrics.calibration import Bin
from chancelab_core.metrics.recalibration import Isotonic, Mapping
from chancelab_core.models.logistic import sigmoid
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import tr

_ACROSS = sigmoid(np.linspace(-9, 9, 181))  # closer together at the ends, where a curve is steep


class MappingChart(ReliabilityChart):
    def __init__(self) -> None:
        super().__init__(tr("Estimate before"))
        self.setAccessibleName(tr("What each estimate becomes"))
        self.setCursor(Qt.CursorShape.SplitHCursor)
        self._path = self.add(Curve("muted", 1, "dotted"))
        self._learnt = BinDots(self, Dots("muted", "s", hollow=True))
        self.curves = [self.add(Curve("accent", 2.5)), self.add(Curve("ink", 1.5, "dashed"))]
        self.followed = self.add(Dots("accent", size=12))
        self._handle = self.add(Dots("accent", size=30, hollow=True))
        self._words = self.add(Note("accent", 16, bold=True, backed=True))

    def offer_handle(self, bendable: bool) -> None:
        """Make the estimate that is followed look like something to drag up and down."""
        shapes, x, y = Qt.CursorShape, self.followed.x, self.followed.y
        self.setCursor(shapes.SizeVerCursor if bendable else shapes.SplitHCursor)
        self._handle.show(*((x, y) if bendable else ()))
        if bendable and len(x):
            self._words.show(f"{plain(x[0], 2)} → {plain(y[0], 2)}", x[0], y[0], (1.1, 1.4))
        else:
            self._words.show()

    def _name(self, outcome: str) -> None:
        self.outcome = outcome
        self.titles(self._x_title, tr("Estimate after"))

    def show_mappings(self, mappings: Sequence[Mapping], learnt: Sequence[Bin], p: float) -> None:
        """With no mappings, it is blank."""
        self._learnt.show(learnt)
        for curve, mapping in zip(self.curves, mappings, strict=False):
            inner = mapping.corners[0] if isinstance(mapping, Isotonic) else _ACROSS
            across = np.concatenate([[0], inner, [1]])
            curve.show_thinned(across, recalibration.mapped(mapping, across))
        for curve in self.curves[len(mappings) :]:
            curve.show()
        after = [float(recalibration.mapped(one, [p])[0]) for one in mappings]
        self.followed.show([p] * len(after), after)
        self._path.show_segments([[(p, 0), (p, end), (0, end)] for end in after])
        names = map(str, repair_words.HALVES) if len(mappings) > 1 else [tr("the repair")]
        self.key(
            *((curve.mark, name) for curve, name in zip(self.curves, names, strict=False)),
            *[(self._learnt.mark, tr("bins of the rows that fitted it"))] * bool(learnt),
        )
