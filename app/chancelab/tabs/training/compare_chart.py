"""Two models' calibration or ROC curves, with the other models' ROC curves faint behind them."""

from chancelab.charts.interval_chart import Doubt, IntervalChart
from chancelab.charts.layers import Curve, Dots
from chancelab.charts.plane_chart import PlaneChart
from chancelab.charts.reliability import BinDots, ReliabilityChart
from chancelab.wording import phrases
from chancelab_core.classifiers.kinds import AnyModel
from chancelab_core.experiment import comparison, plane
from chancelab_core.experiment.comparison import Contender
from chancelab_core.experiment.experiment import MOST_KEPT, Experiment
from chancelab_core.metrics import calibration
from chancelab_core.metrics.difference import Difference
from chancelab_core.support.number_format import share
from chancelab_core.support.translation import tr


class CompareChart(ReliabilityChart):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The models’ curves"))
        self.others = [self.add(Curve("edge", 1.2)) for _ in range(2 + MOST_KEPT)]
        self.second, self.first = (
            self.add(Curve("good", 2, "dashed")),
            self.add(Curve("accent", 2.5)),
        )
        self._second_dots = BinDots(self, Dots("good", "s", hollow=True))
        self._first_dots = BinDots(self, Dots("accent"))

    def show_models(
        self,
        experiment: Experiment,
        pair: tuple[Contender, ...],
        rest: list[Contender],
        roc: bool,
    ) -> None:
        curves, dots = (
            (self.first, self.second, *self.others),
            (self._first_dots, self._second_dots),
        )
        self.name_labels(experiment.data)
        for unused in dots[len(pair) :]:
            unused.show([])
        for curve in curves[len(pair) + len(rest) :]:
            curve.show()
        for place, (one, curve) in enumerate(zip((*pair, *rest), curves, strict=False)):
            bins = [] if roc else calibration.bins(one.estimates, experiment.settings.bins)
            if roc and one.sweep.roc:
                curve.show_thinned(*one.sweep.roc)
            else:
                filled = [b for b in bins if b.count]
                curve.show(
                    [b.mean_probability or 0 for b in filled],
                    [b.observed_fraction or 0 for b in filled],
                )
            if place < len(dots):
                dots[place].show(bins)
        names = [phrases.short(one.name, 26) for one in pair]
        self.key(
            *zip((self.first.mark, self.second.mark), names, strict=False),
            *[(self.others[0].mark, tr("the others"))] * bool(rest),
        )
        if roc:
            self.titles(tr("False-alarm rate"), tr("Recall"))
            told = [tr("AUC {auc}.", auc=share(one.sweep.auc)) for one in pair]
        else:
            told = [one.sentence for one in dots[: len(pair)]]
        self.describe(" ".join(f"{name}: {text}" for name, text in zip(names, told, strict=True)))


class ModelMap(PlaneChart):
    """One model's estimates behind the training rows, which cannot be edited here."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("The model’s map"))
        self.unsetCursor()

    def show_model(self, experiment: Experiment, model: AnyModel) -> None:
        data = experiment.data
        view = plane.Plane.of(data, plane.features_shown(experiment))
        self.show_rows(data, view, None)
        self.show_belief(data, view.belief(data, model), None, 0.5)
        self.describe(f"{model.title}: {model.describe_training()}.")


class GapChart(IntervalChart):
    """Each model's loss above the lowest, with as much either way as luck could give."""

    def __init__(self) -> None:
        super().__init__(tr("The gaps in loss"))

    def show_models(self, found: list[Contender], with_luck: bool) -> None:
        self.titles(
            tr("Extra loss. A bar that touches the line could be luck.")
            if with_luck
            else tr("Extra loss"),
            "",
        )
        doubts = [
            _doubt(one.name, gap)
            if with_luck
            else Doubt(one.name, gap.mean, gap.mean, gap.mean, False)
            for one, gap in zip(found, comparison.behind_the_best(found), strict=True)
            if gap
        ]
        self.show_doubts(doubts, tr("the best"), (-0.22, 0.55))


def _doubt(name: str, gap: Difference) -> Doubt:
    lucky = gap.could_be_luck and gap.mean > 0
    if lucky:
        name = tr("{model}: could be luck", model=name)
    elif gap.mean > 0:
        name = tr("{model}: clearly behind", model=name)
    return Doubt(name, gap.mean - gap.margin, gap.mean, gap.mean + gap.margin, lucky)
