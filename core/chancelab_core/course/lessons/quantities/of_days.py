"""The figures of the Chance page."""

from collections.abc import Callable

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity, worked
from chancelab_core.experiment.daily_draws import DailyDraws, Days
from chancelab_core.experiment.experiment import Experiment


def _drawn(meaning: str, of: Callable[[DailyDraws, Days], Value], chance: bool = False) -> Quantity:
    """It depends on the seed, so each student has their own."""

    def value(experiment: Experiment) -> Value:
        draws = experiment.examples.draws
        return of(draws, draws.days(experiment.data.seed))

    return Quantity(meaning, value, chance)


QUANTITIES: dict[str, Quantity] = {
    "draws_count": _drawn("the latest day's count, of 100", lambda _, days: days.count),
    "draws_lowest": _drawn("the lowest count so far", lambda _, days: days.extremes[0]),
    "draws_highest": _drawn("the highest count so far", lambda _, days: days.extremes[1]),
    "draws_hits": _drawn(
        "the days with exactly the expected count", lambda draws, days: days.tally[draws.target]
    ),
    "draws_share": _drawn(
        "the share with label 1, over all days", lambda _, days: days.share, True
    ),
    "draws_days": worked("the number of days so far", lambda x: x.draws.draws_days),
    "draws_chance": worked("each case's chance, hidden or not", lambda x: x.draws.chance, True),
    "draws_guess": worked("the guess at the hidden chance", lambda x: x.draws.draws_guess, True),
    "draws_expected": worked("the expected count, of 100", lambda x: x.draws.expected),
    "draws_exactly": worked(
        "the chance of exactly the expected count", lambda x: float(x.draws.chance_of_target), True
    ),
}
