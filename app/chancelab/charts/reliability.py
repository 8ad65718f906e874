"""The square calibration plot, with its diagonal."""

from collections.abc import Sequence

from chancelab.charts.chart import Chart, Point
from chancelab.charts.layers import Curve, Dots
from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.metrics.calibration import Bin
from chancelab_core.support.number_format import counted, share
from chancelab_core.support.translation import tr


class ReliabilityChart(Chart):
    def __init__(self, x_title: str = "") -> None:
        super().__init__(tr("Calibration plot"), square=True)
        self._x_title = x_title or tr("Mean estimate in the bin")
        self._name(tr("label {label}", label=1))
        self.diagonal = self.add(Curve("muted", 1, "dashed"))
        self.diagonal.show([0, 1], [0, 1])

    def name_labels(self, data: Data) -> None:
        """Call it before the dots are shown, since they too say what they count."""
        self._name(phrases.outcomes(data)[1])

    def speak_plainly(self, data: Data, of_bins: bool) -> None:
        """For a lesson, after `name_labels`: each axis says what it stands for."""
        self.titles(
            tr("What the model said: the bin’s average") if of_bins else tr("What the model said"),
            tr("What happened: fraction {one}", one=phrases.classes(data)[1]),
        )

    def _name(self, outcome: str) -> None:
        self.outcome = outcome
        self.titles(self._x_title, tr("Fraction with {one}", one=phrases.short(outcome, 30)))


class BinDots:
    """One dot for each bin that has cases, larger where it has more."""

    def __init__(self, chart: ReliabilityChart, dots: Dots) -> None:
        self._chart = chart
        self.dots = chart.add(dots)
        self.mark = dots.mark
        self.places: list[int] = []
        """The bin of each dot."""
        self.sentence = ""

    def show(self, bins: Sequence[Bin]) -> None:
        self.places = [place for place, one in enumerate(bins) if one.count]
        filled = [bins[place] for place in self.places]
        most = max((one.count for one in filled), default=1)
        self.dots.show(
            [one.mean_probability or 0 for one in filled],
            [one.observed_fraction or 0 for one in filled],
            lambda place: describe(filled[place], self._chart.outcome),
            # Whole sizes, since the chart keeps a picture of a dot for every size that it meets.
            [round(9 + 8 * (one.count / most) ** 0.5) for one in filled],
        )
        self.sentence = " ".join(f"{describe(one, self._chart.outcome)}." for one in filled[:10])

    def at(self, point: Point | None) -> int | None:
        """The bin whose dot is pointed at."""
        hit = point and self._chart.nearest(self.dots, *point)
        return self.places[hit[1]] if hit else None


class Intervals(Curve):
    """An upright line through each bin's dot, as long as its interval."""

    def __init__(self) -> None:
        super().__init__("soft", 3)
        self.entry = (self.mark, tr("95% Wilson interval"))

    def show_bins(self, bins: Sequence[Bin]) -> None:
        self.show_segments(
            [(one.mean_probability or 0, end) for end in one.interval or ()] for one in bins
        )


def describe(one: Bin, outcome: str) -> str:
    return counted(
        "Bin {name}: {count} case, mean estimate {mean_probability}, {observed_fraction} with {outcome}",
        "Bin {name}: {count} cases, mean estimate {mean_probability}, {observed_fraction} with {outcome}",
        one.count,
        name=one.name,
        outcome=outcome,
        mean_probability=share(one.mean_probability, 2),
        observed_fraction=share(one.observed_fraction, 2),
    )
