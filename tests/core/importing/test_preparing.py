import numpy as np
import pandas as pd
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import log_loss

from chancelab_core.importing.choices import plan
from chancelab_core.importing.counting_tables import to_messages, to_table
from chancelab_core.importing.origin import read_file, read_text
from chancelab_core.importing.prepare import prepare, resplit
from chancelab_core.importing.samples import load_sample, samples
from chancelab_core.models import logistic, training
from chancelab_core.support.errors import InputError
from data_files import DATA

EXAM = DATA / "exam"


def source_of(**columns):
    return read_text(pd.DataFrame(columns).to_csv(index=False))


def prepared(source, **choices):
    return prepare(source, plan.guess(source, **choices))


def pupils(rows=300, **more):
    place = np.arange(rows)
    return source_of(hours=place * 7 % 31 / 2, **more, passed=np.where(place % 3, "no", "yes"))


def sets(data):
    return data.training, data.validation, data.sealed


def test_the_exam_is_guessed_whole():
    assert plan.guess(read_file(EXAM / "clean.csv")) == plan.Plan(
        "passed", "yes", ("hours", "sleep", "séance"), None, (0.5, 0.5, 0), 0
    )


def test_rows_with_missing_cells_are_left_out_and_listed():
    data = prepared(read_file(EXAM / "missing-cells.csv"))
    assert data.left_out == (5, 12, 19, 27)
    assert list(map(len, sets(data))) == [18, 18, 0]
    assert "4 rows with a missing value were left out: lines 5, 12, 19 and 27." in data.all_notes
    assert any("fewer than 200 rows" in note for note in data.all_notes)


def test_text_among_numbers_fails_only_when_its_column_is_used():
    source = read_file(EXAM / "refuse-text-in-numbers.csv")
    with pytest.raises(InputError, match=r"Line 8, column “hours”: “7.5h”"):
        prepared(source, features=["hours"])
    assert "“hours” was left out. Line 8, column “hours”: “7.5h”" in prepared(source).notes[0]
    assert prepared(source, features=[" SLEEP"]).input_names == ["sleep"]


def test_a_third_label_is_listed_or_set_against_the_rest():
    source = read_file(EXAM / "refuse-third-label.csv")
    with pytest.raises(InputError, match=r"“no” \(25\), “yes” \(14\), “maybe” \(1\)"):
        prepared(source)
    data = prepared(source, positive="YES")
    assert data.classes == ("not yes", "yes")
    assert data.training.labels.sum() + data.validation.labels.sum() == 14


@pytest.mark.parametrize(
    ("common", "rare", "positive"),
    [("1.0", "0", "1"), ("Yes", "No", "Yes"), ("TRUE", "FALSE", "TRUE"), ("well", "ill", "ill")],
)
def test_positive_is_one_yes_or_true_and_otherwise_the_rarer(common, rare, positive):
    assert plan.guess(source_of(x=[3, 1, 4], y=[common, rare, common])).positive == positive


def test_unsuitable_columns_are_left_out_visibly():
    source = pupils(
        PupilId=np.arange(300) * 13,
        code=[f"p{i}" for i in range(300)],
        day=pd.date_range("2024-01-01", periods=300),
        year=2024,
        siblings=["0", "1", "2", "3+"] * 75,
    )
    assert plan.column_notes(source, plan.guess(source)) == {
        "hours": "number",
        "PupilId": "left out: looks like an identifier",
        "code": "left out: looks like an identifier",
        "day": "left out: looks like a date or time",
        "year": "left out: constant",
        "siblings": "4 categories",
        "passed": "label",
    }
    assert "The column “year” was left out (constant)." in prepared(source).all_notes
    assert "“year” is constant" in prepared(source, features=["hours", "year"]).all_notes[-1]


def test_an_unknown_name_is_answered_with_the_columns():
    with pytest.raises(InputError, match="hours, passed"):
        plan.guess(pupils(), label="grade")


def test_the_split_is_stratified_disjoint_and_scaled_by_training_rows():
    data = prepared(pupils())
    assert [(len(r), r.labels.sum()) for r in sets(data)] == [(180, 60), (60, 20), (60, 20)]
    assert sorted(np.concatenate([r.lines for r in sets(data)])) == list(range(2, 302))
    hours = pd.Series((data.training.lines - 2) * 7 % 31 / 2)
    assert data.features[0].centre == pytest.approx(hours.mean())
    assert data.features[0].scale == pytest.approx(hours.std(ddof=0))
    assert prepared(pupils(), positive="no").sample == data.sample


