"""Training and validation loss against updates."""

from collections.abc import Callable
from weakref import ref

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Dots
from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.results import LossCurves
from chancelab_core.support.limits import MAX_UPDATES
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


class LossChart(Chart):
    def __init__(self, draws: Callable[[str], bool] = lambda _: True) -> None:
        """`draws` says whether an extra is wanted."""
        super().__init__(tr("Loss against updates"), tr("Updates"), tr("Loss (nats)"))
        self._draws = draws
        self.floor = self.add(Curve("good", 1.5, "dashed"))
        self.validation = self.add(Curve("muted", 2, "dotted"))
        self.training = self.add(Curve("accent", 2))
        self.provisional = self.add(Curve("accent", 2, "dashed"))
        self._end = self.add(Dots("accent", size=9))
        self._data: ref[Data] | None = None

    def shows(self, data: Data) -> bool:
        return self._data is not None and self._data() is data

    def show_curves(self, data: Data, curves: LossCurves | None) -> None:
        self._data, shown = ref(data), curves or LossCurves([], [], [])
        self.training.show(shown.updates, shown.training)
        checked = not data.flatters and self._draws("validation_curve")
        self.validation.show(*((shown.updates, shown.validation) if checked else ()))
        best = shown.best if self._draws("best_fit") else None
        self.titles(tr("Updates"), tr("Loss (nats)") if self._draws("unit") else tr("Loss"))
        self.floor.show(*(([0, MAX_UPDATES], [best.loss] * 2) if best else ()))
        entries = [(self.training.mark, tr("training"))]
        entries += [(self.validation.mark, tr("validation"))] * checked
        if best:
            floor = tr("best fit, {loss}", loss=phrases.loss(best.loss))
            entries.append((self.floor.mark, floor if best.is_finite else tr("never reached")))
        self.key(*entries)
        self._end.show(shown.updates[-1:], shown.training[-1:])

        def name(place: int) -> str:
            if not self._draws("validation_curve"):
                return tr(
                    "Update {updates}: training loss {loss}",
                    updates=grouped(shown.updates[place]),
                    loss=phrases.loss(shown.training[place]),
                )
            return tr(
                "Update {updates}: training loss {loss}, validation {loss2}",
                updates=grouped(shown.updates[place]),
                loss=phrases.loss(shown.training[place]),
                loss2=phrases.loss(shown.validation[place]),
            )

        self.training.name = self.validation.name = name
        self.describe(f"{name(-1)}." if curves else tr("The losses are being worked out."))

    def show_provisional(self, curves: LossCurves | None) -> None:
        self.provisional.show(*((curves.updates, curves.training) if curves else ()))

    def reach(self, updates: int) -> None:
        """Make room for so many updates, and for the highest loss."""
        curves = (self.training, self.validation, self.provisional)
        highest = max(0.7, *(float(curve.y.max(initial=0)) for curve in curves))
        last = max(updates, 10)
        self.frame((-0.03 * last, 1.03 * last), (-0.03 * highest, 1.06 * highest))
