import sys
from pathlib import Path

import pandas as pd
import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent, QFileOpenEvent
from PySide6.QtWidgets import QApplication

from chancelab.shell import crash_handler
from chancelab.state import preferences
from chancelab.widgets.progress_dialog import attempt
from chancelab_core.document.document import Document
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file


@pytest.fixture
def saved(lab, script, tmp_path):
    lab.train().go("train")
    script.files = [tmp_path / "week 1.chancelab"]
    lab.key("Ctrl+S")
    return tmp_path / "week 1.chancelab"


def test_the_title_names_the_file_and_marks_unsaved_work(lab, saved):
    assert (lab.window.windowTitle(), lab.window.isWindowModified()) == (
        "week 1.chancelab[*] – Chance Lab",
        False,
    )
    lab.type("rate", "0.2")
    assert lab.window.isWindowModified()
    lab.key("Ctrl+Z")
    assert not lab.window.isWindowModified()


def test_a_saved_experiment_opens_as_it_was(lab, saved, script):
    lab.key("Ctrl+N")
    assert lab.figure("training_loss") == "0.693"
    script.files = [saved]
    lab.key("Ctrl+O")
    assert (lab.figure("training_loss"), lab.page.count.text()) == ("0.388", "100 of 1,000")


def test_a_file_is_opened_by_dropping_it_or_by_the_finder(lab, saved):
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(saved.rename(saved.with_name("week 1.2"))))])
    drop = QDropEvent(
        QPointF(),
        Qt.DropAction.CopyAction,
        mime,
        Qt.MouseButton.LeftButton,
        Qt.KeyboardModifier.NoModifier,
    )
    finder = QFileOpenEvent(mime.urls()[0])
    for send in (
        lambda: lab.window.dropEvent(drop),
        lambda: lab.window.files.eventFilter(lab.window, finder),
    ):
        lab.menu("New")
        send()
        assert lab.settle().figure("training_loss") == "0.388"


def test_unsaved_work_is_not_lost_without_a_question(lab, script, tmp_path):
    lab.train()
    script.answers, script.files = (
        ["Cancel", "Save", "Save", "Don’t save"],
        [None, tmp_path / "gone" / "a.chancelab"],
    )
    assert [lab.window.close() for _ in range(3)] == [False] * 3
    assert "was not saved" in script.asked[-1]
    assert lab.experiment.history.updates == 100
    lab.menu("New")
    assert lab.experiment.history.updates == 0


def test_a_damaged_file_gets_a_message_and_changes_nothing(lab, saved, script, tmp_path):
    document, broken = lab.bench.document, tmp_path / "broken.chancelab"
    broken.write_bytes(saved.read_bytes()[:900])
    lab.window.files.open(broken)
    assert "“broken.chancelab” is damaged" in script.asked[-1]
    assert (lab.bench.document, lab.bench.path) == (document, saved)


def test_undo_and_redo_walk_through_batches_and_settings(lab):
    lab.go("train")
    lab.train(2).type("rate", "0.3")
    seen = []
    for keys in ["Ctrl+Z"] * 3 + ["Ctrl+Shift+Z"] * 3:
        lab.key(keys)
        seen.append((lab.experiment.history.updates, lab.experiment.settings.rate))
    assert seen == [(200, 0.1), (100, 0.1), (0, 0.1), (100, 0.1), (200, 0.1), (200, 0.3)]


def test_tables_are_exported_and_copied(lab, script, tmp_path):
    script.files = [tmp_path / "bins.csv"]
    lab.menu("Bins…")
    assert pd.read_csv(tmp_path / "bins.csv")["count"].sum() == 64
    lab.go("update").parts["example"].setFocus()
    lab.key("Ctrl+C")
    assert QApplication.clipboard().text().splitlines()[2] == "w₂\t0\t0.5\t-0.05\t-0.05"


def test_long_work_shows_a_dialog_whose_cancel_stops_it(lab):
    def endless(progress):
        while True:
            progress(0.5)

    timer = QTimer(interval=10)
    timer.timeout.connect(lambda: (dialog := QApplication.activeModalWidget()) and dialog.reject())
    timer.start()
    assert attempt(lab.window, "Working…", "It failed.", endless) is None
    timer.stop()


def test_an_unexpected_exception_is_logged_without_its_words_and_work_can_be_saved(
    lab, script, tmp_path, monkeypatch
):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    crash_handler.install(lab.window)
    script.answers, script.files = ["Save as…"], [tmp_path / "rescued.chancelab"]
    QTimer.singleShot(0, lambda: {}["a student’s name"])
    lab.qtbot.waitUntil((tmp_path / "rescued.chancelab").exists)
    log = (preferences.folder() / "errors.log").read_text()
    assert "KeyError" in log
    assert Path(__file__).name in log
    assert "student" not in log


def test_a_file_sent_while_a_dialog_is_open_is_opened_afterwards(lab, saved):
    lab.menu("New")
    lab.menu("About Chance Lab")
    lab.window.files.eventFilter(lab.window, QFileOpenEvent(QUrl.fromLocalFile(str(saved))))
    assert lab.settle().bench.path is None
    QApplication.activeModalWidget().accept()
    lab.qtbot.waitUntil(lambda: lab.bench.path == saved)


def test_saving_over_another_programs_change_keeps_both(lab, saved, script):
    chancelab_file.save(Document(Experiment.start().trained(7)), saved)
    lab.train().key("Ctrl+S")
    both = (saved, saved.with_name("week 1 (2).chancelab"))
    assert [chancelab_file.load(path).experiment.history.updates for path in both] == [7, 200]
