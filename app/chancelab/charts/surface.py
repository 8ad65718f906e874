"""The training rows over what the model believes: a shaded plane, or a sigmoid for one input."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from chancelab.charts import cases, placing
from chancelab.charts.axes import Ticks
from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Shading
from chancelab.wording import phrases
from chancelab.wording.text_direction import isolated
from chancelab_core.classifiers.coefficients import terms
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.experiment import surface
from chancelab_core.experiment.linear_belief import linear_belief
from chancelab_core.experiment.plane import Plane
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.models import logistic
from chancelab_core.models.logistic import Cases, Parameters
from chancelab_core.support.arrays import Floats, Ints
from chancelab_core.support.cache import remembered
from chancelab_core.support.number_format import chance, counted, in_full, plain
from chancelab_core.support.translation import in_a_row, listed, tr

_MOST_TICKS = 9


@dataclass(frozen=True, eq=False)
class _Drawn:
    """Some training rows in the order of drawing, with their true values and their marks' places."""

    places: Ints
    rows: Rows
    inputs: Cases
    values: list[Floats]
    x: Floats
    y: Floats
    fanned: bool
    ticks: list[Ticks | None]
    elsewhere: int
    """The rows whose categories are on neither axis."""


@remembered(1)
def _drawn(data: Data, axes: tuple[int, ...]) -> _Drawn:
    among = surface.on_the_axes(data, axes)
    places = among[placing.drawn(data.training.labels[among])]
    places = places[placing.in_turns(data.training.labels[places])]
    rows = data.training.take(places)
    values = [surface.own_values(data, rows, place) for place in axes]
    second = values[1] if len(axes) > 1 else None
    true = values[0], rows.labels.astype(np.float64) if second is None else second
    x, y = true if data.truth else placing.fanned_out(values[0], second, rows.labels)
    ticks = [
        _category_ticks(data, at) or level_ticks(one) for at, one in zip(axes, values, strict=True)
    ]
    fanned = not np.array_equal((x, y), true)
    return _Drawn(
        places, rows, data.cases(rows), values, x, y, fanned, ticks, len(data.training) - len(among)
    )


def _category_ticks(data: Data, place: int) -> Ticks | None:
    term = terms(data)[place]
    if term.category is None or term.reference is None:
        return None
    return [(0.0, phrases.short(term.reference, 14)), (1.0, phrases.short(term.category, 14))]


def level_ticks(values: Floats) -> Ticks | None:
    """An input with few values has a tick at each, and none where no case could be."""
    levels = placing.levels(values)
    if levels is None or len(levels) > _MOST_TICKS:
        return None
    ticks = [(level, plain(level, 12)) for level in levels.tolist()]
    return ticks if all(len(text) <= 4 for _, text in ticks) else None


def _line_in_words(categories: list[bool], threshold: float) -> str:
    if len(categories) == 1:
        return tr("The curve is the model’s probability.")
    if any(categories):
        return tr(
            "The line parts the cells where p reaches {threshold}.", threshold=in_full(threshold)
        )
    return tr("The line joins the points where p = {threshold}.", threshold=in_full(threshold))


