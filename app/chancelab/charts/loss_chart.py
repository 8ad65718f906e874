"""Training and validation loss against updates."""

from weakref import ref

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Curve, Dots
from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.results import LossCurves
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


class LossChart(Chart):
    def __init__(self) -> None:
        super().__init__(tr("Loss against updates"), tr("Accepted updates"), tr("Loss (nats)"))
        self.validation = self.add(Curve("muted", 2, "dotted"))
        self.training = self.add(Curve("accent", 2))
        self.provisional = self.add(Curve("accent", 2, "dashed"))
        self._end = self.add(Dots("accent", size=9))
        self._data: ref[Data] | None = None
        self.key((self.training.mark, tr("training")), (self.validation.mark, tr("validation")))

    def shows(self, data: Data) -> bool:
        return self._data is not None and self._data() is data

    def show_curves(self, data: Data, curves: LossCurves | None) -> None:
        self._data, shown = ref(data), curves or LossCurves([], [], [])
        self.training.show(shown.updates, shown.training)
        self.validation.show(shown.updates, shown.validation)
        self._end.show(shown.updates[-1:], shown.training[-1:])

        def name(place: int) -> str:
            return tr(
                "After {updates} updates: training loss {loss}, validation {loss2}",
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
