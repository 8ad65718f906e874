"""What counting a clue twice does: the estimates grow surer, while their order barely changes."""

from dataclasses import dataclass, replace

from chancelab_core.classifiers.naive_bayes_model import NaiveBayesModel
from chancelab_core.data.dataset import Data
from chancelab_core.metrics import calibration
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.threshold_sweep import Sweep
from chancelab_core.support.progress import Progress, part, unwatched


@dataclass(frozen=True)
class Scores:
    loss: float | None
    auc: float | None
    top_says: float
    """The mean p of the fifth of the cases that have the highest, with any that tie with them."""
    top_has: float
    """The fraction of those cases with label 1."""
    bins: list[calibration.Bin]

    @classmethod
    def of(cls, estimates: Estimates, bins: int) -> "Scores":
        top = estimates.p >= estimates.ranking.p[len(estimates) * 4 // 5]
        return cls(
            estimates.loss,
            Sweep.of(estimates).auc,
            float(estimates.p[top].mean()),
            float(estimates.y[top].mean()),
            calibration.bins(estimates, bins),
        )


def once_and_twice(
    data: Data, model: NaiveBayesModel, bins: int, progress: Progress = unwatched
) -> list[Scores]:
    """On the validation rows: with every clue once, and then as it is, if it counts one twice."""
    models = dict.fromkeys((replace(model, twice=None), model))
    return [
        Scores.of(
            one.estimates(data, data.validation, part(progress, done / 2, (done + 1) / 2)), bins
        )
        for done, one in enumerate(models)
    ]
