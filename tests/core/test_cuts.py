from fractions import Fraction as F

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from chancelab_core import naive_bayes
from chancelab_core.table import Column, Table


def tallied(numbers, labels):
    columns = Column("x", np.array(numbers, dtype=float)), Column.of_words("y", labels)
    return naive_bayes.tally(Table(columns), "y")


def test_a_median_that_is_the_largest_value_is_not_the_cut():
    tallies = tallied([1, 2, 3, 3, 3, 3], "aaabbb")
    assert tallies.columns[0].values == ("≤ 2", "> 2")
    assert tallies.classify({"x": "3"}, smooth=False).posteriors == (F(1, 4), F(3, 4))


@given(st.lists(st.integers(-2, 3), min_size=2, max_size=12).filter(lambda x: len(set(x)) > 1))
def test_no_cut_leaves_a_side_empty(numbers):
    (counts,) = tallied(numbers, "a" * len(numbers)).columns[0].counts
    assert len(counts) == 2 and all(counts)
