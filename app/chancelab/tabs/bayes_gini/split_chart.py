"""The rows of a table in the two groups of a split."""

from functools import partial

import numpy as np
from PySide6.QtCore import Qt

from chancelab.charts import cases
from chancelab.charts.chart import Chart
from chancelab.charts.layers import SHAPES, Areas, Curve, Dots
from chancelab.charts.placing import CROWD, Lanes
from chancelab.style import theme
from chancelab.wording import phrases
from chancelab.wording.text_direction import isolated, with_names_isolated
from chancelab_core.counting.splits import Candidates, Split
from chancelab_core.data.table import Column
from chancelab_core.experiment import surface
from chancelab_core.support.arrays import Flags, Floats, Ints
from chancelab_core.support.cache import remembered
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

_STYLES = [
    ("one", "t1"),
    ("zero", "o"),
    *zip(("good", "accent", "muted", theme.BALLS[2]), list(SHAPES)[2:], strict=True),
]


class SplitChart(Chart):
    """One line of dots for each class, across the column's values."""

    def __init__(self) -> None:
        super().__init__(tr("The two groups"))
        self._first = self.add(Areas("wash"))
        self._dots = [self.add(Dots(colour, shape, 12)) for colour, shape in _STYLES]
        self._cut = self.add(Curve("accent", 2.5))
        self.counts = cases.Counts(self)

    def show_nothing(self, reason: str) -> None:
        self._first.show()
        self._cut.show()
        self.counts.show([])
        for dots in self._dots:
            dots.show()
        self.frame((0, 1), (0, 1), [(0, "")], [(0, "")])
        self.titles("", "")
        self.describe(reason)

    def show_split(self, found: Candidates, classes: Column, split: Split) -> None:
        column, count = found.column, len(classes.levels)
        places, lanes = _lanes(found, classes)
        places, kinds, x = places, lanes.labels, lanes.x
        y = -kinds + 0.3 * lanes.offsets
        heights = (0.45 - count, 0.55)
        rows = [(-float(kind), phrases.short(name, 14)) for kind, name in enumerate(classes.levels)]
        if split.cut is None:
            second = ~np.isin(x, split.members)
            x, y = _piles(second, kinds)
            names = [
                (side, with_names_isolated(phrases.short(rule, 26)))
                for side, rule in enumerate((split.rule, split.other_rule))
            ]
            self.frame((-0.5, 1.5), heights, names, rows)
        else:
            self.frame(surface.span(found.distinct[[0, -1]]), heights, None, rows)
        self.titles(
            "" if split.cut is None else phrases.short(phrases.input_name(column.name), 40),
            phrases.short(classes.name) if phrases.are_codes(classes.levels) else "",
        )
        stacks = () if split.cut is None else lanes.stacks
        self.counts.show([(s.x, -s.label - 0.33, s.count) for s in stacks], anchor=0)
        self.setCursor(
            Qt.CursorShape.ArrowCursor if split.cut is None else Qt.CursorShape.SplitHCursor
        )
        cut = 0.5 if split.cut is None else split.cut
        self._first.show((self.spans[0][0], heights[0], cut, heights[1]))
        self._cut.show([cut, cut], heights)
        size = 22 if len(places) <= 16 else 15 if len(places) <= 32 else None
        for style, dots in enumerate(self._dots):
            mine = np.flatnonzero(kinds % len(self._dots) == style)
            dots.show(
                x[mine],
                y[mine],
                partial(_name, column, classes, places[mine]),
                size,
                len(places) > CROWD,
            )
        first, second_size = map(sum, split.groups)
        self.describe(
            with_names_isolated(
                tr(
                    "Rows with {rule}: {first}. Rows with {other_rule}: {second_size}.",
                    first=grouped(first),
                    rule=split.rule,
                    second_size=grouped(second_size),
                    other_rule=split.other_rule,
                )
            )
        )


@remembered(1)
def _lanes(found: Candidates, classes: Column) -> tuple[Ints, Lanes]:
    """The rows to draw, chosen among those that take part in the split."""
    values = found.column.values
    known = np.flatnonzero(~np.isnan(values) & ~np.isnan(classes.values))
    lanes = Lanes.of(values[known], classes.values[known].astype(np.int64), countable=12)
    return known[lanes.places], lanes


def _name(column: Column, classes: Column, rows: Ints, at: int) -> str:
    row = int(rows[at])
    kind, name, value = map(isolated, (classes.text(row), column.name, column.text(row)))
    return tr(
        "Row {row}: {kind}, {name} {value}", row=grouped(row + 1), kind=kind, name=name, value=value
    )


def _piles(second: Flags, kinds: Ints) -> tuple[Floats, Floats]:
    """The rows stand in tidy lines, where they can be counted or their areas compared."""
    x, y = np.zeros(len(kinds)), -kinds.astype(np.float64)
    most = int(np.bincount(2 * kinds + second).max(initial=0))
    per_line = max(8, round(most**0.5))
    lines = max(3, (most - 1) // per_line)
    for side, kind in set(zip(second.tolist(), kinds.tolist(), strict=True)):
        pile = np.flatnonzero((second == side) & (kinds == kind))
        line, place = np.divmod(np.arange(len(pile)), per_line)
        x[pile] = side + 0.805 / (per_line - 1) * (place - (min(len(pile), per_line) - 1) / 2)
        y[pile] -= 0.7 * (line - line.max() / 2) / lines
    return x, y
