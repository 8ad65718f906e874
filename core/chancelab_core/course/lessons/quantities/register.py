"""Every quantity, by name."""

from chancelab_core.course.lessons.quantities import (
    numbered,
    of_calibration,
    of_clerks,
    of_comparison,
    of_days,
    of_games,
    of_groups,
    of_hand_line,
    of_naive_bayes,
    of_probability,
    of_repair,
    of_stories,
    of_threshold,
    of_training,
    of_trees,
    of_weights,
)
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.experiment.experiment import SETTINGS
from chancelab_core.experiment.settings import Settings
from chancelab_core.support.setting import settings_of


def _setting(name: str) -> Quantity:
    return Quantity("the setting of that name", lambda e: e.get(SETTINGS[name]))


FIGURES = {
    **of_days.QUANTITIES,
    **of_probability.QUANTITIES,
    **of_training.QUANTITIES,
    **of_hand_line.QUANTITIES,
    **of_weights.QUANTITIES,
    **of_comparison.QUANTITIES,
    **of_calibration.QUANTITIES,
    **of_repair.QUANTITIES,
    **of_threshold.QUANTITIES,
    **of_groups.QUANTITIES,
    **of_clerks.QUANTITIES,
    **of_stories.QUANTITIES,
    **of_naive_bayes.QUANTITIES,
    **of_trees.QUANTITIES,
    **of_games.QUANTITIES,
}
LISTED = FIGURES | {one.name: _setting(one.name) for one in settings_of(Settings)}
QUANTITIES = LISTED | numbered.QUANTITIES
