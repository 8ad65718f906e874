"""Each model as one point (w₁, w₂), so that the spread of luck can be seen at a glance."""

from collections.abc import Sequence

import numpy as np

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Dots
from chancelab.wording import phrases
from chancelab_core.classifiers.logistic_model import LogisticModel
from chancelab_core.data.scenarios import Scenario
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.surface import span
from chancelab_core.models.logistic import Parameters
from chancelab_core.models.training import History
from chancelab_core.support import translation
from chancelab_core.support.translation import tr


class WeightCloud(Chart):
    def __init__(self) -> None:
        super().__init__(tr("Each model’s two weights"), "w₁", "w₂")
        self.others = self.add(Dots("soft", size=7))
        self.truth = self.add(Dots("good", "star", 18))
        self.present = self.add(Dots("accent", size=13))

    def show_models(
        self, experiment: Experiment, others: Sequence[Parameters], truth: Scenario | None
    ) -> None:
        data, present = experiment.data, experiment.model.describe(experiment.data)
        pair = [*experiment.axes, -1][:2]  # with one input, the other axis is the bias
        w1, w2 = data.in_own_units(experiment.history.latest).vector[pair].tolist()
        points = np.array([data.in_own_units(one).vector[pair] for one in others]).reshape(-1, 2)
        across, up = points.T.tolist()
        self.others.show(
            across,
            up,
            lambda at: tr(
                "Another sample: {describe}",
                describe=LogisticModel(History((others[at],))).describe(experiment.data),
            ),
        )
        self.present.show_one(w1, w2, tr("This model: {present}", present=present))
        true = truth.weights if truth else (None, None)
        self.truth.show_one(true[0], true[1], tr("The true weights"))
        if data.truth:
            # The frame grows but never zooms in, so a cloud that shrinks is seen to shrink.
            across, up = [*across, w1], [*up, w2]
            self.titles("w₁", "w₂")
            self.frame(
                (min(-0.5, min(across) - 0.3), max(3.2, max(across) + 0.3)),
                (min(-3.2, min(up) - 0.3), max(0.5, max(up) + 0.3)),
            )
        else:
            names = [*map(translation.shown, data.input_names), tr("bias")]
            self.titles(*(phrases.short(names[place], 20) for place in pair))
            self.frame(span(np.array([0, w1, *across])), span(np.array([0, w2, *up])))
        entries = [(self.present.mark, tr("this model"))]
        entries += [(self.others.mark, tr("other samples"))] * bool(others)
        self.key(*entries, *[(self.truth.mark, tr("truth"))] * bool(truth))
        self.describe(
            tr(
                "This model has {present}, among {count} others.",
                present=present,
                count=len(others),
            )
        )
