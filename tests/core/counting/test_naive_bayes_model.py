from dataclasses import replace
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import log_loss, roc_auc_score
from sklearn.naive_bayes import CategoricalNB
from sklearn.preprocessing import KBinsDiscretizer, OrdinalEncoder

from chancelab_core.classifiers.folds import out_of_fold
from chancelab_core.classifiers.naive_bayes_model import NaiveBayesModel
from chancelab_core.counting import naive_bayes
from chancelab_core.counting.ranges import Grouping
from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.data.synthetic import synthetic
from chancelab_core.document.document import Document
from chancelab_core.experiment import clues, double_counting, results
from chancelab_core.experiment.counting_examples import example_table
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file
from chancelab_core.support import codec
from chancelab_core.support.errors import InputError
from known_tables import load, manifest

COLOUR = Feature("colour", levels=("red", "green", "blue"), indicators=(1,))


def rows(values, labels=None):
    labels = [False] * len(values) if labels is None else labels
    return Rows(np.array(values, float), np.array(labels, bool), np.arange(len(values)))


def data_of(features, training, labels, validation):
    judged = rows(validation)
    return Data("table", features, rows(training, labels), judged, judged.take(np.arange(0)))


def chances(data, **recipe):
    return NaiveBayesModel.counted(data, **recipe).estimates(data, data.validation).p


def theirs(training, labels, cases):
    return CategoricalNB(alpha=1).fit(training, labels).predict_proba(cases)[:, 1]


@pytest.mark.parametrize("ranges", [2, 3, 5, 20])
def test_ranges_and_counts_are_scikit_learns(ranges):
    data = synthetic(training_rows=600)
    data = replace(data, validation=data.training)
    groups = KBinsDiscretizer(ranges, encode="ordinal").fit_transform(data.training.values)
    expected = theirs(groups, data.training.labels, groups)
    assert chances(data, ranges=ranges) == pytest.approx(expected, abs=1e-11)


def test_a_table_with_ties_gaps_and_categories_agrees_with_scikit_learn(tmp_path):
    features = ["Pclass", "Sex", "Age", "Parch", "Fare", "Embarked"]
    data = load(manifest(tmp_path), label="Survived", features=features, fill_missing=True)
    model, values = NaiveBayesModel.counted(data), data.training.values
    groups = np.transpose(
        [
            np.digitize(column, clue.grouping.cuts, right=True) if clue.grouping.cuts else column
            for clue, column in zip(model.clues, values.T, strict=True)
        ]
    )
    groups = OrdinalEncoder().fit_transform(groups)
    expected = theirs(groups, data.training.labels, groups)
    assert model.estimates(data, data.training).p == pytest.approx(expected, abs=1e-11)


def test_a_value_that_training_never_saw_adds_no_factor():
    training, labels = [[0, 1], [0, 1], [1, 2], [1, 1], [0, 2]], [1, 1, 0, 0, 0]
    data = data_of((COLOUR, Feature("n")), training, labels, [[2, 1], [0, 7], [2, 7]])
    x = np.array(training) - [0, 1]
    expected = [*theirs(x[:, 1:], labels, [[0]]), *theirs(x[:, :1], labels, [[0]]), 2 / 5]
    assert chances(data) == pytest.approx(expected)
    assert clues.of_validation_row(NaiveBayesModel.counted(data), data, 0) == {"n": "1"}


@pytest.mark.parametrize("label", [0, 1])
def test_training_rows_of_one_label_give_certainty(label):
    data = data_of((Feature("n"),), [[1], [2]], [label] * 2, [[1], [5]])
    assert chances(data).tolist() == [label] * 2
    assert NaiveBayesModel.counted(data).can_be_certain


def test_a_fraction_that_equals_the_threshold_is_not_a_hair_below_it():
    data = data_of((Feature("n"),), [[0], [0], [1], [1]], [1, 1, 0, 0], [[0], [1]])
    assert chances(data).tolist() == [0.75, 0.25]


@given(st.lists(st.integers(-9, 9), min_size=1, max_size=40), st.integers(2, 8))
def test_no_range_is_empty_and_few_numbers_are_categories(numbers, ranges):
    cells = np.array([*numbers, np.nan]) / 10
    grouping = Grouping.of_numbers(cells, ranges)
    (counts,) = grouping.count(cells, np.zeros(len(cells), np.int64), 1)
    assert all(counts) and sum(counts) == len(numbers) and len(counts) <= ranges
    assert bool(grouping.cuts) == (len(set(numbers)) > ranges)
    assert len(set(grouping.names(()))) == len(counts)


