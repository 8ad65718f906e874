"""The rule that was tested, beside others that could have been chosen without the sealed rows."""

import math
from collections.abc import Iterator
from dataclasses import dataclass

from chancelab_core.classifiers.families import default_model
from chancelab_core.classifiers.model import Model
from chancelab_core.data.dataset import Data
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.sealed_set import Opening
from chancelab_core.experiment.settings import Settings
from chancelab_core.metrics import decision, population_shift
from chancelab_core.metrics.decision import Confusion, Costs
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.threshold_sweep import Sweep
from chancelab_core.support.cache import remembered
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.randomness import Purpose, Stream
from chancelab_core.support.translation import Phrase, tr

PLANNED = (Phrase("Planned for today"), Phrase("Planned for the change"))
"""The cheapest rule that fits, on the validation rows as they are and at the new base rate."""
BREAK_EVEN, STRAIGHT_LINE = Phrase("Break-even"), Phrase("Straight line")
_HOURS_A_CASE = 0.5


@dataclass(frozen=True)
class Rule:
    name: Phrase
    threshold: float | None
    """None for acting on no case."""
    before: Confusion
    after: Confusion
    """Both are scaled to as many cases as validation has, which is what a capacity is for."""


@dataclass(frozen=True)
class Debrief:
    rules: tuple[Rule, ...]
    """The learner's is first. No two have the same results."""
    costs: Costs
    capacity: int | None
    new_rate: float

    def overflow(self, matrix: Confusion) -> int:
        return 0 if self.capacity is None else matrix.overflow(self.capacity)

    def cheaper_that_fit(self, after: bool) -> int:
        """How many of the other rules would have cost less, within the capacity."""
        own, *others = (rule.after if after else rule.before for rule in self.rules)
        cost = own.cost(self.costs)
        return sum(one.cost(self.costs) < cost and not self.overflow(one) for one in others)


def late_hours(matrix: Confusion, capacity: int | None) -> float:
    """The time that the cases over the capacity take."""
    return 0 if capacity is None else _HOURS_A_CASE * matrix.overflow(capacity)


def next_year_is_calm(data: Data) -> bool:
    """A fair coin, tossed from the seed, so that no choice of rule can change it."""
    return bool(Stream(data.seed, Purpose.NEXT_YEAR).uniform(1, 1).item() < 0.5)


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
    new, cases = _new_rate(data, base_rate), len(data.validation)
    rules: list[Rule] = []
    judged: dict[Model, tuple[Estimates, Estimates]] = {}
    for name, model, threshold in _candidates(data, opening, capacity, new, progress):
        if model not in judged:
            sealed = model.estimates(data, data.sealed)
            judged[model] = sealed, population_shift.with_base_rate(sealed, new)
        before, after = (_scaled(one, threshold, cases) for one in judged[model])
        if all((one.before, one.after) != (before, after) for one in rules):
            rules.append(Rule(name, threshold, before, after))
    return Debrief(tuple(rules), opening.costs, capacity, new)


def after_the_change(experiment: Experiment) -> Confusion:
    """The present rule on the validation rows, mixed to the new base rate."""
    data, settings = experiment.data, experiment.settings
    mixed = _mixed(results.validation(experiment), _new_rate(data, settings.base_rate))
    return _scaled(mixed, settings.threshold, len(data.validation))


@dataclass(frozen=True)
class Trade:
    """What a threshold is paid for with, on the validation rows."""

    threshold: float
    cost: float
    hours: float
    fits_after: bool
    """Whether it is within the capacity at the new base rate."""


def trade(experiment: Experiment) -> Trade:
    settings, matrix = experiment.settings, results.confusion(experiment)
    hours = late_hours(matrix, settings.capacity)
    fits = not late_hours(after_the_change(experiment), settings.capacity)
    return Trade(settings.threshold, matrix.cost(settings.costs), hours, fits)


def trades(experiment: Experiment) -> list[Trade]:
    """Of each threshold in whole hundredths."""
    return [trade(experiment.set(Settings.threshold.to(n / 100))) for n in range(101)]


def worth_choosing(every: list[Trade]) -> list[Trade]:
    """Those that fit after the change, and cost no more than the cheapest with no late work."""
    ceiling = min((one.cost for one in every if not one.hours), default=math.inf)
    return [one for one in every if one.fits_after and one.cost <= ceiling]


_mixed = remembered(1)(population_shift.with_base_rate)


def _new_rate(data: Data, base_rate: float | None) -> float:
    return float(data.training.labels.mean()) / 2 if base_rate is None else base_rate


def _candidates(
    data: Data, opening: Opening, capacity: int | None, new: float, progress: Progress
) -> Iterator[tuple[Phrase, Model, float | None]]:
    own, costs = opening.model, opening.costs

    def cheapest(model: Model, rate: float | None = None) -> float | None:
        cases = population_shift.with_base_rate(results.estimates(data, model), rate)
        limit = capacity and capacity * len(cases) // len(data.validation)
        found = Sweep.of(cases).cheapest(costs, limit)
        return found.threshold if found else None

    yield Phrase("Your rule"), own, opening.threshold
    yield PLANNED[0], own, cheapest(own)
    yield PLANNED[1], own, cheapest(own, new)
    if costs.break_even is not None:
        yield BREAK_EVEN, own, costs.break_even
    line = default_model(data, "logistic", progress=progress)
    yield STRAIGHT_LINE, line, cheapest(line)


def _scaled(estimates: Estimates, threshold: float | None, cases: int) -> Confusion:
    matrix = decision.confusion(estimates, threshold or 0.0)
    matrix = matrix.acting_on_none if threshold is None else matrix
    share = cases / matrix.total
    tp, fp, positives = (round(share * n) for n in (matrix.tp, matrix.fp, matrix.tp + matrix.fn))
    return Confusion(tp, fp, positives - tp, cases - positives - fp)
