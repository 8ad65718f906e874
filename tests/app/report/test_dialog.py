import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from chancelab.report.editor.dialog import ReportDialog
from chancelab.style import theme
from chancelab.widgets import tab_order
from chancelab_core.experiment.settings import Settings
from chancelab_core.saving import chancelab_file


def open_report(lab):
    lab.menu("Write the report…")
    lab.settle()
    (dialog,) = (one for one in lab.window.findChildren(ReportDialog) if one.isVisible())
    dialog.activateWindow()
    lab.settle()
    return dialog


def show(lab, dialog, prompt):
    lab.click(dialog.steps.buttons[prompt])
    lab.settle()


@pytest.fixture
def story(lab):
    """The zero model at thresholds 0.5 and 0.55, then a trained one."""
    lab.key("Ctrl+M")
    lab.bench.set(Settings.threshold.to(0.55))
    lab.key("Ctrl+M")
    lab.train().key("Ctrl+M")
    return lab


def test_pinning_says_what_it_did_and_undo_leaves_it(lab):
    lab.train().key("Ctrl+M")
    assert lab.notice.startswith("Pinned moment 1: 100 updates, threshold 0.5, 5 bins.")
    lab.key("Ctrl+M")
    assert "already pinned" in lab.notice
    lab.key("Ctrl+Z")
    assert [moment.model.updates for moment in lab.bench.document.moments] == [100]


def test_a_newcomer_is_told_what_is_missing_and_taken_there(lab):
    dialog = open_report(lab)
    assert "No moment is pinned" in dialog.evidence.verdict.text()
    assert "train the model" in dialog.evidence.advice.text()
    lab.click(dialog.evidence.go)
    assert lab.window.workspace.key == "train" and "Ctrl+M" in lab.notice


def test_someone_who_trained_first_can_still_pin_the_start(lab):
    dialog = open_report(lab.train())
    lab.click(dialog.moments.pin)
    lab.click(dialog.moments.pin_start)
    assert (
        "The evidence shows it. The probability went from 0.500" in dialog.evidence.verdict.text()
    )
    assert lab.experiment.history.updates == 100
    assert "already pinned" in dialog.moments.pin.toolTip()


def test_the_verdict_follows_the_choice(story):
    dialog = open_report(story)
    show(story, dialog, "unchanged")
    chooser = dialog.evidence
    assert [row[2:] for row in chooser.table.texts()[1:]] == [
        ["0.500", "0.5", "acted on"],
        ["0.500", "0.55", "left alone"],
    ]
    assert chooser.verdict.text().startswith("✓")
    story.choose(chooser.second, "3: 100 updates, t = 0.55")
    assert "the model changed too" in chooser.verdict.text()


@pytest.mark.parametrize(
    ("typed", "said"), [("64", "✓"), ("63", "does not hold 63"), ("0.5", "whole number")]
)
def test_the_count_is_checked_as_it_is_typed(lab, typed, said):
    lab.key("Ctrl+M")
    dialog = open_report(lab)
    show(lab, dialog, "bin")
    dialog.evidence.count.setFocus()
    QTest.keyClicks(dialog.evidence.count, typed)
    assert said in dialog.evidence.verdict.text()
    assert dialog.evidence.count.text() == typed


def test_a_bin_is_chosen_in_the_table_too(story):
    dialog = open_report(story)
    show(story, dialog, "bin")
    dialog.evidence.table.selectRow(0)
    assert dialog.evidence.item.currentText() == "[0, 0.2)"


@pytest.mark.parametrize(
    "leave", [lambda d: QTest.keyClick(d, Qt.Key.Key_Escape), lambda d: d.close()]
)
def test_nothing_typed_is_lost(story, leave, tmp_path):
    dialog = open_report(story)
    QTest.keyClicks(dialog.words, "<b>First")
    story.click(dialog.next)
    QTest.keyClicks(dialog.words, "=1+1")
    QTest.keyClicks(dialog.name, "<b>Al")
    leave(dialog)
    story.window.files.save_to(tmp_path / "work.chancelab")
    record = chancelab_file.load(tmp_path / "work.chancelab").record
    assert {key: one.text for key, one in record.responses.items()} == {
        "changed": "<b>First",
        "unchanged": "=1+1",
    }
    dialog = open_report(story)
    assert (dialog.prompt, dialog.name.text()) == ("bin", "<b>Al")
    assert dialog.status.text() == "2 of 4 prompts complete. Not answered: 3, 4."


def test_looking_through_the_prompts_changes_nothing(story):
    before = story.bench.document
    dialog = open_report(story)
    for _ in range(3):
        story.click(dialog.next)
    dialog.close()
    assert story.bench.document == before


def test_a_moment_is_removed_only_after_a_question(story, script):
    dialog = open_report(story)
    QTest.keyClicks(dialog.words, "Mine")
    script.answers = ["Keep it", "Remove"]
    story.click(dialog.moments.remove)
    assert dialog.moments.list.count() == 3
    story.click(dialog.moments.remove)
    assert [moment.number for moment in story.bench.document.moments] == [1, 2]
    assert dialog.evidence.verdict.text().startswith("✗")
    assert dialog.words.toPlainText() == "Mine"


def test_saving_takes_the_last_words_and_leaves_the_window_dark(story, script, tmp_path):
    story.window.prefer(colours="dark")
    dialog = open_report(story)
    QTest.keyClicks(dialog.words, "Just typed")
    script.files = [tmp_path / "a.html", tmp_path / "a.pdf", None]
    for button in (dialog.html, dialog.pdf, dialog.pdf):
        story.click(button)
    assert "Just typed" in (tmp_path / "a.html").read_text(encoding="utf-8")
    assert (tmp_path / "a.pdf").read_bytes().startswith(b"%PDF")
    assert dialog.status.text().startswith("Saved as a.pdf.")
    assert theme.colours() == theme.DARK


@pytest.mark.parametrize(
    ("name", "why"), [("a.docx", "must end in"), ("no/a.pdf", "Could not save")]
)
def test_a_report_that_cannot_be_saved_says_why(lab, script, tmp_path, name, why):
    script.files = [tmp_path / name]
    lab.click(open_report(lab).pdf)
    assert why in script.asked[-1]


@pytest.mark.parametrize("prompt", ["changed", "unchanged", "bin", "limitation"])
def test_it_fits_a_small_screen_and_tab_reaches_named_controls(story, prompt):
    story.bench.set(Settings.bins.to(100))
    story.key("Ctrl+M")
    dialog = open_report(story)
    dialog.resize(1000, 540)
    show(story, dialog, prompt)
    area = dialog.findChild(QScrollArea)
    assert area.verticalScrollBar().maximum() == area.horizontalScrollBar().maximum() == 0
    stops, reached = list(tab_order.stops(dialog)), set()
    dialog.words.setFocus()
    for stop in stops:
        assert stop.accessibleName() or stop.text()
        assert dialog.rect().contains(QRect(stop.mapTo(dialog, QPoint()), stop.size()))
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Tab)
        reached.add(QApplication.focusWidget())
    assert reached == set(stops) >= {dialog.words, dialog.moments.list, dialog.pdf}
