import math

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from driver import type_into, words


def test_the_calculator_starts_on_the_worked_example(lab):
    lab.go("calculator")
    assert (lab.figure("z"), lab.figure("p")) == ("1", "0.731")
    assert "z = 1 × 2 + (−1) × 1 + 0 = 1" in words(lab.part("working"))


def test_a_typed_weight_changes_the_chance_and_rounding_is_not_certainty(lab):
    lab.go("calculator")
    lab.type_in_cell("terms", 0, 1, "1/2")
    assert (lab.figure("z"), lab.figure("p")) == ("0", "0.500")
    lab.type_in_cell("terms", 2, 1, "800")
    assert lab.figure("p") == "> 0.999"
    lab.type_in_cell("terms", 2, 1, "abc")
    assert "not a number" in lab.notice
    assert lab.rows("terms")[2][1] == "800"


def test_the_point_is_dragged_as_one_step_of_undo_or_moved_by_keys(lab):
    lab.go("calculator")
    lab.drag("chart", (1, 0.7), (0, 0.5), (-2, 0.1))
    assert (lab.figure("z"), lab.figure("p")) == ("−2", "0.119")
    QTest.keyClick(lab.part("chart"), Qt.Key.Key_Right)
    assert lab.figure("z") == "−1.9"
    lab.key("Ctrl+Z")
    lab.key("Ctrl+Z")
    assert lab.figure("p") == "0.731"


def test_the_calculator_takes_the_trained_model_and_any_row(lab):
    lab.go("calculator")
    page = lab.train().page
    lab.choose(page.rows, "validation")
    type_into(page.row, "7")
    model, (x1, x2) = lab.experiment.history.latest, lab.experiment.data.validation.values[6]
    z = model.weights[0] * x1 + model.weights[1] * x2 + model.bias
    assert lab.figure("p") == f"{1 / (1 + math.exp(-z)):.3f}"
    type_into(page.row, "65")
    assert "no row 65" in lab.notice
    lab.click("example")
    assert lab.figure("p") == "0.731"


@pytest.mark.parametrize(
    ("label", "p", "penalty"),
    [
        ("▲ label 1", "0.8", "0.223"),
        ("▲ label 1", "0,2", "1.609"),
        ("● label 0", "80%", "1.609"),
        ("● label 0", "1", "infinite"),
    ],
)
def test_the_penalty_follows_the_label_and_the_estimate(lab, label, p, penalty):
    lab.go("loss")
    lab.click("loss_label", label)
    lab.type("loss_p", p)
    assert lab.figure("penalty") == penalty


def test_two_classifiers_are_compared_on_an_editable_table(lab):
    lab.go("loss")
    assert lab.figure("loss_a") == f"{-math.log(0.8 * 0.7 * 0.7 * 0.4) / 4:.3f}"
    assert lab.part("verdict").text().startswith("A has")
    lab.type_in_cell("compared", 3, 3, "0.5")
    assert lab.figure("loss_b") == f"{-math.log(0.99 * 0.95 * 0.95 * 0.5) / 4:.3f}"
    assert lab.part("verdict").text().startswith("B has")


def test_the_animals_shrink_as_facts_are_learnt(lab):
    lab.go("information")
    lab.click("house_pet", "yes")
    assert (lab.figure("left"), lab.figure("after"), lab.note("after")) == (
        "20 of 50",
        "0.45",
        "9 / 20",
    )
    lab.click("wings", "yes")
    assert lab.figure("after") == "0.00"
    lab.click("fur", "yes")
    assert lab.figure("after") == "undefined"
    assert [row[3] for row in lab.rows("steps")] == ["1/5", "9/20", "0", "undefined"]
