"""Students and teachers are told what is owed, what earns nothing, and why."""

import zipfile
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QApplication

import invented_class
from chancelab.shell.trial import Trial
from chancelab.teaching.assignment_dialog import AssignmentDialog
from chancelab.teaching.marking.window import MarkingWindow
from chancelab.teaching.parts_chooser import PartsChooser
from chancelab.worksheet import sheets
from chancelab_core.course.classroom import assigning, enrolling, on_paper
from chancelab_core.course.classroom.returning import feedback, gradebook
from chancelab_core.course.lessons import navigation
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data import synthetic
from chancelab_core.document.report_prompts import Response
from chancelab_core.importing.samples import load_sample
from chancelab_core.saving import chancelab_file
from driver import type_into, words


@pytest.fixture(scope="module")
def group(tmp_path_factory):
    return invented_class.invent(tmp_path_factory.mktemp("class"))


def made(data=None, lesson=invented_class.LESSON, **more):
    return assigning.make(data or synthetic.synthetic(), {"counting": lesson}, **more)


def as_student(lab, tmp_path, **more):
    document = enrolling.enrol(made(**more).assignment, "Al")
    chancelab_file.save(document, path := tmp_path / "Al.chancelab")
    lab.window.files.open(path)
    return lab.settle().window.workspace.panel.guide


@pytest.fixture
def mark(lab):
    def opened(given_out=None, sent=None, names=None):
        lab.menu("Collect and mark hand-ins…")
        window = QApplication.activeModalWidget()
        if given_out:
            window.marking.open_assignment(given_out)
            window.marking.collect(sent)
        if names:
            window.marking.open_list(names)
        return window

    yield opened
    for window in lab.window.findChildren(MarkingWindow):
        window.reject()


@pytest.fixture
def window(mark, group, tmp_path):
    (given_out := tmp_path / "week1.chancelab").write_bytes(group.given_out.read_bytes())
    sent, names = group.moodle_zip(tmp_path / "in.zip"), group.moodle_worksheet(tmp_path / "l.csv")
    return mark(given_out, sent, names)


def students(lab, window):
    window.tabs.setCurrentIndex(1)
    lab.click(window.score.picker.buttons[window.score.table])
    header, *rows = window.score.table.grid.texts()
    return {row[0]: dict(zip(header, row, strict=True)) for row in rows}


