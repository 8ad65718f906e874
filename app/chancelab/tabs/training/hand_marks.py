"""Where the rows stand on the By hand chart: in scaled inputs, with ticks in the table's units."""

from dataclasses import dataclass

import numpy as np

from chancelab.charts import placing
from chancelab.charts.axes import Span, Ticks, round_ticks
from chancelab.charts.surface import level_ticks
from chancelab.wording import phrases
from chancelab_core.classifiers.coefficients import Term, terms
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import surface
from chancelab_core.experiment.hand_rows import hand_rows
from chancelab_core.support.arrays import Floats, Ints
from chancelab_core.support.cache import remembered
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import tr


@dataclass(frozen=True, eq=False)
class Marks:
    x: Floats
    y: Floats
    order: Ints
    """In which to draw them."""
    spans: tuple[Span, Span]
    ticks: list[Ticks]
    categories: list[bool]
    fanned: bool


@remembered(1)
def marks_of(data: Data, axes: tuple[int, ...]) -> Marks:
    drawn, every = hand_rows(data, axes), terms(data)
    first, *second, _ = drawn.cases.x
    true = first, second[0] if second else drawn.cases.y.astype(np.float64)
    x, y = (
        true
        if data.truth
        else placing.fanned_out(first, true[1] if second else None, drawn.cases.y)
    )
    across, up = (_roomy(values) for values in (x, y))
    spans = across, up if second else (min(up[0], -0.15), max(up[1], 1.15))
    ticks: list[Ticks] = []
    for place, span in zip(axes, spans, strict=False):
        centre, scale = (float(one[place]) for one in data.scaling)
        own = (
            _category_ticks(every[place], every)
            or level_ticks(surface.own_values(data, drawn.rows, place))
            or round_ticks((centre + span[0] * scale, centre + span[1] * scale), 5)
        )
        ticks.append([((value - centre) / scale, text) for value, text in own])
    ticks += [[(p, plain(p)) for p in (0, 0.5, 1)]] * (not second)
    categories = [every[place].category is not None for place in axes]
    fanned = not np.array_equal((x, y), true)
    return Marks(x, y, placing.in_turns(drawn.cases.y), spans, ticks, categories, fanned)


def _roomy(values: Floats) -> Span:
    """With room for a ring round the outermost rows."""
    return surface.span(np.array(surface.span(values)))


def _category_ticks(term: Term, every: list[Term]) -> Ticks | None:
    """The line has one input for the category, so all the other categories are its 0."""
    if term.category is None or term.reference is None:
        return None
    several = sum(one.column == term.column for one in every) > 1
    rest = tr("other") if several else phrases.short(term.reference, 14)
    return [(0.0, rest), (1.0, phrases.short(term.category, 14))]
