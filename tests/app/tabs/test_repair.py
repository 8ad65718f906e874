import csv
import json
import math
import re
import subprocess
import sys

import numpy as np
import pytest
from PySide6.QtWidgets import QAbstractButton
from sklearn.metrics import log_loss

from chancelab.report.content import repair_section
from chancelab.wording import repair_words
from chancelab_core.course.lessons import navigation
from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.experiment import repair
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics.population_shift import Correction
from chancelab_core.metrics.recalibration import Isotonic, Platt, Pool

RANDOM = np.random.default_rng(5)
Z = RANDOM.normal(size=600)
BOLD, LABELS = 1 / (1 + np.exp(-4 * Z)), RANDOM.logistic(size=600) < Z


def imported():
    rows = Rows(BOLD[:, None], LABELS, np.arange(2, 602))
    none = rows.take(np.arange(0))
    return Data("theirs", (Feature("p"),), none, rows, none, predictions=True)


def run(*words):
    command = [sys.executable, "-m", "chancelab", "run", *map(str, words)]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    return done.stderr if done.returncode else json.loads(done.stdout)


def take_off_buttons(page):
    buttons = page.findChildren(QAbstractButton)
    return [one for one in buttons if one.text() == "Take the repair off" and one.isVisible()]


def test_the_page_previews_a_repair_and_changes_nothing(lab):
    before = lab.train().bench.document
    page = lab.go("repair")
    assert lab.bench.document == before and "preview" in page.state.text()
    old, new = map(float, lab.figure("loss").split(" → "))
    assert new < old and len(set(lab.figure("auc").split(" → "))) == 1
    lab.click("repair")
    lab.go("decide")
    assert float(lab.figure("loss")) == new and lab.bench.document.looks == before.looks + 1


def test_choosing_a_method_uses_it_and_undo_takes_it_off(lab):
    before = lab.train().experiment
    page = lab.go("repair")
    lab.click("method", "Isotonic")
    assert lab.experiment.model.method == "isotonic" and "pool" in page.working.text()
    lab.key("Ctrl+Z")
    assert lab.experiment == before and page.method.value() == "platt"


def test_an_estimate_is_followed_by_dragging_or_typing(lab):
    page = lab.train().go("repair")
    lab.drag("mapping", (0.6, 0.5), (0.3, 0.5))
    assert "ln(0.3 / 0.7)" in page.working.text()
    lab.type("follow", "0.9")
    slope, bias = re.search(r"\((\S+) × ln\(0.9 / 0.1\) (. \S+)\)", page.working.text()).groups()
    z = float(slope) * math.log(9) + float(bias.replace("−", "-").replace(" ", ""))
    assert page.mapping.followed.y == pytest.approx([1 / (1 + math.exp(-z))], abs=1e-3)


@pytest.mark.parametrize("key", ["train", "weights", "update"])
def test_pages_about_weights_offer_to_take_the_repair_off(lab, key):
    before = lab.train().experiment
    lab.bench.edit(lambda one: repair.put_on(one, "platt"))
    (button,) = take_off_buttons(lab.go(key))
    lab.click(button)
    assert lab.experiment == before and not take_off_buttons(lab.settle().page)


def test_imported_probabilities_are_repaired_for_every_page(lab):
    lab.bench.edit(lambda one: one.with_data(imported()))
    page = lab.go("repair")
    assert "600 rows are halved" in page.curve.note.text()
    lab.click("repair")
    old, new = map(float, lab.figure("loss").split(" → "))
    assert old == round(log_loss(LABELS, BOLD), 3) and new < old - 0.2
    assert sum(int(row[1]) for row in lab.go("bins").table.texts()[1:]) == 600
    for key in ("chance", "isotonic", "sweep", "capacity", "population", "decide"):
        assert not lab.go(key).idle.text()
    assert float(lab.figure("loss")) == new
    assert not take_off_buttons(lab.go("train"))


