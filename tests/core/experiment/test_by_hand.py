import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from chancelab_core.course.lessons.quantities.register import QUANTITIES
from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.data.synthetic import synthetic
from chancelab_core.experiment import by_hand, loss_map
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.hand_line import HandLine
from chancelab_core.experiment.settings import Settings
from chancelab_core.importing.samples import load_sample
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.errors import InputError

START = Experiment.start()
X, Y = START.data.training.values, START.data.training.labels
NUMBER = st.integers(-300, 300).map(lambda hundredths: hundredths / 100)


def with_line(w1, w2, b, experiment=START):
    return by_hand.with_line(experiment, Parameters((w1, w2), b))


def value(name, experiment):
    return QUANTITIES[name].of(experiment)


@settings(max_examples=30, derandomize=True, deadline=None)
@given(NUMBER, NUMBER, NUMBER)
def test_the_figures_and_a_step_are_the_textbooks(w1, w2, b):
    experiment, p = with_line(w1, w2, b), expit(X @ [w1, w2] + b)
    assert value("hand_loss", experiment) == pytest.approx(log_loss(Y, p))
    assert value("hand_wrong", experiment) == np.sum((p >= 0.5) != Y)
    worst = -np.log(np.where(Y, p, 1 - p).min())
    assert by_hand.attempt(experiment).penalties.max() == pytest.approx(worst)
    after = by_hand.stepped(experiment.set(HandLine.hand_rate.to(3)), 1)
    weights, bias = [w1, w2] - 3 * (p - Y) @ X / 64, b - 3 * np.mean(p - Y)
    found = [value(name, after) for name in ("hand_w1", "hand_w2", "hand_b")]
    assert found == pytest.approx([*weights, bias])
    change = log_loss(Y, expit(X @ weights + bias)) - log_loss(Y, p)
    assert by_hand.attempt(after).loss_change == pytest.approx(change, abs=1e-8)


def test_steps_from_zero_are_the_very_updates_of_train():
    stepped = by_hand.stepped(with_line(0, 0, 0).set(HandLine.hand_rate.to(0.1)), 10)
    assert by_hand.attempt(stepped).line == START.trained(10).history.latest


def test_the_best_fit_is_scikit_learns():
    theirs = LogisticRegression(C=1e12, tol=1e-10).fit(X, Y)
    assert by_hand.attempt(START).judged_on.best.loss == pytest.approx(
        log_loss(Y, theirs.predict_proba(X))
    )


@pytest.mark.parametrize("seed", range(20))
def test_the_first_line_is_clearly_poor(seed):
    experiment = Experiment.start(synthetic(seed=seed))
    assert (
        by_hand.attempt(experiment).judged_on.best.loss + 0.1 < value("hand_loss", experiment) < 1
    )


def test_being_surer_scales_the_line_and_flipping_swaps_right_for_wrong():
    experiment = with_line(0.6, -0.8, 0.25)
    surer = by_hand.attempt(by_hand.with_sureness(experiment, 4))
    assert surer.line.vector == pytest.approx([2.4, -3.2, 1])
    assert value("hand_wrong", by_hand.flipped(experiment)) == 64 - surer.wrong_count
    with pytest.raises(InputError, match="nothing to scale"):
        by_hand.with_sureness(with_line(0, 0, 1), 2)


def test_a_trail_counts_only_for_its_own_line_and_rows():
    stepped = by_hand.stepped(by_hand.stepped(START, 10), 1)
    assert value("hand_steps", stepped) == 11
    for other in (stepped.set(HandLine.hand_b.to(2)), stepped.with_data(synthetic(seed=2))):
        assert (value("hand_steps", other), by_hand.attempt(other).loss_change) == (0, None)


def test_steps_stop_at_the_limit():
    full = by_hand.stepped(by_hand.stepped(START, 995), 10)
    assert value("hand_steps", full) == 1000
    with pytest.raises(InputError, match="1,000 steps"):
        by_hand.stepped(full, 1)


def test_a_table_gives_the_two_inputs_that_train_shows_scaled():
    data = load_sample("tumours")
    experiment = Experiment.start(data).set(Settings.across.to(1), Settings.up.to(0))
    x = data.training.values[:, [1, 0]]
    p = expit((x - x.mean(axis=0)) / x.std(axis=0) @ [1, -0.5] + 0.2)
    found = value("hand_loss", with_line(1, -0.5, 0.2, experiment))
    assert found == pytest.approx(log_loss(data.training.labels, p))


def test_a_sample_of_many_rows_keeps_a_very_rare_label():
    places = np.arange(50_000)
    rows = Rows(places[:, None] % 7.0, places == 123, places)
    data = Data("rare", (Feature("x", 3, 2),), rows, rows, rows.take(places[:0]))
    on = by_hand.attempt(Experiment.start(data)).judged_on
    assert (len(on.rows), on.rows.labels.sum()) == (1000, 1)


def test_the_map_is_the_loss_with_the_bias_held():
    heights = loss_map.heights(by_hand.attempt(START).judged_on, (0.7,), ((-1, 3), (-3, 1)))
    for up, across in ((0, 0), (255, 3), (100, 170), (190, 60)):
        weights = np.array([-1, -3]) + (np.array([across, up]) + 0.5) / 64
        wanted = log_loss(Y, expit(X @ weights + 0.7))
        assert heights[up, across] == pytest.approx(wanted, abs=2e-4)


@pytest.mark.parametrize("rate", [15, 100, 1000])
def test_too_high_a_rate_overshoots_and_stays_on_the_map(rate):
    attempt = by_hand.attempt(by_hand.stepped(START.set(HandLine.hand_rate.to(rate)), 10))
    trail, (low, high) = np.array(attempt.trail), np.transpose(loss_map.spans(attempt))
    assert np.diff(trail[:, -1]).max() > 0.05
    assert ((low < trail[:, :2]) & (trail[:, :2] < high)).all()