def test_cuts_are_round_numbers_and_a_number_on_a_cut_goes_below():
    grouping = Grouping.of_numbers(np.array([0.11, 0.93, 1.27, 2.51, 2.58, 4.4]), 3)
    assert grouping.names(()) == ("≤ 1", "(1, 2.54]", "> 2.54")
    assert grouping.places(np.array([1, 1.01, 2.54, 99])).tolist() == [0, 1, 1, 2]


def test_numbers_that_differ_in_their_last_digit_keep_ranges_and_names_of_their_own():
    cells = 1 + np.arange(6) * 2.0**-52
    grouping = Grouping.of_numbers(cells, 3)
    assert grouping.places(cells).tolist() == [0, 0, 1, 1, 2, 2]
    assert len(set(grouping.names(()))) == 3


@pytest.mark.parametrize("twice", [None, "x2"])
def test_the_model_gives_what_the_page_works_out_in_fractions(twice):
    data = synthetic()
    model = clues.Recipe(4, twice).model(data)
    table = naive_bayes.tally(results.training_table(data), "label", ranges=4)
    for row, p in enumerate(model.estimates(data, data.validation).p):
        case = dict(zip(("x1", "x2"), map(str, data.validation.values[row]), strict=True))
        assert p == pytest.approx(table.classify(case, True, twice).posteriors[0], abs=1e-11)


def test_a_cough_counted_twice():
    patients = naive_bayes.tally(example_table("patients"), "diagnosis")
    assert patients.verdict({"cough": "yes"}, False, "cough").posteriors[0] == F(9, 10)
    assert patients.verdict({"cough": "yes"}, False, "fever").posteriors[0] == F(3, 4)


def test_a_clue_counted_twice_is_a_copied_column_and_makes_it_too_sure():
    data = synthetic(training_rows=4000, validation_rows=4000)
    model, y = NaiveBayesModel.counted(data, twice=0), data.validation.labels
    training, cases = (
        np.transpose([np.digitize(x[:, i], model.clues[i].grouping.cuts) for i in (0, 0, 1)])
        for x in (data.training.values, data.validation.values)
    )
    p = theirs(training, data.training.labels, cases)
    once, twice = double_counting.once_and_twice(data, model, 5)
    assert (twice.loss, twice.auc) == pytest.approx((log_loss(y, p), roc_auc_score(y, p)))
    top = p >= np.quantile(p, 0.8)
    assert (twice.top_says, twice.top_has) == pytest.approx((p[top].mean(), y[top].mean()))
    assert twice.top_says > twice.top_has > once.top_says
    assert twice.loss > once.loss
    assert twice.auc == pytest.approx(once.auc, abs=0.03)


def test_no_range_or_count_has_seen_the_validation_or_sealed_rows():
    data = synthetic()
    flipped = {
        name: replace(one, values=one.values * 9, labels=~one.labels)
        for name, one in (("validation", data.validation), ("sealed", data.sealed))
    }
    other, model = replace(data, **flipped), NaiveBayesModel.counted(data, ranges=3, twice=1)
    assert model.refitted(other) == model
    assert out_of_fold(other, model).p.tolist() == out_of_fold(data, model).p.tolist()


def test_it_survives_saving_and_holds_no_name(tmp_path):
    data = load(manifest(tmp_path), label="Survived", features=["Sex", "Fare"])
    model = NaiveBayesModel.counted(data, ranges=7, twice=0)
    chancelab_file.save(Document(Experiment.start(data).with_model(model)), tmp_path / "a")
    assert chancelab_file.load(tmp_path / "a").experiment.model == model
    assert not any(name in str(codec.encode(model)) for name in ("Sex", "male", "Fare"))


@pytest.mark.parametrize(
    "damage",
    [
        lambda saved: saved.update(twice=2),
        lambda saved: saved.update(ranges=1),
        lambda saved: saved.update(clues=[]),
        lambda saved: saved["clues"].pop(),
        lambda saved: saved["clues"][0]["ones"].pop(),
        lambda saved: saved["clues"][0].update(ones=[31, -1, 0, 0, 0]),
        lambda saved: saved["clues"][0].update(ones=[1, 1, 1, 1, 1]),
        lambda saved: saved["clues"][0]["grouping"]["cuts"].reverse(),
    ],
)
def test_damaged_counts_are_refused(damage):
    experiment = Experiment.start()
    saved = codec.encode(NaiveBayesModel.counted(experiment.data))
    damage(saved)
    with pytest.raises(InputError):
        experiment.with_model(codec.decode(NaiveBayesModel, saved))
