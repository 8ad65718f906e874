import subprocess
import sys
import threading

import pytest
from PySide6.QtCore import Qt, QThread
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.models import logistic
from driver import words


@pytest.fixture
def gate(monkeypatch):
    """Holds the worker at its 30th update until it is opened, or the worker is told to stop."""
    reached, opened, update, made = threading.Event(), threading.Event(), logistic.update, []

    def gated(*arguments):
        made.append(None)
        if len(made) == 30:
            reached.set()
            while not (opened.wait(0.001) or QThread.currentThread().isInterruptionRequested()):
                pass
        return update(*arguments)

    monkeypatch.setattr(logistic, "update", gated)
    opened.reached = reached
    return opened


def start_batch(lab, gate):
    lab.go("train")
    lab.click("batch")
    assert gate.reached.wait(10)


def test_the_window_trains_the_model(lab):
    page = lab.go("train")
    assert (lab.figure("training_loss"), page.count.text()) == ("0.693", "0 of 1,000")
    assert "weights are 0" in page.beliefs.note.text()
    lab.click("batch")
    lab.settle().click("update")
    lab.settle()
    assert page.count.text() == "101 of 1,000"
    assert lab.experiment.model == Experiment.start().trained(101).model
    assert len(page.surface.line.x) == 2
    assert page.curves.training.y[0] == pytest.approx(0.693147)
    assert "101 of 1,000" in lab.window.workspace.model_summary.text()
    lab.click("reset")
    assert lab.figure("validation_loss") == "0.693"


def test_the_keyboard_can_press_a_training_button_again_and_again(lab):
    lab.go("train").parts["update"].setFocus()
    for _ in range(3):
        QTest.keyClick(QApplication.focusWidget(), Qt.Key.Key_Space)
        lab.settle()
    assert lab.experiment.history.updates == 3


def test_a_running_batch_is_provisional_and_cancelling_keeps_the_accepted_model(lab, gate):
    start_batch(lab, gate)
    lab.page.refresh_progress()
    assert (lab.page.count.text(), len(lab.page.surface.provisional.x)) == ("+29 of 100", 2)
    assert not lab.part("update").isEnabled()
    assert "under way" in lab.part("update").toolTip()
    lab.key("Esc")
    lab.settle()
    assert (lab.page.count.text(), lab.figure("training_loss")) == ("0 of 1,000", "0.693")
    assert (len(lab.page.surface.provisional.x), lab.bench.unsaved) == (0, False)


def test_a_result_queued_just_before_a_cancel_is_dropped(lab):
    for _ in range(20):
        lab.bench.train(100)
        lab.bench.job.wait()  # its result now lies in the event queue
        lab.bench.cancel()
        QApplication.processEvents()
        assert lab.experiment.history.updates == 0


def test_a_stale_result_is_not_taken_for_the_next_batchs(lab):
    lab.bench.train(100)
    lab.bench.job.wait()
    lab.bench.cancel()
    lab.bench.train(1)
    assert lab.settle().experiment.history.updates == 1


def test_a_threshold_moved_during_a_batch_survives_it(lab, gate):
    start_batch(lab, gate)
    lab.bench.set(Settings.threshold.to(0.3))
    gate.set()
    lab.settle()
    assert (lab.experiment.history.updates, lab.experiment.settings.threshold) == (100, 0.3)


@pytest.mark.parametrize(
    "act",
    [
        lambda lab: lab.type("rate", "0.5"),
        lambda lab: lab.bench.undo(),
        lambda lab: lab.menu("New"),
    ],
)
def test_changing_what_a_batch_started_from_cancels_it(lab, gate, act):
    start_batch(lab, gate)
    act(lab)
    assert lab.bench.job is None
    assert lab.settle().experiment.history.updates == 0


def test_a_failed_batch_clears_itself_and_says_why(lab, monkeypatch):
    monkeypatch.setattr(logistic, "update", lambda *_: 1 / 0)
    lab.go("train")
    lab.train()
    assert "ZeroDivisionError" in lab.notice
    assert lab.part("batch").isEnabled()


