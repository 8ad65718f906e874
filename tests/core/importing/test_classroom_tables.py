"""Tables from a school, whose columns and titles look like something that they are not."""

from fractions import Fraction

import pytest

from chancelab_core.counting import naive_bayes
from chancelab_core.document.document import Document
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing.choices import plan
from chancelab_core.importing.counting_tables import to_table
from chancelab_core.importing.origin import read_text
from chancelab_core.importing.prepare import prepare
from chancelab_core.support.errors import InputError


def table(header, row, count=30, last=""):
    return read_text("\n".join([header, *map(row, range(count)), last]))


def hours(i):
    return f"{i * 7 % 11}.5"


def passed(i):
    return "yes" if i % 3 else "no"


def data(source, **choices):
    return prepare(source, plan.guess(source, **choices))


@pytest.mark.parametrize("name", ["quiz score", "attendance"])
def test_a_percentage_is_not_taken_for_another_models_probability(name):
    source = table(f"{name},passed", lambda i: f"{40 + i}%,{passed(i)}")
    assert plan.guess_probability(source, "passed") is None


def test_a_title_with_a_comma_is_not_the_header_and_nor_is_a_row_of_units():
    for top in ("Exam results, autumn term\nhours,passed", "hours,passed\n(h),yes/no"):
        assert table(top, lambda i: f"{hours(i)},{passed(i)}").names == ("hours", "passed")


@pytest.mark.parametrize("classes", [["7A", "7B"], ["A", "B", "C"]])
def test_the_school_class_is_not_the_label(classes):
    source = table(
        "class,hours,passed", lambda i: f"{classes[i % len(classes)]},{hours(i)},{passed(i)}"
    )
    assert plan.guess(source).label == "passed"


def test_hours_on_the_phone_are_a_feature_and_a_phone_number_is_not():
    source = table(
        "phone,hours on phone,passed", lambda i: f"{5550100 + 37 * i},{hours(i)},{passed(i)}"
    )
    assert plan.guess(source).features == ("hours on phone",)


def test_none_among_counts_is_not_dropped_as_missing():
    source = table("siblings,passed", lambda i: f"{i % 5 or 'none'},{passed(i)}")
    assert data(source).left_out == ()
    assert "none" in data(source).features[0].levels


def test_plus_is_the_positive_value():
    assert (
        plan.guess(table("hours,test", lambda i: f"{hours(i)},{'-+'[i % 3 > 0]}")).positive == "+"
    )


def test_a_class_average_is_left_out_and_another_stray_label_is_named_by_line():
    def row(i):
        return f"pupil {i},{hours(i)},{i % 2}"

    assert len(table("name,hours,passed", row, last="Class average,5.1,0.5")) == 30
    with pytest.raises(InputError, match=r"“0\.5” is on line 32"):
        data(table("name,hours,passed", row, last="Overall,5.1,0.5"), label="passed")


def test_naive_bayes_asks_about_yes_or_else_the_first_class():
    for cells, first in ((["0", "1"], "1"), (["no", "yes"], "yes"), (["sick", "healthy"], "sick")):
        source = table("hours,y", lambda i, cells=cells: f"{hours(i)},{cells[i % 2]}")
        assert naive_bayes.tally(to_table(source), "y").classes[0] == first


def test_other_features_or_another_split_do_not_reseal_a_table():
    source = table("a,b,y", lambda i: f"{hours(i) if i else ''},{i % 13}.5,{passed(i)}", 300)
    opened = Document(Experiment.start(data(source)).trained(5)).with_seal_opened()
    for choices in ({"features": ["b"]}, {"seed": 9}, {"positive": "no"}):
        assert opened.committed(opened.experiment.with_data(data(source, **choices))).opening.spent
    other = table("a,b,y", lambda i: f"{hours(i)},{i % 17}.5,{passed(i)}", 300)
    assert opened.committed(opened.experiment.with_data(data(other))).opening is None


def test_a_category_of_a_sealed_row_does_not_reach_naive_bayes():
    def make(secret):
        return data(
            table(
                "kind,y",
                lambda i: f"{'secret' if i + 2 == secret else 'ab'[i % 2]},{passed(i)}",
                300,
            )
        )

    tallies = naive_bayes.tally(results.training_table(make(make(None).sealed.lines[0])), "y")
    assert set(tallies.columns[0].values) == {"a", "b"}
    assert tallies.classify({}, False).priors[0] == Fraction(2, 3)
