"""Groups: how they are kept with their rows, and what a threshold does to each."""

from dataclasses import replace
from io import StringIO

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy import stats
from scipy.special import expit
from sklearn import metrics

from chancelab_core.course.classroom import shared_rows
from chancelab_core.data import synthetic
from chancelab_core.data.scenarios import scenario
from chancelab_core.document.document import Document
from chancelab_core.experiment import groups, results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.importing import held
from chancelab_core.importing.choices import plan
from chancelab_core.importing.origin import read_text
from chancelab_core.importing.prepare import prepare, resplit
from chancelab_core.importing.samples import load_sample, samples
from chancelab_core.metrics import decision
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.groups import Outcome, widest_gap
from chancelab_core.saving import chancelab_file
from chancelab_core.session import Session
from chancelab_core.support.errors import InputError

TOWNS, PUPILS = ("south", "north", ""), ("Anna", "Peter", "Maria", "Hugo")
TEXT = "pupil,town,hours,passed\n" + "".join(
    f"{PUPILS[i % 4]},{TOWNS[i % 3]},{i * 7 % 60 / 4},{int(i * i % 7 < 2)}\n" for i in range(60)
)


def table(**choices):
    source = read_text(TEXT)
    return prepare(source, plan.guess(source, label="passed", **choices))


def towns_by_line(data):
    pairs = (pair for rows in data.sets for pair in zip(rows.lines, rows.groups, strict=True))
    return {line: data.group.levels[group] for line, group in pairs}


def two_groups(rows=200):
    return Experiment.start(synthetic.synthetic(scenario("groups"), 3, rows, rows)).fitted()


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.lists(st.tuples(st.sampled_from([0, 0.2, 0.5, 1]), st.booleans()), min_size=1))
def test_accuracy_specificity_and_f1_agree_with_scikit_learn(cases):
    p, y = map(np.array, zip(*cases, strict=True))
    matrix = decision.confusion(Estimates.stated(p, y), 0.5)
    found = (matrix.accuracy, matrix.specificity, matrix.f1, matrix.acting_on_none.accuracy)
    expected = (
        metrics.accuracy_score(y, p >= 0.5),
        metrics.recall_score(~y, p < 0.5, zero_division=np.nan),
        metrics.f1_score(y, p >= 0.5, zero_division=np.nan),
        np.mean(~y),
    )
    assert np.array(found, dtype=float) == pytest.approx(expected, nan_ok=True)


def test_a_group_column_is_no_feature_and_changes_neither_the_rows_nor_the_split():
    data, plain = table(group="Town"), table(features=["hours"])
    assert [one.name for one in data.features] == ["hours"] and plain.group is None
    assert data.validation.lines.tolist() == plain.validation.lines.tolist()
    assert len(table(group="town", features=["hours", "town"]).features) == 2


def test_each_row_keeps_its_group_through_another_split_other_columns_and_a_file(tmp_path):
    data = table(group="town")
    chancelab_file.save(Document(Experiment.start(data)), path := tmp_path / "a.chancelab")
    expected = {i + 2: TOWNS[i % 3] or "(missing)" for i in range(60)}
    again = prepare(held.source(data), held.plan(data))
    for one in (data, resplit(data, 9), again, chancelab_file.load(path).experiment.data):
        assert towns_by_line(one) == expected


def test_counted_cases_each_get_their_lines_group():
    source = read_text("x,side,y,n\n1,l,0,3\n2,r,1,4\n3,r,0,5\n4,l,1,2\n")
    data = prepare(source, plan.guess(source, label="y", counts="n", group="side"))
    assert "".join(side for _, side in sorted(towns_by_line(data).items())) == "lllrrrrrrrrrll"


@pytest.mark.parametrize(
    ("column", "cause"), [("passed", "holds the label"), ("hours", "too many"), ("x", "no column")]
)
def test_a_column_that_cannot_make_groups_is_refused_with_the_cause(column, cause):
    with pytest.raises(InputError, match=cause):
        table(group=column)


def test_names_are_never_picked_as_groups_and_choosing_them_brings_a_warning():
    experiment = Experiment.start(table(features=["pupil", "hours"]))
    assert groups.ways(experiment.data)[groups.way_in_use(experiment)] == "hours"
    assert any("look like names" in note for note in table(group="pupil").notes)