class SurfaceChart(Chart):
    def __init__(self) -> None:
        super().__init__(tr("The training rows and the model’s probabilities"))
        self._shading = self.add(Shading())
        self.others = self.add(Curve("accent", 1, alpha=90))
        self.level = self.add(Curve("muted", 1, "dashed"))
        self.dots = self.add(cases.MixedCases())
        self.truth = self.add(Curve("good", 2.5, "dotted"))
        self.line = self.add(Curve("ink", 2.2))
        self.provisional = self.add(Curve("ink", 2.2, "dashed"))
        self._places: Ints = np.empty(0, np.int64)
        self.why_no_line = ""
        self.fanned_note = ""
        """Says so if some marks stand beside their true spot."""

    def show_model(
        self,
        data: Data,
        model: Parameters,
        threshold: float,
        axes: tuple[int, ...],
        *,
        provisional: Parameters | None = None,
        truth: bool = False,
        others: Sequence[Parameters] = (),
    ) -> None:
        names = [phrases.input_names(data)[place] for place in axes]
        self._show_rows(data, axes, names, provisional or model)
        latest = surface.restricted(data, provisional or model, axes)
        accepted = surface.restricted(data, model, axes)
        others = [surface.restricted(data, one, axes) for one in others]
        entries = self.dots.key(phrases.classes(data))
        categories = [terms(data)[place].category is not None for place in axes]
        plane = Plane(axes, self.spans)

        def boundary(one: Parameters) -> Floats:
            if any(categories):
                return np.array(linear_belief(plane, one, categories).boundary(threshold))
            return np.reshape(surface.boundary(one, threshold, self.spans).ends, (-1, 2)).T

        if len(axes) == 1:
            self._shading.show(None)
            x = np.linspace(*self.spans[0], 120)
            self.line.show(x, surface.curve(accepted, x))
            self.provisional.show(*((x, surface.curve(latest, x)) if provisional else ()))
            self.others.show_segments(
                [*zip(x[::4], surface.curve(one, x[::4]), strict=True)] for one in others
            )
            self.level.show(self.spans[0], [threshold, threshold])
            self.truth.show()
            self.why_no_line = ""
            entries += [
                (self.line.mark, "p"),
                (self.level.mark, tr("threshold {threshold}", threshold=in_full(threshold))),
            ]
        else:
            self.level.show()
            self._shading.show(linear_belief(plane, latest, categories).p, self.spans)
            self.line.show(*boundary(accepted))
            self.provisional.show(*(boundary(latest) if provisional else ()))
            parted = [
                np.pad(boundary(one), [(0, 0), (0, 1)], constant_values=np.nan) for one in others
            ]
            self.others.show(*(np.hstack(parted) if others else ()))
            self.why_no_line = surface.boundary(latest, threshold, self.spans).why_none
            if any(categories) and any(latest.weights) and 0 < threshold < 1:
                crossed = len((self.provisional if provisional else self.line).x)
                self.why_no_line = "" if crossed else tr("No boundary crosses this picture.")
            level = logistic.log_odds(threshold)
            self.truth.show(*(data.truth.boundary(level).T if truth and data.truth else ()))
            entries += [(self.line.mark, f"p = {in_full(threshold)}")] * bool(len(self.line.x))
            entries += [(self.truth.mark, tr("truth"))] * bool(len(self.truth.x))
        entries += [(self.others.mark, tr("other samples"))] * bool(others)
        self.key(*entries, *[(self.provisional.mark, tr("still learning"))] * bool(provisional))
        self.describe(
            tr(
                "{sample_note}, by {items}. {why_no_line}",
                sample_note=cases.sample_note(len(data.training), "training"),
                items=listed([*map(isolated, names)]),
                why_no_line=self.why_no_line or _line_in_words(categories, threshold),
            )
        )

    def case_at(self, x: float, y: float) -> int | None:
        """The place among the training rows of the mark at this point, if there is one."""
        found = self.nearest(self.dots, x, y)
        return int(self._places[found[1]]) if found else None

    def _show_rows(
        self, data: Data, axes: tuple[int, ...], names: list[str], model: Parameters
    ) -> None:
        drawn = _drawn(data, axes)
        rows, values, self._places = drawn.rows, drawn.values, drawn.places
        across, up = ((-2.15, 2.15) if data.truth else surface.span(v) for v in (drawn.x, drawn.y))

        def name(place: int) -> str:
            p = Estimates.of_parameters(model, drawn.inputs).p[place]
            inputs = in_a_row(
                f"{isolated(name)} = {plain(one[place], 4 if data.truth else 12)}"
                for name, one in zip(names, values, strict=True)
            )
            return f"{phrases.case_with_estimate(data, rows, place, chance(p))}\n{inputs}"

        titles = [phrases.input_name(terms(data)[place].column) for place in axes]
        if len(axes) == 1:
            self.frame(
                across,
                (min(up[0], -0.06), max(up[1], 1.06)),
                drawn.ticks[0],
                [(i / 5, plain(i / 5)) for i in range(6)],
            )
            outcome = phrases.outcomes(data)[1]
            self.titles(
                phrases.short(titles[0], 40), tr("Probability of {outcome}", outcome=outcome)
            )
        else:
            self.frame(across, up, *drawn.ticks)
            self.titles(phrases.short(titles[0], 40), phrases.short(titles[1], 30))
        self.dots.show(drawn.x, drawn.y, rows.labels.astype(np.int64), name)
        self.fanned_note = (
            tr("Equal rows are spread round their true spot.") if drawn.fanned else ""
        )
        if drawn.elsewhere:
            self.fanned_note = (
                counted(
                    "{count} in another category is not drawn.",
                    "{count} in other categories are not drawn.",
                    drawn.elsewhere,
                )
                + f" {self.fanned_note}"
            )
