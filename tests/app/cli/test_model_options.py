import json

import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import PolynomialFeatures

from chancelab.main import main
from chancelab_core.data.synthetic import synthetic
from data_files import DATA

PATIENTS = ("--data", DATA / "patients.csv", "--label", "diagnosis", "--split", "100")


@pytest.fixture
def run(capsys):
    def call(*arguments):
        assert main(["run", *map(str, arguments)]) == 0
        return json.loads(capsys.readouterr().out)

    return call


@pytest.mark.parametrize("fit", [["--fit"], []])
def test_a_degree_and_a_penalty_are_fitted(run, fit):
    result, rows = run("--degree", 2, "--penalty", 0.1, *fit), synthetic().training
    x = PolynomialFeatures(2, include_bias=False).fit_transform(rows.values)
    theirs = LogisticRegression(C=1 / 6.4, tol=1e-10).fit(x, rows.labels)
    assert result["model"]["kind"] == "logistic"
    assert result["model"]["weights"] == pytest.approx(theirs.coef_[0], abs=1e-5)
    names = [one["name"] for one in result["coefficients"] if one["standard_error"] is None]
    assert names == ["x1", "x2", "x1^2", "x1*x2", "x2^2", "bias"]
    assert result["training"]["converged"]


def test_the_defaults_may_be_spelt_out(run):
    for training in (["--fit"], ["--updates", 5], []):
        assert run("--degree", 1, "--penalty", 0, *training) == run(*training)


def test_a_saved_model_keeps_the_option_that_is_not_given(run, tmp_path):
    run("--degree", 3, "--save", path := tmp_path / "a.chancelab")
    assert run(path, "--penalty", 1)["model"] == run("--degree", 3, "--penalty", 1)["model"]
    assert run(path, "--degree", 1, "--updates", 5)["model"] == run("--updates", 5)["model"]


def test_a_stump_of_the_patients(run):
    result = run(*PATIENTS, "--features", "cough", "--model", "tree", "--depth", "1")
    tree = result["tree"]
    assert result["model"]["kind"] == "tree" and tree["rule"].startswith("cough = ")
    assert (tree["rows"], tree["positives"], tree["gini"]) == (8, 4, 0.5)
    assert sorted((tree["yes"], tree["no"]), key=lambda leaf: leaf["positives"]) == [
        {"rows": 4, "positives": 1, "gini": 3 / 8, "probability": 2 / 6},
        {"rows": 4, "positives": 3, "gini": 3 / 8, "probability": 4 / 6},
    ]


def test_a_saved_tree_keeps_what_the_options_do_not_name(run, tmp_path):
    saved = tmp_path / "tree.chancelab"
    first = run("--model", "tree", "--min-leaf", "9", "--save", saved)
    assert run(saved)["tree"] == first["tree"]
    model = run(saved, "--depth", "1")["model"]
    assert (model["depth"], model["min_leaf"]) == (1, 9)


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--degree 2 --updates 5", "Use --fit"),
        ("--degree 9", "from 1 to 8"),
        ("--penalty=-1", "The L2 penalty must be"),
        ("--depth 2", "--depth goes with --model tree"),
        ("--model tree --depth 31", "from 0 to 30"),
        ("--model tree --min-leaf 0", "from 1 to"),
        ("--model tree --fit", "--fit goes with --model logistic"),
        ("--model tree --updates 5", "--updates goes with --model logistic"),
    ],
)
def test_a_refusal_names_its_cause(capsys, options, cause):
    assert main(["run", *options.split()]) != 0
    assert cause in capsys.readouterr().err
