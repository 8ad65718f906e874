"""The window, the command, the report and a lesson's key give one value for each figure."""

import csv
import json
import re
from html import unescape

import pytest

from chancelab.main import main
from chancelab_core.course.classroom import assigning, enrolling
from chancelab_core.course.lessons import navigation
from chancelab_core.course.lessons.quantities import register as quantities
from chancelab_core.data import synthetic
from chancelab_core.document.document import Document
from chancelab_core.experiment.counting_examples import example_table
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing.samples import load_sample
from chancelab_core.saving import chancelab_file

STATE = {"rate": 0.4, "updates": 60, "threshold": 0.35, "cost_fn": 4, "capacity": 20, "bins": 1}
NUMBER = r"(-?[\d.]*\d)"


def figure(page, part, pattern=NUMBER):
    return lambda lab: re.search(pattern, plain(lab.go(page).parts[part].value.text()))[1]


def cell(page, part, row, column):
    return lambda lab: plain(lab.go(page).parts[part].texts()[1:][row][column])


def matrix(name):
    return lambda lab: lab.go("decide").matrix.counts[name].text()


def plain(text):
    return text.replace("−", "-").replace(",", "")


# The quantity's name: where the window shows it, the command's key, and the report's words.
MEASURED = {
    "updates": (
        lambda lab: lab.go("train").count.text().split()[0],
        "model.updates",
        "N updates at",
    ),
    "training_loss": (figure("train", "training_loss"), "training.loss", "The loss is N"),
    "validation_loss": (figure("decide", "loss"), "validation.loss", "N on the validation rows"),
    "validation_rows": (cell("final", "table", 0, 1), "validation.rows", "On N rows"),
    "bin_count": (cell("bins", "table", 0, 1), "bins.0.count", r"\[0 1\] N"),
    "bin_mean": (cell("bins", "table", 0, 2), "bins.0.mean_probability", r"\[0 1\] \S+ N"),
    "bin_positives": (cell("bins", "table", 0, 3), "bins.0.positives", r"\[0 1\] \S+ \S+ N"),
    "bin_fraction": (
        cell("bins", "table", 0, 4),
        "bins.0.observed_fraction",
        r"\[0 1\](?: \S+){3} N",
    ),
    **{n: (matrix(n), f"decision.{n}", rf"\({n.upper()}\): N") for n in ("tp", "fp", "fn", "tn")},
    "precision": (figure("decide", "precision"), "decision.precision", "Precision [^=]*= N"),
    "recall": (figure("decide", "recall"), "decision.recall", "Recall [^=]*= N"),
    "cost": (figure("decide", "cost"), "decision.cost", r"Cost \d[^=]*= N"),
    "acted": (figure("capacity", "acted"), "capacity.acted_on", "of the N acted on"),
    "overflow": (figure("capacity", "overflow"), "capacity.overflow", "capacity N of the"),
    "lowest_cost": (figure("sweep", "lowest"), "thresholds.cheapest.cost", None),
    "lowest_fitting_cost": (
        figure("capacity", "fitting"),
        "capacity.cheapest.cost",
        "cost that fits is N",
    ),
    "break_even": (figure("sweep", "theory"), "thresholds.theoretical", None),
    "w1": (cell("update", "averages", 0, 1), None, None),
    "b": (cell("update", "averages", -1, 1), None, None),
    "gradient_w1": (cell("update", "averages", 0, 2), None, None),
    "gradient_b": (cell("update", "averages", -1, 2), None, None),
}
UNASKED = [  # no lesson can ask for these yet
    (figure("sweep", "auc"), "validation.auc", "AUC N"),
    (figure("isotonic", "brier"), "validation.brier", "Brier score N"),
    (figure("final", "looks"), "validation.looks", "Looks at validation N"),
]
WORKED = {
    "z": figure("calculator", "z"),
    "p": figure("calculator", "p"),
    "in_100": figure("calculator", "reading"),
    "penalty": figure("loss", "penalty"),
    "loss_a": figure("loss", "loss_a"),
    "loss_b": figure("loss", "loss_b"),
    "step_push_w1": cell("update", "example", 0, 2),
    "step_error": cell("update", "example", 2, 2),
    "step_new_w1": cell("update", "example", 0, 4),
    "step_new_w2": cell("update", "example", 1, 4),
    "animal_chance": figure("information", "after"),
    "clerk_posterior": lambda lab: lab.go("bayes").posterior.note.text().split()[-1],
    "naive_posterior": figure("naive", "posterior", f"= {NUMBER}"),
    "gini": figure("gini", "index", f"= {NUMBER}"),
    "split_gini": figure("splits", "score", f"= {NUMBER}"),
}


