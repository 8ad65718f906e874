from fractions import Fraction as F

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from chancelab_core.counting import naive_bayes, splits
from chancelab_core.data.table import Column, Table
from chancelab_core.importing.counting_tables import to_table
from chancelab_core.importing.origin import read_file
from chancelab_core.saving import json_results
from known_tables import TABLES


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


def test_a_gain_counts_for_the_share_of_rows_that_are_known():
    sparse = Column("sparse", np.array([1, *[np.nan] * 6, 2]))
    table = Table((sparse, Column.of_words("full", "pppqpqqq"), Column.of_words("y", "aaaabbbb")))
    full = Column.of_words("better", "pppppqqq")
    found = json_results.of_survey(splits.survey(Table((*table.columns, full)), "y"))["splits"]
    assert [(one["column"], one["gini"], one["rows"], one["gain"]) for one in found] == [
        ("better", 1 / 5, 8, 3 / 10),
        ("sparse", 0, 2, 1 / 2 * 2 / 8),
        ("full", 3 / 8, 8, 1 / 8),
    ]


def test_a_column_known_in_two_rows_is_not_the_best_split():
    table = to_table(read_file(TABLES / "sparse-wins-split.csv"), keep=["passed"])
    assert [one.column for one in splits.survey(table, "passed").ranked] == ["hours", "resit_mark"]
