"""Figures of whichever story the Bayes page is telling."""

from collections.abc import Callable

from chancelab_core.counting.bayes import Story, Weighing
from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.experiment.bayes_results import story_in_use


def _told(meaning: str, of: Callable[[Story], Value], chance: bool = True) -> Quantity:
    return Quantity(meaning, lambda e: of(story_in_use(e)), chance, same_for_all=True)


def _weighed(meaning: str, of: Callable[[Weighing], Value]) -> Quantity:
    return _told(meaning, lambda story: of(story.weighing) if story.weighing else None)


def _count(meaning: str, positive: bool, side: int) -> Quantity:
    def of(story: Story) -> Value:
        if story.counts is None:
            return None
        count = (story.counts.positive if positive else story.counts.negative)[side]
        return int(count) if count.denominator == 1 else float(count)

    return _told(meaning, of, chance=False)


QUANTITIES: dict[str, Quantity] = {
    "bayes_prior": _told("its chance before the present clue", lambda s: s.prior),
    "bayes_likelihood": _weighed("P(what is seen, given the first)", lambda w: w.likelihoods[0]),
    "bayes_other_likelihood": _weighed(
        "P(what is seen, given the second)", lambda w: w.likelihoods[1]
    ),
    "bayes_joint": _weighed("the first’s prior times its likelihood", lambda w: w.joints[0]),
    "bayes_other_joint": _weighed("the second’s prior times its likelihood", lambda w: w.joints[1]),
    "bayes_evidence": _weighed("the two joints added", lambda w: w.evidence),
    "bayes_posterior": _told("the first’s chance, given what is seen", lambda s: s.posterior),
    "bayes_true_positives": _count("those of the first kind, with the clue", True, 0),
    "bayes_false_negatives": _count("those of the first kind, without it", False, 0),
    "bayes_false_positives": _count("those of the second kind, with the clue", True, 1),
    "bayes_true_negatives": _count("those of the second kind, without it", False, 1),
}