def test_closing_in_mid_batch_exits_cleanly(tmp_path, monkeypatch):
    monkeypatch.setenv("CHANCELAB_HOME", str(tmp_path))
    program = """
from chancelab.files.actions import FileActions
from chancelab.main import main
def begin(files, path):
    window = files.parent()
    window.bench.pace = 600
    window.bench.progressed.connect(window.close)
    window.bench.train(100)
FileActions.begin = begin
raise SystemExit(main([]))
"""
    result = subprocess.run(
        [sys.executable, "-c", program], capture_output=True, text=True, timeout=60, check=False
    )
    assert result.returncode == 0
    assert "QThread" not in result.stderr


def test_the_limit_stops_the_buttons_and_tells_of_a_loss_still_falling(lab):
    page = lab.go("train")
    lab.type("rate", "0.001")
    lab.bench.edit(lambda experiment: experiment.trained(950))
    lab.train()
    assert page.count.text() == "1,000 of 1,000"
    assert "limit" in lab.part("batch").toolTip()
    assert "stopped short" in page.record.note.text()


def test_a_rate_still_being_typed_counts_for_a_shortcut(lab):
    field = lab.go("train").parts["rate"].focusProxy()
    field.setFocus()
    field.selectAll()
    field.insert("0,5")
    lab.key("F5")
    assert lab.settle().experiment.history.rates == (0.5,)


def test_guided_mode_folds_the_seed_away_and_changes_no_number(lab):
    lab.go("train")
    lab.train()
    guided = lab.figure("model"), lab.part("seed").isVisible()
    lab.click(lab.window.workspace.panel.mode, "Technical")
    assert (lab.figure("model"), not lab.part("seed").isVisible()) == guided
    lab.type("seed", "5")
    assert (lab.experiment.data.seed, lab.page.count.text()) == (5, "0 of 1,000")


def test_the_one_row_example_is_worked_out_and_editable(lab):
    lab.go("update")
    assert "p − y = −0.5" in words(lab.part("working"))
    assert [row[2:4] for row in lab.rows("example")] == [
        ["−1", "+0.1"],
        ["0.5", "−0.05"],
        ["−0.5", "+0.05"],
    ]
    lab.click("step_label", "● 0")
    lab.type("step_x1", "4")
    assert lab.rows("example")[0][2:4] == ["2", "−0.2"]


def test_the_real_update_shows_the_average_of_all_rows(lab):
    lab.go("update")
    rows = lab.experiment.data.training
    gradient = ((0.5 - rows.labels) * rows.values[:, 0]).mean()
    shown = lab.rows("averages")
    assert float(shown[0][2].replace("−", "-")) == pytest.approx(gradient, abs=1e-5)
    lab.click("update")
    lab.settle().click(lab.page.which, "Last update")
    assert lab.rows("averages") == shown
    lab.click("detail", "Each row")
    each = [float(row[5].replace("−", "-")) for row in lab.rows("averages")[1:]]
    assert (len(each), sum(each) / 64) == (64, pytest.approx(gradient, abs=1e-4))


def test_other_samples_show_a_fan_and_the_truth_only_on_request(lab):
    page = lab.go("samples")
    assert (len(page.surface.truth.x), lab.rows("weights")[0][2]) == (0, "hidden")
    lab.click("show_truth")
    lab.click("show_others")
    lab.settle()
    assert [row[2] for row in lab.rows("weights")] == ["1.3", "−1.1", "−0.2"]
    spread = page.cloud.others.x.std()
    lab.type("training_rows", "4,000")
    lab.settle()
    assert len(page.cloud.others.x) == 50
    assert page.cloud.others.x.std() < spread / 4
    assert "1,000 of 4,000" in page.picture.note.text()


def test_fitting_other_samples_can_be_cancelled_and_started_again(lab, gate):
    page = lab.go("samples")
    lab.click("show_others")
    assert gate.reached.wait(10)
    lab.key("Esc")
    assert (page.busy, page.waiting.words.text()) == (False, "Cancelled.")
    lab.click(page.waiting.button)
    assert len(lab.settle().page.cloud.others.x) == 50
