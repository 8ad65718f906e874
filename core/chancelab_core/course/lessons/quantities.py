"""The named figures that a lesson may ask for or quote. Saved assignments rely on these names."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from math import prod

from chancelab_core.counting import gini, splits
from chancelab_core.experiment import results
from chancelab_core.experiment.clues import verdict
from chancelab_core.experiment.experiment import SETTINGS, Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.experiment.worked_examples import WorkedExamples
from chancelab_core.metrics.calibration import Bin, bins
from chancelab_core.metrics.decision import Costs
from chancelab_core.models import logistic
from chancelab_core.models.worked_steps import Prediction
from chancelab_core.support import number_format, number_parsing
from chancelab_core.support.setting import settings_of

Value = int | float | Fraction | None


@dataclass(frozen=True)
class Quantity:
    meaning: str
    of: Callable[[Experiment], Value]
    chance: bool = False
    """It lies between 0 and 1, so 73 can only be a percentage that lacks its sign."""
    same_for_all: bool = False
    """It belongs to a worked example, and does not depend on the rows."""
    scaled: bool = False
    """With a table it is of the scaled inputs, unlike the weights in the header."""


def _worked(meaning: str, of: Callable[[WorkedExamples], Value], chance: bool = False) -> Quantity:
    return Quantity(meaning, lambda e: of(e.examples), chance, same_for_all=True)


def _w2_after_w1(examples: WorkedExamples) -> float:
    """The slip of moving w₁ first, and working out p afresh for w₂."""
    row = examples.update
    moved = logistic.Parameters((float(row.step.after[0]), row.step_w2), row.step_b)
    error = Prediction(moved, (row.step_x1, row.step_x2)).p - row.step_label
    return row.step_w2 - row.step_rate * error * row.step_x2


def _clerk(examples: WorkedExamples, figure: str) -> Value:
    figures: tuple[Fraction, ...] | None = getattr(examples.clerks.weighing, figure, None)
    return figures[0] if figures else None


def _counted(meaning: str, of: Callable[[Experiment], Value]) -> Quantity:
    """Of the table on the Naive Bayes and Splits pages, which in a lesson is the patients'."""
    return Quantity(meaning, of, chance=True, same_for_all=True)


def _naive_likelihood(experiment: Experiment) -> Value:
    counts = [factor.counts[0] for factor in verdict(experiment).factors if factor.counts]
    return prod(Fraction(*c) for c in counts) if all(bottom for _, bottom in counts) else None


def _split_gini(experiment: Experiment) -> Value:
    clues, (table, label) = experiment.examples.clues, results.labelled_table(experiment)
    survey = splits.survey(table, label)
    best = survey.chosen(clues.split_column)
    found = best and splits.candidates(table.column(best.column), survey.classes)
    return found.chosen_split(clues.cut_of(found.column.name)).gini if found else None


def _bins(experiment: Experiment) -> list[Bin]:
    return bins(results.plotted(experiment), experiment.settings.bins)


def _fullest(experiment: Experiment) -> Bin:
    return max(_bins(experiment), key=lambda one: one.count)


def _gradient(experiment: Experiment, place: int) -> float:
    cases, rate = experiment.data.training_cases, experiment.settings.rate
    return float(results.step(cases, experiment.history.latest, rate).gradient[place])


def _next_w1(experiment: Experiment) -> float:
    """As with a pencil, from the gradient that is shown: its rounding must not cost a mark."""
    shown = float(number_parsing.parse(number_format.fixed(_gradient(experiment, 0), 5)))
    return experiment.history.latest.weights[0] - experiment.settings.rate * shown


def _highest_loss(experiment: Experiment) -> float:
    return max(results.loss_curves(experiment.data, experiment.history).training)


def _lowest_cost(experiment: Experiment, capacity: int | None) -> Value:
    cheapest = results.cheapest(experiment, capacity)
    return cheapest.cost if cheapest else None


def _overflow(experiment: Experiment) -> int:
    capacity = experiment.settings.capacity
    return 0 if capacity is None else results.confusion(experiment).overflow(capacity)


def _matrix(meaning: str, name: str, chance: bool = False) -> Quantity:
    return Quantity(meaning, lambda e: getattr(results.confusion(e), name), chance)


def _scaled(meaning: str, of: Callable[[Experiment], Value]) -> Quantity:
    return Quantity(meaning, of, scaled=True)


def _setting(name: str) -> Quantity:
    return Quantity("the setting of that name", lambda e: e.get(SETTINGS[name]))


