"""The tree, against scikit-learn, brute force and hand calculation."""

from dataclasses import replace
from fractions import Fraction
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.metrics import log_loss
from sklearn.tree import DecisionTreeClassifier

from chancelab_core.classifiers import tree_regions
from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.classifiers.tree_nodes import Node, Question
from chancelab_core.counting import splits
from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.data.synthetic import synthetic
from chancelab_core.document.document import Document
from chancelab_core.experiment import tree_results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing.samples import load_sample
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Cancelled
from known_tables import load, manifest

COLOUR = Feature("colour", levels=tuple("abcdefghijklm"), indicators=(1,))


def table(x, y, *features):
    x = np.array(x, float).reshape(len(y), -1)
    rows = Rows(x, np.array(y, bool), np.arange(len(y)))
    features = features or tuple(Feature(f"c{at}") for at in range(x.shape[1]))
    return Data("table", features, rows, rows, rows.take(np.arange(0)))


def score(yes, y):
    groups = [(int(y[side].sum()), int(side.sum())) for side in (yes, ~yes)]
    return sum(Fraction(2 * k * (n - k), n) for k, n in groups) / len(y)


@pytest.mark.parametrize(("depth", "least"), [(1, 1), (3, 1), (5, 25)])
@pytest.mark.parametrize("tied", [False, True])
def test_it_gives_scikit_learns_probabilities(depth, least, tied):
    random = np.random.default_rng(4)
    x = random.normal(size=(4_000, 4))
    x = np.round(4 * x) / 4 if tied else x.astype(np.float32).astype(float)
    y = random.random(4_000) < 1 / (1 + np.exp(x[:, 2] - x[:, 0] * x[:, 1]))
    data, unseen = table(x[:3_000], y[:3_000]), table(x[3_000:], y[3_000:]).training
    peer = DecisionTreeClassifier(max_depth=depth, min_samples_leaf=least, random_state=0)
    peer.fit(x[:3_000], y[:3_000])
    tree, leaf = TreeModel.grown(data, depth, least), peer.apply(unseen.values)
    p, n = peer.predict_proba(unseen.values)[:, 1], peer.tree_.n_node_samples[leaf]
    assert replace(tree, smooth=False).estimates(data, unseen).p == pytest.approx(p)
    assert tree.estimates(data, unseen).p == pytest.approx((p * n + 1) / (n + 2))


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    st.lists(
        st.tuples(st.integers(0, 5), st.integers(0, 4), st.booleans()), min_size=2, max_size=30
    ),
    st.integers(1, 3),
)
def test_every_question_is_the_best_of_all_that_could_be_asked(cases, least):
    cases = np.array(cases)
    data = table(cases[:, :2], cases[:, 2], Feature("size"), COLOUR)
    tree = TreeModel.grown(data, 3, least)
    for node in (one for one in tree.nodes if one.depth < 3 and one.is_mixed):
        rows = data.training.take(tree.reaching(data.training, node.number))
        size, colour = rows.values.T
        sides = [size <= cut for cut in range(6)]
        sides += [np.isin(colour, some) for n in (1, 2) for some in combinations(range(5), n)]
        scores = [score(yes, rows.labels) for yes in sides if min(sum(yes), sum(~yes)) >= least]
        assert bool(scores) == bool(node.question)
        if node.question:
            yes = node.question.answers(rows.values[:, node.question.feature])
            assert score(yes, rows.labels) == min(scores)


def test_many_categories_are_parted_as_scikit_learn_parts_their_shares():
    random = np.random.default_rng(1)
    colour = random.integers(0, 13, 900)
    y = random.random(900) < random.random(13)[colour]
    shares = (np.bincount(colour, y) / np.bincount(colour))[colour, None]
    data, peer = table(colour, y, COLOUR), DecisionTreeClassifier(max_depth=1).fit(shares, y)
    ours = replace(TreeModel.grown(data, 1), smooth=False).estimates(data, data.training)
    assert ours.p == pytest.approx(peer.predict_proba(shares)[:, 1])


def test_an_unseen_category_goes_with_the_larger_group():
    data = table([0, 0, 0, 1], [1, 1, 1, 0], COLOUR)
    tree = TreeModel.grown(data)
    assert tree.nested(data)["rule"] == "colour = b"
    assert tree.estimates(data, table([7], [0], COLOUR).training).p.tolist() == [4 / 5]


def test_filled_gaps_agree_with_scikit_learn(tmp_path):
    data = load(manifest(tmp_path), label="Survived", features=("Age", "Sex"), fill_missing=True)
    rows, tree = data.training, replace(TreeModel.grown(data, 2), smooth=False)
    peer = DecisionTreeClassifier(max_depth=2).fit(rows.values, rows.labels)
    expected = peer.predict_proba(data.validation.values)[:, 1]
    assert tree.estimates(data, data.validation).p == pytest.approx(expected)


