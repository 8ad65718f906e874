from fractions import Fraction as F
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier

from chancelab_core.counting import gini, splits
from chancelab_core.data.table import Column, Table
from chancelab_core.experiment.counting_examples import example_table


def test_the_known_bags():
    assert gini.gini([8, 2]) == F(32, 100)
    assert gini.gini([7]) == 0
    assert [gini.gini([3] * k) for k in range(1, 7)] == [1 - F(1, k) for k in range(1, 7)]
    assert gini.gini([0, 0]) is None


@given(st.lists(st.integers(0, 5), min_size=1, max_size=6).filter(any))
def test_gini_is_the_share_of_ordered_pairs_that_differ(counts):
    balls = [colour for colour, count in enumerate(counts) for _ in range(count)]
    assert gini.gini(counts) == F(sum(a != b for a, b in product(balls, balls)), len(balls) ** 2)


def test_drawn_pairs_close_in_on_the_index():
    pairs = gini.draw_pairs([8, 0, 2], 100_000, seed=1)
    assert gini.running_share(pairs)[-1] == pytest.approx(0.32, abs=0.005)
    assert np.array_equal(gini.draw_pairs([8, 0, 2], 10, seed=1), pairs[:10])
    assert len(gini.draw_pairs([0, 0], 10, seed=1)) == 0


def test_the_patients_split_best_on_cough_and_ties_keep_their_order():
    survey = splits.survey(example_table("patients"), "diagnosis")
    assert gini.gini(survey.sizes) == F(1, 2)
    assert [(split.column, split.gini) for split in survey.ranked] == [
        ("cough", F(3, 8)),
        ("difficulty breathing", F(3, 8)),
        ("fever", F(7, 15)),
        ("tiredness", F(7, 15)),
    ]


@given(st.lists(st.tuples(st.integers(-9, 9), st.integers(0, 2)), min_size=2, max_size=30))
def test_the_best_cut_agrees_with_a_decision_stump(rows):
    x, y = np.array(rows, dtype=float).T
    ranked = splits.survey(Table((Column("x", x.copy()), Column("y", y.copy()))), "y").ranked
    if len(set(x)) == 1:
        assert not ranked
        return
    tree = DecisionTreeClassifier(max_depth=1).fit(x[:, None], y.astype(int)).tree_
    leaves = tree.children_left < 0
    assert float(ranked[0].gini) == pytest.approx(
        tree.impurity[leaves] @ tree.n_node_samples[leaves] / len(x)
    )
    assert sum(ranked[0].groups[0]) == (x <= ranked[0].cut).sum()


@pytest.mark.parametrize(("levels", "classes"), [(5, 3), (11, 2)])
def test_the_best_grouping_of_categories_is_found(levels, classes):
    random = np.random.default_rng(levels)
    x, y = random.integers(0, levels, 120), random.integers(0, classes, 120)
    table = Table.of_words(["x", "y"], [[f"c{a}", f"k{b}"] for a, b in zip(x, y, strict=True)])

    def score(part):
        groups = (y[np.isin(x, part)], y[~np.isin(x, part)])
        return sum(len(g) * (1 - ((np.bincount(g) / len(g)) ** 2).sum()) for g in groups) / 120

    every = (part for size in range(1, levels) for part in combinations(range(levels), size))
    assert float(splits.survey(table, "y").ranked[0].gini) == pytest.approx(min(map(score, every)))


def test_unknown_values_take_no_part_and_a_cut_may_leave_one_side_empty():
    found = splits.candidates(
        Column("x", np.array([1, 2, np.nan, 4])), Column.of_words("y", "aabb")
    )
    assert (found.best.rows, found.best.gini, found.best.rule) == (3, 0, "x ≤ 3")
    assert found.at(-5).groups == ((0, 0), (2, 1))
    assert found.at(99).gini == F(4, 9)
