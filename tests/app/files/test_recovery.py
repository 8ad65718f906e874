"""After a crash the work comes back to its owner, and nothing of it reaches the next student."""

import os
import signal
import subprocess
import sys
import time
import zipfile
from pathlib import Path

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from chancelab.files import spares
from chancelab.state import preferences
from chancelab_core.course.lessons import navigation
from chancelab_core.data.table import Table
from chancelab_core.document import report_edits
from chancelab_core.experiment.counting_examples import SpamExample
from chancelab_core.saving import chancelab_file

TABLE = "town,hours,passed\n" + "".join(
    f"{('Xanadu', 'Zembla')[i % 3 == 0]},{1234.5 + i % 17},{('no', 'yes')[i % 5 < 2]}\n"
    for i in range(60)
)


def crash(lab):
    """The copy is written, and then the lab is gone without tidying up."""
    autosave = lab.window.files.autosave
    autosave.flush()
    autosave._spare.release()
    autosave._spare = None
    lab.window.shut_down()
    lab.window.hide()


def own_copies():
    return [spare.path for spare in spares.left_behind(None)]


def everything_in_the_labs_folder():
    content = b""
    for path in filter(Path.is_file, preferences.folder().rglob("*")):
        if zipfile.is_zipfile(path):
            with zipfile.ZipFile(path) as archive:
                content += b"".join(map(archive.read, archive.namelist()))
        else:
            content += path.read_bytes()
    return content


def import_table(lab, path):
    user = QTimer(interval=5)
    user.timeout.connect(lambda: (box := QApplication.activeModalWidget()) and box.accept())
    user.start()
    lab.window.files.open(path)
    user.stop()


def write_words(lab, words):
    lab.bench.note(lambda document: report_edits.record_words(document, "limitation", words))


def test_enter_does_not_restore_and_declining_deletes_nothing(open_lab, script):
    crash(open_lab().train())
    lab, script.answers = open_lab(), ["Not now"]
    lab.window.files.begin(None)
    assert (script.default, lab.experiment.history.updates) == ("Not now", 0)
    lab.window.files.begin(None)
    assert (len(script.asked), "Recover unsaved work" in lab.notice) == (1, True)
    script.answers = ["Restore it", "Don’t save"]
    lab.menu("Recover unsaved work…")
    assert (lab.experiment.history.updates, lab.bench.unsaved) == (100, True)
    assert lab.window.close()
    assert len(own_copies()) == 1


def test_a_restored_copy_goes_once_its_work_is_saved(open_lab, script, tmp_path):
    crash(open_lab().train())
    lab, script.answers, script.files = open_lab(), ["Restore it"], [tmp_path / "a.chancelab"]
    lab.window.files.begin(None)
    lab.menu("Save")
    assert not list(preferences.folder().glob("recovery/*"))


def test_the_labs_folder_holds_no_name_words_or_rows(open_lab, script, tmp_path):
    lab, table = open_lab(), tmp_path / "Ana" / "Ana’s marks.csv"
    table.parent.mkdir()
    table.write_text(TABLE)
    import_table(lab, table)
    lab.train().menu("Pin this moment")
    lab.bench.edit(lambda e: e.with_pin())
    lab.bench.edit(
        lambda e: e.with_calculator_on(e.data.training, 0).set(SpamExample.message.to("my secret"))
    )
    lab.bench.edit(lambda e: e.with_table(Table.of_words(["who", "y"], [["Quirinus", "no"]]), "y"))
    lab.bench.note(lambda document: document.with_record(student="Ana María"))
    write_words(lab, "my secret")
    lab.bench.move(lambda d: navigation.record_writing(navigation.go(d, "project", 2), "my secret"))
    lab.bench.move(lambda d: navigation.record_draft(navigation.go(d, "chance", 0), "my secret"))
    lab.bench.move(navigation.leave)
    before = lab.experiment
    crash(lab)
    kept = everything_in_the_labs_folder()
    number = before.data.training.values[0, 1]
    for private in ("Ana", "secret", "Xanadu", "Zembla", "Quirinus", str(number)):
        assert private.encode() not in kept
    assert number.tobytes() not in kept

    lab, script.answers = open_lab(), ["Restore it"]
    lab.window.files.begin(None)
    assert lab.experiment.model == before.model
    assert (lab.experiment.data.training.values == before.data.training.values).all()
    assert lab.bench.document.moments[0].data is lab.experiment.data


def test_a_copy_whose_table_has_changed_says_so_and_is_kept(open_lab, script, tmp_path):
    lab, table = open_lab(), tmp_path / "class.csv"
    table.write_text(TABLE)
    import_table(lab, table)
    crash(lab.train())
    table.write_text(TABLE.replace("1234.5", "7"))
    lab, script.answers = open_lab(), ["Restore it"]
    lab.window.files.begin(None)
    assert "class.csv” has changed" in script.asked[-1]
    assert (lab.experiment.history.updates, len(own_copies())) == (0, 1)


def test_the_first_own_words_ask_for_a_place_and_leave_the_keyboard_alone(lab, script, tmp_path):
    lab.train().window.files.autosave.flush()
    assert lab.window.workspace.banner.isHidden()
    lab.menu("Write the report…")
    dialog = QApplication.activeModalWidget()
    dialog.words.insertPlainText("Few rows.")
    lab.window.files.autosave.flush()
    assert "Where shall your work be kept?" in dialog.banner.message.text()
    assert (script.asked, dialog.focusWidget()) == ([], dialog.words)
    script.files = [tmp_path / "mine.chancelab"]
    dialog.banner.choose.click()
    saved = chancelab_file.load(tmp_path / "mine.chancelab")
    assert saved.record.responses["changed"].text == "Few rows."
    assert dialog.banner.isHidden()
    dialog.reject()


