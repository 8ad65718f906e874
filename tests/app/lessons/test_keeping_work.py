"""A student's answers survive the next day, a second window, a zoom and a careless save."""

import pytest
from PySide6.QtCore import QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

import answers
from answers import answer_to
from chancelab.widgets import dialogs
from chancelab.widgets.dialogs import ask as real_ask
from chancelab_core.course.classroom import assigning, enrolling, marking
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError
from driver import type_into

pytestmark = pytest.mark.usefixtures("released_lessons")


def first_answers(path):
    return answers.first_answers(chancelab_file.load(path).record)


@pytest.fixture
def begun(student, assign):
    """Ana has begun, and answered one question. Returns the assignment and her hand-in."""
    path = assign("chance", "loss")
    student.enrol(path, "Ana").begin("chance")
    student.answer("80")
    return path, student.lab.bench.path


def test_a_hand_in_has_its_file_from_the_start_and_saves_itself(student, assign, script):
    student.enrol(assign("chance"), "Ana")
    path = student.lab.bench.path
    assert chancelab_file.load(path).record.student == "Ana"
    student.begin("chance")
    student.answer("80")
    student.lab.window.files.autosave._timer.start(1)
    student.lab.qtbot.waitUntil(lambda: not student.lab.bench.unsaved)
    assert (first_answers(path), script.asked) == ({"chance/1": "80"}, [])


def test_without_a_place_the_assignment_does_not_begin(student, assign, script):
    student.lab.window.files.open(assign("chance"))
    script.files = [None]
    type_into(student.view.name, "Ana")
    assert (student.record.student, "need a file" in student.lab.notice) == ("", True)


def test_the_blank_assignment_next_day_offers_to_carry_on(begun, lab, open_lab, student_at, script):
    assignment, hand_in = begun
    assert lab.window.close()
    hand_in = hand_in.rename(hand_in.with_name("homework.chancelab"))
    next_day, script.answers = student_at(open_lab()), ["Carry on"]
    next_day.lab.window.files.open(assignment)
    type_into(next_day.view.name, " ANA")
    assert (next_day.lab.bench.path, answer_to(next_day.record, "chance/1").first) == (
        hand_in,
        "80",
    )


def test_a_hand_in_elsewhere_is_offered_when_it_is_chosen(begun, lab, student, script, tmp_path):
    assignment, hand_in = begun
    lab.menu("New")
    (tmp_path / "stick").mkdir()
    hand_in = hand_in.rename(tmp_path / "stick" / hand_in.name)
    lab.window.files.open(assignment)
    script.files, script.answers = [hand_in], ["Carry on"]
    type_into(student.view.name, "Ana")
    assert first_answers(hand_in) == {"chance/1": "80"} and lab.bench.path == hand_in


def test_save_to_hand_in_is_there_in_mid_lesson(begun, lab, student):
    lab.key("Ctrl+L")
    lab.click(student.guide.hand_in)
    assert first_answers(begun[1]) == {"chance/1": "80"}
    assert "The one file to hand in" in lab.notice


def test_an_older_window_loses_nothing_of_a_newer(
    begun, lab, student, open_lab, student_at, script
):
    hand_in = begun[1]
    lab.menu("Save")
    newer = student_at(open_lab())
    newer.lab.window.files.open(hand_in)
    lab.window.hide()
    newer.begin("loss")
    newer.answer("1.61")
    newer.lab.menu("Save")
    lab.bench.move(lambda document: document.with_record(lesson="", places={}))
    lab.menu("Save")
    assert "Both versions are kept" in script.asked[-1]
    assert lab.bench.path == hand_in.with_name("Ana (2).chancelab")
    for path in (hand_in, lab.bench.path):
        assert first_answers(path) == {"chance/1": "80", "loss/1": "1.61"}


def test_coming_back_to_a_window_shows_what_the_other_has_done(begun, lab, open_lab, student_at):
    lab.menu("Save")
    newer = student_at(open_lab())
    newer.lab.window.files.open(begun[1])
    newer.begin("loss")
    newer.answer("1.61")
    lab.window.activateWindow()
    lab.qtbot.waitUntil(lambda: answer_to(lab.bench.document.record, "loss/1").first)
    assert lab.bench.path == begun[1]


