import json
import os
import subprocess
import sys

import pandas as pd
import pytest
from scipy.special import expit
from sklearn import metrics

from chancelab.main import main
from chancelab.page import catalogue
from data_files import DATA

PATIENTS, EXAM = DATA / "patients.csv", DATA / "exam"


@pytest.fixture
def run(capsys):
    def call(*arguments):
        assert main(list(map(str, arguments))) == 0
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return call


def process(*arguments, python=()):
    hidden = ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM")
    environment = {name: value for name, value in os.environ.items() if name not in hidden}
    command = [sys.executable, *python, "-m", "chancelab", *map(str, arguments)]
    return subprocess.run(
        command,
        capture_output=True,
        encoding="utf-8",
        env=environment | {"PYTHONUTF8": "1"},
        check=False,
    )


def test_an_untrained_run_has_the_defaults_and_nulls_for_what_is_undefined(run):
    result = run("run")
    assert result["model"] == {
        "kind": "logistic",
        "features": ["x1", "x2"],
        "weights": [0, 0],
        "bias": 0,
        "updates": 0,
    }
    training = result["training"]
    assert (training["rows"], training["converged"]) == (64, False)
    assert training["best_loss"] < training["loss"] == pytest.approx(0.693147, abs=1e-6)
    assert [one["observed_fraction"] is None for one in result["bins"]] == [
        True,
        True,
        False,
        True,
        True,
    ]
    assert run("run", "--threshold", "0,55")["decision"]["precision"] is None


def test_the_figures_can_be_recomputed_from_the_exported_rows(run, tmp_path):
    result = run(
        "run",
        "--updates",
        200,
        "--threshold",
        "3/10",
        "--cost-fn",
        4,
        "--capacity",
        20,
        "--export-rows",
        tmp_path / "r.csv",
    )
    rows = pd.read_csv(tmp_path / "r.csv").query("set == 'validation'")
    y, p, scores = rows.label, rows.probability, result["validation"]
    assert scores["loss"] == pytest.approx(metrics.log_loss(y, p))
    assert scores["auc"] == pytest.approx(metrics.roc_auc_score(y, p))
    assert scores["miscalibration"] - scores["discrimination"] + scores[
        "uncertainty"
    ] == pytest.approx(metrics.brier_score_loss(y, p))
    _, fp, fn, tp = metrics.confusion_matrix(y, p >= 0.3).ravel()
    assert result["decision"]["cost"] == fp + 4 * fn
    assert result["capacity"]["overflow"] == tp + fp - 20
    assert result["thresholds"]["theoretical"] == 0.2


def test_a_saved_experiment_goes_on_with_its_own_settings(run, tmp_path):
    path, options = (
        tmp_path / "a.chancelab",
        ("--seed", 7, "--rate", 0.5, "--bins", 3, "--scenario", "rare"),
    )
    run("run", *options, "--updates", 60, "--save", path)
    later, at_once = run("run", path, "--updates", 40), run("run", *options, "--updates", 100)
    assert (later["model"], later["bins"]) == (at_once["model"], at_once["bins"])
    assert run("run", path, "--seed", 7)["model"]["updates"] == 60
    assert run("run", path, "--seed", 8)["model"]["updates"] == 0


def test_the_final_test_appears_once_opened_and_is_spent_by_more_training(run, tmp_path):
    path = tmp_path / "a.chancelab"
    assert "final_test" not in run("run", "--updates", 50, "--save", path)
    opened = run("run", path, "--open-final-test", "--save", path)["final_test"]
    assert run("run", path, "--updates", 1, "--open-final-test")["final_test"] == opened | {
        "spent": True
    }
    assert not opened["spent"]


def test_the_further_pages_have_their_numbers_too(run):
    result = run(
        "run",
        "--pin",
        "--updates",
        100,
        "--confidence",
        3,
        "--base-rate",
        "10%",
        "--shift",
        1,
        "--shifted",
        "X2",
    )
    assert result["pinned"]["loss"] == pytest.approx(0.693147, abs=1e-6)
    assert result["chance"]["auc"] == result["validation"]["auc"]
    assert (result["population"]["per_100"]["positives"], result["population"]["shifted"]) == (
        10,
        "x2",
    )


def test_other_samples_surround_the_truth_and_a_saved_capacity_can_be_lifted(run, tmp_path):
    path = tmp_path / "a.chancelab"
    others = run("run", "--other-samples", "--capacity", 9, "--save", path)["other_samples"]
    low, high = others["middle_90"]["weights"][0]
    assert low < others["truth"]["weights"][0] == 1.3 < high
    assert len(others["fits"]) == 50
    assert "capacity" not in run("run", path, "--capacity", "none")


