"""Figures of naive Bayes, on the patients' clues and in the spam filter."""

from collections.abc import Callable
from fractions import Fraction
from math import prod

from chancelab_core.counting import spam
from chancelab_core.counting.naive_bayes import Verdict
from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity, worked
from chancelab_core.experiment import clues
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.worked_examples import WorkedExamples

_BAIT = frozenset({"win", "free", "prize"})


def _counted(meaning: str, of: Callable[[Experiment], Value]) -> Quantity:
    """Of the table on the Naive Bayes page, which in a lesson is the patients'."""
    return Quantity(meaning, of, chance=True, same_for_all=True)


def _prior(verdict: Verdict) -> Value:
    return Fraction(verdict.sizes[0], sum(verdict.sizes)) if any(verdict.sizes) else None


def _product(of: Callable[[Experiment], Verdict], side: int) -> Callable[[Experiment], Value]:
    return lambda e: next(iter(of(e).products[side:]), None)


def _naive_likelihood(experiment: Experiment) -> Value:
    counts = [factor.counts[0] for factor in clues.verdict(experiment).factors if factor.counts]
    return prod(Fraction(*c) for c in counts) if all(bottom for _, bottom in counts) else None


def _spam(experiment: Experiment) -> Verdict:
    example = experiment.examples.spam
    return spam.learn(example.messages).classify(example.message, example.spam_smooth)


def _spam_chance(examples: WorkedExamples) -> Value:
    example = examples.spam
    return spam.learn(example.messages).chance(example.message, example.spam_smooth)


QUANTITIES = {
    "clue_count": worked("the clues known of the new patient", lambda x: len(x.clues.given)),
    "naive_prior": Quantity(
        "the first class’s prior", lambda e: _prior(clues.verdict(e)), chance=True
    ),
    "naive_likelihood": _counted("P(the clues | sick)", _naive_likelihood),
    "naive_product": _counted("that times the prior", _product(clues.verdict, 0)),
    "naive_other_product": Quantity(
        "the second class’s product", _product(clues.verdict, 1), chance=True
    ),
    "naive_posterior": _counted(
        "P(sick | the clues)", lambda e: (clues.verdict(e).posteriors or (None,))[0]
    ),
    "bait_words": worked(
        "how many of “win”, “free” and “prize” it holds",
        lambda x: len(_BAIT.intersection(spam.words(x.spam.message))),
    ),
    "spam_prior": Quantity(
        "P(spam) before any word", lambda e: _prior(_spam(e)), chance=True, same_for_all=True
    ),
    "spam_product": Quantity(
        "the product for spam", _product(_spam, 0), chance=True, same_for_all=True
    ),
    "spam_other_product": Quantity(
        "the product for the other kind", _product(_spam, 1), chance=True, same_for_all=True
    ),
    "spam_chance": worked("P(spam | the message)", _spam_chance, chance=True),
}
