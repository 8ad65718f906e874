"""Groups and accuracy in the window, the import dialog, the command and the report."""

import json

import numpy as np
import pandas as pd
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy.special import expit
from sklearn import metrics

from chancelab.importer.dialog import ImportDialog
from chancelab.main import main
from chancelab.report.content import groups_section as report
from chancelab.report.content.blocks import Table, Words
from chancelab_core.course.classroom import enrolling
from chancelab_core.data import synthetic
from chancelab_core.data.scenarios import scenario
from chancelab_core.experiment import groups
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing.samples import samples
from chancelab_core.saving import chancelab_file

FORECASTS = "p,y,town\n0.9,1,north\n0.6,0,north\n0.2,1,south\n0.1,0,south\n0.7,1,south\n"


@pytest.fixture
def two(lab):
    lab.go("groups")
    lab.click("scenario")
    return lab.settle()


def labels_and_estimates(experiment):
    rows, model = experiment.data.validation, experiment.history.latest
    return rows.labels, expit(rows.values @ model.weights + model.bias)


def expected_counts(experiment, thresholds):
    (y, p), members = labels_and_estimates(experiment), experiment.data.validation.groups
    matrices = (
        metrics.confusion_matrix(y[members == at], p[members == at] >= threshold).ravel()
        for at, threshold in enumerate(thresholds)
    )
    return [f"{tp} · {fn} · {fp} · {tn}" for tn, fp, fn, tp in matrices]


def test_a_visit_shows_the_halves_of_a_number_and_changes_nothing(lab):
    before = lab.experiment
    lab.go("groups")
    assert lab.part("table").texts()[0][1].startswith("x₁ < ") and lab.experiment is before


def test_one_line_serves_all_until_each_group_has_its_own(two):
    two.drag("chart", (0.5, 0), (0.4, 0))
    assert two.rows("table")[1][1:] == expected_counts(two.experiment, (0.4, 0.4))
    two.click("group_thresholds", "One for each")
    two.settle().drag("chart", (0.4, -1), (0.55, -1), (0.7, 0))
    assert two.rows("table")[1][1:] == expected_counts(two.experiment, (0.4, 0.7))
    two.bench.undo()
    assert two.rows("table")[0][1:] == ["0.4", "0.4"]


def test_a_groups_threshold_can_be_typed_or_moved_by_keys_and_a_bad_one_is_refused(two):
    two.click("group_thresholds", "One for each")
    two.settle().type_in_cell("table", 0, 1, "25%")
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right):
        QTest.keyClick(two.part("chart"), key)
    two.type_in_cell("table", 0, 2, "7")
    assert two.experiment.settings.group_thresholds == (0.25, 0.51) and "threshold" in two.notice
    two.go("final")
    assert not two.part("seal").isEnabled() and "cannot vouch" in two.page.story.text()


def test_each_group_has_its_own_calibration_dots(two):
    two.click("view", "Calibration")
    (y, p), members = labels_and_estimates(two.experiment), two.experiment.data.validation.groups
    for at, (_, series) in enumerate(two.part("calibration").series):
        own = members == at
        fractions = pd.Series(y[own]).groupby(np.floor(5 * p[own])).mean()
        assert series.dots.y == pytest.approx(fractions.to_numpy())
    assert at == 1


def test_a_threshold_fixed_by_the_teacher_holds_for_every_group(lab, assign):
    document = chancelab_file.load(assign("threshold", fixed={"threshold": 0.3}))
    lab.bench.open(enrolling.enrol(document.assignment, "Ada").own_work, None)
    lab.go("groups")
    lab.bench.edit(lambda one: groups.with_thresholds(one, (0.1, 0.9)))
    assert "fixed" in lab.notice and not lab.part("group_thresholds").isEnabled()


def test_decide_sets_accuracy_beside_acting_on_none_on_request(lab):
    lab.train().go("decide")
    assert not lab.part("accuracy").isVisible()
    lab.click("show_accuracy")
    y, p = labels_and_estimates(lab.experiment)
    acted = p >= 0.5
    expected = (np.mean(y == acted), np.mean(~y), np.mean(~acted[~y]), metrics.f1_score(y, acted))
    assert [float(row[2]) for row in lab.rows("accuracy")] == pytest.approx(expected, abs=5.1e-4)


def test_the_cost_of_acting_on_none_is_named_within_a_short_chart(lab):
    chart = lab.train().go("sweep").chart
    chart.setFixedHeight(130)
    lab.settle()
    chart.grab()
    top = chart.position(1, chart.spans[1][1]).y() - 2
    assert chart.notes[1].item.textItem.sceneBoundingRect().top() >= top - 1


def test_the_dialog_guesses_no_group_and_keeps_the_chosen_one_from_the_model(lab, monkeypatch):
    def execute(dialog):
        assert dialog.question.group.currentText() == "no column"
        assert dialog.question.group.findText("bill_length_mm") < 0
        lab.choose(dialog.question.group, "island")
        return True

    monkeypatch.setattr(ImportDialog, "exec", execute)
    lab.window.files.open(samples()["penguins"].path)
    assert "island" not in [one.name for one in lab.settle().experiment.data.features]
    lab.go("groups")
    assert sorted(lab.part("table").texts()[0][1:]) == ["Biscoe", "Dream", "Torgersen"]


def test_the_command_lists_each_group_of_another_models_probabilities(tmp_path, capsys):
    (path := tmp_path / "p.csv").write_text(FORECASTS)
    command = ["run", "--predictions", str(path), "--probability", "p", "--label", "y"]
    assert main([*command, "--group", "town"]) == 0
    result = json.loads(capsys.readouterr().out)
    scores = [result["decision"][name] for name in ("accuracy", "specificity", "f1")]
    assert scores == pytest.approx([3 / 5, 1 / 2, 4 / 6])
    found = [(one["group"], one["rows"], one["cost"]) for one in result["groups"]]
    assert found == [("north", 2, 1), ("south", 3, 3)]
    assert result["groups"][0].keys() >= result["decision"].keys()
    assert main(command) == 0 and "groups" not in json.loads(capsys.readouterr().out)


def test_the_report_has_groups_only_if_asked_and_says_that_their_thresholds_are_untested():
    assert not list(report.blocks("Own", Experiment.start()))
    experiment = Experiment.start(synthetic.synthetic(scenario("groups"))).fitted()
    blocks = list(report.blocks("Own", groups.with_thresholds(experiment, (0.3, 0.6))))
    table = next(one for one in blocks if isinstance(one, Table))
    assert table.rows[1][1:] == expected_counts(experiment, (0.3, 0.6))
    assert any(isinstance(one, Words) and "No final test" in one.text for one in blocks)
