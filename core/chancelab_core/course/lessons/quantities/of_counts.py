"""The remaining large figures of the pages that count: animals, clues, messages, balls, splits."""

from collections.abc import Callable
from fractions import Fraction

from chancelab_core.counting import gini, spam
from chancelab_core.counting.naive_bayes import Verdict
from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities import of_counting
from chancelab_core.course.lessons.quantities.quantity import Quantity, worked
from chancelab_core.experiment import clues
from chancelab_core.experiment.experiment import Experiment


def _spam(experiment: Experiment) -> Verdict:
    example = experiment.examples.spam
    return spam.learn(example.messages).classify(example.message, example.spam_smooth)


def _prior(verdict: Verdict) -> Value:
    return Fraction(verdict.sizes[0], sum(verdict.sizes)) if any(verdict.sizes) else None


def _product(of: Callable[[Experiment], Verdict], side: int) -> Callable[[Experiment], Value]:
    return lambda e: next(iter(of(e).products[side:]), None)


def _drawn(experiment: Experiment) -> Value:
    bag = experiment.examples.bag
    pairs = gini.draw_pairs(bag.balls, bag.pairs, experiment.data.seed)
    return float(gini.running_share(pairs)[-1]) if len(pairs) else None


def _side(meaning: str, side: int) -> Quantity:
    return Quantity(meaning, of_counting.of_cuts(lambda _, one: gini.gini(one.groups[side])), True)


QUANTITIES = {
    "loss_given": worked(
        "the probability given to what happened",
        lambda p: p.loss.loss_p if p.loss.loss_label else 1 - p.loss.loss_p,
        True,
    ),
    "animal_prior": worked(
        "the animal’s chance before any fact",
        lambda p: p.animals.population.chance(p.animals.animal, {}),
        True,
    ),
    "animals_left": worked(
        "the animals that fit the facts", lambda p: p.animals.population.count(p.animals.facts)
    ),
    "naive_prior": Quantity("the first class’s prior", lambda e: _prior(clues.verdict(e)), True),
    "naive_other_product": Quantity("the second class’s product", _product(clues.verdict, 1), True),
    "spam_prior": Quantity("P(spam) before any word", lambda e: _prior(_spam(e)), True, True),
    "spam_product": Quantity("the product for spam", _product(_spam, 0), True, True),
    "spam_other_product": Quantity(
        "the product for the other kind", _product(_spam, 1), True, True
    ),
    "pairs_differing": Quantity("the share of drawn pairs that differ", _drawn, True),
    "split_before": Quantity(
        "the Gini index before the split",
        of_counting.of_cuts(lambda found, _: gini.gini(found.totals.tolist())),
        True,
    ),
    "split_first": _side("the Gini index of the split’s first group", 0),
    "split_second": _side("the Gini index of the split’s second group", 1),
}
