"""The training rows over what the model believes: a shaded plane, or a sigmoid for one input."""

from collections.abc import Sequence

import numpy as np

from chancelab import wording
from chancelab.charts import cases
from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Shading
from chancelab_core import logistic, surface
from chancelab_core.dataset import Data
from chancelab_core.logistic import Model
from chancelab_core.notation import in_full, plain


class SurfaceChart(Chart):
    def __init__(self) -> None:
        super().__init__("The training rows and the model’s probabilities")
        self._shading = self.add(Shading())
        self.others = self.add(Curve("accent", 1, alpha=90))
        self.dots = cases.CaseDots(self)
        self.truth = self.add(Curve("good", 2.5, "dotted"))
        self.line = self.add(Curve("ink", 2.2))
        self.provisional = self.add(Curve("ink", 2.2, "dashed"))
        self.why_no_line = ""

    def show_model(
        self,
        data: Data,
        model: Model,
        threshold: float,
        axes: tuple[int, ...],
        *,
        provisional: Model | None = None,
        truth: bool = False,
        others: Sequence[Model] = (),
    ) -> None:
        names = [wording.input_names(data)[place] for place in axes]
        self._show_rows(data, axes, names, provisional or model)
        latest = surface.restricted(data, provisional or model, axes)
        accepted = surface.restricted(data, model, axes)
        entries = self.dots.key(wording.classes(data))
        if len(axes) == 1:
            self._shading.show(None)
            x = np.linspace(*self.spans[0], 120)
            self.line.show(x, surface.curve(accepted, x))
            self.provisional.show(*((x, surface.curve(latest, x)) if provisional else ()))
            self.others.show(self.spans[0], [threshold, threshold])
            self.truth.show()
            self.why_no_line = ""
            entries += [
                (self.line.mark, "p"),
                (self.others.mark, f"threshold {in_full(threshold)}"),
            ]
        else:
            self._shading.show(surface.grid(latest, self.spans), self.spans)
            boundary = surface.boundary(accepted, threshold, self.spans)
            self.line.show_segments([boundary.ends])
            moving = surface.boundary(latest, threshold, self.spans)
            self.provisional.show_segments([moving.ends] if provisional else [])
            self.others.show_segments(
                surface.boundary(m, threshold, self.spans).ends for m in others
            )
            self.why_no_line = moving.why_none
            level = logistic.log_odds(threshold)
            self.truth.show(*(data.truth.boundary(level).T if truth and data.truth else ()))
            entries += [(self.line.mark, f"p = {in_full(threshold)}")] * bool(boundary.ends)
            entries += [(self.truth.mark, "truth")] * bool(len(self.truth.x))
            entries += [(self.others.mark, "other samples")] * bool(others)
        self.key(*entries, *[(self.provisional.mark, "provisional")] * bool(provisional))
        self.describe(
            f"{cases.sample_note(len(data.training), 'training rows')}, by {' and '.join(names)}. "
            f"{self.why_no_line or wording.equation(latest, names, data)}"
        )

    def _show_rows(self, data: Data, axes: tuple[int, ...], names: list[str], model: Model) -> None:
        places = cases.drawn(len(data.training))
        rows = data.training.take(places)
        shown = data.cases(rows)
        values = [surface.own_values(data, shown, place) for place in axes]
        spans = [(-2.15, 2.15) if data.truth else surface.span(one) for one in values]
        p = logistic.sigmoid(logistic.logit(model, shown))

        def name(place: int) -> str:
            pairs = zip(names, values, strict=True)
            inputs = ", ".join(f"{name} = {plain(one[place], 4)}" for name, one in pairs)
            return f"{wording.case_with_estimate(data, rows, place, p[place])}\n{inputs}"

        if len(axes) == 1:
            self.frame(spans[0], (-0.06, 1.06))
            self.titles(wording.short(names[0], 40), "Label, and probability of label 1")
            self.dots.show(values[0], 1.0 * rows.labels, rows.labels, name)
        else:
            self.frame(spans[0], spans[1])
            self.titles(wording.short(names[0], 40), wording.short(names[1], 30))
            self.dots.show(values[0], values[1], rows.labels, name)
