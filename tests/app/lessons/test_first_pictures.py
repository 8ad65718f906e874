"""The pictures that the Calculator and Loss pages draw for a lesson."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from chancelab_core.course.lessons import navigation


def at_step(lab, key, place):
    lab.bench.move(lambda document: navigation.go(document, key, place))
    return lab.settle().page


def test_the_whole_pages_leave_them_out(lab):
    for key, names in (("calculator", ("case", "pushes", "crowd")), ("loss", ("estimates",))):
        page = lab.go(key)
        assert not any(page.parts[name].isVisible() for name in names)


def test_dragging_the_case_fills_the_crowd(lab):
    page = at_step(lab, "sigmoid", 0)
    lab.drag("case", (0, 0), (1, 0))  # z = 2 − 0 − 1
    assert lab.figure("p") == "0.731" and page.crowd.dots.kinds.sum() == 73
    QTest.keyClick(page.case, Qt.Key.Key_Up)
    assert lab.experiment.examples.calculator.inputs == (1, 0.1)


def test_each_push_is_a_bar_on_its_own_side(lab):
    page = at_step(lab, "sigmoid", 2)
    lab.drag("case", (1.5, 0.5))
    against, towards = (bars.boxes for bars in page.pushes.bars)
    assert [box[0] for box in against] == [-0.5, -1] and [box[2] for box in towards] == [3, 1.5]


def test_the_fog_stays_wiped_where_the_case_has_been(student):
    lab = student.lab
    page = at_step(lab, "sigmoid", 5)

    def foggy(x, y):
        return any(a <= x <= c and b <= y <= d for a, b, c, d in page.case.fog.boxes)

    assert foggy(1, -1) and not foggy(-1.5, 1.2)
    student.answer("B")
    lab.drag("case", (1, -1), (-1, -1))
    assert not foggy(1, -1) and foggy(1, 1)
    lab.drag("case", (1.4, 1.8))  # on the border, at the top
    assert not foggy(1, 1) and not foggy(-2, 2)


def test_the_axis_holds_still_for_guesses_and_success_draws_the_truth(student):
    lab = student.lab
    page = at_step(lab, "chance", 2)
    for _ in range(9):
        lab.click("another_day")
    place = page.plot.position(30)
    for guess in ("0.45", "0.2"):
        lab.type("draws_guess", guess)
        assert page.plot.position(30) == place and page.plot.truth is None
    counts = page.plot.days.tally
    lab.type("draws_guess", f"{sum(n * days for n, days in enumerate(counts)) / 1000:.2f}")
    assert page.plot.truth[0] == 27


def test_only_a_chart_that_the_step_points_at_asks_to_be_dragged(student):
    at_step(student.lab, "chance", 0)
    assert not student.guide.masks.padlocks
    page = at_step(student.lab, "chance", 3)
    assert student.guide.masks.padlocks.keys() == {page.parts["chart"]}


def test_only_a_bet_that_is_worse_than_the_coin_has_a_red_ring(lab):
    rings = at_step(lab, "loss", 0).parts["bets"].rings
    for bet in (0.9, 0.8):  # the first is urgent, and the second is routine
        lab.drag("bets", (bet, 0))
        lab.click("turn_over")
    assert (rings.cheap.x.tolist(), rings.dear.x.tolist()) == ([0.9], [0.8])


def test_the_keys_choose_an_estimate_and_move_it(student):
    lab = student.lab
    page = at_step(lab, "loss", 3)
    student.answer("1.03")
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Left):
        QTest.keyClick(page.lanes, key)
    assert page.lanes.points.x.tolist() == pytest.approx([0.9, 0.95, 0.05, 0.97])
    assert "3.51" in page.lanes.accessibleDescription()  # −ln(0.03)
