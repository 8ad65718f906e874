"""Each group's cases with its threshold, and each group's calibration."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import Qt, Signal

from chancelab.charts import cases
from chancelab.charts.chart import UNIT, Chart
from chancelab.charts.layers import Areas, Curve, Dots, Note
from chancelab.charts.placing import MOST_DRAWN, Lanes
from chancelab.charts.reliability import BinDots, Intervals, ReliabilityChart
from chancelab.widgets.numbers import hundredths
from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.groups import Group
from chancelab_core.metrics import calibration
from chancelab_core.metrics.groups import Outcome
from chancelab_core.support.number_format import grouped, in_full
from chancelab_core.support.translation import tr

_REACH = 0.46  # of a group's band, above and below its middle
_SHAPES, _COLOURS = ("s", "d", "t", "star"), ("accent", "good", "ink")


class GroupCasesChart(Chart):
    """A band for each group, from the top down. The keys up and down choose among them."""

    moved = Signal(int, float)
    """A group's place, and the threshold wanted for it."""

    def __init__(self) -> None:
        super().__init__(tr("Each group’s cases and threshold"), cursor=Qt.CursorShape.SplitHCursor)
        self._acting = self.add(Areas("wash"))
        self._borders = self.add(Curve("edge", 1))
        self.dots = cases.CaseDots(self, 8)
        self.lines = self.add(Curve("accent", 2.5))
        self._handle = self.add(Dots("accent", "d", 13))
        self.tallies: list[Note] = []
        self.values: list[Note] = []
        self._groups: Sequence[Group] = ()
        self._outcomes: Sequence[Outcome] = ()
        self._held, self._apart = 0, False
        self.pressed.connect(lambda _, y: self._hold(round(-y)))
        self.dragged.connect(lambda x: self.moved.emit(self._held, hundredths(x)))
        self.nudged.connect(self._nudge)

    def show_groups(
        self, experiment: Experiment, groups: Sequence[Group], outcomes: Sequence[Outcome]
    ) -> None:
        self._outcomes, self._apart = outcomes, bool(experiment.settings.group_thresholds)
        if groups is not self._groups:
            self._groups = groups
            self._show_cases(experiment)
        reach = _REACH if self._apart else 0.5
        bands = [(one.threshold, -at - reach, -at + reach) for at, one in enumerate(outcomes)]
        self._acting.show(*((x, low, UNIT[1], high) for x, low, high in bands))
        self.lines.show_segments([(x, low), (x, high)] for x, low, high in bands)
        self._hold(self._held)
        while len(self.values) < len(bands):
            self.values.append(self.add(Note("accent", 14, bold=True, backed=True)))
        for at, note in enumerate(self.values):
            if self._apart and at < len(bands):
                x = bands[at][0]
                note.show(in_full(x), x, -at, (1.25 if x > 0.85 else -0.25, 0.5))
            else:
                note.show()

    def enlarge(self, large: bool) -> None:
        size = 11 if large else 8
        if size != self.dots.zeros.size:
            self.dots.zeros.size, self.dots.ones.size, self._groups = size, 1.2 * size, ()

    def show_tallies(self, misses: bool, false_alarms: bool) -> None:
        """Misses are counted above each group's cases, on the left; false alarms below, on the right."""
        wanted = []
        for at, one in enumerate(self._outcomes):
            matrix = one.matrix
            if misses:
                words = tr(
                    "▲ {fn} missed, {tp} caught", fn=grouped(matrix.fn), tp=grouped(matrix.tp)
                )
                wanted.append((words, UNIT[0], 0.5 - at, (0, 0)))
            if false_alarms:
                words = tr(
                    "● {tn} cleared, {fp} acted on", tn=grouped(matrix.tn), fp=grouped(matrix.fp)
                )
                wanted.append((words, UNIT[1], -0.5 - at, (1, 1)))
        while len(self.tallies) < len(wanted):
            self.tallies.append(self.add(Note(size=14, bold=True, backed=True)))
        for note, entry in zip(self.tallies, wanted, strict=False):
            note.show(*entry)
        for note in self.tallies[len(wanted) :]:
            note.show()

    def _show_cases(self, experiment: Experiment) -> None:
        data, groups, count = experiment.data, self._groups, len(self._groups)
        names = [(-at, phrases.named(one.name, 20)) for at, one in enumerate(self._outcomes)]
        self.frame(UNIT, (0.5 - count, 0.5), y_ticks=names)
        self.titles(tr("Estimated probability of {one}", one=phrases.outcomes(data)[1]), "")
        self.key(*self.dots.key(phrases.classes(data)))
        self._borders.show_segments([(end, 0.5 - at) for end in UNIT] for at in range(1, count))
        parts = []
        for at, group in enumerate(groups):
            own = group.estimates
            most = len(own) if len(data.validation) <= MOST_DRAWN else MOST_DRAWN // count
            lanes = Lanes.of(own.p, own.y, countable=4, most=most)
            heights = -at + np.where(lanes.labels, 0.22, -0.22) + 0.16 * lanes.offsets
            parts.append((lanes.x, heights, lanes.labels, group.places[lanes.places]))
        p, heights, labels, places = map(np.concatenate, zip(*parts, strict=True))
        self.dots.show(
            p,
            heights,
            labels,
            lambda at: phrases.case_with_estimate(
                data, data.validation, int(places[at]), phrases.estimate(experiment.model, p[at])
            ),
        )

    def _hold(self, place: int) -> None:
        if not self._outcomes:
            return
        self._held = min(max(place, 0), len(self._outcomes) - 1)
        one = self._outcomes[self._held]
        self._handle.show_one(one.threshold if self._apart else None, -self._held)
        self.describe(
            tr(
                "{group}, at threshold {threshold}. False alarms: {fp}. Misses: {fn}. Cases: {total}.",
                group=one.name,
                threshold=in_full(one.threshold),
                fp=grouped(one.matrix.fp),
                fn=grouped(one.matrix.fn),
                total=grouped(one.matrix.total),
            )
        )

    def _nudge(self, across: int, up: int) -> None:
        self._hold(self._held - up)
        if across and self._outcomes:
            present = self._outcomes[self._held].threshold
            self.moved.emit(self._held, hundredths(present + across / 100))
            self.released.emit()


