"""Every quantity, by name."""

from chancelab_core.course.lessons.quantities import (
    numbered,
    of_counting,
    of_counts,
    of_days,
    of_examples,
    of_games,
    of_hand_line,
    of_judging,
    of_models,
    of_one_case,
    of_rows,
    of_scores,
    of_stories,
)
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.experiment.experiment import SETTINGS
from chancelab_core.experiment.settings import Settings
from chancelab_core.support.setting import settings_of


def _setting(name: str) -> Quantity:
    return Quantity("the setting of that name", lambda e: e.get(SETTINGS[name]))


FIGURES = {
    **of_days.QUANTITIES,
    **of_counting.QUANTITIES,
    **of_examples.QUANTITIES,
    **of_games.QUANTITIES,
    **of_hand_line.QUANTITIES,
    **of_one_case.QUANTITIES,
    **of_models.QUANTITIES,
    **of_rows.QUANTITIES,
    **of_stories.QUANTITIES,
    **of_judging.QUANTITIES,
    **of_counts.QUANTITIES,
    **of_scores.QUANTITIES,
}
LISTED = FIGURES | {one.name: _setting(one.name) for one in settings_of(Settings)}
QUANTITIES = LISTED | numbered.QUANTITIES
