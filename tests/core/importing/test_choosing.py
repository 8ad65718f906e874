"""The choices that can be made from a table, and the guesses that a person would make."""

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.linear_model import LogisticRegression

from chancelab_core.course.classroom import shared_rows
from chancelab_core.data.rows import Rows
from chancelab_core.document.document import Document
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing import held
from chancelab_core.importing.choices import plan
from chancelab_core.importing.origin import read_file, read_text
from chancelab_core.importing.prepare import prepare, resplit
from chancelab_core.saving import chancelab_file, csv_export
from chancelab_core.support.errors import InputError
from known_tables import TABLES, load, manifest

ALL = plan.parse_split("100")


def prepared(table, **choices):
    source = read_text(pd.DataFrame(table).to_csv(index=False))
    return prepare(source, plan.guess(source, **choices))


def names(data):
    return [feature.name for feature in data.features]


def said(data):
    return " ".join(data.all_notes)


def saved(data, folder):
    chancelab_file.save(Document(Experiment.start(data)), folder / "a.chancelab")
    return chancelab_file.load(folder / "a.chancelab").experiment.data


def test_a_passenger_list_needs_no_choice(tmp_path):
    data = load(manifest(tmp_path))
    assert (data.label, data.classes) == ("Survived", ("0", "1"))
    assert names(data) == ["Pclass", "Sex", "Age", "SibSp", "Parch", "Fare", "Embarked"]
    assert "“Cabin” was left out (mostly empty)" in said(data)
    assert "The gaps are in “Age” (178) and “Embarked” (2)." in data.notes


def test_a_booking_code_is_left_out_and_the_outcome_is_guessed():
    data = load("booking-codes.csv")
    assert (data.label, names(data)) == ("Arrived", ["Deck", "Price", "Port"])
    assert "“Booking” were left out" in said(data)


def test_all_rows_train_and_give_the_textbooks_fit():
    data = load("all-rows.csv", split=ALL)
    assert (data.row_count, len(data.training), len(data.sealed)) == (20, 20, 0)
    assert data.flatters and "flatters" in said(data)
    fit = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-10)
    fit.fit(data.training.values, data.training.labels)
    assert (fit.intercept_[0], fit.coef_[0, 0]) == pytest.approx((9.5763, -0.17907), rel=1e-4)


def test_rows_that_train_and_are_judged_are_saved_exported_and_shared_once(tmp_path):
    data = saved(load("all-rows.csv", split=ALL), tmp_path)
    assert data.flatters and data.validation_cases is data.training_cases
    csv_export.write_rows(Experiment.start(data), tmp_path / "rows.csv")
    assert pd.read_csv(tmp_path / "rows.csv")["set"].tolist() == ["training"] * 20
    given_out = shared_rows.anonymous(data, "ours")
    assert list(map(len, given_out.sets)) == [10, 10, 0]
    assert "flatters" not in said(given_out)


def test_codes_become_indicators_against_the_chosen_reference(tmp_path):
    data = load("coded-category.csv", categories=["Campus"], references=[("campus", "4")])
    for one in (data, saved(data, tmp_path), resplit(data, 3), shared_rows.anonymous(data, "ours")):
        assert (one.input_names, one.reference(0)) == (["campus=1", "campus=2", "campus=3"], "4")
    with pytest.raises(InputError, match="has no value “5”"):
        load("coded-category.csv", references=[("campus", "5")])


def test_the_reference_is_otherwise_the_commonest():
    data = prepared({"room": list("abbbcc") * 4, "y": [0, 1] * 12}, split=ALL)
    assert (data.input_names, data.reference(0)) == (["room=a", "room=c"], "b")


def test_counts_give_what_a_row_for_each_case_would():
    table = pd.read_csv(TABLES / "counts.csv")
    data, long = load("counts.csv"), prepared(table.loc[table.index.repeat(table.pop("Freq"))])
    assert (data.label, data.features) == ("result", long.features)
    for ours, theirs in zip(data.sets, long.sets, strict=True):
        np.testing.assert_array_equal(ours.values, theirs.values)
        np.testing.assert_array_equal(ours.labels, theirs.labels)
    assert "“Freq” was taken as counts" in said(data) and "repeat" not in said(data)
    for before in (data, load("counts.csv", counts="")):
        assert not Document(Experiment.start(data)).having_shown(before).sealed_rows_shown


def test_a_count_that_is_a_measurement_stays_a_feature():
    table = {"count": [3, 9, 4, 7, 1, 8], "room": list("aabbab"), "y": [0, 1] * 3}
    assert names(prepared(table)) == ["count", "room"]
    with pytest.raises(InputError, match=r"Line 3, column “count”: “2.5” is not a count"):
        prepared(table | {"count": [1, 2.5, 1, 1, 1, 1]}, counts="count")


