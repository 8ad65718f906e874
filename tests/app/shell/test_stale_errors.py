"""An error goes when its cause does."""

from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from chancelab.report.editor.dialog import ReportDialog


def test_a_refusal_goes_when_a_good_value_is_given(lab):
    lab.go("decide")
    for mend in (
        lambda: lab.type("threshold", "0.5"),  # as it was, so the experiment does not change
        lambda: lab.drag("chart", (0.3, 0.5)),
        lab.bench.undo,
    ):
        lab.type("threshold", "7")
        assert "from 0 to 1" in lab.notice
        mend()
        assert not lab.notice


def test_a_batch_that_ends_does_not_wipe_a_refusal(lab):
    lab.go("decide")
    lab.bench.train(100)
    lab.type("threshold", "7")
    assert "from 0 to 1" in lab.settle().notice


def test_the_remark_on_a_guess_goes_with_the_guess(lab):
    page = lab.go("bayes")
    page.guess.setFocus()
    for mend in (lambda: QTest.keyClicks(page.guess, "1"), lambda: lab.click("revealed")):
        QTest.keyClicks(page.guess, "half")
        QTest.keyClick(page.guess, Qt.Key.Key_Return)
        assert page.feedback.isVisible()
        mend()
        assert not page.feedback.isVisible()


def test_an_unreadable_count_is_forgotten_with_its_bin_or_its_moment(lab):
    lab.key("Ctrl+M")
    lab.menu("Write the report…")
    dialog = lab.settle().window.findChild(ReportDialog)
    lab.click(dialog.steps.buttons["bin"])
    chooser = dialog.evidence
    for mend in (
        lambda: lab.choose(chooser.item, chooser.item.itemText(0)),
        lambda: lab.bench.note(lambda document: replace(document, moments=())),
    ):
        QTest.keyClicks(chooser.count, "many")
        assert "whole number" in chooser.verdict.text()
        mend()
        assert "whole number" not in chooser.verdict.text()
