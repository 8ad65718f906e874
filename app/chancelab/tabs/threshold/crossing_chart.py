"""What acting and waiting cost on average, for one case: two lines that cross at the break-even."""

from chancelab.charts.chart import UNIT
from chancelab.charts.layers import Areas, Curve, Dots, Note
from chancelab.charts.threshold import ThresholdChart
from chancelab.state.workbench import Workbench
from chancelab_core.metrics.decision import Costs
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import tr


class CrossingChart(ThresholdChart):
    def __init__(self, bench: Workbench) -> None:
        name = tr("The cost of acting and of waiting, for one case")
        super().__init__(bench, name, tr("The probability of the case, p"), tr("Average cost"))
        self._zone = self.add(Areas("wash"))
        self.acting, self.waiting = self.add(Curve("zero", 3)), self.add(Curve("one", 3))
        self.add(self.line)
        self.points = self.add(Dots("accent", size=16))
        self.crossing = self.add(Dots("ink", size=28, hollow=True))
        self._prices = [self.add(Note(one, 15, bold=True)) for one in ("zero", "one")]
        self._sides = [self.add(Note("ink", 15, bold=True)) for _ in range(2)]

    def show_costs(self, costs: Costs, p: float, marked: bool) -> None:
        """With `marked`, the crossing is ringed and the cheaper choice is named on each side."""
        alarm, miss = float(costs.false_alarm), float(costs.miss)
        top = max(min(miss, 4 * alarm), alarm) or miss or 1.0
        self.frame(UNIT, (-0.1 * top, 1.08 * top))
        self.acting.show([0, 1], [alarm, 0])
        self.waiting.show([0, 1], [0, miss])
        self.show_threshold(p)
        act, wait = alarm * (1 - p), miss * p
        self.points.show([p, p], [act, wait])
        said = [
            tr("acting costs {cost}", cost=plain(round(act, 2))),
            tr("waiting costs {cost}", cost=plain(round(wait, 2))),
        ]
        side = 1.1 if p > 0.8 or (wait > act and p > 0.15) else -0.1  # clear of both lines
        for note, words, y, above in zip(
            self._prices, said, (act, wait), (act > wait, act <= wait), strict=True
        ):
            note.show(words, p, min(y, top), (side, 1.1 if above else -0.1))
        self.key(
            (self.acting.mark, tr("act: {alarm} × (1 − p)", alarm=plain(alarm))),
            (self.waiting.mark, tr("wait: {miss} × p", miss=plain(miss))),
            (self.line.mark, f"p = {plain(p)}"),
        )
        self.describe(f"p = {plain(p)}: {said[0]}, {said[1]}")
        self._show_crossing(costs.break_even if marked else None, miss)

    def _show_crossing(self, even: float | None, miss: float) -> None:
        at, (low, high) = float(even or 0), self.spans[1]
        self.crossing.show_one(None if even is None else at, miss * at)
        self._zone.show(*[(at, low, UNIT[1], high)] * (even is not None))
        for note, words, anchor in zip(
            self._sides, (tr("← wait"), tr("act →")), (1.1, -0.1), strict=True
        ):
            note.show("" if even is None else words, at, low, (anchor, 1))
