"""The figures that the lessons on updates, weights, limits and repairs rest on."""

import numpy as np
import pytest
import statsmodels.api as sm
from scipy.special import expit, logit
from sklearn.metrics import brier_score_loss, log_loss

from chancelab_core.course.lessons import library, placeholders, step_setup
from chancelab_core.course.lessons.dealing import deal_rows
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data import synthetic
from chancelab_core.experiment import comparison, other_samples, studies
from chancelab_core.importing.samples import load_sample
from chancelab_core.models import worked_steps
from chancelab_core.support.randomness import Purpose, Stream


def scene(key, name, seed=None):
    lesson = library.lessons(None)[key]
    step = next(one for one in lesson.steps if one.id == name)
    return StepScene.of(lesson, step, None, seed and synthetic.synthetic(seed=seed))


def at(scene, **state):
    return step_setup.apply(state, scene.start, scene.basis)


def figure(name, experiment):
    return placeholders.quantity(name).of(experiment)


def outside_fit(experiment):
    rows = experiment.data.training
    inputs = sm.add_constant(rows.values, prepend=False)
    return sm.Logit(rows.labels.astype(float), inputs).fit(disp=False)


def test_one_update_moves_z_by_the_rate_times_the_error_times_the_squared_inputs():
    moved = at(scene("update", "step-back"), step_x1=3, step_x2=-2)
    assert figure("step_new_p", moved) == pytest.approx(expit(0.3 * 0.5 * (9 + 4 + 1)))


def test_steps_taken_by_hand_get_shorter():
    row, z, lengths = scene("update", "step-back").start.examples.update, 0, []
    for _ in range(5):
        lengths.append(0.3 * (1 - expit(z)) * (9 + 1 + 1))
        row, z = row.stepped(), z + lengths[-1]
        assert row.prediction.z == pytest.approx(z, abs=1e-3)
    assert lengths == sorted(lengths, reverse=True) and expit(z) >= 0.95


def test_no_one_ball_is_enough():
    hills = scene("update", "hills")
    assert not hills.reached(at(hills, step_w1=0.6)) and not hills.reached(at(hills, step_w1=1))
    assert hills.reached(at(hills, step_w1=0.6, step_w2=-0.4))


@pytest.mark.parametrize("seed", range(1, 51))
def test_a_few_updates_balance_the_pulls_on_any_rows(seed):
    tug = scene("update", "tug-of-war", seed)
    assert not tug.reached(tug.start) and tug.reached(at(tug, updates=15))


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_crowds_have_the_odds_that_are_asked_for(seed):
    start = scene("weights", "next-crowd", seed).start
    fit = outside_fit(start)
    odds = np.exp(fit.params[0] * np.arange(4) + fit.params[2])
    assert odds == pytest.approx([1, 4, 16, 64], rel=0.005)
    assert figure("odds_ratio", start) == pytest.approx(np.exp(fit.params[0]))
    assert figure("standard_error", start) == pytest.approx(fit.bse[0], rel=1e-4)


@pytest.mark.parametrize(("rows", "clear"), [(16, 0), (64, 1), (100, 2), (150, 2)])
def test_the_goal_is_met_when_both_intervals_exclude_no_effect(rows, clear):
    step = scene("weights", "enough-rows")
    live = at(step, training_rows=rows, fit=True)
    assert (outside_fit(live).conf_int()[:2].prod(axis=1) > 0).sum() == clear
    assert step.reached(live) == (clear == 2)
    assert (figure("most_clearance", live) > 1) == (clear > 0)


@pytest.mark.parametrize(("name", "seed"), [("beat-the-coin", 20), ("fool-the-check", 14)])
def test_a_lucky_sample_of_coin_tosses_does_worse_than_a_coin_in_use(name, seed):
    step = scene("limits", name)
    lucky = at(step, seed=seed, fit=True)
    assert step.reached(lucky) and figure("fresh_loss", lucky) > np.log(2)


@pytest.mark.parametrize("seed", range(1, 6))
def test_the_fans_gap_shrinks_with_every_step_of_rows(seed):
    step, gaps = scene("limits", "close-the-fan", seed), []
    for rows in (32, 125, 500):
        data = at(step, training_rows=rows).data
        gaps.append(other_samples.wrong_side(data.truth, other_samples.fits(data)).mean())
    assert gaps[0] > 1.3 * gaps[1] > 1.3**2 * gaps[2]


@pytest.mark.parametrize("seed", range(1, 51))
def test_some_base_rate_is_half_of_what_the_model_expects_on_any_rows(seed):
    step = scene("limits", "quiet-year", seed)
    assert not step.reached(step.start)
    assert any(step.reached(at(step, base_rate=percent / 100)) for percent in range(15, 30))