class GroupCalibrationChart(ReliabilityChart):
    def __init__(self) -> None:
        super().__init__()
        self._intervals = self.add(Intervals())
        self.series: list[tuple[Curve, BinDots]] = []
        self._shown: object = None

    def show_groups(
        self, data: Data, groups: Sequence[Group], names: Sequence[str], count: int
    ) -> None:
        """With so many bins. Intervals are drawn only while they can be told apart."""
        if (groups, count) == self._shown:
            return
        self._shown = (groups, count)
        self.name_labels(data)
        for at in range(len(self.series), len(groups)):
            colour, shape = _COLOURS[at % len(_COLOURS)], _SHAPES[at % len(_SHAPES)]
            self.series.append((self.add(Curve(colour, 1.2)), BinDots(self, Dots(colour, shape))))
        every = [calibration.bins(group.estimates, count) for group in groups]
        for at, (line, dots) in enumerate(self.series):
            dots.show(every[at] if at < len(every) else [])
            line.show(dots.dots.x, dots.dots.y)
        few = len(groups) <= len(_COLOURS)
        self._intervals.show_bins([one for bins in every for one in bins] if few else [])
        named = [(dots, name) for (_, dots), name in zip(self.series, names, strict=False)]
        marks = [(dots.mark, phrases.named(name)) for dots, name in named]
        self.key(*marks, *([self._intervals.entry] if few else []))
        self.describe(" ".join(f"{name}. {dots.sentence}" for dots, name in named))
