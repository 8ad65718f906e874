"""A hundred cases with one chance, drawn afresh day after day."""

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache
from math import comb

import numpy as np

from chancelab_core.support.arrays import Floats, frozen
from chancelab_core.support.limits import Limit
from chancelab_core.support.randomness import Purpose, Stream
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import Phrase

CASES = 100
MAX_DAYS = 10_000
_ROUNDS = 1_000_000


@dataclass(frozen=True)
class DailyDraws:
    draws_chance: Setting[float] = Setting(0.8, Limit(Phrase("The chance"), 0, 1))
    draws_days: Setting[int] = Setting(
        1, Limit(Phrase("The number of days"), 1, MAX_DAYS, whole=True), Phrase("Days")
    )
    draws_round: Setting[int] = Setting(0, Limit(Phrase("The round"), 0, _ROUNDS - 1, whole=True))
    """How often the days have been started again. Each round has other luck."""
    draws_hidden: Setting[float | None] = Setting(None, Limit(Phrase("The hidden chance"), 0, 1))
    """If there is one, the days are drawn with it, and the learner guesses it."""
    draws_guess: Setting[float] = Setting(0.5, Limit(Phrase("Your guess"), 0, 1))
    draws_revealed: Setting[bool] = Setting(False)

    @property
    def is_guessing(self) -> bool:
        return self.draws_hidden is not None

    @property
    def chance(self) -> float:
        """The one that the days are drawn with."""
        return self.draws_chance if self.draws_hidden is None else self.draws_hidden

    @property
    def expected(self) -> Fraction:
        return CASES * _as_typed(self.chance)

    @property
    def target(self) -> int:
        """The whole count nearest to the expected one."""
        return int(self.expected + Fraction(1, 2))

    @property
    def ways(self) -> int:
        """Of choosing which of the cases make up the target."""
        return comb(CASES, self.target)

    @property
    def chance_of_target(self) -> Fraction:
        """That a day has exactly the target count: the binomial formula."""
        p = _as_typed(self.chance)
        return self.ways * p**self.target * (1 - p) ** (CASES - self.target)

    @property
    def guess_error(self) -> Fraction:
        return abs(_as_typed(self.draws_guess) - _as_typed(self.chance))

    def later(self, days: int) -> "DailyDraws":
        return replace(self, draws_days=min(self.draws_days + days, MAX_DAYS))

    def started_again(self) -> "DailyDraws":
        return replace(self, draws_days=1, draws_round=(self.draws_round + 1) % _ROUNDS)

    def hiding(self, seed: int) -> "DailyDraws":
        """A new round, with a hidden chance from 0.10 to 0.90."""
        fresh = self.started_again()
        hidden = (10 + int(81 * _stream(seed, fresh.draws_round).uniform(1)[0])) / 100
        return replace(fresh, draws_hidden=hidden, draws_guess=0.5, draws_revealed=False)

    def in_the_open(self) -> "DailyDraws":
        return replace(self.started_again(), draws_hidden=None, draws_revealed=False)

    def days(self, seed: int) -> "Days":
        """More days leave the earlier ones as they were. Another chance keeps each case's luck."""
        happened = _luck(seed, self.draws_round, self.draws_days) < self.chance
        counts = np.count_nonzero(happened, axis=1)
        tally = np.bincount(counts, minlength=CASES + 1)
        return Days(tuple(happened[-1].tolist()), tuple(tally.tolist()))


@dataclass(frozen=True)
class Days:
    today: tuple[bool, ...]
    """The label of each case of the latest day."""
    tally: tuple[int, ...]
    """For each count from 0 to 100, the number of days that had it."""

    @property
    def number(self) -> int:
        return sum(self.tally)

    @property
    def count(self) -> int:
        """Of today's cases with label 1."""
        return sum(self.today)

    @property
    def total(self) -> int:
        """Of every day's cases with label 1."""
        return sum(count * days for count, days in enumerate(self.tally))

    @property
    def share(self) -> Fraction:
        return Fraction(self.total, CASES * self.number)

    @property
    def extremes(self) -> tuple[int, int]:
        seen = np.flatnonzero(self.tally)
        return int(seen[0]), int(seen[-1])


def _as_typed(chance: float) -> Fraction:
    """So that 0.37 − 0.34 is 0.03, and no hair more."""
    return Fraction(str(chance))


def _stream(seed: int, round_number: int) -> Stream:
    return Stream(seed * _ROUNDS + round_number, Purpose.DAYS)


@lru_cache(maxsize=1)
def _luck(seed: int, round_number: int, days: int) -> Floats:
    stream = _stream(seed, round_number)
    stream.uniform(1)  # it chose the hidden chance
    return frozen(stream.uniform(days, CASES))
