"""The calculator's case as a point to drag over its first two inputs."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt, Signal

from chancelab.charts.chart import Chart
from chancelab.charts.fog import Fog
from chancelab.charts.layers import Curve, Dots, Note, Shading
from chancelab.wording import phrases
from chancelab_core.experiment import surface
from chancelab_core.experiment.linear_belief import linear_belief
from chancelab_core.experiment.plane import Plane
from chancelab_core.experiment.probability_examples import Calculator
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import in_a_row, tr

_REACH = 2.0
_SPAN = (-_REACH - 0.2, _REACH + 0.2)


class CaseChart(Chart):
    moved = Signal(object)
    """The inputs that the pointer or a key asks for. `released` follows."""

    def __init__(self, shows: Callable[[str], bool]) -> None:
        name = tr("One case, as a point that the arrows move")
        super().__init__(name, cursor=Qt.CursorShape.OpenHandCursor)
        self._shows = shows
        self._inputs: tuple[float, ...] = ()
        self._shading = self.add(Shading())
        self.line = self.add(Curve("ink", 2.4))
        self.fog = self.add(Fog())
        self._guides = self.add(Curve("muted", 1, "dashed"))
        self.point = self.add(Dots("accent", size=28))
        self._note = self.add(Note("accent", 15, bold=True, backed=True))
        self.frame(_SPAN, _SPAN)
        self.dragged.connect(self._ask_for)
        self.nudged.connect(self._nudge)

    def show_case(self, example: Calculator, fog_lifted: bool) -> None:
        self._inputs = example.inputs
        names = [phrases.input_name(name) for name in example.names[:2]]
        self.titles(*(phrases.short(name, 30) for name in (*names, "")[:2]))
        x, y = np.clip((*example.inputs, 0.0)[:2], *_SPAN).tolist()
        self.point.show([x], [y])
        self._guides.show([_SPAN[0], x, x], [y, y, _SPAN[0]])
        words = [
            f"{phrases.named(name)} = {plain(value)}"
            for name, value in zip(names, example.inputs, strict=False)
        ]
        self._note.show("\n".join(words), x, y, (1.15 if x > 0.5 else -0.15, float(y < 1.2)))
        self.describe(in_a_row(words))
        self._show_belief(example, x, y, self._shows("fog") and not fog_lifted)

    def _show_belief(self, example: Calculator, x: float, y: float, foggy: bool) -> None:
        """With `fog`, the model's colours appear only where the case has been."""
        shaded = self._shows("shading")
        rest = example.bias + sum(example.prediction.products[2:])
        model = Parameters((*example.weights, 0.0)[:2], rest)
        belief = linear_belief(Plane((0, 1), self.spans), model, [False, False])
        self._shading.show(belief.p if shaded else None, self.spans)
        self.line.show_segments([surface.boundary(model, 0.5, self.spans).ends] * shaded)
        self.key(*[(self.line.mark, f"p = {plain(0.5)}")] * (shaded and not foggy))
        self.fog.wipe(x, y, self.spans)
        self.fog.show_over(self.spans, foggy)

    def _ask_for(self, x: float, y: float) -> None:
        spot = (np.clip([x, y], -_REACH, _REACH).round(1) + 0.0).tolist()
        self.moved.emit((*spot, *self._inputs[2:])[: len(self._inputs)])

    def _nudge(self, across: int, up: int) -> None:
        self._ask_for(self.point.x[0] + across / 10, self.point.y[0] + up / 10)
        self.released.emit()
