"""Which value is label 1, and which probabilities go with it."""

import pytest

from chancelab_core.importing.choices import plan
from chancelab_core.importing.origin import read_text
from chancelab_core.importing.prepare import prepare
from chancelab_core.support.errors import InputError


def predictions(text, **choices):
    source = read_text(text)
    return prepare(source, plan.guess(source, probability=source.names[0], **choices))


@pytest.mark.parametrize(
    ("common", "rare", "positive"),
    [
        *(("1", "2", "2"), ("2", "1", "1"), ("1", "0", "1"), ("1", "-1", "1"), ("1", "9", "9")),
        *(("1", "no", "1"), ("Oui", "Non", "Oui"), ("ja", "nein", "ja"), ("Sí", "No", "Sí")),
    ],
)
def test_one_means_yes_only_against_a_no(common, rare, positive):
    source = read_text("x,y" + f"\n3.5,{common}\n1.5,{rare}\n4.5,{common}" * 4)
    assert plan.guess(source).positive == positive


@pytest.mark.parametrize(
    ("heading", "common", "rare", "positive"),
    [
        ("p_win", "win", "loss", "win"),
        ("WinProbability", "Won", "Lost", "Won"),
        ("p_win", "W", "L", "W"),
        ("chance of passing", "passed", "failed", "passed"),
        ("p_rain", "rain", "no rain", "rain"),
        ("p_no_rain", "no rain", "rain", "no rain"),
        ("prob_0", "1", "0", "0"),
        ("p_no_show", "yes", "no", "yes"),
        ("p_model_0", "1", "0", "1"),
        ("p", "well", "ill", "ill"),
    ],
)
def test_probabilities_are_of_the_value_that_they_are_named_after(heading, common, rare, positive):
    data = predictions(f"{heading},y\n0.8,{common}\n0.3,{rare}\n0.6,{common}", label="y")
    assert data.classes[1] == positive


def test_a_note_says_when_probabilities_run_against_the_label():
    text = "p,y\n0.8,well\n0.3,ill\n0.6,well"
    assert "run against the label" in predictions(text).notes[-1]
    assert predictions(text, positive="well").all_notes == ()


def test_of_two_unnamed_sides_the_one_that_goes_with_the_label_is_guessed():
    source = read_text("prob a,prob b,y\n0.8,0.2,1\n0.3,0.7,0\n0.6,0.4,1")
    assert plan.guess_probability(source, "y") == "prob a"


@pytest.mark.parametrize(
    ("value", "positive", "classes", "labels"),
    [
        ("no", None, ("no", "yes"), 0),
        ("1", None, ("0", "1"), 2),
        ("yes", "1", ("no", "yes"), 2),
        ("dry", "rain", ("dry", "rain"), 0),
    ],
)
def test_predictions_may_have_one_outcome_only(value, positive, classes, labels):
    data = predictions(f"p,y\n0.8,{value}\n0.3,{value}", label="y", positive=positive)
    assert (data.classes, data.validation.labels.sum()) == (classes, labels)
    assert "undefined" in data.all_notes[-1]


def test_a_lone_outcome_that_says_neither_yes_nor_no_is_asked_about():
    with pytest.raises(InputError, match="Choose the positive value"):
        predictions("p,y\n0.8,dry\n0.3,dry", label="y")


def test_training_still_needs_both_labels():
    with pytest.raises(InputError, match="no value “1”"):
        plan.guess(read_text("x,y\n0.8,0\n0.3,0"), label="y", positive="1")
