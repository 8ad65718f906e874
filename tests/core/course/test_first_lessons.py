"""What the lessons on the sigmoid, the loss and training claim, checked by plain numpy."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from chancelab_core.course.lessons import answer_check, library
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data import synthetic
from chancelab_core.data.scenarios import scenario
from chancelab_core.experiment import by_hand
from chancelab_core.experiment.hand_line import HandLine
from chancelab_core.models.logistic import Parameters


def scene_of(key, step_id, seed=1):
    lesson = library.lessons(None)[key]
    (step,) = (one for one in lesson.steps if one.id == step_id)
    return StepScene.of(lesson, step, None, synthetic.synthetic(scenario("standard"), seed))


def best_line(experiment):
    cases = experiment.data.training_cases
    fit = LogisticRegression(C=1e9).fit(cases.x[:-1].T, cases.y)
    return Parameters.of(np.append(fit.coef_, fit.intercept_))


def walk(experiment, rate, count):
    """The weights and the loss, before the first step and after each."""
    cases, path = experiment.data.training_cases, [by_hand.attempt(experiment).line.vector]

    def p(w):
        return 1 / (1 + np.exp(-w @ cases.x))

    for _ in range(count):
        path.append(path[-1] - rate * cases.x @ (p(path[-1]) - cases.y) / len(cases.y))
    return np.array(path), [log_loss(cases.y, p(w)) for w in path]


@pytest.mark.parametrize(
    ("key", "step_id"),
    [
        ("sigmoid", "your-line"),
        ("loss", "beat-the-coin"),
        ("loss", "how-sure"),
        ("training", "map"),
    ],
)
def test_a_good_line_meets_the_goal_whatever_the_students_seed(key, step_id):
    for seed in range(50):
        scene = scene_of(key, step_id, seed)
        assert not scene.reached(scene.start)
        assert scene.reached(by_hand.with_line(scene.start, best_line(scene.start)))


def test_the_slider_alone_can_be_too_unsure_just_right_or_too_sure():
    scene = scene_of("loss", "how-sure")
    tried = [by_hand.with_sureness(scene.start, sure) for sure in (1, 2, 4)]
    assert [scene.reached(one) for one in tried] == [False, True, False]
    assert len({by_hand.attempt(one).wrong_count for one in (scene.start, *tried)}) == 1


def test_each_step_downhill_is_shorter_than_the_last():
    path, losses = walk(scene_of("training", "downhill").start, 1.5, 12)
    assert (np.diff(np.linalg.norm(np.diff(path, axis=0), axis=1)) < 0).all()
    assert losses[3] > 0.4 > losses[-1]


def test_a_giant_step_overshoots_and_only_a_middling_rate_arrives_in_three():
    scene = scene_of("training", "too-large-step")
    before, after = walk(scene.start, 30, 1)[1]
    assert after > 3 * before and f"{before:.2f} to {after:.2f}" in scene.say(scene.step.working)
    scene = scene_of("training", "good-rate")
    for rate, arrives in ((1.5, False), (3, True), (5, True), (10, False)):
        assert (walk(scene.start, rate, 3)[1][-1] <= 0.4) == arrives
        walked = by_hand.stepped(scene.start.set(HandLine.hand_rate.to(float(rate))), 3)
        assert scene.reached(walked) == arrives != bool(scene.nudge(walked))


def test_forgotten_brackets_are_named():
    verdict = answer_check.judge(scene_of("loss", "loss-mean-penalty"), "0.11+0.05+0.05+3.91/4")
    assert not verdict.right and "brackets" in verdict.feedback


def test_carrying_the_point_to_the_bottom_is_not_walking_there():
    scene = scene_of("training", "good-rate")
    carried = by_hand.with_line(scene.start, best_line(scene.start))
    assert not scene.reached(carried) and "Start again" in scene.nudge(carried)


def test_a_batch_lowers_the_loss_on_any_students_rows():
    for seed in range(50):
        scene = scene_of("training", "let-it-run", seed)
        assert scene.value("training_loss") < np.log(2) and scene.reached(scene.end)