def agrees(shown, value):
    """To the last digit shown."""
    return abs(float(shown) - float(value)) <= 0.5 * 10 ** -len(shown.partition(".")[2]) + 1e-12


def command(capsys, *arguments):
    assert main(list(map(str, arguments))) == 0
    return json.loads(capsys.readouterr().out)


def at(result, path):
    for key in path.split("."):
        result = result[int(key) if key.isdigit() else key]
    return result


def report_text(capsys, path):
    command(capsys, "report", path, "-o", path.with_suffix(".html"))
    page = path.with_suffix(".html").read_text(encoding="utf-8")
    page = re.sub(r'<img [^>]*alt="([^"]*)">', r"\1", page)
    return " ".join(plain(unescape(re.sub("<[^>]*>", " ", page))).split())


def in_a_lesson(data, state):
    lessons = {"one": {"title": "One", "start": state, "steps": [{"title": "Step"}]}}
    document = enrolling.enrol(assigning.make(data, lessons).assignment, "Al")
    document = navigation.go(document, "one")
    return document, navigation.position(document).scene


@pytest.mark.parametrize("rows", ["synthetic", "penguins", "tumours"])
def test_every_figure_of_the_rows_agrees_everywhere(lab, rows, tmp_path, capsys):
    _, scene = in_a_lesson(
        synthetic.synthetic() if rows == "synthetic" else load_sample(rows), STATE
    )
    chancelab_file.save(Document(scene.start), path := tmp_path / "a.chancelab")
    lab.window.files.open(path)
    result, report = command(capsys, "run", path), report_text(capsys, path)
    for name, (window, key, words) in [*MEASURED.items(), *(("", one) for one in UNASKED)]:
        value = scene.value(name) if name else at(result, key)
        assert agrees(window(lab), value), name or key
        assert key is None or at(result, key) == value, name
        assert words is None or agrees(
            re.search(words.replace(" N", f" {NUMBER}").replace("N ", f"{NUMBER} "), report)[1],
            value,
        ), name or key


@pytest.mark.parametrize("given", [{"cough": "Yes"}, {"COUGH": "1", "fever": "unknown"}])
def test_every_worked_figure_agrees_between_page_key_and_command(lab, given, tmp_path, capsys):
    state = {"given": given, "split_column": "Fever", "revealed": True, "facts": {"fur": True}}
    document, scene = in_a_lesson(synthetic.synthetic(), state)
    lab.bench.open(document, None)
    for name, window in WORKED.items():
        assert agrees(window(lab), scene.value(name)), name
    table = example_table("patients")
    with (path := tmp_path / "patients.csv").open("w", newline="") as file:
        rows = ([column.text(row) for column in table.columns] for row in range(len(table)))
        csv.writer(file).writerows([table.names, *rows])
    options = [part for pair in given.items() for part in ("--given", "=".join(pair))]
    verdict = command(capsys, "bayes", path, "--label", "diagnosis", *options)
    assert verdict["posterior"]["sick"]["value"] == scene.value("naive_posterior") == 3 / 4
    splits = command(capsys, "split", path, "--label", "diagnosis")["splits"]
    assert {one["column"]: one["gini"] for one in splits}["fever"] == float(
        scene.value("split_gini")
    )


@pytest.mark.usefixtures("released_lessons")
def test_renaming_or_removing_a_column_in_the_naive_bayes_lesson(lab):
    document = navigation.go(Document(Experiment.start()), "naive")
    lab.bench.open(navigation.record_answer(document, "3/4"), None)
    lab.bench.edit(lambda e: e.with_table(e.examples.clues.table.renamed(0, "coughing")))
    lab.click(lab.go("naive").clues["coughing"], "yes")
    for wanted in (3 / 4, 1 / 2):
        assert quantities.QUANTITIES["naive_posterior"].of(lab.experiment) == wanted
        assert agrees(WORKED["naive_posterior"](lab), wanted)
        lab.bench.edit(lambda e: e.with_table(e.examples.clues.table.without_column(0)))


@pytest.mark.parametrize("spent", [False, True])
def test_a_final_test_is_spent_or_not_everywhere_alike_in_mid_lesson(lab, spent, tmp_path, capsys):
    document = Document(Experiment.start().trained(9)).with_seal_opened()
    document = document.committed(document.experiment.trained(int(spent)))
    chancelab_file.save(navigation.go(document, "threshold", 1), path := tmp_path / "a.chancelab")
    lab.window.files.open(path)
    lab.bench.move(navigation.leave)
    assert (lab.go("final").state.value.text() == "Spent") == spent
    assert command(capsys, "run", path)["final_test"]["spent"] == spent
    assert ("Spent" in report_text(capsys, path)) == spent
