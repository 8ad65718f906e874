"""Cards that turn over, bins that become dots, the cost trail and the ten cases."""

import numpy as np
import pytest

from plays import estimates


def test_the_five_cases_turn_over_one_by_one(student):
    student.begin("calibration")
    cases = student.lab.part("cases")
    assert len(cases.backs.x) == 5 and not len(cases.dots.zeros.x)
    student.lab.drag("cases", (-1, 0))
    assert cases.backs.x.tolist() == [-2, 0, 1, 2] and cases.dots.zeros.x.tolist() == [-1]


def test_each_bin_becomes_a_dot_at_what_was_said_and_what_happened(student):
    student.begin("calibration", 4)
    lab, chart = student.lab, student.lab.part("falling")
    p, y = estimates(lab)
    student.answer(str(round((p >= 0.8).sum() * round(p[p >= 0.8].mean(), 2))))
    for name in ("drop", "gather"):
        lab.click(name)
        lab.settle()
    lab.qtbot.waitUntil(lambda: len(chart.dots.x) == 5)
    bins = [p * 5 // 1 == at for at in range(5)]
    assert chart.dots.x == pytest.approx([p[one].mean() for one in bins])
    assert chart.dots.y == pytest.approx([y[one].mean() for one in bins])


def test_the_trail_has_only_the_costs_visited_and_each_week_is_new(student):
    student.begin("threshold", 5)
    lab, trail = student.lab, student.lab.part("cost_trail")
    lab.type("threshold", "0.7")
    lab.settle()
    p, y = estimates(lab)
    visited = np.arange(70, 101) / 100
    wanted = [(~y & (p >= at)).sum() + 2 * (y & (p < at)).sum() for at in visited]
    assert trail.found.y.tolist() == wanted and not len(trail.week.y)
    weeks = set()
    for _ in range(3):
        lab.click("new_week")
        lab.settle()
        weeks.add(tuple(trail.week.y))
        assert trail.week.y[0] + trail.week.y[-1] / 2 == len(p)
    assert len(weeks) == 3


def test_ten_cases_price_both_choices_before_the_lines_are_drawn(student):
    student.begin("threshold", 6)
    lab = student.lab
    lab.drag("crossing", (0.32, 1))
    waiting, acting = (note.text for note in lab.settle().part("ten_cases").sums)
    assert "3 misses × 4 = 12" in waiting and "7 false alarms × 1 = 7" in acting
    assert not len(lab.part("crossing").waiting.x)
