"""Bayes' rule in exact fractions: weigh each possibility by how well it explains what was seen."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from math import lcm
from typing import Literal

CLERKS = ("Aisha", "Beto")
Seen = Literal["nothing", "positive", "negative"]
"""The clue was not looked for, was there, or was not there."""
Clue = tuple[Seen, Fraction, Fraction]
"""What was seen, and how often each of two possibilities shows that clue."""
Slip = Literal["right", "prior", "likelihood", "joint", "other"]

_SWEATERS: dict[str, Seen] = {"nothing": "nothing", "red": "positive", "no red": "negative"}
_POPULATIONS = [10**power for power in range(2, 10)]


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


def weigh(prior: Fraction, clue: Clue) -> Weighing:
    seen, *rates = clue
    likelihoods = {
        "positive": rates,
        "negative": [1 - rate for rate in rates],
        "nothing": [Fraction(1), Fraction(1)],
    }
    return Weighing((prior, 1 - prior), tuple(likelihoods[seen]))


@dataclass(frozen=True)
class Story:
    """Two possibilities and a clue. Every chance is that of the first possibility."""

    start: Fraction | None
    """The chance before any clue, or None if neither possibility ever happens."""
    rates: tuple[Fraction, Fraction]
    """How often each possibility shows the clue."""
    seen: Seen
    earlier: tuple[Clue, ...] = ()

    @property
    def clue(self) -> Clue:
        return (self.seen, *self.rates)

    @cached_property
    def chain(self) -> tuple[Fraction | None, ...]:
        """The chance at the start and after each earlier clue: each result is the next prior."""
        chances = [self.start]
        for clue in self.earlier:
            after = None if chances[-1] is None else weigh(chances[-1], clue).posteriors
            chances.append(after[0] if after else None)
        return tuple(chances)

    @property
    def prior(self) -> Fraction | None:
        return self.chain[-1]

    @cached_property
    def weighing(self) -> Weighing | None:
        return None if self.prior is None else weigh(self.prior, self.clue)

    @property
    def posterior(self) -> Fraction | None:
        after = self.weighing and self.weighing.posteriors
        return after[0] if after else None

    @cached_property
    def counts(self) -> "Counts | None":
        return None if self.prior is None else Counts.of(self.prior, self.rates)


@dataclass(frozen=True)
class Counts:
    """The same chances as numbers of cases. They are exact, and so not always whole."""

    population: int
    positive: tuple[Fraction, ...]
    negative: tuple[Fraction, ...]

    @classmethod
    def of(cls, prior: Fraction, rates: tuple[Fraction, Fraction]) -> "Counts":
        positive = weigh(prior, ("positive", *rates)).joints
        negative = weigh(prior, ("negative", *rates)).joints
        size = _population([*positive, *negative])
        return cls(size, tuple(size * p for p in positive), tuple(size * n for n in negative))

    @property
    def totals(self) -> tuple[Fraction, ...]:
        return tuple(a + b for a, b in zip(self.positive, self.negative, strict=True))


def _population(shares: Sequence[Fraction]) -> int:
    """A round number that makes every count whole, or else one that keeps rounding small."""
    least = lcm(*(share.denominator for share in shares))
    rarest = min(filter(None, shares))
    candidates = (
        *(size for size in _POPULATIONS if size % least == 0),
        *(size for size in (least, 10 * least, 100 * least) if 100 <= size <= _POPULATIONS[-1]),
        *(size for size in _POPULATIONS if size * rarest >= 100),
        _POPULATIONS[-1],
    )
    return candidates[0]


def clerks_story(days: Sequence[Fraction], red: Sequence[Fraction], seen: str) -> Story:
    """Who is at the desk, having seen "red", "no red" or "nothing"? Someone has to work."""
    priors = normalised(days)
    return Story(priors[0] if priors else None, (red[0], red[1]), _SWEATERS[seen])


def in_days(days: Sequence[Fraction], red: Sequence[Fraction]) -> tuple[int, list[tuple[int, int]]]:
    """The fewest weeks' days that make every count whole, and each clerk's red and other days."""
    parts = [
        (worked * share, worked * (1 - share)) for worked, share in zip(days, red, strict=True)
    ]
    weeks = lcm(*(part.denominator for pair in parts for part in pair))
    return int(weeks * sum(days)), [(int(weeks * a), int(weeks * b)) for a, b in parts]


def slip_in(guess: Fraction, weighing: Weighing) -> Slip:
    """Whether a guess at the first posterior is right, or which usual slip it is."""
    figures: dict[Slip, tuple[Fraction, ...] | None] = {
        "right": weighing.posteriors,
        "prior": weighing.priors,
        "likelihood": weighing.likelihoods,
        "joint": weighing.joints,
    }
    for slip, values in figures.items():
        # Two decimals will do, except for a chance so small that they say little of it.
        if values and abs(guess - values[0]) <= min(Fraction(1, 200), values[0] / 10):
            return slip
    return "other"