_WORKED = {
    "z": _worked("the calculator’s logit", lambda p: p.calculator.prediction.z),
    "p": _worked("the calculator’s probability", lambda p: p.calculator.prediction.p, True),
    "in_100": _worked(
        "that probability in 100 cases", lambda p: round(100 * p.calculator.prediction.p)
    ),
    "penalty": _worked(
        "the penalty of the one estimate",
        lambda p: p.loss.one_case.loss,
    ),
    "loss_a": _worked("the loss of classifier A", lambda p: p.loss.classifiers[0].loss),
    "loss_b": _worked("the loss of classifier B", lambda p: p.loss.classifiers[1].loss),
    "step_error": _worked(
        "p − y in the one-row update", lambda p: float(p.update.step.gradient[-1])
    ),
    "step_push_w1": _worked("its contribution for w₁", lambda p: float(p.update.step.gradient[0])),
    "step_new_w1": _worked("w₁ after it", lambda p: float(p.update.step.after[0])),
    "step_new_w2": _worked("w₂ after it", lambda p: float(p.update.step.after[1])),
    "step_new_w2_in_turn": _worked("w₂ if w₁ were wrongly moved first", _w2_after_w1),
    "animal_chance": _worked(
        "the animal’s chance, given the facts",
        lambda p: p.animals.chance,
        True,
    ),
    "clerk_prior": _worked("P(Aisha) before looking", lambda p: _clerk(p, "priors"), True),
    "clerk_likelihood": _worked(
        "P(what is seen | Aisha)", lambda p: _clerk(p, "likelihoods"), True
    ),
    "clerk_joint": _worked("those two multiplied", lambda p: _clerk(p, "joints"), True),
    "clerk_posterior": _worked("P(Aisha | what is seen)", lambda p: _clerk(p, "posteriors"), True),
    "naive_likelihood": _counted("P(the clues | sick)", _naive_likelihood),
    "naive_product": _counted(
        "that times the prior", lambda e: next(iter(verdict(e).products), None)
    ),
    "naive_posterior": _counted(
        "P(sick | the clues)", lambda e: (verdict(e).posteriors or (None,))[0]
    ),
    "gini": _worked("the Gini index of the bag", lambda p: gini.gini(p.bag.balls), True),
    "pairs": _worked("the pairs drawn from it", lambda p: p.bag.pairs),
    "split_gini": _counted("the score of the patients’ split", _split_gini),
}
_MEASURED = {
    "updates": Quantity("accepted updates", lambda e: e.history.updates),
    "training_rows": Quantity("training rows", lambda e: len(e.data.training)),
    "validation_rows": Quantity("validation rows", lambda e: len(e.data.validation)),
    "positives": Quantity("those with label 1", lambda e: int(e.data.validation.labels.sum())),
    "w1": _scaled("the model’s first weight", lambda e: e.history.latest.weights[0]),
    "gradient_w1": _scaled("its gradient for the next update", lambda e: _gradient(e, 0)),
    "next_w1": _scaled(
        "what that update makes of it, from the gradient to five decimals", _next_w1
    ),
    "b": _scaled("the model’s bias", lambda e: e.history.latest.bias),
    "gradient_b": _scaled("its gradient for the next update", lambda e: _gradient(e, -1)),
    "training_loss": Quantity("the training loss", results.training_loss),
    "highest_loss": Quantity("the highest it has been", _highest_loss),
    "validation_loss": Quantity("the validation loss", lambda e: results.validation(e).loss),
    "first_p": Quantity(
        "p of the first validation case", lambda e: float(results.validation(e).p[0]), True
    ),
    "first_bin_count": Quantity("cases in the lowest bin", lambda e: _bins(e)[0].count),
    "second_bin_count": Quantity(
        "cases in the next bin", lambda e: sum(one.count for one in _bins(e)[1:2])
    ),
    "bin_low": Quantity("where the fullest bin starts", lambda e: _fullest(e).low),
    "bin_high": Quantity("where it ends", lambda e: _fullest(e).high),
    "bin_count": Quantity("its cases", lambda e: _fullest(e).count),
    "bin_positives": Quantity("those with label 1", lambda e: _fullest(e).positives),
    "bin_mean": Quantity("its mean estimate", lambda e: _fullest(e).mean_probability, True),
    "bin_fraction": Quantity("its share of label 1", lambda e: _fullest(e).observed_fraction, True),
    "tp": _matrix("cases caught", "tp"),
    "fp": _matrix("false alarms", "fp"),
    "fn": _matrix("misses", "fn"),
    "tn": _matrix("cases cleared", "tn"),
    "acted": _matrix("cases acted on", "acted"),
    "acted_if_above": Quantity(
        "the same with > wrongly taken for ≥",
        lambda e: int((results.validation(e).p > e.settings.threshold).sum()),
    ),
    "precision": _matrix("precision", "precision", True),
    "recall": _matrix("recall", "recall", True),
    "cost": Quantity("the cost", lambda e: results.confusion(e).cost(e.settings.costs)),
    "cost_swapped": Quantity(
        "the same with the two costs wrongly swapped",
        lambda e: results.confusion(e).cost(Costs(e.settings.cost_fn, e.settings.cost_fp)),
    ),
    "break_even": Quantity(
        "the best threshold in theory", lambda e: e.settings.costs.break_even, True
    ),
    "overflow": Quantity("cases beyond the capacity", _overflow),
    "lowest_cost": Quantity("the lowest cost of any threshold", lambda e: _lowest_cost(e, None)),
    "lowest_fitting_cost": Quantity(
        "the same within the capacity", lambda e: _lowest_cost(e, e.settings.capacity)
    ),
    "mean_p_after": Quantity(
        "the mean estimate in the changed population",
        lambda e: float(results.changed_population(e).p.mean()),
        True,
    ),
}
FIGURES = _WORKED | _MEASURED
QUANTITIES = FIGURES | {one.name: _setting(one.name) for one in settings_of(Settings)}
