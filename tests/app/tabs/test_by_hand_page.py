import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from scipy.special import expit
from sklearn.metrics import log_loss

from chancelab.style import motion
from chancelab_core.experiment import by_hand
from chancelab_core.saving import chancelab_file
from known_tables import load, voyage


def line(lab):
    return by_hand.attempt(lab.experiment).line.vector


def type_line(lab, *values):
    for name, value in zip(("hand_w1", "hand_w2", "hand_b"), values, strict=True):
        lab.type(name, str(value))
    lab.settle()


def handles(lab):
    dots = lab.part("rows").handles
    return list(zip(dots.x, dots.y, strict=True))


def use(lab, data, page="by_hand"):
    lab.bench.edit(lambda experiment: experiment.with_data(data))
    return lab.go(page)


def test_a_visit_changes_nothing_and_play_is_no_look_at_validation(lab, tmp_path):
    before = lab.experiment
    lab.go("by_hand")
    assert lab.experiment is before and len(handles(lab)) == 2
    for name in ("hand_flip", "hand_ten_steps", "hand_step", "hand_best"):
        lab.click(name)
    assert lab.figure("steps") == "11" and len(lab.part("map").trail.x) == 12
    assert len(lab.part("rows").best.x) and len(lab.part("map").best.x)
    assert lab.experiment.model is before.model and not lab.bench.document.looks
    chancelab_file.save(lab.bench.document, path := tmp_path / "hand.chancelab")
    assert by_hand.attempt(chancelab_file.load(path).experiment).steps == 11


def test_typed_weights_give_the_figures_and_a_chosen_row_its_arithmetic(lab):
    lab.go("by_hand")
    type_line(lab, 1, -1, 0.5)
    rows = lab.experiment.data.training
    p = expit(rows.values @ [1, -1] + 0.5)
    assert lab.figure("loss") == f"{log_loss(rows.labels, p):.3f}"
    assert lab.figure("wrong") == str(np.sum((p >= 0.5) != rows.labels))
    assert lab.figure("coin") == "0.693"
    assert lab.figure("model") == "z = 1.00 x₁ − 1.00 x₂ + 0.50"
    at = rows.values.sum(axis=1).argmin()
    lab.drag("rows", rows.values[at])
    penalty = -np.log(p[at] if rows.labels[at] else 1 - p[at])
    assert lab.part("hand_row").text().startswith(f"Row {at + 1}: z = 1.00 × ")
    assert lab.part("hand_row").text().endswith(f"= {penalty:.3f}.")


def test_a_handle_turns_the_line_about_the_other_in_one_step_of_undo(lab):
    lab.go("by_hand")
    type_line(lab, 0, 2, 0)
    left, right = sorted(handles(lab))
    lab.drag("rows", right, (1, 1), (1, 2))
    w1, w2, b = line(lab)
    for x, y in (left, (1, 2)):
        assert w1 * x + w2 * y + b == pytest.approx(0, abs=0.06)
    assert np.hypot(w1, w2) == pytest.approx(2, abs=0.01) and w2 > 0
    drawn = np.column_stack(lab.part("rows").handles.item.getData())
    assert drawn[drawn[:, 0].argmax()] == pytest.approx([1, 2], abs=0.03)
    lab.key("Ctrl+Z")
    assert line(lab).tolist() == [0, 2, 0]


def test_the_line_slides_and_a_lost_one_can_be_drawn_again(lab):
    lab.go("by_hand")
    type_line(lab, 0, 2, 0)
    lab.drag("rows", (0.6, 0), (0.6, 1))
    assert line(lab) == pytest.approx([0, 2, -2], abs=0.05)
    type_line(lab, 0, 0, 0)
    assert not handles(lab)
    lab.drag("rows", (-2, -0.8), (0, -0.8), (2, -0.8))
    assert line(lab) == pytest.approx([0, 1, 0.8], abs=0.03)


