"""The degree and the penalty of an experiment's model, and what they do to both losses."""

from dataclasses import dataclass, replace
from typing import Literal

from chancelab_core.classifiers import curved_model
from chancelab_core.classifiers.curved_model import CurvedModel, Shape
from chancelab_core.classifiers.kinds import AnyModel
from chancelab_core.classifiers.model import Model
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.progress import Progress, part, unwatched

PENALTIES = (0.0, *(float(f"{m}e{e}") for e in range(-5, 1) for m in (1, 2, 5)), 10.0)
Along = Literal["degree", "penalty"]
_MOST_UNASKED = 5_000_000  # terms × rows of a degree that is fitted only to be drawn
_NOTICEABLE = 0.02  # a smaller difference in loss is not called overfitting


def shape_of(experiment: Experiment) -> Shape:
    """Of the learner's logistic model, whether it is in use or not."""
    model = experiment.model_of("logistic")
    own = model and model.unrepaired
    return own.shape if isinstance(own, CurvedModel) else Shape()


def with_shape(experiment: Experiment, shape: Shape, progress: Progress = unwatched) -> Experiment:
    return experiment.with_model(shape.fitted(experiment.data, progress))


def refitted(model: AnyModel, data: Data, progress: Progress = unwatched) -> AnyModel:
    """An untrained model would ignore the rows, so the best fit stands in for it."""
    return Shape().fitted(data, progress) if model.is_untrained else model.refitted(data, progress)


def with_rows(experiment: Experiment, data: Data, progress: Progress = unwatched) -> Experiment:
    """The model in use, made again from edited rows or from another draw."""
    if data is experiment.data:
        return experiment
    same = data.as_given is experiment.data.as_given
    changed = replace(experiment, data=data) if same else experiment.with_data(data)
    if not same and data.features == experiment.data.features:
        changed = with_parked_refitted(
            replace(changed, model=experiment.model, parked=experiment.parked), progress
        )
    return changed.with_model(refitted(experiment.model, data, progress))


def with_parked_refitted(experiment: Experiment, progress: Progress = unwatched) -> Experiment:
    """After an edit, so that every one of the learner's models has learnt from the same rows."""
    count = len(experiment.parked)
    parked = (
        one.refitted(experiment.data, part(progress, done / count, (done + 1) / count))
        for done, one in enumerate(experiment.parked)
    )
    return replace(experiment, parked=tuple(parked))


def warnings(experiment: Experiment) -> tuple[str, ...]:
    """What is amiss with the fit. A straight line's faults need not be a curve's."""
    model = experiment.model.unrepaired
    return (
        model.warnings if isinstance(model, CurvedModel) else results.fit_warnings(experiment.data)
    )


def notes(experiment: Experiment) -> tuple[str, ...]:
    return (*experiment.data.all_notes, *warnings(experiment))


@dataclass(frozen=True)
class Losses:
    """Both are without the penalty."""

    training: float
    validation: float

    @classmethod
    def of(cls, data: Data, model: Model, progress: Progress = unwatched) -> "Losses":
        ours = model.estimates(data, data.training, part(progress, 0, 0.7)).loss
        theirs = model.estimates(data, data.validation, part(progress, 0.7, 1)).loss
        assert ours is not None and theirs is not None
        return cls(ours, theirs)

    def overfits(self, other: "Losses") -> bool:
        """Whether the training loss has fallen from the other's while the validation loss rose."""
        return self.training < other.training and self.validation > other.validation + _NOTICEABLE


def losses_along(
    data: Data, shape: Shape, along: Along, progress: Progress = unwatched
) -> dict[Shape, Losses]:
    """With one of the two varied and the other held. Many rows get fewer points."""
    if along == "degree":
        shapes = [replace(shape, degree=one) for one in range(1, highest_drawn(data, shape) + 1)]
    else:
        penalties = PENALTIES if _is_light(data, shape) else (0.0, *PENALTIES[1::6])
        shapes = [replace(shape, penalty=one) for one in penalties]
    found = {}
    for done, one in enumerate(shapes):
        stage = part(progress, done / len(shapes), (done + 1) / len(shapes))
        model = one.fitted(data, part(stage, 0, 0.8))
        found[one] = Losses.of(data, model, part(stage, 0.8, 1))
    return found


def highest_drawn(data: Data, shape: Shape) -> int:
    """The last degree on the chart of losses: the shape's own, or any that is light to fit."""
    light = (one for one in curved_model.degrees(data) if _is_light(data, Shape(one)))
    return max([shape.degree, *light])


def _is_light(data: Data, shape: Shape) -> bool:
    return len(shape.polynomial(data)) * len(data.training) <= _MOST_UNASKED
