"""Figures of the worked examples, which are the same for everyone."""

from collections.abc import Callable
from fractions import Fraction
from math import prod

from chancelab_core.counting import gini
from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.of_counting import split_gini
from chancelab_core.course.lessons.quantities.quantity import Quantity, worked
from chancelab_core.experiment.clues import verdict
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.worked_examples import WorkedExamples
from chancelab_core.models import logistic
from chancelab_core.models.worked_steps import Prediction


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


QUANTITIES = {
    "z": worked("the calculator’s logit", lambda p: p.calculator.prediction.z),
    "p": worked("the calculator’s probability", lambda p: p.calculator.prediction.p, True),
    "in_100": worked(
        "that probability in 100 cases", lambda p: round(100 * p.calculator.prediction.p)
    ),
    "penalty": worked(
        "the penalty of the one estimate",
        lambda p: p.loss.one_case.loss,
    ),
    "loss_a": worked("the loss of classifier A", lambda p: p.loss.classifiers[0].loss),
    "loss_b": worked("the loss of classifier B", lambda p: p.loss.classifiers[1].loss),
    "step_error": worked(
        "p − y in the one-row update", lambda p: float(p.update.step.gradient[-1])
    ),
    "step_push_w1": worked("its contribution for w₁", lambda p: float(p.update.step.gradient[0])),
    "step_new_w1": worked("w₁ after it", lambda p: float(p.update.step.after[0])),
    "step_new_w2": worked("w₂ after it", lambda p: float(p.update.step.after[1])),
    "step_new_w2_in_turn": worked("w₂ if w₁ were wrongly moved first", _w2_after_w1),
    "animal_chance": worked(
        "the animal’s chance, given the facts",
        lambda p: p.animals.chance,
        True,
    ),
    "clerk_prior": worked("P(Aisha) before looking", lambda p: _clerk(p, "priors"), True),
    "clerk_likelihood": worked("P(what is seen | Aisha)", lambda p: _clerk(p, "likelihoods"), True),
    "clerk_joint": worked("those two multiplied", lambda p: _clerk(p, "joints"), True),
    "clerk_posterior": worked("P(Aisha | what is seen)", lambda p: _clerk(p, "posteriors"), True),
    "naive_likelihood": _counted("P(the clues | sick)", _naive_likelihood),
    "naive_product": _counted(
        "that times the prior", lambda e: next(iter(verdict(e).products), None)
    ),
    "naive_posterior": _counted(
        "P(sick | the clues)", lambda e: (verdict(e).posteriors or (None,))[0]
    ),
    "gini": worked("the Gini index of the bag", lambda p: gini.gini(p.bag.balls), True),
    "pairs": worked("the pairs drawn from it", lambda p: p.bag.pairs),
    "split_gini": _counted("the score of the patients’ split", split_gini),
}