def test_half_the_standard_error_takes_four_times_the_rows():
    step = scene("weights", "price-of-doubt")
    for rows, error in [(100, 0.30), (300, 0.18), (400, 0.15)]:
        live = at(step, training_rows=rows, fit=True)
        assert round(outside_fit(live).bse[0], 2) == error and step.reached(live) == (rows == 400)


def test_the_race_changes_its_winner_and_ends_beyond_luck():
    race = scene("repair", "race")
    for rows, winner, beyond_luck in [(25, "tree", False), (800, "logistic", True)]:
        live = at(race, validation_rows=rows)
        y = live.data.validation.labels
        found = sorted(comparison.contenders(live), key=lambda one: log_loss(y, one.estimates.p))
        first, second = (np.where(y, one.estimates.p, 1 - one.estimates.p) for one in found[:2])
        gaps = np.log(first / second)
        assert found[0].key == winner
        assert (gaps.mean() > 2 * gaps.std(ddof=1) / rows**0.5) == beyond_luck == race.reached(live)


def test_a_repair_by_hand_multiplies_every_logit():
    live = at(scene("repair", "by-hand"), confidence=0.3)
    rows = live.data.validation
    z = logit(live.model.estimates(live.data, rows).p)
    for name, score in [("hand_repair_loss", log_loss), ("hand_repair_brier", brier_score_loss)]:
        assert figure(name, live) == pytest.approx(score(rows.labels, expit(0.3 * z)), rel=1e-4)


def test_each_hill_has_the_contribution_for_its_slope():
    row = at(scene("update", "blame"), step_w2=0.4, step_b=-0.2).examples.update
    around = np.array([[0], [0.4], [-0.2]]) + np.array([-1e-6, 0, 1e-6])
    hills, p = row.hills(around), expit(-0.6)
    assert hills[:, 1] == pytest.approx([-np.log(p)] * 3)
    assert (hills[:, 2] - hills[:, 0]) / 2e-6 == pytest.approx((p - 1) * np.array([3, -1, 1]))


def test_the_pulls_are_the_totals_to_either_side():
    up, down = worked_steps.pulls(np.array([[-1.5, 0.5, -0.25], [1, 2, 0]]))
    assert (up.tolist(), down.tolist()) == ([1.75, 0], [0.5, 3])


def test_five_of_a_hundred_studies_find_an_effect_that_is_not_there():
    live = at(scene("weights", "false-discovery"), studies=100)
    p_values = []
    for number in range(100):
        rows = synthetic.draw(live.data.truth, Stream(1_200 + number, Purpose.STUDIES), 100)
        fit = sm.Logit(rows.labels.astype(float), sm.add_constant(rows.values)).fit(disp=False)
        p_values.append(fit.pvalues[1])
    assert studies.misses(live) == [p < 0.05 for p in p_values]
    assert figure("studies_missing", live) == 5 and min(p_values[:3]) > 0.05


def test_twenty_teams_miss_the_truth_by_about_the_standard_error():
    for rows, error in [(100, 0.30), (400, 0.15)]:
        live = at(scene("weights", "price-of-doubt"), training_rows=rows)
        misses = np.array([one.weight for one in studies.first_weights(live)]) - 1.3
        assert len(misses) == 20 and np.sqrt((misses**2).mean()) == pytest.approx(error, rel=0.1)


def test_ice_cream_stops_mattering_once_the_sunshine_is_known():
    days = studies.beach()
    for inputs in ([days.ice_cream], [days.ice_cream, days.sunshine]):
        fit = sm.Logit(days.burnt.astype(float), sm.add_constant(np.transpose(inputs))).fit(disp=0)
        found = days.weights(with_sunshine=len(inputs) == 2)
        assert [one.weight for one in found] == pytest.approx(fit.params[1:], abs=1e-5)
        assert [one.standard_error for one in found] == pytest.approx(fit.bse[1:], rel=1e-4)
        assert fit.pvalues[1] < 1e-6 if len(inputs) == 1 else abs(fit.params[1]) < 0.01


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.parametrize("step_id", ["alarm-worth", "share-found"])
def test_a_rare_outcome_still_leaves_precision_and_recall_to_work_out(step_id, seed):
    lesson, data = library.lessons(None)["threshold"], deal_rows(load_sample("hearts"), seed)
    start = StepScene.of(lesson, next(s for s in lesson.steps if s.id == step_id), None, data).start
    y = data.validation.labels
    acted = start.model.estimates(data, data.validation).p >= start.settings.threshold
    assert y.mean() < 0.06 and 0 < (acted & y).sum() < min(acted.sum(), y.sum())
    assert abs(acted.sum() - y.sum()) > 0.3 * y.sum()
