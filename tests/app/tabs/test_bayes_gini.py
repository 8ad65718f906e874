from fractions import Fraction

import pytest
from PySide6.QtWidgets import QApplication

from driver import type_into, words


def test_the_learner_may_answer_before_the_arithmetic_is_revealed(lab):
    page = lab.go("bayes")
    assert (lab.figure("posterior"), page.working.isVisible()) == ("?", False)
    type_into(page.guess, "1/3")
    assert "reverse" in page.feedback.text()
    type_into(page.guess, "50%")
    assert "Right" in page.feedback.text()
    lab.click("revealed")
    assert "Aisha: 3/5 × 1/3 = 1/5" in words(page.working)
    for seen, answer in (("nothing", "3/5"), ("a red sweater", "1/2"), ("no red sweater", "2/3")):
        lab.click("seen", seen)
        assert lab.figure("posterior") == answer


def test_every_figure_of_the_clerks_can_be_typed_or_dragged(lab):
    lab.go("bayes")
    lab.click("revealed")
    lab.type("days_a", "4")
    lab.drag("chart", (0.2, 0.75))
    assert (lab.experiment.examples.clerks.red_a, lab.figure("posterior")) == (
        Fraction(3, 4),
        "3/4",
    )
    lab.type("red_a", "0")
    lab.type("red_b", "0")
    assert lab.figure("posterior") == "undefined"


def test_unknown_is_not_absent_for_the_patients(lab):
    page = lab.go("naive")
    lab.click(page.clues["cough"], "yes")
    lab.click(page.clues["fever"], "yes")
    assert lab.figure("posterior") == "9/11 = 0.818"
    assert lab.rows("factors")[1] == ["cough: yes", "× 3/4", "× 1/4", "0.750", "+0.25"]
    lab.click(page.clues["difficulty breathing"], "no")
    assert lab.figure("posterior") == "3/5 = 0.600"
    lab.click("smooth")
    assert lab.figure("posterior") == "4/7 = 0.571"
    lab.click(page.clues["difficulty breathing"], "unknown")
    assert lab.figure("posterior") == "8/11 = 0.727"


def test_the_table_is_edited_in_place_and_an_emptied_cell_is_unknown(lab):
    page = lab.go("naive")
    lab.click(page.clues["cough"], "yes")
    lab.type_in_cell("table", 0, 0, "")
    assert lab.rows("factors")[1][1] == "× 3/3"
    lab.type_in_cell("table", 8, 4, "Sick")
    assert lab.figure("prior") == "5/9 = 0.556"


def choose_from_menu(lab, part, text):
    (action,) = (one for one in lab.part(part).menu().actions() if one.text() == text)
    action.trigger()
    lab.settle()


def test_a_table_can_be_typed_from_nothing(lab):
    lab.go("naive")
    choose_from_menu(lab, "other_table", "Type a new one")
    assert "No row has a label" in lab.note("posterior")
    assert "No column" in lab.go("splits").picture.note.text()
    lab.go("naive")
    for row, cells in enumerate((("1", "wet"), ("5", "dry"), ("2", "wet"))):
        lab.type_in_cell("table", row, 0, cells[0])
        lab.type_in_cell("table", row, 2, cells[1])
    assert list(lab.page.clues["first clue"].buttons) == ["≤ 2", "> 2", None]
    lab.go("splits")
    assert lab.rows("ranking") == [["first clue ≤ 4", "3", "0.000"]]


def test_the_spam_filter_shows_each_pull_and_names_unseen_words(lab):
    page = lab.go("spam")
    type_into(page.message, "Free lunch <b>zebra")
    assert [(row[0], row[4][0]) for row in lab.rows("factors")[1:]] == [
        ("free", "+"),
        ("lunch", "−"),
    ]
    assert page.unseen.text() == "Never seen, so left out: b, zebra"
    lab.click("spam_smooth")
    assert lab.figure("posterior") == "0.000"


def test_the_spam_filter_takes_a_pasted_table(lab):
    page = lab.go("spam")
    QApplication.clipboard().setText(
        "kind\ttext\nspam\twin big cash now\nham\tsee you at noon\nham\tnoon is fine by me\n"
    )
    choose_from_menu(lab, "other_table", "Paste cells")
    type_into(page.message, "cash")
    assert lab.figure("posterior") == "4/7 = 0.571"  # 1/3 × 2/3 against 2/3 × 1/4


def test_drawn_pairs_close_in_on_the_gini_index(lab):
    page = lab.go("gini")
    assert (lab.figure("index"), lab.note("index")) == ("8/25 = 0.320", "1 − (8/10)² − (2/10)²")
    for _ in range(5):
        lab.click(page.draws[1000])
    assert float(lab.figure("drawn")) == pytest.approx(0.32, abs=0.02)
    lab.type("black", "0")
    assert (lab.figure("index"), lab.figure("drawn")) == ("0.000", "none yet")
    lab.type("white", "0")
    assert lab.figure("index") == "undefined"
    assert "empty" in page.draws[1].toolTip()


def test_a_split_is_picked_by_column_or_dragged(lab):
    page = lab.go("splits")
    assert (lab.figure("before"), lab.figure("score")) == ("0.500", "3/8 = 0.375")
    lab.choose(page.column, "fever")
    assert lab.figure("score") == "7/15 = 0.467"
    lab.choose(lab.part("use_rows").focusProxy(), "The training rows")
    lab.drag("chart", (1, 0))
    rows = lab.experiment.data.training
    left = rows.values[:, 0] <= lab.experiment.examples.clues.cut
    score = sum(2 * side.mean() * rows.labels[side].var() for side in (left, ~left))
    assert lab.experiment.examples.clues.cut == pytest.approx(1, abs=0.2)
    assert lab.figure("score").endswith(f"{score:.3f}")


def test_one_students_answer_is_gone_after_new(lab):
    page = lab.go("bayes")
    type_into(page.guess, "1/2")
    lab.bench.said.emit("Exported the rows to ana.csv.")
    lab.menu("New")
    assert (page.guess.text(), page.feedback.isVisible(), lab.notice) == ("", False, "")
