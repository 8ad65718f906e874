"""One rate for each group, as bars with their working."""

from collections.abc import Sequence

import numpy as np

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Note
from chancelab.style.motion import Glide
from chancelab.wording import group_table, phrases
from chancelab_core.metrics.groups import Outcome
from chancelab_core.support.arrays import Floats


class RateBars(Chart):
    def __init__(self, rate: str, colour: str) -> None:
        super().__init__(group_table.RATES[rate]())
        self._rate = rate
        self.bars = self.add(Areas(colour))
        self.key((self.bars.mark, self.accessibleName()))
        self.notes: list[Note] = []
        self._glide = Glide(self, self._show_lengths)

    def show_groups(self, outcomes: Sequence[Outcome]) -> None:
        rates = [one.rates[self._rate] for one in outcomes]
        names = [(-at, phrases.named(one.name, 14)) for at, one in enumerate(outcomes)]
        self.frame((0, 1.04), (0.5 - len(rates), 0.5), y_ticks=names)
        while len(self.notes) < len(rates):
            self.notes.append(self.add(Note(size=14, bold=True, backed=True)))
        workings = [group_table.rate_working(rate, 2) for rate in rates]
        for at, note in enumerate(self.notes):
            note.show(workings[at] if at < len(rates) else "", 0, -at, (-0.02, 1))
        self._glide.to(np.array([rate.value or 0.0 for rate in rates]))
        pairs = zip(outcomes, workings, strict=True)
        self.describe(" ".join(f"{one.name}: {working}." for one, working in pairs))

    def _show_lengths(self, lengths: Floats) -> None:
        self.bars.show(*((0, -at - 0.32, length, -at) for at, length in enumerate(lengths)))
