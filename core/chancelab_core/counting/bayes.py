"""Bayes' rule in exact fractions: weigh each possibility by how well it explains what was seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import lcm

from chancelab_core.support.translation import tr

CLERKS = ("Aisha", "Beto")


def normalised(weights: Sequence[Fraction | int]) -> tuple[Fraction, ...] | None:
    """Each weight's share of the total. Conditioning on the impossible has no answer."""
    total = sum(weights)
    return tuple(Fraction(weight) / total for weight in weights) if total else None


@dataclass(frozen=True)
class Weighing:
    priors: tuple[Fraction, ...]
    likelihoods: tuple[Fraction, ...]

    @property
    def joints(self) -> tuple[Fraction, ...]:
        return tuple(a * b for a, b in zip(self.priors, self.likelihoods, strict=True))

    @property
    def evidence(self) -> Fraction:
        return sum(self.joints, Fraction(0))

    @property
    def posteriors(self) -> tuple[Fraction, ...] | None:
        return normalised(self.joints)


def clerks(days: Sequence[Fraction], red: Sequence[Fraction], seen: str) -> Weighing | None:
    """Who is at the desk, having seen "red", "no red" or "nothing"? Someone has to work."""
    priors = normalised(days)
    likelihoods = {
        "red": red,
        "no red": [1 - r for r in red],
        "nothing": [Fraction(1)] * len(red),
    }
    return Weighing(priors, tuple(likelihoods[seen])) if priors else None


def in_days(days: Sequence[Fraction], red: Sequence[Fraction]) -> tuple[int, list[tuple[int, int]]]:
    """The fewest weeks' days that make every count whole, and each clerk's red and other days."""
    parts = [
        (worked * share, worked * (1 - share)) for worked, share in zip(days, red, strict=True)
    ]
    weeks = lcm(*(part.denominator for pair in parts for part in pair))
    return int(weeks * sum(days)), [(int(weeks * a), int(weeks * b)) for a, b in parts]


def remark_on(guess: Fraction, weighing: Weighing | None) -> str:
    """Whether a guess at the first clerk's posterior is right, or which usual slip it is."""
    if not weighing or not weighing.posteriors:
        return tr("With these figures there is no answer: what you saw is impossible.")
    for value, words in (
        (weighing.posteriors[0], tr("✓ Right.")),
        (
            weighing.priors[0],
            tr("✗ That is her chance before you looked. What you saw changes it."),
        ),
        (
            weighing.likelihoods[0],
            tr("✗ That is the chance of the sweater given Aisha. You want the reverse."),
        ),
        (
            weighing.joints[0],
            tr("✗ That is her part of all days. Divide by the days that fit what you saw."),
        ),
    ):
        if abs(guess - value) <= Fraction(1, 200):
            return words
    return tr("✗ Not yet. Of the days that fit what you saw, what share are Aisha’s?")
