from fractions import Fraction

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats

from chancelab_core.course.lessons.quantities.of_days import QUANTITIES
from chancelab_core.experiment.daily_draws import DailyDraws
from chancelab_core.experiment.experiment import Experiment


def test_exactly_80_of_100_comes_on_one_day_in_ten():
    assert round(float(DailyDraws().chance_of_target), 3) == 0.099


@pytest.mark.parametrize(
    ("p", "target"), [(0, 0), (0.004, 0), (0.07, 7), (0.5, 50), (0.805, 81), (1, 100)]
)
def test_the_chance_of_the_nearest_count_is_binomial(p, target):
    draws = DailyDraws(draws_chance=p)
    assert draws.target == target
    assert float(draws.chance_of_target) == pytest.approx(stats.binom.pmf(target, 100, p))


def test_many_days_pile_up_as_the_binomial_does():
    days = DailyDraws(draws_days=10_000).days(seed=3)
    gap = np.cumsum(days.tally) / 10_000 - stats.binom.cdf(np.arange(101), 100, 0.8)
    assert np.abs(gap).max() < 0.016  # Kolmogorov's bound at 1%


@settings(derandomize=True, max_examples=30, deadline=None)
@given(st.integers(0, 2**32 - 1), st.integers(1, 300), st.floats(0, 1))
def test_another_day_adds_one_dot_and_moves_no_other(seed, number, p):
    draws = DailyDraws(draws_chance=p, draws_days=number)
    before, after = draws.days(seed), draws.later(1).days(seed)
    added = np.subtract(after.tally, before.tally)
    assert added.tolist() == [int(count == sum(after.today)) for count in range(101)]


def test_another_seed_or_round_has_other_luck():
    draws = DailyDraws()
    assert len({draws.days(1), draws.days(2), draws.started_again().days(1), draws.days(1)}) == 3


def test_hidden_chances_vary_and_stay_away_from_the_ends():
    hidden = {DailyDraws().hiding(seed).draws_hidden for seed in range(1000)}
    assert hidden == {n / 100 for n in range(10, 91)}


def test_the_days_follow_the_hidden_chance_and_not_the_guess():
    draws = DailyDraws(draws_hidden=0.37, draws_guess=0.34, draws_days=1000)
    assert float(draws.days(1).share) == pytest.approx(0.37, abs=0.005)
    assert draws.guess_error == Fraction(3, 100)


def test_a_certain_chance_gives_the_same_count_every_day():
    experiment = Experiment.start().with_group(DailyDraws(draws_chance=1, draws_days=7))
    assert {name[6:]: one.of(experiment) for name, one in QUANTITIES.items()} == {
        **dict.fromkeys(("count", "lowest", "highest", "expected"), 100),
        **{"hits": 7, "share": 1, "exactly": 1},
        **{"days": 7, "chance": 1, "guess": 0.5},
    }
