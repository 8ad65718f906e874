"""Training and validation loss against the degree, or against the penalty."""

import math

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Dots
from chancelab.wording import phrases
from chancelab_core.classifiers.curved_model import Shape
from chancelab_core.experiment.curves import PENALTIES, Along, Losses
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import tr

_HIGHEST = 1.5  # twice a coin's loss; runaway weights give far more, and would flatten the rest
_NONE = math.log10(PENALTIES[1]) - 1  # where no penalty stands on the scale of powers of ten


def _across(shape: Shape, along: Along) -> float:
    if along == "degree":
        return shape.degree
    return max(math.log10(shape.penalty), _NONE) if shape.penalty else _NONE


class ShapeChart(Chart):
    def __init__(self) -> None:
        super().__init__(tr("Loss against the degree or the penalty"), "", tr("Loss"))
        self.now = self.add(Curve("ink", 1, "dashed"))
        self.validation = self.add(Curve("bad", 2, "dotted"))
        self.training = self.add(Curve("accent", 2))
        self._training_dots = self.add(Dots("accent", size=7))
        self._validation_dots = self.add(Dots("bad", "d", size=9))
        self._beyond = self.add(Dots("bad", "star", size=13))
        self._found: dict[Shape, Losses] = {}
        self._along: Along = "degree"

    def shape_at(self, x: float) -> Shape | None:
        return min(self._found, key=lambda one: abs(_across(one, self._along) - x), default=None)

    def show_now(self, shape: Shape | None) -> None:
        self.now.show_vertical(_across(shape, self._along) if shape else None, self.spans[1])

    def show_losses(self, found: dict[Shape, Losses], along: Along, flatters: bool) -> None:
        if found is self._found:
            return
        self._found, self._along = found, along
        x, every = [_across(one, along) for one in found], list(found.items())
        ours = [one.training for one in found.values()]
        theirs = [] if flatters else [one.validation for one in found.values()]
        top = min(max([0.7, *ours, *theirs]), _HIGHEST)
        if along == "degree":
            ticks = [(float(at), plain(at)) for at in x]
        else:
            ticks = [(_NONE, "0"), *((float(at), plain(10.0**at)) for at in (-4, -2, 0))]
        span = min(x, default=1) - 0.3, max(x, default=1) + 0.3
        self.frame(span, (-0.03 * top, 1.06 * top), ticks or None)
        self.titles(tr("Degree") if along == "degree" else tr("Penalty, λ"), tr("Loss"))

        def name(place: int) -> str:
            shape, losses = every[place]
            return tr(
                "Degree {degree}, penalty {penalty}: training loss {training}, validation {validation}.",
                degree=shape.degree,
                penalty=plain(shape.penalty),
                training=phrases.loss(losses.training),
                validation=tr("none") if flatters else phrases.loss(losses.validation),
            )

        held = [min(loss, top) for loss in theirs]
        beyond = [at for at, loss in zip(x, theirs, strict=False) if loss > top]
        self.training.show(x, ours)
        self.validation.show(x[: len(held)], held)
        self._training_dots.show(x, ours, name)
        self._validation_dots.show(x[: len(held)], held, name)
        self._beyond.show(beyond, [top] * len(beyond))
        self.key(
            (self.training.mark, tr("training")),
            *[(self.validation.mark, tr("validation"))] * (not flatters),
            *[(self._beyond.mark, tr("off the chart"))] * bool(beyond),
        )
        self.describe(" ".join(map(name, range(len(x)))) or tr("The losses are being worked out."))