def test_a_tables_weights_are_in_its_own_units(run, tmp_path):
    model = run(
        "run",
        "--data",
        EXAM / "clean.csv",
        "--label",
        "PASSED",
        "--updates",
        100,
        "--export-rows",
        tmp_path / "r.csv",
    )["model"]
    rows = pd.read_csv(tmp_path / "r.csv")
    column, _, category = model["features"][2].partition("=")
    inputs = pd.concat(
        [rows.hours, rows.sleep, 1.0 * (rows[column] == category)], axis=1
    ).to_numpy()
    assert expit(inputs @ model["weights"] + model["bias"]) == pytest.approx(
        rows.probability.to_numpy(), abs=1e-12
    )


def test_predictions_are_judged_on_every_row_and_wrong_certainty_is_inf(run, tmp_path):
    (tmp_path / "p.csv").write_text("rain;p\nyes;73%\nno;100%\nno;10%\n")
    result = run(
        "run", "--predictions", tmp_path / "p.csv", "--label", "rain", "--probability", "p"
    )
    assert (result["model"], result["training"]) == (None, None)
    assert (result["validation"]["rows"], result["validation"]["loss"]) == (3, "inf")


def test_bayes_and_split_on_the_patients(run):
    given = (
        "bayes",
        PATIENTS,
        "--label",
        "diagnosis",
        "--given",
        "cough=yes",
        "--given",
        "fever=yes",
    )
    assert run(*given)["posterior"]["sick"] == {"fraction": "9/11", "value": 9 / 11}
    assert run(*given, "--smooth")["posterior"]["sick"]["fraction"] == "8/11"
    result = run("split", PATIENTS, "--label", "diagnosis")
    assert result["gini"] == 0.5
    assert [(split["column"], split["gini"]) for split in result["splits"][:2]] == [
        ("cough", 0.375),
        ("breathing", 0.375),
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["run", "--rate", "nan"], "learning rate"),
        (["run", "--rate", "-0.1"], "learning rate"),
        (["run", "--threshold", "1.5"], "threshold"),
        (["run", "--updates", "1001"], "1,000"),
        (["run", "--bins", "2.5"], "whole number"),
        (["run", "--training-rows", "7"], "8 to 100,000"),
        (["run", "--scenario", "moon"], "standard"),
        (["run", "missing.chancelab"], "missing.chancelab"),
        (["run", PATIENTS], "not a Chance Lab file"),
        (["run", "--save", DATA / "nowhere" / "a.chancelab"], "Could not save"),
        (["run", "--label", "y"], "--data"),
        (
            [
                "run",
                "--data",
                EXAM / "refuse-text-in-numbers.csv",
                "--label",
                "passed",
                "--features",
                "hours",
            ],
            "7.5h",
        ),
        (
            ["run", "--data", PATIENTS, "--label", "diagnosis", "--export-rows", PATIENTS],
            "write over",
        ),
        (["bayes", PATIENTS, "--label", "diagnosis", "--given", "cough"], "COL=VALUE"),
        (["split", PATIENTS, "--label", "illness"], "illness"),
        (["rnu"], "neither a file nor a command"),
    ],
)
def test_bad_input_gets_one_plain_message(arguments, cause, capsys):
    assert main(list(map(str, arguments))) == 2
    out, error = capsys.readouterr()
    assert (out, error.count("\n")) == ("", 1)
    assert cause in error


@pytest.mark.parametrize(
    "arguments",
    [
        ["run"],
        ["bayes", PATIENTS, "--label", "diagnosis"],
        ["split", PATIENTS, "--label", "diagnosis"],
    ],
)
def test_the_commands_import_no_qt(arguments):
    result = process(*arguments, python=["-X", "importtime"])
    assert result.returncode == 0
    assert "numpy" in result.stderr
    assert "PySide6" not in result.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_with_no_display_the_window_says_so_in_one_sentence():
    result = process()
    assert (result.returncode, result.stderr.count("\n")) == (1, 1)
    assert all(word in result.stderr for word in ("no display", "run", "--self-test"))


def test_the_version_and_the_self_test(tmp_path):
    assert process("--version").stdout == "Chance Lab 2.0.0\n"
    result = process("--self-test", "--screenshots", tmp_path)
    assert (result.returncode, result.stderr) == (0, "")
    assert len(list(tmp_path.glob("*.png"))) == len(catalogue.pages())


def test_a_run_that_fails_saves_nothing(tmp_path):
    saved, nowhere = tmp_path / "a.chancelab", tmp_path / "no" / "rows.csv"
    assert main(["run", "--save", str(saved), "--export-rows", str(nowhere)]) == 2
    assert not saved.exists()