def test_a_follow_up_question_is_left_out_and_named():
    data = load("follow-up-question.csv")
    assert (data.label, names(data), data.row_count) == ("cycles", ["age"], 48)
    assert "“bike_kind” was left out" in said(data)


def test_the_column_that_costs_rows_is_named_with_what_to_do():
    notes = load("one-gappy-column.csv").notes
    assert "The gaps are in “lab_mark” (24)." in notes
    assert "An import keeps more rows if you leave “lab_mark” out or fill the gaps." in notes


@settings(max_examples=15, derandomize=True, deadline=None)
@given(st.integers(0, 10_000))
def test_gaps_take_the_median_of_each_splits_own_training_rows(seed):
    marks = pd.read_csv(TABLES / "one-gappy-column.csv").lab_mark.set_axis(range(2, 52))
    data = resplit(load("one-gappy-column.csv", fill_missing=True), seed)
    expected = marks.fillna(marks[data.training.lines].median())
    assert Rows.joined(data.sets).values[:, 1].tolist() == expected.tolist()


def test_a_students_gaps_are_filled_from_their_own_training_rows(tmp_path):
    given_out = shared_rows.anonymous(load("one-gappy-column.csv", fill_missing=True), "ours")
    data = resplit(saved(given_out, tmp_path), 7)
    gaps = np.isin(data.training.lines, data.filled[1])
    marks = data.training.values[:, 1]
    assert len(data.filled[1]) == 24 and set(marks[gaps]) == {np.median(marks[~gaps])}


def test_a_gap_among_categories_is_a_category():
    data = prepared(
        {"room": ["a", "a", "b", None] * 5, "y": [0, 1] * 10}, fill_missing=True, split=ALL
    )
    assert (data.row_count, data.input_names) == (20, ["room=b", "room=(missing)"])


def test_a_repeated_far_value_is_pointed_out():
    assert "“hours” is 999 in 5 rows" in said(load("missing-code.csv"))
    source = read_file(TABLES / "missing-code.csv", missing=["999"])
    assert prepare(source, plan.guess(source)).row_count == 45


def test_a_region_called_na_is_pointed_out():
    assert "In “region”, “NA” was read as missing" in said(load("region-na.csv"))


def test_several_values_can_be_positive():
    for choices in ({"positive": "1", "also_positive": ["2", "3"]}, {"above_zero": True}):
        data = load("graded-label.csv", split=ALL, **choices)
        assert (data.classes, data.training.labels.sum()) == (("0", "not 0"), 21)
    two = load("graded-label.csv", positive="2", also_positive=["3"], split=ALL)
    assert (two.classes[1], two.training.labels.sum()) == ("2 or 3", 12)


def test_a_graded_last_column_named_like_a_label_is_the_label():
    source = read_text("sex,target\n" + "".join(f"{i % 2},{i % 5}\n" for i in range(40)))
    assert plan.guess_label(source) == "target"


def test_naive_bayes_gets_every_row_where_none_is_sealed():
    assert len(results.labelled_table(Experiment.start(load("small-bayes-table.csv")))[0]) == 12


def test_serial_dates_are_dates_and_wages_are_not():
    random = np.random.RandomState(0)
    table = {
        "Visit date": random.randint(38_000, 46_000, 60),
        "seen": random.randint(45_000, 45_700, 60),
        "wage": random.randint(28_000, 54_000, 60),
        "y": [0, 1] * 30,
    }
    data = prepared(table)
    assert names(data) == ["wage"]
    assert "“Visit date” and “seen” were left out (looks like a date or time)" in said(data)


def test_copied_rows_are_named_but_rows_that_are_naturally_equal_are_not(tmp_path):
    random = np.random.RandomState(0)
    once = pd.DataFrame({"a": random.rand(60), "b": random.rand(60), "y": [0, 1] * 30})
    data = prepared(pd.concat([once, once]))
    copies = np.isin(data.validation.values[:, 0], data.training.values[:, 0]).sum()
    assert f"{copies} validation rows repeat a training row" in said(data)
    for other in (prepared(once), load("coded-category.csv"), load(manifest(tmp_path))):
        assert "repeat a training row" not in said(other)


@pytest.mark.parametrize("choices", [{}, {"fill_missing": True}, {"split": ALL}])
def test_an_experiments_own_rows_give_the_same_experiment_again(tmp_path, choices):
    data = load(manifest(tmp_path), references=[("Pclass", "1")], seed=4, **choices)
    again = prepare(held.source(data), held.plan(data))
    assert (again.features, again.flatters) == (data.features, data.flatters)
    np.testing.assert_array_equal(again.sealed.lines, data.sealed.lines)