def test_a_fresh_split_depends_only_on_the_rows_and_the_seed():
    source = pupils(room=[f"r{i // 2 if i < 40 else 0}" for i in range(300)])
    first, direct = prepared(source, seed=1), prepared(source, seed=2)
    again = resplit(first, 2)
    assert first.sample == again.sample == direct.sample  # one table, one seal
    assert (again.features, again.notes) == (direct.features, direct.notes)
    np.testing.assert_array_equal(again.training.values, direct.training.values)


@pytest.mark.parametrize("held", ["validation", "sealed"])
def test_an_unseen_category_is_mentioned_unless_it_is_sealed(held):
    rooms = ["a", "b", "b", "b"] * 75
    rooms[getattr(prepared(pupils()), held).lines[0] - 2] = "attic"
    data = prepared(pupils(room=rooms))
    assert data.input_names == ["hours", "room=a"]
    assert any("attic" in note for note in data.all_notes) == (held == "validation")


def test_a_split_is_typed_in_any_usual_way():
    for text in ("60/20/20", "60,20,20", "0.6,0.2,0.2", "0,6/0,2/0,2", "60% 20% 20%"):
        assert plan.parse_split(text) == (0.6, 0.2, 0.2)
    assert plan.parse_split("50/50") == (0.5, 0.5, 0)
    for text in ("", "60/20", "90/0/10", "120/-20", "half"):
        with pytest.raises(InputError):
            plan.parse_split(text)


def test_predictions_are_all_validation_rows():
    source = source_of(p=["73%", "0.2", "?"], y=[1, 0, 1])
    assert plan.guess_probability(source, "y") == "p"
    assert plan.guess_probability(pupils(), "passed") is None
    data = prepared(source, probability="P")
    assert data.predictions and data.left_out == (4,)
    assert data.validation.values.tolist() == [[0.73], [0.2]]
    with pytest.raises(InputError, match=r"Line 3.*“73” is not a probability"):
        prepared(source_of(p=[0.2, 73], y=[1, 0]), probability="p")


def test_a_table_keeps_rows_with_unknown_cells():
    table = to_table(read_file(EXAM / "missing-cells.csv"))
    assert (len(table), table.column("hours").text(3)) == (40, "")
    source = pupils(id=range(300))
    assert to_table(source).names == ["hours", "passed"]
    assert to_table(source, keep=["ID"]).names == ["hours", "id", "passed"]


@pytest.mark.parametrize("header", ["", "spam\ttext\n"])
@pytest.mark.parametrize("count", [6, 9000])
def test_messages_are_found_with_or_without_a_header(header, count):
    messages = [(f"Call me, at {i}, Please", "ham" if i % 3 else "spam") for i in range(count)]
    text = header + "\n".join(f"{kind}\t{message}" for message, kind in messages)
    assert to_messages(read_text(text)) == tuple(messages)


def test_a_stray_quotation_mark_does_not_swallow_later_messages():
    text = 'ham\tsee you\nham\t"so he said\nspam\twin "big" now\nspam\tfree cash\n'
    assert [kind for _, kind in to_messages(read_text(text))] == ["ham", "ham", "spam", "spam"]


@pytest.mark.parametrize("key", samples())
def test_a_sample_trains_to_the_unpenalised_fit(key):
    sample, data = samples()[key], load_sample(key)
    assert data.all_notes[:2] == (sample.question(), sample.credit)
    x, y = data.training_cases.x[:-1].T, data.training.labels
    fit = LogisticRegression(C=np.inf, solver="newton-cholesky", tol=1e-8).fit(x, y)
    best = log_loss(y, fit.predict_proba(x))
    assert best > 0.15  # the classes overlap
    start = training.History.start(len(data.input_names))
    slow = any(feature.levels for feature in data.features)  # a rare category learns slowly
    for rate, gap in ((sample.rate, 0.01), (0.1, 0.02 if slow else 0.01)):
        model = training.train(start, data.training_cases, rate, 1000).latest
        assert logistic.loss(model, data.training_cases) == pytest.approx(best, abs=gap)


def test_the_split_follows_the_raw_random_bits_which_never_change():
    tickets = pd.Series(np.random.PCG64([5, 7]).random_raw(300), index=range(2, 302))
    yes = tickets.index % 3 == 2
    lowest = [*tickets[yes].nsmallest(60).index, *tickets[~yes].nsmallest(120).index]
    assert prepared(pupils(), seed=5).training.lines.tolist() == sorted(lowest)
