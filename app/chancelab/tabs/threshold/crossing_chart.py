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
        self.points = [self.add(Dots(one, size=18)) for one in ("zero", "one")]
        self.crossing = self.add(Dots("ink", size=28, hollow=True))
        self._prices = [self.add(Note(one, 15, bold=True)) for one in ("zero", "one")]
        self._sides = [self.add(Note("ink", 15, bold=True)) for _ in range(2)]

    def show_costs(self, costs: Costs, p: float, marked: bool) -> None:
        """Only with `marked` are the lines drawn, with their crossing and the cheaper choice."""
        alarm, miss = float(costs.false_alarm), float(costs.miss)
        top = max(min(miss, 4 * alarm), alarm) or miss or 1.0
        self.frame(UNIT, (-0.1 * top, 1.22 * top))
        roof = 1.06 * top
        end = roof / max(miss, roof)
        self.acting.show_segments([[(0, alarm), (1, 0)]] * marked)
        self.waiting.show_segments([[(0, 0), (end, miss * end)]] * marked)
        self.line.show_vertical(p, (self.spans[1][0], roof))
        act, wait = alarm * (1 - p), miss * p
        for point, cost in zip(self.points, (act, wait), strict=True):
            point.show_one(p, cost if cost <= roof else None)
        said = [
            tr("acting costs {cost}", cost=plain(round(act, 2))),
            tr("waiting costs {cost}", cost=plain(round(wait, 2))),
        ]
        for note, words, x in zip(self._prices, said, (0.76, 0.24), strict=True):
            note.show(words, x, 1.15 * top)  # above every line
        self.key(
            (self.acting.mark, tr("act: {alarm} × (1 − p)", alarm=plain(alarm))),
            (self.waiting.mark, tr("wait: {miss} × p", miss=plain(miss))),
            (self.line.mark, f"p = {plain(p)}"),
        )
        self.describe(f"p = {plain(p)}: {said[0]}, {said[1]}")
        self._show_crossing(costs.break_even if marked else None, miss, roof)

    def _show_crossing(self, even: float | None, miss: float, high: float) -> None:
        at, low = float(even or 0), self.spans[1][0]
        self.crossing.show_one(None if even is None else at, miss * at)
        self._zone.show(*[(at, low, UNIT[1], high)] * (even is not None))
        for note, words, anchor in zip(
            self._sides, (tr("← wait"), tr("act →")), (1.1, -0.1), strict=True
        ):
            note.show("" if even is None else words, at, low, (anchor, 1))