def test_a_new_base_rate_is_corrected_on_request(lab):
    lab.key("F7")
    page = lab.settle().go("population")
    lab.click("corrected")
    assert "Set a new base rate" in page.working.text()
    lab.type("base_rate", "0.1")
    real, expected = ([float(cell) for cell in row[2:]] for row in lab.rows("table")[:2])
    assert real == [10, 10] and abs(expected[1] - 10) < 4 < expected[0] - 10
    assert "(0.1 / 0.9)" in page.working.text()


def test_a_lesson_refuses_a_repair(lab):
    lab.bench.move(lambda document: navigation.go(document, "calibration"))
    lab.bench.note(lambda document: navigation.record_answer(document, "0.6"))
    before = lab.experiment
    assert not lab.go("repair").use.isEnabled()
    lab.bench.edit(lambda one: repair.put_on(one, "platt"))
    assert lab.experiment == before and "unrepaired" in lab.notice


def test_the_arithmetic_can_be_checked_with_a_pencil():
    assert repair_words.working(Platt(0.5, -1), 0.8).endswith(
        "sigmoid(0.5 × ln(0.8 / 0.2) − 1.000) = sigmoid(−0.307) = 0.424"
    )
    steps = Isotonic((Pool(0.1, 0.2, 4, 1), Pool(0.6, 0.7, 4, 3)))
    assert repair_words.working(steps, 0.9).endswith("3 / 4 = 0.750.")
    assert repair_words.working(steps, 0.3).endswith("which gives 0.375.")
    pure = Isotonic((Pool(0.1, 0.2, 4, 0), Pool(0.6, 0.7, 4, 4)))
    assert repair_words.working(pure, 0.1).endswith(" 1 / (8 + 2) = 0.100.")
    assert repair_words.working(pure, 0.9).endswith("(8 + 1) / (8 + 2) = 0.900.")
    words = repair_words.correction_working(imported(), Correction(0.5, 0.1))
    assert "= 0.1111" in words and words.endswith("0.4444 / (1 + 0.4444) = 0.308.")


def test_the_report_sets_the_scores_before_beside_those_after():
    experiment = Experiment.start(imported())
    assert not list(repair_section.blocks("Mine", experiment))
    blocks = list(repair_section.blocks("Mine", repair.put_on(experiment, "platt")))
    (table,) = (one for one in blocks if hasattr(one, "rows"))
    assert table.rows[0][:2] == ("Loss", f"{log_loss(LABELS, BOLD):.3f}")


def test_the_command_scores_and_exports_the_repaired_probabilities(tmp_path):
    table, out = tmp_path / "theirs.csv", tmp_path / "out.csv"
    table.write_text(
        "p,y\n" + "".join(f"{p},{y:d}\n" for p, y in zip(BOLD, LABELS.tolist(), strict=True))
    )
    reading = ("--predictions", table, "--probability", "p", "--label", "y")
    result = run(*reading, "--recalibrate", "platt", "--export-rows", out)
    rows = list(csv.DictReader(out.read_text().splitlines()))
    assert [float(row["p"]) for row in rows] == pytest.approx(BOLD)
    after = log_loss(LABELS, [float(row["probability"]) for row in rows])
    assert result["validation"]["loss"] == pytest.approx(after)
    assert result["unrepaired"]["loss"] == pytest.approx(log_loss(LABELS, BOLD))
    assert result["validation"]["looks"] == 1


def test_the_command_never_drops_a_saved_repair_unasked(tmp_path):
    saved = tmp_path / "a.chancelab"
    first = run("--updates", 20, "--recalibrate", "isotonic", "--open-final-test", "--save", saved)
    assert first["model"]["repair"]["method"] == "isotonic" and not first["final_test"]["spent"]
    assert "--recalibrate none" in run(saved, "--updates", 5)
    later = run(saved, "--updates", 5, "--recalibrate", "none")
    assert later["model"]["updates"] == 25 and "repair" not in later["model"]
