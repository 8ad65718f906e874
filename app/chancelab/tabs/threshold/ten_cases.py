"""Ten cases with one probability, priced twice: if all wait, and if all are acted on."""

import numpy as np

from chancelab.charts.cases import CaseDots
from chancelab.charts.chart import Chart
from chancelab.charts.layers import Note
from chancelab_core.metrics.decision import Costs
from chancelab_core.support.number_format import counted, plain
from chancelab_core.support.translation import tr

_COUNT = 10
_MIDDLE = (_COUNT - 1) / 2
_LINES = (1.0, 0.0)


class TenCases(Chart):
    def __init__(self) -> None:
        super().__init__(tr("Ten cases, and what each choice costs"), axes=False)
        self.frame((-0.6, _COUNT - 0.4), (-0.62, 1.42))
        self.dots = CaseDots(self, 26)
        colours = ("one", "zero")
        self._headings = [self.add(Note("ink", 17, bold=True)) for _ in colours]
        self._prices = [[self.add(Note(c, 17, bold=True)) for _ in range(_COUNT)] for c in colours]
        self.sums = [self.add(Note(colour, 17, bold=True)) for colour in colours]

    def show_costs(self, costs: Costs, p: float, classes: tuple[str, str]) -> None:
        ones = round(_COUNT * p)
        labels = np.arange(_COUNT) < ones
        both = np.tile(labels, 2)
        x, y = np.tile(np.arange(_COUNT), 2), np.repeat(_LINES, _COUNT)
        self.dots.show(x, y, both, lambda at: classes[int(both[at])])
        self.key(*self.dots.key(classes))
        misses = counted("{count} miss", "{count} misses", ones)
        alarms = counted("{count} false alarm", "{count} false alarms", _COUNT - ones)
        choices = (
            (tr("If you wait"), misses, labels, float(costs.miss)),
            (tr("If you act"), alarms, ~labels, float(costs.false_alarm)),
        )
        for place, (heading, mistakes, wrong, price) in enumerate(choices):
            line, total = _LINES[place], price * int(wrong.sum())
            self._headings[place].show(heading, _MIDDLE, line + 0.2)
            for at, note in enumerate(self._prices[place]):
                note.show(plain(price) if wrong[at] else "", at, line - 0.14)
            words = tr(
                "{mistakes} × {price} = {total}\n{total} / 10 = {each} for one case",
                mistakes=mistakes,
                price=plain(price),
                total=plain(total),
                each=plain(total / _COUNT),
            )
            self.sums[place].show(words, _MIDDLE, line - 0.38)
        self.describe(". ".join(note.text for note in self.sums))