def test_the_point_on_the_map_moves_the_weights_and_holds_the_bias(lab):
    lab.go("by_hand")
    bias = line(lab)[2]
    lab.drag("map", (0, -1), (2, -0.5))
    assert line(lab) == pytest.approx([2, -0.5, bias], abs=0.03)


def test_the_keyboard_turns_slides_flips_and_chooses(lab):
    lab.go("by_hand")
    type_line(lab, 0, 2, 0)
    QTest.keyClick(lab.part("rows"), Qt.Key.Key_Up)
    assert line(lab)[2] < 0
    QTest.keyClick(lab.part("rows"), Qt.Key.Key_Right)
    assert line(lab)[0] > 0
    turned = line(lab)
    QTest.keyClick(lab.part("rows"), Qt.Key.Key_Space)
    assert (line(lab) == -turned).all()
    QTest.keyClick(lab.part("map"), Qt.Key.Key_Up)
    assert line(lab)[1] > -turned[1]
    QTest.keyClick(lab.part("rows"), Qt.Key.Key_PageDown)
    assert lab.part("hand_row").text().startswith("Row 1:")


def test_being_surer_widens_the_wrong_rings_and_keeps_their_count(lab):
    lab.go("by_hand")
    wrong, sizes = lab.figure("wrong"), lab.part("rows").wrong.sizes
    lab.type("hand_sure", "4")
    assert lab.settle().figure("wrong") == wrong == str(len(sizes))
    assert lab.part("rows").wrong.sizes.sum() > sizes.sum()


def test_a_glide_ends_at_the_last_step(lab, monkeypatch, qtbot):
    monkeypatch.setattr(motion, "MILLISECONDS", 60)
    monkeypatch.setattr(motion, "_allowed", True)
    lab.go("by_hand")
    start = line(lab)[0]
    lab.click("hand_ten_steps")
    assert lab.part("map").you.x[0] == start != line(lab)[0]
    qtbot.waitUntil(lambda: bool(lab.part("map").you.x[0] == line(lab)[0]))


def test_an_early_lesson_shows_only_the_rows_and_the_line(lab):
    page = lab.go("by_hand")
    lab.click("hand_best")
    page.only = ("rows", "map", "wrong")
    page.update_view()
    rows, chart = lab.part("rows"), lab.part("map")
    assert len(rows.dots.x) == 64 and len(rows.line.x) and not rows.shading.item.isVisible()
    for extra in (rows.rings, rows.wrong, rows.best, chart.ahead, chart.best):
        assert not len(extra.x)


def test_with_one_input_the_line_is_upright_and_the_map_has_the_bias(lab, tmp_path):
    use(lab, voyage(tmp_path, ["age"]))
    assert not lab.part("hand_w2").isVisible()
    weight, (x, y) = line(lab)[0], handles(lab)[0]
    lab.drag("rows", (x, y), (1, 0.5))
    assert line(lab) == pytest.approx([weight, -weight], abs=0.05)
    lab.drag("map", (-1, 0.5))
    assert line(lab) == pytest.approx([-1, 0.5], abs=0.03)


def test_train_draws_cells_round_two_categories_as_curves_does(lab, tmp_path):
    piles = {"woman,upper": 9, "woman,lower": 7, "man,upper": 7, "man,lower": 1}
    lines = [
        f"{pile},{int(at % 10 < lived)}\n" for pile, lived in piles.items() for at in range(60)
    ]
    (path := tmp_path / "piles.csv").write_text("sex,deck,lived\n" + "".join(lines))
    use(lab, load(path, label="lived"), "train")
    lab.click("fit")
    for page in ("train", "curves"):
        drawn = lab.settle().go(page).parts["surface"].line
        x, y = drawn.x[np.isfinite(drawn.x)], drawn.y[np.isfinite(drawn.y)]
        assert len(x) > 20 and np.minimum(abs(x - 0.5), abs(y - 0.5)).max() < 0.03
