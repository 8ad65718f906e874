import json

import pytest

from chancelab.main import main
from data_files import DATA

PATIENTS = ("--data", DATA / "patients.csv", "--label", "diagnosis", "--split", "100")


@pytest.fixture
def run(capsys):
    def call(*arguments):
        assert main(["run", *map(str, arguments)]) == 0
        return json.loads(capsys.readouterr().out)

    return call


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
    ("arguments", "words"),
    [
        ("--depth 2", "--depth goes with --model tree"),
        ("--model tree --depth 31", "from 0 to 30"),
        ("--model tree --min-leaf 0", "from 1 to"),
        ("--model tree --fit", "--fit goes with --model logistic"),
        ("--model tree --updates 5", "--updates goes with --model logistic"),
    ],
)
def test_bad_options_are_refused(capsys, arguments, words):
    assert main(["run", *arguments.split()]) != 0
    assert words in capsys.readouterr().err
