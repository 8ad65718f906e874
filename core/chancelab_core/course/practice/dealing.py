"""A problem is a pure function of its skill, the learner's seed and its number."""

from collections.abc import Callable, Sequence
from itertools import combinations

from chancelab_core.course.practice.dice import Dice
from chancelab_core.course.practice.makers import (
    chances,
    clues,
    decisions,
    losses,
    odds,
    rates,
    training,
    trees,
)
from chancelab_core.course.practice.problem import Number, Problem

_MAKERS: dict[str, Callable[[Dice], Problem]] = {
    "expected_count": chances.expected_count,
    "logit": chances.logit,
    "sigmoid": chances.sigmoid,
    "penalty": losses.penalty,
    "mean_loss": losses.mean_loss,
    "bin_fraction": decisions.bin_fraction,
    "acted_count": decisions.acted_count,
    "cost": decisions.cost,
    "precision": rates.precision,
    "recall": rates.recall,
    "break_even": decisions.break_even,
    "step_size": training.step_size,
    "contribution": training.contribution,
    "update": training.update,
    "odds": odds.odds,
    "odds_ratio": odds.odds_ratio,
    "overfitting": training.overfitting,
    "conditional": clues.conditional,
    "bayes": clues.bayes,
    "naive_bayes": clues.naive_bayes,
    "smoothing": clues.smoothing,
    "gini": trees.gini,
    "split_score": trees.split_score,
    "leaf": trees.leaf,
    "base_rate": training.base_rate,
    "error_rates": rates.error_rates,
}


def deal(skill: str, seed: int, number: int) -> Problem:
    """Any three problems running have three different keys, so none is answered from memory."""
    # Of two near problems, the one with the larger remainder gives way. So no chain is long.
    neighbours = (near for near in range(number - 2, number + 3) if near % 3 < number % 3)
    taken = [deal(skill, seed, other).key for other in neighbours]
    dice = Dice(skill, seed, number)
    while True:
        problem = _MAKERS[skill](dice)
        if _is_fair(problem) and all(
            _apart((problem.key, key), problem.slip_places) for key in taken
        ):
            return problem


def _is_fair(problem: Problem) -> bool:
    """No answer fits two of the key and the slips, and the key is not on the edge of rounding."""
    values = [problem.key, *(slip.value for slip in problem.slips)]
    beyond = float(problem.key) * 10**problem.places % 1
    return _apart(values, problem.slip_places) and abs(beyond - 0.5) > 0.11


def _apart(values: Sequence[Number], places: int) -> bool:
    least = 1.01 * 10.0**-places
    return all(abs(float(one - other)) > least for one, other in combinations(values, 2))