def test_the_list_and_the_save_message_tell_of_the_report(lab, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("chancelab.report.actions.write_report", lambda *_: opened.append(1))
    guide = as_student(lab, tmp_path, prompts={"limitation": "", "own-1": "Who is harmed?"})
    assert guide.view.report.note == "0 of 2 written"
    lab.click(guide.view.report)
    assert opened == [1]
    lab.bench.note(lambda one: one.with_record(responses={"own-1": Response("Borrowers.")}))
    assert lab.settle() and guide.view.report.note == "1 of 2 written"
    lab.click(guide.view.hand_in)
    assert "Your report still has 1 question to answer" in lab.notice


def test_with_no_prompts_there_is_no_word_of_a_report(lab, tmp_path):
    guide = as_student(lab, tmp_path, prompts={})
    lab.click(guide.view.hand_in)
    assert guide.view.report is None and "Saved" in lab.notice and "Your report" not in lab.notice


def test_the_teachers_summary_counts_the_prompts(lab):
    dialog = AssignmentDialog(lab.window, None, lambda *_: None, made().assignment)
    assert "3 marked questions and 5 for you" in dialog.summary.text()
    dialog.prompts.ticks["bin"].setChecked(False)
    assert "and 4 for you" in dialog.summary.text()
    dialog.prompts.own.setPlainText("Who?\nWhy?")
    assert "and 6 for you" in dialog.summary.text()


@pytest.mark.parametrize(("table", "asked"), [(True, True), (True, False), (False, True)])
def test_a_lesson_can_ask_for_the_best_fit_on_a_table_alone(qapp, table, asked):
    lesson = invented_class.LESSON | {"start": {"updates": 100, "fit_table": asked}}
    assignment = made(load_sample("tumours") if table else None, lesson).assignment
    one = assignment.lessons["counting"]
    start = StepScene.of(one, one.steps[0], assignment).start
    assert start.is_fitted if table and asked else start.model.updates == 100


def test_a_skipped_question_says_that_it_earns_nothing(lab, tmp_path):
    guide = as_student(lab, tmp_path)
    for place in (1, 2, 1):
        lab.bench.move(lambda document, place=place: navigation.go(document, "counting", place))
    card = lab.settle() and guide.view.question
    assert "You skipped this question" in words(card.counted)
    type_into(card.field, "0.25")
    assert "is right" in words(card.feedback) and card.feedback.property("role") != "good"
    assert words(card.counted) == "No points: answered after a skip."


def test_the_notes_name_copies_wrong_files_and_skips(lab, window, group):
    rows = list(students(lab, window).values())
    notes = {pupil.habit: rows[pupil.number]["Note"] for pupil in group.pupils}
    assert notes["copy"] == "May be a copy" and notes["absent"] == "No hand-in"
    assert notes["blank"] == notes["essay"] == "Wrong file" and notes["careful"] == ""


def test_practice_and_skips_are_seen_under_students(lab, mark, tmp_path):
    given = made(practice=("precision", "recall"))
    chancelab_file.save(given, given_out := tmp_path / "set.chancelab")
    document = enrolling.enrol(given.assignment, "Al")
    for place in (1, 2, 1):
        document = navigation.go(document, "counting", place)
    (sent := tmp_path / "in").mkdir()
    chancelab_file.save(navigation.record_answer(document, "0.25"), sent / "Al.chancelab")
    row = students(lab, mark(given_out, sent))["Al"]
    assert (row["Practice"], row["Score"]) == ("0 of 2 mastered", "0 of 3")
    assert row["Note"] == "No points: 1 answered after a skip"


def test_a_wrong_file_gets_a_page_that_says_why(window, group, tmp_path):
    feedback.write(window.marking.marked, path := tmp_path / "back.zip")
    with zipfile.ZipFile(path) as pages:
        (name,) = (n for n in pages.namelist() if f"_{group.who('blank').moodle_id}_" in n)
        text = pages.read(name).decode()
    assert "Nothing that you sent could be marked" in text and "a blank assignment" in text


def test_give_back_sends_the_teacher_to_unscored_writing_first(window):
    (why,) = (one for one in window.marking.marked.book.asked if one.id == "counting/why")
    window.marking.decide(lambda marked: marked.with_points(why, 2))
    window.tabs.setCurrentIndex(3)
    assert window.advice.text().startswith("Go to Score first")


def test_the_overall_comment_goes_into_moodles_worksheet(window):
    marked, comment = window.marking.marked, 'See me: "p < 1", not p.'
    book = gradebook.gradebook(marked.with_comment(marked.students[0], None, comment))
    lines = book.content.decode().splitlines()
    assert lines[1].endswith(',"See me: ""p &lt; 1"", not p."')
    assert lines[2:] == gradebook.gradebook(marked).content.decode().splitlines()[2:]
    assert book.recognises(gradebook.gradebook(marked).content)


def test_the_projector_shows_the_slip_and_no_way_to_hand_in(lab, window, monkeypatch):
    seen = []

    def look(trial):
        trial.show()
        seen.extend([trial.about.text(), trial.workspace.panel.guide.hand_in.isVisible()])
        trial.accept()

    monkeypatch.setattr(Trial, "exec", look)
    window.tabs.setCurrentIndex(2)
    grid = window.picture.slips.grid
    name, count, _ = grid.texts()[2]
    grid.show_choice(1)
    grid.activated.emit(grid.currentIndex())
    lab.qtbot.waitUntil(lambda: bool(seen))
    assert name == "Break even: 0.75" and seen == [f"{count} of 77 answered “0.75”.", False]


def test_the_window_offers_the_files_that_it_was_closed_on(lab, window, mark):
    files = window.marking.files
    window.reject()
    again = mark()
    lab.click(again.collect.resume)
    assert again.marking.files == files and not again.collect.resume.isVisible()
    assert again.collect.summary.title.text() == "77 students have handed in"


def test_marking_again_counts_what_is_new_and_what_changed(mark, group, tmp_path):
    (sent := tmp_path / "in").mkdir()
    for name in ("Al", "Bo"):
        (sent / f"{name}.chancelab").write_bytes(group.hand_in(name))
    window = mark(group.given_out, sent)
    for name in ("Bo", "Cy", "Di"):
        (sent / f"{name}.chancelab").write_bytes(group.hand_in(name, "More."))
    window.collect.sources.again.click()
    assert window.advice.text() == "Marked again: 2 new, 1 changed."


def test_the_printed_key_has_the_working_and_not_what_an_action_shows(qapp, tmp_path):
    step = invented_class.LESSON["steps"][1] | {"explain": "You dragged the line."}
    paper = on_paper.paper(made(lesson={"title": "One", "steps": [step]}).assignment)
    sheets.write(paper, [[]], tmp_path / "sheet.html")
    key = (tmp_path / "sheet-key.html").read_text(encoding="utf-8")
    assert "(1 + 3)" in key and "dragged" not in key


def test_no_two_parts_of_a_page_have_one_name(lab):
    step = replace(made().assignment.lessons["counting"].steps[0], show=())
    chooser = PartsChooser(lab.go("decide"), step)
    names = [box.text() for box in chooser.shown.values()]
    assert len(names) == len(set(names)) > 10
