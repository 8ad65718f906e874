"""Tables in the shapes that teachers bring, through the command and through the dialog."""

import json

import pandas as pd
import psutil
import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication
from sklearn.metrics import roc_auc_score

from chancelab.importer.dialog import ImportDialog
from chancelab.main import main
from chancelab.page import catalogue
from chancelab_core.importing.cells import workbook
from chancelab_core.importing.origin import Origin
from data_files import DATA
from driver import type_into

TABLES = DATA / "tables"


@pytest.fixture
def run(capsys):
    """The command's result, and its notes."""

    def call(name, label, *more, probability=None):
        kind = ["--probability", probability, "--predictions"] if probability else ["--data"]
        status = main(["run", *kind, str(TABLES / name), "--label", label, *more])
        out, notes = capsys.readouterr()
        return json.loads(out) if status == 0 else None, notes

    return call


@pytest.fixture
def show(lab, monkeypatch):
    """The dialog, once it has read the table."""

    def open_dialog(name):
        monkeypatch.setattr(ImportDialog, "exec", lambda dialog: dialog.show())
        dialog = ImportDialog(lab.window, Origin(TABLES / name))
        dialog.run()
        return dialog

    return open_dialog


def is_red(dialog):
    red = dialog.outcome.property("role") == "bad"
    assert dialog.accept_button.isEnabled() != red
    return red


def test_a_subscript_is_kept(run, show):
    assert run("subscript.csv", "passed")[0]["model"]["features"] == ["CO₂", "sleep"]
    assert list(show("subscript.csv").columns.items) == ["CO₂", "sleep", "passed"]


def test_ditto_marks_swallow_no_rows(run, show):
    result, _ = run("ditto.tsv", "passed")
    assert result["training"]["rows"] + result["validation"]["rows"] == 100
    assert "50 rows for training, 50 for validation" in show("ditto.tsv").outcome.text()


def test_the_chance_of_a_win_is_scored_against_wins(run, show, lab):
    name = "win-loss-forecast.csv"
    result, notes = run(name, "result", probability="p_win")
    assert (result["validation"]["auc"], notes) == (pytest.approx(0.906, abs=5e-4), "")
    assert "run against" in run(name, "result", "--positive", "loss", probability="p_win")[1]
    dialog = show(name)
    assert (dialog.question.positive.value(), dialog.question.purpose.value()) == ("win", "p_win")
    lab.choose(dialog.question.positive, dialog.question.positive.itemText(1))
    assert "run against" in dialog.outcome.text()


def test_each_side_of_a_match_gets_its_own_probability(run, show, lab):
    name = "two-sided-forecast.csv"
    table = pd.read_csv(TABLES / name)
    result, _ = run(name, "Home_Won", probability="Home_WinProbability")
    expected = roc_auc_score(table.Home_Won, table.Home_WinProbability)
    assert result["validation"]["auc"] == pytest.approx(expected)
    assert "run against" in run(name, "Home_Won", probability="Away_WinProbability")[1]
    dialog = show(name)
    assert (dialog.question.label.value(), dialog.question.purpose.value()) == (
        "Home_Won",
        "Home_WinProbability",
    )
    for label, probability in (
        ("Away_Won", "Away_WinProbability"),
        ("disputed", None),
        ("Home_Won", "Home_WinProbability"),
    ):
        lab.choose(dialog.question.label, label)
        assert dialog.question.purpose.value() == probability
    lab.choose(dialog.question.purpose, "train a model")
    lab.choose(dialog.question.label, "Away_Won")
    assert dialog.question.purpose.value() is None


def test_of_one_and_two_the_rarer_is_positive(run, show):
    assert run("one-and-two.csv", "defaulted")[0]["data"]["positive"] == "2"
    assert show("one-and-two.csv").question.positive.value() == "2"


@pytest.mark.parametrize("more", [(), ("--positive", "1")])
def test_forecasts_of_what_never_happened_are_scored(run, more):
    scores = run("no-event.csv", "rained", *more, probability="chance")[0]["validation"]
    assert (scores["brier"], scores["auc"]) == (pytest.approx(0.0875), None)


def test_forecasts_of_what_never_happened_open_on_every_page(lab, monkeypatch):
    monkeypatch.setattr(ImportDialog, "exec", lambda dialog: dialog.accept_button.isEnabled())
    lab.window.files.open(TABLES / "no-event.csv")
    data = lab.settle().experiment.data
    assert (data.label, data.classes, data.predictions) == ("rained", ("0", "1"), True)
    for key in catalogue.pages():
        lab.go(key)


def test_names_that_repeat_are_left_out(run, show):
    result, notes = run("names-repeat.csv", "passed")
    assert result["model"]["features"] == ["term", "hours"]
    assert "“name” was left out" in notes
    assert show("names-repeat.csv").plan.features == ("term", "hours")


@pytest.mark.parametrize("name", ["far-cell.xls", "far-cells.ods"])
def test_far_cells_are_refused(run, show, name):
    assert "stray cell" in run(name, "passed")[1]
    dialog = show(name)
    assert is_red(dialog) and "stray cell" in dialog.outcome.text()


def test_cancel_leaves_nothing_of_a_workbook_loading(lab, show, jobs, monkeypatch):
    monkeypatch.setattr(workbook, "_ALLOWANCE", 10**10)
    timer = QTimer(interval=10)
    timer.timeout.connect(lambda: (box := QApplication.activeModalWidget()) and box.reject())
    timer.start()
    assert not show("far-cells.ods").isVisible()
    timer.stop()
    assert not any(job.isRunning() for job in jobs)
    assert not psutil.Process().children()


def test_a_refused_seed_is_red_for_as_long_as_it_is_in_its_field(show):
    dialog = show("subscript.csv")
    type_into(dialog.sharing.seed, "x7")
    assert is_red(dialog) and dialog.sharing.seed.text() == "x7"
    dialog.sharing.seed.selectAll()
    QTest.keyClicks(dialog.sharing.seed, "7")
    assert not is_red(dialog)
    dialog.sharing.seed.editingFinished.emit()
    assert dialog.plan.seed == 7


def test_a_wrong_split_does_not_hold_up_predictions(show, lab):
    dialog = show("win-loss-forecast.csv")
    lab.choose(dialog.question.purpose, "train a model")
    dialog.sharing.split.insert("half")
    assert is_red(dialog)
    lab.choose(dialog.question.purpose, "check the probabilities in p_win")
    assert not is_red(dialog)


def test_another_sheet_mends_what_was_wrong_with_the_last(show, lab, tmp_path):
    with pd.ExcelWriter(tmp_path / "t.xlsx") as writer:
        for sheet, values in (("A", ["ill", "well"]), ("B", ["yes", "no"])):
            table = pd.DataFrame({"x": [i * 7 % 11 + 0.5 for i in range(20)], "y": values * 10})
            table.to_excel(writer, sheet_name=sheet, index=False)
        pd.DataFrame().to_excel(writer, sheet_name="Empty")
    dialog = show(tmp_path / "t.xlsx")
    lab.choose(dialog.question.positive, "ill (10)")
    lab.choose(dialog.question.sheet, "B")
    assert not is_red(dialog)
    lab.choose(dialog.question.sheet, "Empty")
    assert is_red(dialog) and dialog.question.sheet.isVisible()
    lab.choose(dialog.question.sheet, "A")
    assert not is_red(dialog)
