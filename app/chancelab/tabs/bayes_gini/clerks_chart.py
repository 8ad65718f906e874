"""All working days as one area: a column for each clerk, with a red part that can be dragged."""

from fractions import Fraction

from PySide6.QtCore import Qt

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Note
from chancelab.state.workbench import Workbench
from chancelab_core.counting.bayes import CLERKS
from chancelab_core.experiment.worked_examples import Clerks
from chancelab_core.support.number_format import exact
from chancelab_core.support.translation import tr

_RED = (Clerks.red_a, Clerks.red_b)
_Box = tuple[float, float, float, float]


class ClerksChart(Chart):
    def __init__(self, bench: Workbench) -> None:
        super().__init__(
            tr("All working days as an area"), axes=False, cursor=Qt.CursorShape.SplitVCursor
        )
        self._bench, self._clerk = bench, 0
        self._plain = self.add(Areas("ground", outline="edge"))
        self._red = self.add(Areas("red", outline="edge"))
        self._ruled_out = self.add(Areas("edge", hatched=True))
        self._kept = self.add(Areas("", outline="ink"))
        self._notes = [[self.add(Note(size=13, backed=True)) for _ in range(2)] for _ in CLERKS]
        self._names = [self.add(Note(size=13, bold=True)) for _ in CLERKS]
        self.frame((-0.01, 1.01), (-0.01, 1.1))
        self.pressed.connect(self._press)
        self.dragged.connect(lambda _, y: bench.preview(_RED[self._clerk].to(_twelfths(y))))
        self.released.connect(bench.release)
        self.nudged.connect(self._nudge)

    def show_clerks(self, clerks: Clerks) -> None:
        priors = clerks.weighing.priors if clerks.weighing else (Fraction(0), Fraction(0))
        red: list[_Box] = []
        plain: list[_Box] = []
        sentences = []
        for place, (prior, share) in enumerate(
            zip(priors, (clerks.red_a, clerks.red_b), strict=True)
        ):
            left, right = float(sum(priors[:place])), float(sum(priors[: place + 1]))
            red.append((left, 0, right, float(share)))
            plain.append((left, float(share), right, 1))
            _label(self._notes[place][0], tr("red"), share, red[-1])
            _label(self._notes[place][1], tr("not red"), 1 - share, plain[-1])
            heading = tr("{clerks}: {prior} of the days", clerks=CLERKS[place], prior=exact(prior))
            self._names[place].show(heading, place, 1, (place, 1))
            sentences.append(
                tr("{heading}, {share} of them in red.", heading=heading, share=exact(share))
            )
        kept, out = {"red": (red, plain), "no red": (plain, red)}.get(
            clerks.seen, (red + plain, [])
        )
        self._red.show(*red)
        self._plain.show(*plain)
        self._ruled_out.show(*out)
        self._kept.show(*kept)
        self.describe(" ".join(sentences))

    def _press(self, x: float) -> None:
        weighing = self._bench.experiment.examples.clerks.weighing
        self._clerk = int(weighing is not None and x > weighing.priors[0])

    def _nudge(self, across: int, up: int) -> None:
        """Left and right choose the clerk; up and down move that clerk's red part."""
        self._clerk = int(across > 0) if across else self._clerk
        if up:
            red = _RED[self._clerk]
            self._bench.set(red.to(_twelfths(self._bench.experiment.get(red) + up / 12)))


def _label(note: Note, words: str, share: Fraction, box: _Box) -> None:
    left, low, right, high = box
    text = words + ("\n" if high - low > 0.16 else " ") + exact(share)
    fits = right - left > 0.11 and high - low > 0.07
    note.show(text if fits else "", (left + right) / 2, (low + high) / 2)


def _twelfths(value: float) -> Fraction:
    return Fraction(min(max(round(12 * value), 0), 12), 12)
