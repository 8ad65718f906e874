"""On the learner's own computer the lab reopens where they left off, and loses nothing."""

import pytest

from chancelab.files import own_computer, spares
from chancelab.state import preferences
from chancelab_core.course.classroom.enrolling import enrol
from chancelab_core.course.lessons import navigation
from chancelab_core.document import report_edits
from chancelab_core.importing.samples import load_sample
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError

ITEM = "Reopen where I left off"


@pytest.fixture
def start(open_lab):
    def start_lab():
        lab = open_lab()
        lab.window.files.begin(None)
        return lab.settle()

    return start_lab


@pytest.fixture
def own(start, script):
    lab, script.answers = start(), ["It is my own"]
    lab.menu(ITEM)
    script.asked.clear()
    return lab


def write(lab, text):
    lab.bench.note(lambda document: report_edits.record_words(document, "limitation", text))


def written(lab):
    return [one.text for one in lab.bench.document.record.responses.values()]


def save(lab, script, path):
    script.files = [path]
    lab.menu("Save")


def test_by_default_closing_asks_and_nothing_is_remembered(start, script):
    lab, script.answers = start().train(), ["Don’t save"]
    assert lab.window.close()
    assert not [path for path in preferences.folder().rglob("*") if path.is_file()]
    assert start().experiment.history.updates == 0


def test_a_lesson_comes_back_at_its_step_without_a_question(own, start, script):
    own.bench.move(lambda document: navigation.go(document, "loss"))
    record, page = own.bench.document.record, own.window.workspace.key
    assert own.window.close()
    lab = start()
    assert (lab.bench.document.record, lab.window.workspace.key) == (record, page)
    assert (record.lesson, script.asked) == ("loss", [])


def test_words_rows_and_page_last_over_several_starts_in_one_copy(own, start):
    data = load_sample("penguins")
    own.bench.edit(lambda experiment: experiment.with_data(data))
    write(own, "Mine")
    own.go("loss")
    lab = own
    for _ in range(2):
        assert lab.window.close()
        assert len(spares.kept_whole()) == 1
        lab = start()
    assert (written(lab), lab.window.workspace.key, lab.notice) == (["Mine"], "loss", "")
    assert lab.experiment.data.fingerprint == data.fingerprint


def test_work_comes_back_whole_after_a_crash(own, start):
    write(own, "Mine")
    own.window.files.autosave.flush()
    own.window.files.autosave._spare.release()
    assert written(start()) == ["Mine"]


def test_a_file_is_reopened_and_its_changes_are_still_asked_about(own, start, script, tmp_path):
    save(own.train(), script, path := tmp_path / "a.chancelab")
    assert not spares.kept_whole()
    script.answers = ["Save"]
    assert own.train().window.close()
    lab = start()
    assert (lab.bench.path, lab.experiment.history.updates) == (path, 200)


def test_a_missing_file_is_named_and_is_opened_once_it_is_back(own, start, script, tmp_path):
    save(own.train(), script, path := tmp_path / "a.chancelab")
    own.window.close()
    moved = path.rename(tmp_path / "b.chancelab")
    lab = start()
    assert f"no longer at “{path}”" in lab.notice
    lab.window.close()
    moved.rename(path)
    assert start().bench.path == path


def test_a_damaged_copy_is_reported_once_and_not_deleted(own, start, script):
    own.train().window.close()
    spares.kept_whole()[0].path.write_bytes(b"broken")
    (own_computer.folder() / "place.json").write_text("[")
    start().window.close()
    assert "Recover unsaved work" in start().notice
    assert ["damaged" in text for text in script.asked] == [True]


def test_two_windows_keep_both_pieces_of_work(own, start, script):
    write(own, "First")
    own.window.files.autosave.flush()
    second = start()
    assert written(second) == []
    write(second, "Second")
    assert own.window.close() and second.window.close()
    lab = start()
    assert written(lab) == ["Second"] and "Recover unsaved work" in lab.notice
    script.answers = ["Don’t save", "Restore it"]
    lab.menu("Recover unsaved work…")
    assert written(lab) == ["First"]


def test_closing_asks_if_the_work_could_not_be_kept(own, script, monkeypatch):
    def refuse(*_, **__):
        raise InputError("The disk is full.")

    own.train().window.files.autosave.flush()
    monkeypatch.setattr(chancelab_file, "save", refuse)
    script.answers = ["Cancel"]
    assert not own.train().window.close()
    assert "The disk is full." in own.bench.alert.text


def test_turning_it_off_forgets_and_every_window_asks_again(own, start, script):
    other = start()
    write(other, "Other")
    write(own, "Mine")
    for lab in (own, other):
        lab.window.files.autosave.flush()
    own.menu(ITEM)
    assert written(own) == ["Mine"]
    script.answers = ["Don’t save", "Don’t save"]
    assert own.window.close() and other.window.close()
    assert not (script.answers or own_computer.folder().exists())


def test_turning_it_off_asks_before_deleting_work_that_is_not_open(own, start, script):
    other = start()
    own.train().window.close()
    script.answers = ["Cancel"]
    other.menu(ITEM)
    assert len(spares.kept_whole()) == 1
    script.answers = ["Delete it"]
    other.menu(ITEM)
    assert not own_computer.folder().exists()


def test_a_hand_in_is_reopened_from_its_file_and_never_copied(own, start, assign, tmp_path):
    path = tmp_path / "ana.chancelab"
    chancelab_file.save(enrol(chancelab_file.load(assign("loss")).assignment, "Ana"), path)
    own.window.files.open(path)
    write(own, "Mine")
    assert own.window.close()
    assert [one.name for one in own_computer.folder().iterdir()] == ["place.json"]
    lab = start()
    assert (lab.bench.path, written(lab)) == (path, ["Mine"])
