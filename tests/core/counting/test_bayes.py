from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.naive_bayes import CategoricalNB

from chancelab_core.counting import bayes, naive_bayes, spam
from chancelab_core.counting.conditioning import animals
from chancelab_core.data.table import Column, Table
from chancelab_core.experiment.counting_examples import Clerks, example_table
from chancelab_core.support.errors import InputError

PATIENTS = naive_bayes.tally(example_table("patients"), "diagnosis")


def test_a_house_pet_is_more_likely_a_dog_and_a_winged_animal_never():
    chance = animals().chance
    assert chance("dog", {}) == F(10, 50)
    assert chance("dog", {"house pet": True}) == F(9, 20)
    assert chance("dog", {"wings": True}) == 0
    assert chance("dog", {"wings": True, "fur": True}) is None


@pytest.mark.parametrize(
    ("seen", "aisha"), [("nothing", F(3, 5)), ("red", F(1, 2)), ("no red", F(2, 3))]
)
def test_the_two_clerks(seen, aisha):
    assert Clerks(seen=seen).weighing.posteriors == (aisha, 1 - aisha)


def test_the_clerks_as_joints_and_as_whole_days():
    assert Clerks().weighing.joints == (F(1, 5), F(1, 5))
    assert bayes.in_days((F(3), F(2)), (F(1, 3), F(1, 2))) == (5, [(1, 2), (1, 1)])
    assert bayes.in_days((F(3), F(2)), (F(1, 2), F(1, 2))) == (10, [(3, 3), (2, 2)])


def test_conditioning_on_the_impossible_is_undefined():
    assert Clerks(red_a=F(0), red_b=F(0)).weighing.posteriors is None
    assert Clerks(days_a=F(0), days_b=F(0)).weighing is None


@pytest.mark.parametrize(
    ("known", "plain", "smoothed"),
    [
        ({}, F(1, 2), F(1, 2)),
        ({"cough": "yes"}, F(3, 4), F(2, 3)),
        ({"tiredness": "no"}, F(1, 3), F(2, 5)),
        ({"cough": "yes", "fever": "yes"}, F(9, 11), F(8, 11)),
        ({"Cough": "TRUE", "fever": "1", "tiredness": "unknown"}, F(9, 11), F(8, 11)),
        ({"cough": "yes", "fever": "yes", "difficulty breathing": "no"}, F(3, 5), F(4, 7)),
    ],
)
def test_the_patients(known, plain, smoothed):
    assert PATIENTS.classes == ("sick", "healthy")
    assert PATIENTS.classify(known, smooth=False).posteriors[0] == plain
    assert PATIENTS.classify(known, smooth=True).posteriors[0] == smoothed


def test_each_observation_has_its_move():
    factors = PATIENTS.classify({"fever": "yes", "cough": "yes"}, False).factors
    assert [factor.move(0) for factor in factors] == [F(3, 4) - F(1, 2), F(9, 11) - F(3, 4)]


def test_likelihood_zero_for_every_class_is_undefined_and_points_at_smoothing():
    table = Table.of_words(["a", "b", "class"], [["yes", "no", "x"], ["no", "yes", "y"]])
    tallies, known = naive_bayes.tally(table, "class"), {"a": "yes", "b": "yes"}
    verdict = tallies.classify(known, smooth=False)
    assert verdict.posteriors is None
    assert "Smoothing" in verdict.why_undefined
    assert tallies.classify(known, smooth=True).posteriors == (F(1, 2), F(1, 2))


def test_an_empty_cell_is_unknown_not_absent():
    rows = [["yes", "x"], ["", "x"], ["yes", "y"], ["no", "y"]]
    verdict = naive_bayes.tally(Table.of_words(["a", "c"], rows), "c").classify({"a": "yes"}, False)
    assert verdict.factors[0].counts == [(1, 1), (1, 2)]
    assert verdict.posteriors[0] == F(2, 3)


def test_a_numeric_column_is_cut_at_its_median():
    table = Table((Column("age", np.array([1.0, 2, 3, 10])), Column.of_words("c", "xxyx")))
    tallies = naive_bayes.tally(table, "c")
    assert tallies.columns[0].values == ("≤ 2.5", "> 2.5")
    assert tallies.classify({"age": "7"}, False).posteriors == (F(1, 2), F(1, 2))


@pytest.mark.parametrize(
    ("known", "cause"), [({"rash": "yes"}, "rash"), ({"cough": "often"}, "often")]
)
def test_an_observation_that_the_table_does_not_know_is_named(known, cause):
    with pytest.raises(InputError, match=cause):
        PATIENTS.classify(known, False)


@given(st.integers(0, 999))
def test_smoothed_naive_bayes_agrees_with_scikit_learn(seed):
    cells = np.random.default_rng(seed).permuted(
        np.tile([[0] * 4, [1] * 4, [2] * 4, [2] * 4], (4, 1)), axis=0
    )
    table = Table(
        tuple(Column(n, 1.0 * v, ("p", "q", "r")) for n, v in zip("abcy", cells.T, strict=True))
    )
    found = naive_bayes.tally(table, "y").classify({"a": "p", "b": "r", "c": "q"}, True).posteriors
    wanted = CategoricalNB(alpha=1).fit(cells[:, :3], cells[:, 3]).predict_proba([[0, 2, 1]])[0]
    assert list(map(float, found)) == pytest.approx(wanted)


def test_the_spam_filter_counts_only_seen_words_of_the_message():
    learnt = spam.learn(example_table("messages"))
    verdict = learnt.classify("FREE free zebra!", smooth=True)
    # "free" is in 4 of 8 spam messages and 1 of 12 wanted ones.
    junk, wanted = F(8, 20) * F(5, 10), F(12, 20) * F(2, 14)
    assert verdict.posteriors[0] == junk / (junk + wanted)
    assert learnt.unseen("FREE free zebra!") == ["zebra"]
    assert learnt.classify("", smooth=True).posteriors[0] == F(8, 20)


def test_a_side_of_the_median_stays_chosen_when_the_median_moves():
    table = Table((Column("x", np.array([1, 2, 3, 4.2, 5, 6])), Column.of_words("c", "aabbba")))
    assert naive_bayes.tally(table, "c").still_valid({"x": "> 3.5", "gone": "yes"}) == {
        "x": "> 3.6"
    }
