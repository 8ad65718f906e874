"""The games of the first lessons, through the real widgets."""

import math

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from painted_text import painted_text
from plays import estimates
from plays.loss import betting


def test_a_bet_pays_for_the_chance_that_it_gave_to_the_truth(student):
    student.begin("loss")
    lab = student.lab
    assert "mouse" not in painted_text(lab.part("bets"))
    betting(0.8, 0.8)(lab)  # the first is urgent and the second routine
    assert lab.figure("paid") == f"{-math.log(0.8 * 0.2):.2f}"
    assert lab.figure("coin_paid") == f"{math.log(4):.2f}"
    assert lab.part("bets").labels.kinds.tolist() == [1, 0]


def test_copying_the_coin_does_not_beat_it(student):
    student.begin("loss")
    betting(*[0.5] * 5)(student.lab)
    assert student.view.nudge.isVisible() and not student.view.why.isVisible()


@pytest.mark.parametrize(
    ("key", "step", "part"), [("loss", 6, "rows"), ("training", 2, "rows"), ("training", 2, "map")]
)
def test_a_line_that_must_stay_cannot_be_dragged(student, key, step, part):
    student.begin(key, step)
    lab = student.lab
    before, handles = lab.experiment.examples.hand, lab.part("rows").handles
    lab.drag(part, (handles.x[0], handles.y[0]), (0.5, -1))
    for pressed in (Qt.Key.Key_Left, Qt.Key.Key_Space):
        QTest.keyClick(lab.part(part), pressed)
    after = lab.settle().experiment.examples.hand
    assert (after.hand_w1, after.hand_w2) == (before.hand_w1, before.hand_w2)


def test_the_fog_lifts_only_along_the_trail(student):
    student.begin("training", 2)
    lab, chart = student.lab, student.lab.part("map")

    def foggy(x, y):
        return any(a <= x <= c and b <= y <= d for a, b, c, d in chart.fog.boxes)

    assert foggy(1.4, -0.5)
    for _ in range(3):
        lab.click("hand_step")
    lab.settle()
    assert not foggy(1.4, -0.5) and foggy(0, -1)


def test_the_perfect_model_fails_on_new_rows(student):
    student.begin("training", 6)
    lab = student.lab
    assert lab.figure("validation_loss") == "?"
    student.answer("C")
    lab.click("new_rows")
    page, (p, y) = lab.settle().page, estimates(lab, rate=1)
    assert len(page.new_rows.wrong.x) == ((p >= 0.5) != y).sum() > 10
    assert (len(page.new_rows.dots.x), len(page.surface.dots.x)) == (40, 0)
    assert -np.log(np.where(y, p, 1 - p)).mean() > math.log(2)


def test_the_ringed_case_shows_its_probability_before_and_after(student):
    student.begin("training", 7)
    lab = student.lab
    assert f"p = {estimates(lab)[0][0]:.3f}" in painted_text(lab.part("surface"))
    lab.click("reset")
    assert "p = 0.500" in painted_text(lab.settle().part("surface"))


def test_many_deals_pile_up_as_the_binomial_formula_says(student):
    student.begin("calibration", 3)
    student.answer("B")
    for _ in range(20):
        student.lab.click("deal_many")
    piles = student.lab.settle().part("piles").piles
    wanted = [math.comb(5, k) * 0.8**k * 0.2 ** (5 - k) for k in range(6)]
    assert piles.sum() == 2000 and piles / 2000 == pytest.approx(wanted, abs=0.04)


def test_each_case_lands_in_its_own_bin_and_only_then_shows_its_label(student):
    student.begin("calibration", 4)
    lab, chart = student.lab, student.lab.part("falling")
    p, y = estimates(lab)
    assert len(chart.waiting.x) == len(p) and not len(chart.landed.x)
    student.answer(str(round((p >= 0.8).sum() * round(p[p >= 0.8].mean(), 2))))
    lab.click("drop")
    lab.qtbot.waitUntil(lambda: not len(chart.waiting.x))
    assert (chart.landed.x * 5 // 1).tolist() == (p * 5 // 1).tolist()
    assert chart.landed.kinds.tolist() == y.tolist()
