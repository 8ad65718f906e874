"""The goals of the lessons on clues, bags and trees can be reached, whatever a student's rows."""

from fractions import Fraction
from itertools import combinations, product

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss
from sklearn.preprocessing import PolynomialFeatures
from sklearn.tree import DecisionTreeClassifier

from chancelab_core.classifiers.tree_nodes import Question
from chancelab_core.course.lessons import library, step_setup
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data import synthetic
from chancelab_core.data.scenarios import scenario, scenarios

SYMPTOMS = ("cough", "fever", "difficulty breathing", "tiredness")
GOALS = {
    ("naive", "two-questions"): {"given": {"cough": "yes", "difficulty breathing": "yes"}},
    ("naive", "one-more-word"): {"message": "Win free money lunch"},
    ("naive", "past-the-filter"): {"message": "Win the free prize lunch meeting"},
    ("gini", "two-draws"): {"balls": [5, 5, 0, 0, 0, 0], "pairs": 100},
    ("gini", "mixed-can"): {"balls": [2, 8, 2, 0, 0, 0]},
    ("gini", "scoring-question"): {"split_column": "cough"},
    ("gini", "drag-the-cut"): {"cut": 0.3},
    ("trees", "grow"): {"depth": 2},
    ("trees", "deeper"): {"depth": 7},
    ("trees", "best-depth"): {"depth": 3},
    ("trees", "best-degree"): {"degree": 2},
}


def scene_of(key, name, data=None):
    lesson = library.lessons(None)[key]
    return StepScene.of(lesson, next(one for one in lesson.steps if one.id == name), None, data)


def reached(scene, **state):
    return scene.reached(step_setup.apply(state, scene.start, scene.basis))


@pytest.mark.parametrize(("key", "name"), GOALS)
def test_a_goal_is_open_at_the_start_and_can_be_reached_by_every_student(key, name):
    truths = list(scenarios().values())
    for seed in range(50):
        scene = scene_of(key, name, synthetic.synthetic(truths[seed % len(truths)], seed))
        assert not scene.reached(scene.start) and reached(scene, **GOALS[key, name])


def test_only_one_pair_of_clues_is_sure_enough():
    scene = scene_of("naive", "two-questions")
    pairs = product(combinations(SYMPTOMS, 2), product(("yes", "no"), repeat=2))
    givens = [dict(zip(names, values, strict=True)) for names, values in pairs]
    assert [one for one in givens if reached(scene, given=one)] == [
        {"cough": "yes", "difficulty breathing": "yes"}
    ]
    assert not reached(scene, given=dict.fromkeys(SYMPTOMS, "yes"))


def test_forgetting_a_no_raises_the_chance():
    scene = scene_of("naive", "nobody-asked")
    assert scene.value("before.naive_posterior") == Fraction(1, 3)
    assert scene.value("naive_posterior") == Fraction(1, 2)


@pytest.mark.parametrize("message", ["", "lunch tomorrow", "a free prize for the lunch meeting"])
def test_a_message_without_the_bait_does_not_count(message):
    assert not reached(scene_of("naive", "past-the-filter"), message=message)


def test_two_colours_do_not_solve_the_puzzle_of_three():
    assert not reached(scene_of("gini", "mixed-can"), balls=[6, 6, 0, 0, 0, 0])


def test_the_best_cut_is_scikit_learns_and_the_edge_cut_changes_little():
    scene = scene_of("gini", "tiny-pure-group")
    rows = scene.start.data.training
    tree = DecisionTreeClassifier(max_depth=1).fit(rows.values[:, :1], rows.labels).tree_
    best = tree.impurity[1:] @ tree.n_node_samples[1:] / 30
    assert float(scene.value("lowest_cut_gini")) == pytest.approx(best)
    assert (rows.values[:, 0] <= scene.start.examples.clues.cut).sum() == 1
    assert 0 < tree.impurity[0] - scene.value("cut_gini") < 0.02


def smoothed_loss(data, depth, rows):
    ours = data.training
    tree = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(ours.values, ours.labels)
    leaves, theirs = tree.apply(ours.values), tree.apply(rows.values)
    p = (np.bincount(leaves, ours.labels) + 1) / (np.bincount(leaves) + 2)
    return log_loss(rows.labels, p[theirs])


def test_a_cross_near_the_middle_beats_the_greedy_tree():
    scene = scene_of("trees", "beat-greedy")
    data, tree = scene.start.data, scene.start.model
    assert scene.value("training_loss") == pytest.approx(smoothed_loss(data, 2, data.training))
    assert not scene.reached(scene.start)
    for number, feature in ((1, 0), (2, 1), (3, 1)):
        tree = tree.asking(data, number, Question(feature, 0.0, own=True))
    assert len(tree.leaves) == 4 and scene.reached(scene.start.with_model(tree))


def test_only_the_depth_with_the_lowest_validation_loss_wins():
    scene = scene_of("trees", "best-depth")
    data = scene.start.data
    losses = {depth: smoothed_loss(data, depth, data.validation) for depth in range(1, 11)}
    assert [d for d in range(11) if reached(scene, depth=d)] == [min(losses, key=losses.get)] == [3]
    assert losses[8] > smoothed_loss(data, 8, data.training)


def test_only_the_degree_with_the_lowest_validation_loss_wins():
    scene = scene_of("trees", "best-degree")
    ours, theirs = scene.start.data.training, scene.start.data.validation
    losses = {}
    for degree in (1, 2, 3, 4):
        terms = PolynomialFeatures(degree).fit_transform
        fit = LogisticRegression(C=1e9, max_iter=5_000).fit(terms(ours.values), ours.labels)
        losses[degree] = log_loss(theirs.labels, fit.predict_proba(terms(theirs.values)))
    winners = [degree for degree in range(1, 9) if reached(scene, degree=degree)]
    assert winners == [min(losses, key=losses.get)] == [2]
    assert scene.value("training_loss", {"degree": 1}) > scene.value("training_loss")


@pytest.mark.parametrize("level", [-2.0, 0.0, 1.5])
def test_the_four_corners_have_a_boundary_in_two_pieces(level):
    x1, x2 = scenario("corners").boundary(level).T
    drawn = np.isfinite(x2)
    assert -0.2 + 4 * x1[drawn] * x2[drawn] == pytest.approx(level)
    assert x1[~drawn] == pytest.approx([0], abs=1e-9)
