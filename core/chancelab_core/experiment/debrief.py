"""The rule that was tested, beside others that could have been chosen without the sealed rows."""

from collections.abc import Iterator
from dataclasses import dataclass

from chancelab_core.classifiers.families import default_model
from chancelab_core.classifiers.model import FAMILIES, Model
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.sealed_set import Opening
from chancelab_core.metrics import decision, population_shift
from chancelab_core.metrics.decision import Confusion, Costs
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import tr


@dataclass(frozen=True)
class Rule:
    name: str
    threshold: float | None
    """None for acting on no case."""
    before: Confusion
    after: Confusion
    """Both are scaled to as many cases as validation has, which is what a capacity is for."""


@dataclass(frozen=True)
class Debrief:
    rules: tuple[Rule, ...]
    """The learner's is first."""
    costs: Costs
    capacity: int | None
    old_rate: float
    new_rate: float

    def overflow(self, matrix: Confusion) -> int:
        return 0 if self.capacity is None else matrix.overflow(self.capacity)

    def cheaper_that_fit(self, after: bool) -> int:
        """How many of the other rules would have cost less, within the capacity."""
        own, *others = (rule.after if after else rule.before for rule in self.rules)
        cost = own.cost(self.costs)
        return sum(one.cost(self.costs) < cost and not self.overflow(one) for one in others)


def why_none(experiment: Experiment, opening: Opening | None) -> str:
    if opening is None:
        return tr("This page uses the sealed rows, so it opens after the final test.")
    same_inputs = experiment.data.truth or opening.model == experiment.model.snapshot()
    if not (same_inputs and opening.model.reads(experiment.data) and len(experiment.data.sealed)):
        return tr("The model that was tested is no longer in use. Undo may bring it back.")
    return ""


def of(
    data: Data,
    opening: Opening,
    capacity: int | None,
    base_rate: float | None,
    progress: Progress = unwatched,
) -> Debrief:
    """With no base rate given, the one that the model learnt is halved."""
    old = float(data.training.labels.mean())
    new, cases, rules = old / 2 if base_rate is None else base_rate, len(data.validation), []
    judged: dict[Model, tuple[Estimates, Estimates]] = {}
    for name, model, threshold in _candidates(data, opening, capacity, old, new, progress):
        if model not in judged:
            sealed = model.estimates(data, data.sealed)
            judged[model] = sealed, population_shift.with_base_rate(sealed, new)
        before, after = (_scaled(one, threshold, cases) for one in judged[model])
        rules.append(Rule(name, threshold, before, after))
    return Debrief(tuple(rules), opening.costs, capacity, old, new)


def _candidates(
    data: Data, opening: Opening, capacity: int | None, old: float, new: float, progress: Progress
) -> Iterator[tuple[str, Model, float | None]]:
    own, costs = opening.model, opening.costs

    def cheapest(model: Model) -> float | None:
        found = results.sweep(results.estimates(data, model)).cheapest(costs, capacity)
        return found.threshold if found else None

    yield tr("Your rule"), own, opening.threshold
    yield tr("Your model, cheapest on validation"), own, cheapest(own)
    yield tr("Your model, at a half"), own, 0.5
    if costs.break_even is not None:
        yield tr("Your model, at break-even"), own, costs.break_even
        if 0 < old < 1:
            later = costs.with_miss_times(population_shift.Correction(old, new).factor)
            yield tr("Your model, at break-even for the new base rate"), own, later.break_even
    for done, family in enumerate(FAMILIES):
        model = default_model(data, family, progress=part(progress, done / 3, (done + 1) / 3))
        if model.snapshot() != own:
            yield tr("{model}, cheapest on validation", model=model.title), model, cheapest(model)
    yield tr("Act on none"), own, None


def _scaled(estimates: Estimates, threshold: float | None, cases: int) -> Confusion:
    matrix = decision.confusion(estimates, threshold or 0.0)
    matrix = matrix.acting_on_none if threshold is None else matrix
    share = cases / matrix.total
    tp, fp, positives = (round(share * n) for n in (matrix.tp, matrix.fp, matrix.tp + matrix.fn))
    return Confusion(tp, fp, positives - tp, cases - positives - fp)