def test_a_dismissed_question_about_a_place_stays_away(lab):
    banner = lab.window.workspace.banner
    for words, shown in (("One", True), ("Two", False)):
        write_words(lab, words)
        lab.window.files.autosave.flush()
        assert banner.isVisible() == shown
        banner.dismiss.click()


def test_words_typed_without_a_pause_are_noted(lab):
    lab.menu("Write the report…")
    dialog = QApplication.activeModalWidget()
    lab.qtbot.waitUntil(
        lambda: bool(dialog.words.insertPlainText("a")) or bool(lab.bench.document.record.responses)
    )
    dialog.reject()


def test_the_copy_of_a_renamed_file_is_offered_but_not_for_a_twin(open_lab, tmp_path):
    lab, path = open_lab(), tmp_path / "a.chancelab"
    lab.window.files.save_to(path)
    write_words(lab, "mine")
    crash(lab)
    (twin := tmp_path / "twin.chancelab").write_bytes(path.read_bytes())
    assert not spares.left_behind(twin)
    assert len(spares.left_behind(path.rename(tmp_path / "b.chancelab"))) == 1


def test_the_copy_of_a_file_lies_beside_it_and_comes_back_with_it(open_lab, script, tmp_path):
    lab, path = open_lab(), tmp_path / "work" / "week 1.chancelab"
    path.parent.mkdir()
    lab.window.files.save_to(path)
    path.chmod(0o600)
    write_words(lab, "my secret")
    crash(lab)
    (spare,) = path.parent.glob(".*.spare")
    assert sys.platform == "win32" or spare.stat().st_mode & 0o777 == 0o600
    assert b"secret" not in everything_in_the_labs_folder()

    lab = open_lab()
    lab.window.files.begin(None)
    assert not script.asked
    script.answers = ["Restore it"]
    lab.window.files.begin(path)
    assert (script.default, lab.bench.path, lab.bench.unsaved) == ("Not now", path, True)
    lab.menu("Save")
    assert chancelab_file.load(path).record.responses["limitation"].text == "my secret"
    assert list(path.parent.iterdir()) == [path]


def test_a_copy_older_than_its_file_does_not_replace_it(open_lab, script, tmp_path):
    lab, path = open_lab(), tmp_path / "a.chancelab"
    lab.window.files.save_to(path)
    write_words(lab, "older")
    crash(lab)
    os.utime(next(tmp_path.glob(".*.spare")), (time.time() - 60,) * 2)
    chancelab_file.save(
        report_edits.record_words(chancelab_file.load(path), "limitation", "newer"), path
    )
    lab, script.answers = open_lab(), ["Restore it"]
    lab.window.files.begin(path)
    lab.menu("Save")
    texts = [
        chancelab_file.load(p).record.responses["limitation"].text for p in (path, lab.bench.path)
    ]
    assert texts == ["newer", "older"]


def test_work_that_crashed_on_another_computer_is_offered_and_in_time_removed(open_lab):
    crash(open_lab().train())
    (copy,) = own_copies()

    def lock():
        copy.with_suffix(".lock").write_text("4242\nchancelab\nlab-pc-17\nanother-machine\n\n")
        os.utime(copy.with_suffix(".lock"), (time.time() - 5,) * 2)

    lock()
    assert own_copies() == [copy]
    lock()
    os.utime(copy, (time.time() - 31 * 86_400,) * 2)
    assert (own_copies(), list(copy.parent.iterdir())) == ([], [])


def test_two_running_labs_do_not_disturb_each_other(open_lab, script):
    first, second = open_lab(), open_lab()
    for lab in (first, second):
        lab.train().window.files.autosave.flush()
    time.sleep(0.01)
    second.window.files.begin(None)
    assert not script.asked
    second.window.shut_down()
    assert len(list(preferences.folder().glob("recovery/*.spare"))) == 1


ENDED = """
import signal
signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup it is ignored, and the lab obeys that
from PySide6.QtCore import QTimer
from chancelab.files import actions, autosave
from chancelab.shell import application
autosave.DELAY = 600_000
def begin(self, path):
    self._bench.edit(lambda experiment: experiment.trained(42))
    print("ready", flush=True)
actions.FileActions.begin = begin
application.open_window(None)
"""


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_to_end_writes_a_last_copy(lab, script, name):
    with subprocess.Popen([sys.executable, "-c", ENDED], stdout=subprocess.PIPE) as process:
        assert process.stdout.readline() == b"ready\n"
        process.send_signal(getattr(signal, name))
        assert process.wait(30) == -getattr(signal, name)
    script.answers = ["Restore it"]
    lab.window.files.begin(None)
    assert lab.experiment.history.updates == 42


@pytest.mark.parametrize("content", [b"\xff\x00{", b'{"zoom": 900}', b"[]", b'{"guided": "maybe"}'])
def test_corrupt_settings_mean_the_defaults(open_lab, content):
    preferences.folder().mkdir()
    (preferences.folder() / "preferences.json").write_bytes(content)
    assert open_lab().window.preferences == preferences.Preferences()


def test_the_lab_works_where_nothing_can_be_written(open_lab, tmp_path):
    (tmp_path / "home").write_text("a file, where the folder should be")
    lab = open_lab().train()
    lab.window.files.autosave.flush()
    lab.window.prefer(guided=False)
    assert (lab.experiment.history.updates, lab.window.preferences.guided) == (100, False)
