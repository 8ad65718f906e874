"""The base rate, the three families and any pinned models, judged on the same rows."""

from dataclasses import dataclass

import numpy as np

from chancelab_core.classifiers import curved_model, folds
from chancelab_core.classifiers.curved_model import CurvedModel, Shape
from chancelab_core.classifiers.families import default_model
from chancelab_core.classifiers.kinds import AnyModel
from chancelab_core.classifiers.logistic_model import LogisticModel
from chancelab_core.classifiers.model import FAMILIES, Model
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.experiment.experiment import Experiment, Pinned
from chancelab_core.metrics import decision, difference
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.threshold_sweep import Sweep
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import Phrase, listed, tr

BASE_RATE = "base-rate"
NO_ROWS = Phrase("Imported probabilities come with no rows to train other models on.")
MOST_TO_CROSS_VALIDATE = 20_000
"""Training rows. With more, the validation rows alone settle any difference worth having."""


@dataclass(frozen=True, eq=False)
class Contender:
    key: str
    """A family, the base rate, or "pin" and its number."""
    name: str
    detail: str
    model: AnyModel | None
    """If it can be put in use on these rows."""
    estimates: Estimates
    sweep: Sweep

    def cost(self, experiment: Experiment) -> float:
        settings = experiment.settings
        return decision.confusion(self.estimates, settings.threshold).cost(settings.costs)

    def on(self, data: Data, rows: Rows) -> "Contender":
        """Judged on other rows. With no model, it gives every case its mean estimate."""
        if self.model:
            estimates = self.model.estimates(data, rows)
        else:
            estimates = Estimates.stated(np.full(len(rows), self.estimates.p.mean()), rows.labels)
        return _judged(self.key, self.name, self.detail, self.model, estimates)


def contenders(
    experiment: Experiment, cross_validated: bool = False, progress: Progress = unwatched
) -> list[Contender]:
    """Of each family, the learner's own model if they have trained one, and else the default.

    Cross-validation judges each recipe on the training rows. A pin has no recipe, and is left out.
    """
    data = experiment.data
    if data.predictions:
        raise InputError(NO_ROWS())
    found = [_base_rate(data, cross_validated)]
    for done, family in enumerate(FAMILIES):
        stage = part(progress, done / 3, (done + 1) / 3)
        model = experiment.model_of(family)
        if model is None or model.is_untrained:
            model = default_model(data, family, progress=part(stage, 0, 0.5))
        rest = part(stage, 0.5, 1)
        estimates = (
            folds.out_of_fold(data, model, rest)
            if cross_validated
            else model.estimates(data, data.validation, rest)
        )
        found.append(_judged(family, model.title, model.describe_training(), model, estimates))
    pins = () if cross_validated else experiment.kept
    return found + [_pinned(data, pin, number) for number, pin in enumerate(pins, 1)]


def shortlist(data: Data, progress: Progress = unwatched) -> list[Contender]:
    """Ready-made models to choose among, from the plainest."""
    models = {"line": default_model(data, "logistic")}
    for degree in sorted({2, 6} & set(curved_model.degrees(data))):
        models[f"degree {degree}"] = Shape(degree).fitted(data, part(progress, 0, 0.9))
    for family in ("tree", "naive-bayes"):
        models[family] = default_model(data, family)
    return [
        _judged(
            key, short_name(one), one.describe_training(), one, one.estimates(data, data.validation)
        )
        for key, one in models.items()
    ]


def short_name(model: Model) -> str:
    """As on the shortlist, where logistic regression goes by its shape."""
    if isinstance(model, CurvedModel) and model.shape.degree > 1:
        return tr("Curve of degree {degree}", degree=model.shape.degree)
    return tr("Straight line") if isinstance(model, LogisticModel) else model.title


def behind_the_best(found: list[Contender]) -> list[difference.Difference | None]:
    """How far each model's loss is above the lowest."""
    best = min(found, key=lambda one: one.estimates.loss or 0)
    return [difference.between(one.estimates, best.estimates) for one in found]


def _base_rate(data: Data, cross_validated: bool) -> Contender:
    labels = data.training.labels
    if cross_validated:
        fold = folds.fold_of_each_row(data)
        p = ((labels.sum() - np.bincount(fold, labels)) / (len(labels) - np.bincount(fold)))[fold]
        estimates = Estimates.stated(p, labels)
    else:
        judged = data.validation.labels
        estimates = Estimates.stated(np.full(len(judged), labels.mean()), judged)
    detail = tr(
        "every case gets the share in training, {ones} / {rows}",
        ones=grouped(int(labels.sum())),
        rows=grouped(len(labels)),
    )
    return _judged(BASE_RATE, tr("Base rate alone"), detail, None, estimates)


def _pinned(data: Data, pin: Pinned, number: int) -> Contender:
    own, origin = pin.data or data, pin.origin
    if pin.data:
        origin = tr(
            "{origin}, from {columns}",
            origin=origin,
            columns=listed([one.name for one in own.features]),
        )
    name = tr("Pin {number}: {model}", number=number, model=pin.model.title)
    return _judged(f"pin {number}", name, origin, None, pin.model.estimates(own, own.validation))


def _judged(
    key: str, name: str, detail: str, model: AnyModel | None, estimates: Estimates
) -> Contender:
    sweep = Sweep.of(estimates)
    _ = sweep.auc, estimates.loss, estimates.brier  # worked out here, which may be on a worker
    return Contender(key, name, detail, model, estimates, sweep)