def test_a_tie_goes_to_the_first_column_and_a_cut_lies_midway():
    data = table([[0.1, 5], [0.2, 6]], [0, 1])
    assert TreeModel.grown(data)[1].question == Question(0, 0.15)
    assert splits.midway(1.0, np.nextafter(1.0, 2)) == 1.0


def test_a_leaf_of_one_label_is_certain_only_without_smoothing():
    data, wrong = table([1, 2, 3], [0, 1, 1]), table([3], [0]).training
    tree = TreeModel.grown(data)
    assert tree.estimates(data, wrong).loss == pytest.approx(np.log(4))
    assert replace(tree, smooth=False).estimates(data, wrong).loss == np.inf


def test_moving_a_cut_counts_the_rows_below_it_again():
    data = table([1, 2, 3, 4, 5], [0, 0, 1, 1, 0])
    tree = TreeModel.grown(data, 2).asking(data, 1, Question(0, 4.7, own=True))
    assert [(n.number, n.positives, n.rows) for n in tree.leaves] == [
        (2, 2, 4),
        (6, 0, 0),
        (7, 0, 1),
    ]
    assert tree[6].probability(smooth=False) == 0.5
    assert tree.refitted(data) == tree
    assert [node.number for node in tree.pruned(3).nodes] == [1, 2, 3]


def test_other_rows_change_the_best_questions_but_not_the_learners_own():
    data, other = table([1, 2, 3, 4], [0, 1, 1, 1]), table([1, 2, 3, 4], [0, 0, 0, 1])
    stump = TreeModel.grown(data, 0)
    assert (
        tree_results.asking_best(data, stump, stump[1], None).refitted(other)[1].question.cut == 3.5
    )
    assert tree_results.asking_best(data, stump, stump[1], 0).refitted(other)[1].question.cut == 1.5


def test_nothing_has_seen_the_validation_or_sealed_rows():
    data = load_sample("strikes")
    flipped = {
        name: Rows(rows.values[::-1], ~rows.labels, rows.lines)
        for name, rows in (("validation", data.validation), ("sealed", data.sealed))
    }
    assert TreeModel.grown(replace(data, **flipped), 6) == TreeModel.grown(data, 6)
    with pytest.raises(InputError, match="No training or validation row"):
        tree_results.case_on_line(data, int(data.sealed.lines[0]))


def test_the_losses_by_depth_are_those_of_trees_grown_to_each():
    data = load_sample("penguins")
    curves = tree_results.depth_curves(data, 1, True)
    for depth in (0, 2, 7):
        p = TreeModel.grown(data, depth).estimates(data, data.validation).p
        assert curves.validation[depth] == pytest.approx(log_loss(data.validation.labels, p))
    assert curves.overfits


def test_the_regions_hold_the_rows_of_their_leaves():
    random = np.random.default_rng(2)
    x = np.column_stack([random.random(200), random.integers(0, 13, 200)])
    data = table(x, random.random(200) < 0.5, Feature("size"), COLOUR)
    tree = TreeModel.grown(data, 4)
    found = tree_regions.regions(tree, 1, (0, 1), ((0, 1), (-0.5, 12.5)))
    for number in found.undivided:
        inside = [
            np.any([(low < values) & (values <= high) for low, high in stretches], axis=0)
            for values, stretches in zip(x.T, found.of[number], strict=True)
        ]
        assert np.all(inside, axis=0).sum() == tree[number].rows


def test_a_tree_survives_saving(tmp_path):
    data = load_sample("strikes")
    tree = TreeModel.grown(data, 4, 3).pruned(2)
    chancelab_file.save(Document(Experiment.start(data).with_model(tree)), tmp_path / "a.chancelab")
    assert chancelab_file.load(tmp_path / "a.chancelab").experiment.model == tree


@pytest.mark.parametrize(
    "nodes",
    [
        [],
        [(1, 4, 5)],
        [(1, 4, 2, Question(0, 1.0))],
        [(1, 4, 2, Question(0, 1.0)), (2, 1, 1), (3, 2, 1)],
        [(1, 4, 2, Question(2, 1.0)), (2, 2, 1), (3, 2, 1)],
        [(1, 4, 2, Question(0, None, (1,))), (2, 2, 1), (3, 2, 1)],
    ],
)
def test_a_damaged_tree_is_refused(nodes):
    with pytest.raises(InputError):
        Experiment(synthetic(), TreeModel(tuple(Node(*one) for one in nodes)))


def test_growing_can_be_cancelled():
    def stop(share):
        if share > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        TreeModel.grown(synthetic(), progress=stop)
