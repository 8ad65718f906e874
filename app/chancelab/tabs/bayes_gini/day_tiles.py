"""The clerks' working days as tiles that can be counted."""

from PySide6.QtCore import QSize

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Note
from chancelab.style import theme
from chancelab_core.counting.bayes import CLERKS
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

_ACROSS = 8
_MOST = 40  # days of one clerk that are worth drawing


class DayTiles(Chart):
    def __init__(self) -> None:
        super().__init__(tr("Each working day"), axes=False)
        self._red = self.add(Areas("red", outline="muted"))
        self._plain = self.add(Areas("ground", outline="muted"))
        self._out = self.add(Areas("edge", hatched=True))
        self._names = [self.add(Note(size=13)) for _ in CLERKS]
        self._too_many = self.add(Note("muted"))
        self.frame((-1.6, _ACROSS), (-0.1, 2.1))

    def minimumSizeHint(self) -> QSize:
        return QSize(theme.px(200), theme.px(100))

    def show_days(self, days: list[tuple[int, int]], seen: str) -> None:
        """For each clerk, the days in red and the other days."""
        longest = max(map(sum, days))
        across, fits = max(_ACROSS, longest), longest <= _MOST
        red, plain = [], []
        for line, (name, (in_red, other)) in enumerate(zip(CLERKS, days, strict=True)):
            width = _ACROSS / across
            tiles = [
                (day * width, 1.2 - line, (day + 0.85) * width, 1.8 - line)
                for day in range((in_red + other) * fits)
            ]
            red += tiles[:in_red]
            plain += tiles[in_red:]
            self._names[line].show(name * fits, -1.5, 1.5 - line, (0, 0.5))
        self._too_many.show("" if fits else tr("Too many days to draw one by one."), 3.2, 1)
        self._red.show(*red)
        self._plain.show(*plain)
        self._out.show(*{"red": plain, "no red": red}.get(seen, []))
        self.key(
            (
                self._red.mark,
                tr("a day in red. Of the days that have no stripes, what share are Aisha’s?"),
            )
        )
        self.describe(days_in_words(days))


def days_in_words(days: list[tuple[int, int]]) -> str:
    counts = (
        tr("{name} has {a} days in red and {b} others", name=name, a=grouped(a), b=grouped(b))
        for name, (a, b) in zip(CLERKS, days, strict=True)
    )
    return "; ".join(counts) + "."
