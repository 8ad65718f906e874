"""The goals of calibration, threshold and groups can be reached, and their stories are true."""

import numpy as np
import pytest

from chancelab_core.course.lessons import library
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data import synthetic
from chancelab_core.experiment import results
from chancelab_core.experiment.games import Games
from chancelab_core.experiment.settings import Settings

HUNDREDTHS = [at / 100 for at in range(101)]


def scene_of(key, step_id, seed=1):
    lesson = library.lessons(None)[key]
    step = next(one for one in lesson.steps if one.id == step_id)
    return StepScene.of(lesson, step, None, synthetic.synthetic(seed=seed))


def reaching(scene, setting, values, weeks=0):
    assert not scene.reached(scene.start)
    start = scene.start.set(Games.weeks.to(weeks))
    return [value for value in values if scene.reached(start.set(setting.to(value)))]


@pytest.mark.parametrize("seed", range(50))
def test_the_threshold_goals_are_met_just_where_they_should_be(seed):
    level, cheap = (scene_of("threshold", one, seed) for one in ("four-boxes", "cheapest"))
    estimates = results.validation(level.start)
    p, y = estimates.p, estimates.y
    fp = {at: (~y & (p >= at)).sum() for at in HUNDREDTHS}
    fn = {at: (y & (p < at)).sum() for at in HUNDREDTHS}
    for scene, miss in ((level, -1), (cheap, 2)):
        costs = {at: abs(fp[at] + miss * fn[at]) for at in HUNDREDTHS}
        best = [at for at in HUNDREDTHS if costs[at] == min(costs.values())]
        assert reaching(scene, Settings.threshold, HUNDREDTHS, weeks=3) == best
    quiet = reaching(scene_of("threshold", "alarm-worth", seed), Settings.threshold, HUNDREDTHS)
    assert quiet == [at for at in HUNDREDTHS if not fp[at]] != []


@pytest.mark.parametrize("seed", [1, 2])
def test_the_model_for_sale_is_too_bold_at_both_ends_and_one_step_mends_it(seed):
    first, *_, last = results.bins(scene_of("calibration", "spot-the-fault", seed).start)
    assert first.observed_fraction > first.mean_probability + 0.1
    assert last.observed_fraction < last.mean_probability - 0.1
    scene = scene_of("calibration", "make-it-honest", seed)
    assert reaching(scene, Settings.confidence, [at / 10 for at in range(1, 51)]) == [0.3]


def test_acting_on_none_pleases_the_boss():
    scene = scene_of("threshold", "useless-rule")
    assert np.bincount(scene.start.data.validation.labels).tolist() == [92, 8]
    assert reaching(scene, Settings.threshold, HUNDREDTHS)[-1] == 1


@pytest.mark.parametrize("seed", [1, 2])
def test_the_two_offices_have_the_figures_that_the_story_quotes(seed):
    start = scene_of("groups", "complaint", seed).start
    rows, p = start.data.validation, results.validation(start).p

    def counts(office, at):
        """Cleared, false alarms, missed, caught."""
        return np.bincount((2 * rows.labels + (p >= at))[rows.groups == office]).tolist()

    assert counts(0, 0.5) == [65, 4, 14, 11]
    assert counts(0, 0.2) == [50, 19, 6, 19]
    assert counts(1, 0.5) == [35, 11, 14, 46]
    damage = [rows.values[rows.labels & (rows.groups == one), 0].mean() for one in (0, 1)]
    assert damage[0] < damage[1]


def test_matching_the_miss_rates_parts_the_precisions_and_the_other_way_round():
    pairs = [(at, 0.5) for at in HUNDREDTHS]
    misses, precisions = (
        set(reaching(scene_of("groups", one), Settings.group_thresholds, pairs))
        for one in ("match-misses", "match-precision")
    )
    assert (0.2, 0.5) in misses and (0.5, 0.5) in precisions and not misses & precisions


@pytest.mark.parametrize("both", [0.0, 1.0])
def test_acting_on_all_or_on_none_is_no_way_to_match_the_miss_rates(both):
    scene = scene_of("groups", "match-misses")
    live = scene.start.set(Settings.group_thresholds.to((both, both)))
    assert not scene.reached(live) and ("misses" if both else "false alarms") in scene.nudge(live)
