"""The hand-made line as one point on a map of the loss, with the steps that it has taken."""

from collections.abc import Callable, Sequence

import numpy as np
from PySide6.QtCore import Qt, Signal

from chancelab.charts.bands import Bands
from chancelab.charts.chart import Chart
from chancelab.charts.fog import Fog
from chancelab.charts.layers import Curve, Dots, Note
from chancelab.wording import hand_words, phrases
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import loss_map
from chancelab_core.experiment.by_hand import Attempt
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.number_format import fixed
from chancelab_core.support.translation import tr

_AHEAD = 30


class LossMapChart(Chart):
    moved = Signal(object)
    """The line that the pointer or a key asks for. `released` follows."""

    def __init__(self, shows: Callable[[str], bool]) -> None:
        name = tr("The loss map, with your model as a point that the arrows move")
        super().__init__(name, square=True, cursor=Qt.CursorShape.CrossCursor)
        self._shows, self._line, self.held = shows, Parameters.zero(2), False
        self.bands = self.add(Bands())
        self.fog, self.foggy = self.add(Fog()), False
        self.ahead = self.add(Curve("muted", 1, alpha=130))
        self._ahead_dots = self.add(Dots("muted", size=5, outline="muted", alpha=130))
        self.trail = self.add(Curve("ink", 1.8))
        self._trail_dots = self.add(Dots("ink", size=8))
        self.best = self.add(Dots("good", "star", size=22))
        self.you = self.add(Dots("accent", size=19))
        self._you = self.add(Note(bold=True))
        self.dragged.connect(self._move)
        self.released.connect(self._let_go)
        self.nudged.connect(self._nudge)

    def hold_still(self, still: bool) -> None:
        self.setCursor(Qt.CursorShape.ArrowCursor if still else Qt.CursorShape.CrossCursor)

    def show_attempt(
        self, data: Data, axes: tuple[int, ...], attempt: Attempt, passing: Attempt
    ) -> None:
        """`passing` is the line as it is drawn just now, on its way to the attempt."""
        self._line, best = attempt.line, attempt.judged_on.best
        x, y, *held = passing.line.vector.tolist()
        if not self.held:  # the map must not move under the pointer
            self.frame(*loss_map.spans(attempt))
        titles = [
            tr("The weight of {name}", name=name)
            if data.has_story
            else tr("{symbol}, the weight of {name}", symbol=symbol, name=name)
            for symbol, name in zip(("w₁", "w₂"), hand_words.names(data, axes), strict=False)
        ]
        self.titles(*[*titles, tr("b, the bias")][:2])
        self.bands.show(loss_map.heights(attempt.judged_on, tuple(held), self.spans), self.spans)
        self._show_fog([*attempt.trail[:-1], (x, y)])
        ahead = [attempt.line, *attempt.ahead(_AHEAD)] if self._shows("ahead") else []
        trail = attempt.trail if attempt.steps and self._shows("trail") else ()
        for spots, curve, dots in (
            ([line.vector for line in ahead], self.ahead, self._ahead_dots),
            (trail, self.trail, self._trail_dots),
        ):
            across, up = ([spot[at] for spot in spots] for at in (0, 1))
            curve.show(across, up)
            dots.show(across, up)
        marked = attempt.example.hand_best and self._shows("best_fit")
        self.best.show(*(best.parameters.vector[:2, None] if marked and best.is_finite else ()))
        self.you.show([x], [y])
        self._you.show(tr("you"), x, y, (0.5, -0.25))
        lowest = (
            tr(
                "best fit: loss {loss} at b = {bias}",
                loss=phrases.loss(best.loss),
                bias=fixed(best.parameters.bias, 2),
            )
            if best.is_finite
            else tr("no finite best fit")
        )
        self.key(
            *[(self._ahead_dots.mark, tr("where the steps lead"))] * bool(ahead),
            *[(self.trail.mark, tr("your steps"))] * bool(trail),
            *[(self.best.mark, lowest)] * marked,
        )
        self.describe(
            tr(
                "{equation}, with a loss of {loss}.",
                equation=hand_words.equation(data, axes, attempt.line),
                loss=phrases.loss(attempt.loss),
            )
        )

    def _show_fog(self, visited: Sequence[Sequence[float]]) -> None:
        self.fog.cover_again()
        for x, y, *_ in visited if self.foggy else ():
            self.fog.wipe(x, y, self.spans)
        self.fog.show_over(self.spans, self.foggy)

    def _move(self, x: float, y: float) -> None:
        self.held = True
        self._ask_for(round(x, 2), round(y, 2))

    def _let_go(self) -> None:
        self.held = False

    def _nudge(self, across: int, up: int) -> None:
        step = round(float(np.ptp(self.spans[0])) / 50, 2)
        x, y = self._line.vector[:2].tolist()
        self._ask_for(round(x + step * across, 3), round(y + step * up, 3))
        self.released.emit()

    def _ask_for(self, x: float, y: float) -> None:
        self.moved.emit(Parameters.of(np.array([x, y, *self._line.vector[2:]]) + 0.0))
