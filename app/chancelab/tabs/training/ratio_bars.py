"""Odds ratios with their intervals, as the large bars of a lesson."""

import math

import numpy as np

from chancelab.charts.interval_chart import Doubt, IntervalChart
from chancelab.wording import odds_table
from chancelab_core.classifiers.coefficients import Coefficient
from chancelab_core.support.translation import tr

_FARTHEST = math.log(45)
_TICKS = [(-math.log(n), f"× 1/{n}") for n in (10, 3)]
_TICKS += [(math.log(n), f"× {n}") for n in (1, 3, 10)]


def bar(name: str, one: Coefficient) -> Doubt:
    step = odds_table.step_of(one)
    ratio = one.odds_ratio(step)
    low, high = one.interval(step) or (ratio, ratio)
    words = f"{name}:  × {odds_table.ratio(ratio)}"
    if one.standard_error:
        words += f"  ({odds_table.interval(one)})"
    ends = np.log(np.clip([low, ratio, high], 1e-9, 1e9)).tolist()
    return Doubt(words, ends[0], ends[1], ends[2], not one.standard_error or low <= 1 <= high)


def show(chart: IntervalChart, bars: list[Doubt]) -> None:
    chart.titles(tr("← makes the odds smaller   ·   makes them bigger →"), "")
    chart.show_doubts(bars, tr("no effect"), (-_FARTHEST, _FARTHEST), _TICKS)