def test_an_assignment_shows_the_group_column_and_keeps_each_row_whole():
    shared = shared_rows.anonymous(table(group="town"), "id")
    shown = shared_rows.as_table(shared)
    assert shown.names == ["hours", "town", "passed"] and "“town”" in shared_rows.described(shared)
    rows = [",".join(one.text(row) for one in shown.columns) for row in range(60)]
    written = pd.read_csv(StringIO(TEXT)).fillna("(missing)").itertuples()
    assert sorted(rows) == sorted(f"{one.hours:g},{one.town},{one.passed}" for one in written)


def test_the_scenarios_groups_differ_in_base_rate_yet_tell_nothing_beyond_the_inputs():
    truth = scenario("groups")
    rows = synthetic.synthetic(truth, 1, 20_000).training
    plain = synthetic.synthetic(replace(truth, lean=0.0), 1, 20_000).training
    assert np.array_equal(rows.values, plain.values) and np.array_equal(rows.labels, plain.labels)
    a, b = rows.groups == 0, rows.groups == 1
    assert rows.labels[b].mean() - rows.labels[a].mean() > 0.3
    surprise = rows.labels - expit(rows.values @ (1.5, -0.8) - 0.4)
    assert abs(surprise[a].mean()) < 0.012 and abs(surprise[b].mean()) < 0.012


def test_each_groups_figures_agree_with_scikit_learn_and_scipy():
    experiment = Experiment.start(load_sample("hearts")).fitted()
    experiment = groups.with_thresholds(experiment, (0.05, 0.12))
    people = pd.read_csv(samples()["hearts"].path).iloc[experiment.data.validation.lines - 2]
    p, y = results.validation(experiment).p, (people.heart_attack == "yes").to_numpy()
    outcomes = groups.outcomes(groups.of(experiment), experiment.settings)
    for one, sex, threshold in zip(outcomes, ("female", "male"), (0.05, 0.12), strict=True):
        own = (people.sex == sex).to_numpy()
        tn, fp, fn, tp = metrics.confusion_matrix(y[own], p[own] >= threshold).ravel()
        assert (one.name, one.matrix) == (sex, decision.Confusion(tp, fp, fn, tn))
        wilson = stats.binomtest(int(fn), int(fn + tp)).proportion_ci(method="wilson")
        assert one.rates["miss_rate"].interval == pytest.approx(tuple(wilson))


def test_the_widest_gap_passes_over_a_group_that_has_no_such_rate():
    counts = {"a": (90, 0, 10, 5), "b": (0, 0, 0, 5), "c": (40, 0, 60, 5)}
    outcomes = [Outcome(name, 0.5, decision.Confusion(*one), 0.5) for name, one in counts.items()]
    gap = widest_gap(outcomes, "miss_rate")
    assert (gap.highest, gap.lowest, gap.size, gap.intervals_overlap) == ("c", "a", 0.5, False)
    assert widest_gap(outcomes[:2], "miss_rate") is None


def test_a_number_is_halved_by_the_training_rows_alone():
    data = synthetic.synthetic()
    cut = round(float(np.median(data.training.values[:, 0])), 2)
    other = replace(data.validation, labels=~data.validation.labels)
    for one in (data, replace(data, validation=other, sealed=other)):
        _, above = groups.of(Experiment.start(one))
        assert above.places.tolist() == np.flatnonzero(other.values[:, 0] >= cut).tolist()


def test_the_final_test_never_vouches_for_a_threshold_for_each_group():
    session = Session(Document(two_groups()))
    session.edit(lambda one: groups.with_thresholds(one, (0.3, 0.6)))
    assert session.document.looks == 1
    with pytest.raises(InputError, match="cannot vouch"):
        session.note(Document.with_seal_opened)
    session.undo()
    session.note(Document.with_seal_opened)
    session.edit(lambda one: groups.with_thresholds(one, (0.5, 0.5)))
    assert not session.document.spent
    session.edit(lambda one: groups.with_thresholds(one, (0.3, 0.5)))
    assert session.document.spent


def test_thresholds_are_saved_and_go_with_their_groups(tmp_path):
    experiment = groups.with_thresholds(two_groups(), (0.3, 0.6))
    chancelab_file.save(Document(experiment), path := tmp_path / "a.chancelab")
    assert chancelab_file.load(path).experiment.settings.group_thresholds == (0.3, 0.6)
    for other in (groups.grouped_by(experiment, 1), experiment.with_data(synthetic.synthetic())):
        assert other.settings.group_thresholds == ()
    with pytest.raises(InputError):
        experiment.set(Settings.group_thresholds.to((0.3, 1.5)))
