import subprocess
import sys

import pytest

from chancelab import preferences

CRASH = """
import os, sys
from chancelab import application
application.prepare()
from chancelab.window import MainWindow
window = MainWindow()
window.bench.edit(lambda experiment: experiment.trained(42))
window.bench.note(lambda document: document.noting(student=sys.argv[1]))
window.filing.recovery.keep()
window.filing.recovery._job.wait()
os._exit(9)
"""


def crash(student=""):
    assert subprocess.run([sys.executable, "-c", CRASH, student], check=False).returncode == 9


def left_behind():
    return list(preferences.folder().glob("recovery/*/*.recovery"))


def keep(lab):
    before = len(left_behind())
    lab.train().window.filing.recovery.keep()
    lab.qtbot.waitUntil(lambda: len(left_behind()) > before)


def test_after_a_crash_the_work_is_offered_unseen_and_restored_as_unsaved(lab, script):
    crash()
    script.answers = ["Not mine", "Restore it"]
    lab.window.filing.begin(None)
    assert (lab.experiment.history.updates, len(left_behind())) == (0, 1)
    lab.window.filing.begin(None)
    assert (lab.experiment.history.updates, lab.bench.unsaved) == (42, True)
    script.answers = ["Don’t save"]
    assert lab.window.close()
    assert not left_behind()


def test_named_work_is_given_back_or_deleted_only_for_that_name(lab, script):
    crash("Ana María")
    script.answers, script.texts = (
        ["Restore it", "Delete it", "Restore it"],
        ["Beto", "Beto", " anamaría "],
    )
    for updates in (0, 0, 42):
        lab.window.filing.begin(None)
        assert lab.experiment.history.updates == updates
    assert "Ana" not in " ".join(script.asked)


def test_two_running_labs_do_not_disturb_each_other(open_lab, script):
    first, second = open_lab(), open_lab()
    keep(first)
    keep(second)
    second.window.filing.begin(None)
    assert not script.asked
    second.window.shut_down()
    assert len(left_behind()) == 1


def test_saving_removes_the_spare_copy(lab, script, tmp_path):
    keep(lab)
    script.files = [tmp_path / "a.chancelab"]
    lab.menu("Save")
    assert not left_behind()


@pytest.mark.parametrize("content", [b"\xff\x00{", b'{"zoom": 900}', b"[]", b'{"guided": "maybe"}'])
def test_corrupt_settings_mean_the_defaults(open_lab, content):
    preferences.folder().mkdir()
    (preferences.folder() / "preferences.json").write_bytes(content)
    assert open_lab().window.preferences == preferences.Preferences()


def test_the_lab_works_where_nothing_can_be_written(open_lab, tmp_path):
    (tmp_path / "home").write_text("a file, where the folder should be")
    lab = open_lab().train()
    lab.window.filing.recovery.keep()
    lab.window.prefer(guided=False)
    assert (lab.experiment.history.updates, lab.window.preferences.guided) == (100, False)


def test_the_work_is_offered_even_when_the_lab_starts_with_a_file(lab, script, tmp_path):
    lab.window.filing.save_to(tmp_path / "older.chancelab")
    crash()
    script.answers = ["Restore it"]
    lab.window.filing.begin(tmp_path / "older.chancelab")
    assert lab.experiment.history.updates == 42