def test_an_unchecked_answer_survives_a_zoom_and_quitting(student, assign, open_lab, student_at):
    path, lab = assign("chance"), student.lab
    student.enrol(path, "Ana").begin("chance")
    QTest.keyClicks(student.view.question.field, "80")
    lab.window.zoom(1)
    lab.settle()
    assert student.view.question.field.text() == "80"
    lab.click(student.guide.next)
    lab.click(student.guide.next)
    lab.settle().click(student.view.question.choices["B"])
    assert answer_to(student.record, "chance/2").draft == "B"
    assert lab.window.close()
    again = student_at(open_lab())
    again.lab.window.files.open(lab.bench.path)
    assert again.view.question.choices["B"].isChecked()
    (marked,) = marking.mark_folder(assigning.load(path), path.parent).scripts
    assert [mark.given for mark in marked.marks.values()] == ["80", "B"]


@pytest.mark.parametrize(("button", "closes"), [("Don’t save", True), ("Cancel", False)])
def test_the_real_quit_box_names_the_answers_at_stake(student, monkeypatch, button, closes):
    student.lab.click(student.panel.start)
    student.answer("80")
    monkeypatch.setattr(dialogs, "ask", real_ask)
    texts = []

    def press():
        box = QApplication.activeModalWidget()
        assert isinstance(box, QMessageBox)
        texts.append(box.text())
        next(one for one in box.buttons() if one.text() == button).click()

    QTimer.singleShot(0, press)
    assert student.lab.window.close() == closes
    assert "1 lesson answer" in texts[0] and "experiment" not in texts[0]


def test_save_as_says_what_would_be_lost(begun, lab, script, tmp_path):
    assignment, hand_in = begun
    lab.menu("New")
    before = [path.read_bytes() for path in begun]
    script.files, script.answers = [hand_in, assignment, None], ["Choose another name"] * 2
    lab.menu("Save as…")
    assert "Ana’s hand-in and 1 lesson answer" in script.asked[0]
    assert "the assignment" in script.asked[1] and script.default == "Choose another name"
    script.files, script.answers = [hand_in, None], ["Choose another name"]
    lab.menu("Rows…")
    assert [path.read_bytes() for path in begun] == before


def test_the_samples_open_under_a_fixed_rate(student, assign):
    student.enrol(assign("chance", fixed={"rate": 0.3}), "Ana")
    for action in student.lab.samples():
        action.trigger()
        experiment = student.lab.experiment
        assert (experiment.data.name, experiment.settings.rate) == (action.text(), 0.3)


def test_a_hand_in_that_could_not_be_saved_says_so_and_is_tried_again(begun, lab, monkeypatch):
    def fail(*_):
        raise InputError("The disk is full.")

    banner, autosave = lab.window.workspace.banner, lab.window.files.autosave
    with monkeypatch.context() as full:
        full.setattr(chancelab_file, "save", fail)
        autosave.flush()
    assert banner.isVisible() and "The disk is full" in banner.message.text()
    assert autosave._timer.isActive()
    autosave._timer.start(1)
    lab.qtbot.waitUntil(banner.isHidden)
    assert first_answers(begun[1]) == {"chance/1": "80"}


def test_a_hand_in_moved_into_a_folder_is_found(begun, lab, student, script):
    assignment, hand_in = begun
    lab.menu("New")
    (folder := hand_in.parent / "Statistics").mkdir()
    hand_in = hand_in.rename(folder / enrolling.file_name(assigning.TITLE(), "Ana"))
    lab.window.files.open(assignment)
    script.answers = ["Carry on"]
    type_into(student.view.name, "Ana")
    assert lab.bench.path == hand_in


def test_an_autosave_that_falls_due_in_mid_save_makes_no_second_hand_in(
    student, assign, tmp_path, monkeypatch
):
    files = student.enrol(assign("gini"), "Ada").lab.window.files
    student.begin("gini")
    student.answer("0.32")

    def save_slowly(parent, doing, failure, write):
        write()
        files.autosave.keep()
        return True

    monkeypatch.setattr("chancelab.files.actions.succeeds", save_slowly)
    assert files.save()
    files.autosave.flush()
    assert sorted(path.stem for path in tmp_path.glob("*.chancelab")) == ["Ada", "set"]
