"""The parts of the calibration and threshold pages that lessons alone show."""

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from driver import words
from painted_text import painted_text


def test_a_case_can_be_flipped_from_the_keyboard_and_undone(student):
    student.begin("calibration", 2)
    lab, cases = student.lab, student.lab.part("cases")
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Space):
        QTest.keyClick(cases, key)
    assert lab.settle().page.dots.dots.y.tolist() == [0.8]
    lab.key("Ctrl+Z")
    assert lab.settle().page.dots.dots.y.tolist() == [0.6]


def test_the_cases_hold_still_in_a_step_that_asks_about_them(student):
    student.begin("calibration")
    student.lab.drag("cases", (-1, 0))
    assert student.lab.part("cases").labels.sum() == 3


def test_a_large_matrix_has_a_mark_for_each_case(student):
    student.begin("threshold")
    matrix, labels = student.lab.part("matrix"), student.lab.experiment.data.validation.labels
    assert words(matrix.marks["fn"]).count("▲") == labels.sum()
    assert words(matrix.marks["tn"]).count("●") == (~labels).sum()
    assert not words(matrix.marks["tp"]).strip()


def test_the_break_even_line_waits_for_the_answer(student):
    student.begin("threshold", 6)
    chart = student.lab.part("crossing")
    assert not len(chart.crossing.x)
    student.lab.drag("crossing", (0.3, 1))
    assert "acting costs 0.7" in painted_text(chart) and "waiting costs 1.2" in painted_text(chart)
    student.answer("0.2")
    student.lab.settle()
    assert (chart.crossing.x.tolist(), chart.crossing.y.tolist()) == ([0.2], [0.8])


def test_whole_pages_keep_their_abbreviations_and_leave_out_the_lessons_parts(lab):
    lab.train()
    for page, part in (("bins", "cases"), ("groups", "miss_rate_bars"), ("decide", "share_right")):
        assert not lab.go(page).parts[part].isVisible()
    assert words(lab.part("matrix").names["fn"]) == "misses (FN)"
