"""From the platform's zip to the gradebook, through the window."""

import csv
import zipfile
from dataclasses import replace

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QTimer, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel

import invented_class
from chancelab.shell.trial import Trial
from chancelab.teaching.marking.window import MarkingWindow
from chancelab.widgets import dialogs
from chancelab_core.course.classroom import assigning, enrolling, marking
from chancelab_core.course.classroom.scoring import teacher_work
from chancelab_core.course.lessons import library, navigation
from chancelab_core.data import synthetic
from chancelab_core.experiment.settings import Settings
from chancelab_core.saving import chancelab_file
from driver import LEFT, type_into, words

Key = Qt.Key


@pytest.fixture(scope="module")
def group(tmp_path_factory):
    return invented_class.invent(tmp_path_factory.mktemp("class"))


class Teacher:
    def __init__(self, lab, script, given_out):
        self.lab, self.script, self.given_out = lab, script, given_out

    def open(self):
        self.lab.menu("Collect and mark hand-ins…")
        self.window = QApplication.activeModalWidget()
        assert isinstance(self.window, MarkingWindow)
        self.window.activateWindow()
        QApplication.processEvents()
        return self.window

    def choose(self, button, path):
        self.script.files.append(path)
        self.lab.click(button)
        QApplication.processEvents()
        return path

    def collect(self, sent, names=None):
        sources = self.open().collect.sources
        self.choose(sources.assignment, self.given_out)
        self.choose(sources.zip, sent)
        if names:
            self.choose(sources.class_list, names)
        return self.window

    def press(self, *keys):
        for key in keys:
            for one in key if isinstance(key, str) else [key]:
                QTest.keyClick(self.window.focusWidget(), one)
                QApplication.processEvents()

    def go_on(self, stages=1):
        for _ in range(stages):
            self.lab.click(self.window.next)
            QApplication.processEvents()

    def show(self, view):
        self.lab.click(self.window.score.picker.buttons[view])
        return view


@pytest.fixture
def teacher(lab, script, group, tmp_path):
    (given_out := tmp_path / "week1.chancelab").write_bytes(group.given_out.read_bytes())
    yield Teacher(lab, script, given_out)
    for window in lab.window.findChildren(MarkingWindow):
        window.reject()


@pytest.fixture
def few(group, tmp_path):
    def write(*names, **writing):
        files = {
            f"{at}.chancelab": group.hand_in(name, writing.get(name, f"{name} says so."))
            for at, name in enumerate(names)
        }
        (path := tmp_path / "in.zip").write_bytes(invented_class.zipped(files))
        return path

    return write


def table(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def click_cell(grid, row, column):
    QTest.mouseClick(
        grid.viewport(), LEFT, pos=grid.visualRect(grid.model().index(row, column)).center()
    )


@pytest.mark.parametrize("platform", ["moodle", "canvas"])
def test_eighty_students_go_from_zip_to_gradebook(teacher, group, tmp_path, platform):
    sent, names = tmp_path / "in.zip", tmp_path / "list.csv"
    if platform == "moodle":
        first, column = 1, 4
        window = teacher.collect(group.moodle_zip(sent), group.moodle_worksheet(names))
    else:
        first, column = 3, 6
        window = teacher.collect(group.canvas_zip(sent), group.canvas_gradebook(names))
    assert window.collect.summary.title.text() == "77 students have handed in"
    assert [row[1] for row in window.collect.grid.texts()[1:]] == [
        *("Several files", "May be a copy", "Wrong file", "Wrong file", "Not handed in")
    ]
    (shorter,) = (n for n, b in enumerate(window.collect.options, 1) if "2 answers" in b.text())
    teacher.press(str(shorter))
    teacher.go_on()
    writing = window.score.writing
    type_into(writing.worth, "2")
    teacher.press("cName the costs.", Key.Key_Return)
    handed_in = [pupil for pupil in group.pupils if pupil.score is not None]
    for done, pupil in enumerate(handed_in):
        assert writing.left.text() == f"{done + 1} of 77 · {77 - done} left"
        assert pupil.given in writing.name.text() and pupil.family in writing.name.text()
        teacher.press(str(pupil.number % 3))
    assert "All the writing is scored" in window.advice.text()
    teacher.go_on(2)
    back = window.give_back
    assert back.open_points.text().startswith("1 hand-in may be a copy.")
    assert back.notes.text().splitlines() == [
        "1 student has no hand-in.",
        "2 students sent a wrong file, and get a page that says so.",
        "3 students get no grade.",
    ]
    assert platform in back.upload_grades.text().lower()
    assert platform in back.upload_pages.text().lower()
    assert "Name the costs." in back.preview.page.toPlainText()
    expected = table(names)
    for pupil in handed_in:
        earned = 1 if pupil.habit == "two files" else pupil.score
        expected[first + pupil.number][column] = str(4 * (earned + pupil.number % 3))
    assert table(teacher.choose(back.save_grades, tmp_path / "grades.csv")) == expected
    with zipfile.ZipFile(teacher.choose(back.save_pages, tmp_path / "back.zip")) as pages:
        texts = [pages.read(name).decode() for name in pages.namelist()]
    assert (len(texts), sum("Name the costs." in text for text in texts)) == (79, 1)
    assert any("Help ▸ Practice" in text for text in texts)
    assert "you are done" in window.advice.text()


def test_a_doubtful_match_is_settled_with_a_key_and_can_be_changed(teacher, few, tmp_path):
    names = invented_class.written(tmp_path / "list.csv", [["Name"], ["Bo Li"], ["Thomas Sato"]])
    window = teacher.collect(few("Tom Sato", "Bo Li"), names)
    teacher.go_on(3)
    assert "1 hand-in is not matched" in window.give_back.open_points.text()
    teacher.lab.click(window.give_back.to_collect)
    assert "Thomas Sato" in window.collect.options[0].text()
    teacher.press("1")
    assert window.collect.grid.texts()[1:] == [["Tom Sato", "Settled by you"]]
    teacher.lab.click(window.collect.options[-1])
    assert ["Thomas Sato", "Not handed in"] in window.collect.grid.texts()


def test_writing_is_scored_from_the_keyboard(teacher, few):
    window = teacher.collect(few("Al", "Bo", "Cy"))
    teacher.go_on()
    writing = window.score.writing
    teacher.press("7")
    assert (window.advice.text(), writing.name.text()) == ("Give a score from 0 to 1.", "Al")
    teacher.press("cSay why.", Key.Key_Return, "1", Key.Key_Right, "c1", Key.Key_Return)
    assert (writing.name.text(), writing.comments.field.text()) == ("Cy", "Say why.")
    teacher.press(".5", Key.Key_Return)
    assert (writing.name.text(), writing.left.text()) == ("Bo", "2 of 3 · 1 left")
    teacher.press("cOops", Key.Key_Escape, Key.Key_Left)
    assert window.isVisible() and (writing.name.text(), writing.points.text()) == ("Cy", "0.5")
    teacher.press(Key.Key_Delete)
    assert writing.left.text() == "3 of 3 · 2 left"
    assert writing.comments.grid.texts()[1:] == [["1   Say why."]]
    teacher.lab.click(window.score.hide_names)
    assert writing.name.text().startswith("Student ")
    assert writing.answer.toPlainText() == "Cy says so."
    shown = teacher.show(window.score.table).grid.texts()
    assert [row[0] for row in shown[1:]] == ["Student 1", "Student 2", "Student 3"]
    assert not any(row[-1] for row in shown[1:])


@pytest.mark.parametrize(
    ("keys", "scores"),
    [
        ("1.5\r2\r0,5\r", [1.5, 2, 0.5]),
        ("2\r1\r3\r", [2, 1, 3]),
        ("212.5\r", [2, 1, 2.5]),
        ("1\r.5\r3", [1, 0.5, 3]),
        ("1.521.25", [1.5, 2, 1.25]),
        ("1….5…3", [1, 0.5, 3]),  # with pauses
        ("1.2…5…2…1,2\r", [1.25, 2, 1.2]),
    ],
)
def test_scores_go_to_the_right_students_however_they_are_typed(teacher, few, keys, scores):
    window = teacher.collect(few("Al", "Bo", "Cy"))
    teacher.go_on()
    type_into(window.score.writing.worth, "3")
    teacher.press("cGood, Al.", Key.Key_Return)
    pause = window.score.writing.pause
    for burst in keys.split("…"):
        if pause.isActive():
            pause.stop()
            pause.timeout.emit()
        teacher.press(*(Key.Key_Return if key == "\r" else key for key in burst))
    marked = window.marking.marked
    question = next(one for one in marked.book.asked if one.written)
    given = [marked.score(student, question) for student in marked.handed_in]
    assert [one.points for one in given] == scores
    assert [one.comment for one in given] == ["Good, Al.", "", ""]


def test_the_model_answer_has_the_figures_of_the_student_on_show(teacher, group, tmp_path, qtbot):
    *steps, why = invented_class.LESSON["steps"]
    steps.append(why | {"model_answer": "There are {positives} ones."})
    made = assigning.make(group.assignment.data, {"counting": {"title": "Ones", "steps": steps}})
    chancelab_file.save(made, teacher.given_out)
    other = replace(group, assignment=made.assignment)
    files = {f"{name}.chancelab": other.hand_in(name, "Because.") for name in ("Al", "Bo")}
    (sent := tmp_path / "in.zip").write_bytes(invented_class.zipped(files))
    writing = teacher.collect(sent).score.writing
    teacher.go_on()
    type_into(writing.worth, "20")
    for name in ("Al", "Bo"):
        model = f"There are {other.ones(name)} ones."
        qtbot.waitUntil(lambda text=model: text in writing.model.well.toPlainText())
        teacher.press("15", Key.Key_Return)
    assert (writing.left.text(), writing.points.text()) == ("2 of 2 · 0 left", "15")


def test_a_projects_writing_is_scored_beside_the_rule_that_was_tested(teacher, tmp_path):
    made = assigning.make(synthetic.synthetic(), {"project": library.standard_sources()["project"]})
    chancelab_file.save(made, teacher.given_out)
    ids = [step.id for step in made.assignment.lessons["project"].steps]
    work = navigation.go(
        enrolling.enrol(made.assignment, "Al"), "project", ids.index("choose-rule")
    )
    work = replace(work, experiment=work.experiment.set(Settings.threshold.to(0.71)))
    (folder := tmp_path / "in").mkdir()
    work = navigation.record_writing(work, "Fair to all.").with_seal_opened()
    chancelab_file.save(work, folder / "al.chancelab")
    writing = teacher.collect(folder).score.writing
    teacher.go_on()
    assert writing.answer.toPlainText() == "Fair to all."
    assert "at threshold 0.71" in writing.model.well.toPlainText()


def test_an_override_shows_and_can_be_taken_back(teacher, few):
    window = teacher.collect(few("Al", Al=""))
    teacher.go_on()
    points = teacher.show(window.score.points).grid
    click_cell(points, 0, 0)
    type_into(points.indexWidget(points.currentIndex()), "4")
    QApplication.processEvents()
    marks, sheet = teacher.show(window.score.table).grid, window.score.sheet
    assert marks.texts()[1][:3] == ["Al", "6 of 6", ""]
    marks.selectRow(0)
    teacher.press(Key.Key_Return, "1", Key.Key_Return)
    QApplication.processEvents()
    assert sheet.grid.texts()[1][3:5] == ["1", "Yours; the lab gave 4"]
    assert sheet.total.text() == "3"
    type_into(sheet.total, "5")
    teacher.lab.click(sheet.back)
    assert marks.texts()[1][:3] == ["Al", "5 of 6", "Your own total"]
    teacher.press(Key.Key_Return)
    teacher.lab.click(sheet.undo_total)
    teacher.lab.click(sheet.undo)
    assert sheet.total.text() == "6"


def test_late_work_and_another_day_keep_the_marking(teacher, few):
    window = teacher.collect(few("Al", "Bo"))
    teacher.go_on()
    teacher.press("10")
    window.tabs.setCurrentIndex(0)
    few("Al", "Bo", "Cy", Bo="Second thoughts.")
    teacher.lab.click(window.collect.sources.again)
    teacher.go_on()
    assert window.score.writing.left.text() == "2 of 3 · 2 left"
    assert window.score.writing.state.text() == "Changed: look again"
    teacher.press("1")
    window.reject()
    teacher.script.files.append(teacher.given_out)
    teacher.lab.menu("Open…")
    window = teacher.open()
    teacher.go_on()
    assert window.score.writing.left.text() == "3 of 3 · 1 left"


def test_a_failed_save_says_so_and_loses_nothing(teacher, few, group, tmp_path, qtbot):
    window = teacher.collect(few("Al", "Bo"))
    (blocked := teacher_work.path_for(group.assignment, teacher.given_out)).mkdir()
    teacher.go_on()
    teacher.press("1")
    qtbot.waitUntil(window.banner.isVisible)
    teacher.script.answers = ["Go back"]
    window.reject()
    assert window.isVisible()
    blocked.rmdir()
    teacher.lab.click(window.banner, "Try again")
    assert not window.banner.isVisible()
    assert len(teacher_work.load(group.assignment, blocked).students) == 1
    blocked.unlink()
    blocked.mkdir()
    teacher.press(Key.Key_Tab)
    teacher.lab.click(window.score.writing.digits[0])
    teacher.script.answers, teacher.script.files = ["Save it elsewhere…"], [tmp_path / "safe.json"]
    window.reject()
    assert len(teacher_work.load(group.assignment, tmp_path / "safe.json").students) == 2


def test_cancelling_keeps_the_marks_that_were_there(teacher, few, monkeypatch):
    window = teacher.collect(few("Al"))

    def endless(assignment, source, progress, *_):
        while True:
            progress(0.5)

    def cancel():
        if (waiting := QApplication.activeModalWidget()) is not window:
            waiting.reject()

    monkeypatch.setattr(marking, "mark_folder", endless)
    timer = QTimer(interval=20, timeout=cancel)
    timer.start()
    teacher.lab.click(window.collect.sources.again)
    timer.stop()
    assert window.collect.summary.title.text() == "1 student has handed in"


def test_a_slip_goes_on_the_projector_and_disturbs_nothing(teacher, group, tmp_path, monkeypatch):
    lab, seen = teacher.lab.train(), []
    before = lab.bench.document
    window = teacher.collect(group.moodle_zip(tmp_path / "in.zip"))
    teacher.go_on(2)
    wrong = sum(not p.habit and p.number % 2 == 0 for p in group.pupils)
    assert window.picture.questions.grid.texts()[1][:2] == ["What moves", str(wrong)]
    assert window.picture.slips.grid.texts()[2][0] == "Break even: 0.75"
    files = {path: path.read_bytes() for path in tmp_path.glob("*.*")}

    def look(trial):
        trial.show()
        shown = " ".join(label.text() for label in trial.findChildren(QLabel))
        now = navigation.position(trial.bench.document)
        named = any(pupil.family in shown for pupil in group.pupils)
        seen.extend([now.step.id, now.predicting, named, lab.window.projector, window.isVisible()])
        lab.click(trial.back)

    monkeypatch.setattr(Trial, "exec", look)
    click_cell(window.picture.slips.grid, 1, 2)
    lab.qtbot.waitUntil(lambda: bool(seen))
    assert seen == ["even", True, False, True, False]
    assert window.isVisible() and not lab.window.projector and lab.bench.document == before
    assert files == {path: path.read_bytes() for path in tmp_path.glob("*.*")}


def test_names_and_comments_stay_text(teacher, few, tmp_path):
    name, comment = "<b>Al & <i>Co", "<img src=x> {a} &amp;"
    names = invented_class.written(tmp_path / "list.csv", [["Name"], ["<b>Al & <i>Cox"], ["=1+1"]])
    window = teacher.collect(few(name, "=1+1"), names)
    assert name in window.collect.about.toPlainText()
    assert "<b>Al && <i>Cox" in window.collect.options[0].text()
    teacher.press("1")
    teacher.go_on()
    writing = window.score.writing
    assert (words(writing.name), writing.answer.toPlainText()) == (f"{name}x", f"{name} says so.")
    teacher.press(f"c{comment}", Key.Key_Return, "11")
    sheet = teacher.choose(teacher.show(window.score.table).save, tmp_path / "marks.csv")
    assert [row[0] for row in table(sheet)[1:]] == [name, "'=1+1"]
    teacher.go_on(2)
    assert all(text in window.give_back.preview.page.toPlainText() for text in (name, comment))


def test_files_are_dropped_in_any_order_and_anyone_has_a_key(teacher, group, tmp_path, monkeypatch):
    (folder := tmp_path / "in").mkdir()
    (folder / "al.chancelab").write_bytes(group.hand_in("Al"))
    (folder / "broken.chancelab").write_bytes(b"PK")
    window = teacher.open()
    assert not window.next.isEnabled() and "First choose" in window.advice.text()
    for path in (folder, teacher.given_out):
        mime = QMimeData()
        mime.setUrls([QUrl.fromLocalFile(path)])
        copy, none = Qt.DropAction.CopyAction, Qt.KeyboardModifier.NoModifier
        window.dropEvent(QDropEvent(QPointF(), copy, mime, LEFT, none))
        QApplication.processEvents()
    assert window.collect.grid.texts()[1:] == [["broken.chancelab", "Not marked"]]
    (folder / "broken.chancelab").unlink()
    monkeypatch.setattr(dialogs, "folder_to_open", lambda *_: folder)
    teacher.lab.click(window.collect.sources.folder)
    assert not window.collect.grid.texts()[1:]
    teacher.go_on()
    type_into(teacher.show(window.score.key).name, "Someone absent")
    assert (
        f"There are {group.ones('Someone absent')} triangles." in window.score.key.key.toPlainText()
    )


def test_an_experiment_is_not_taken_for_an_assignment(teacher, tmp_path):
    teacher.lab.window.files.save_to(path := tmp_path / "plain.chancelab")
    teacher.choose(teacher.open().collect.sources.assignment, path)
    assert "not an assignment" in teacher.script.asked[-1]


def test_marking_saved_by_another_window_is_not_saved_over(teacher, few, group, tmp_path, qtbot):
    window = teacher.collect(few("Al", "Bo"))
    path = teacher_work.path_for(group.assignment, teacher.given_out)
    teacher_work.save(
        theirs := teacher_work.TeacherWork(group.assignment.id, comments=("Hm",)), path
    )
    teacher.go_on()
    teacher.press("1")
    qtbot.waitUntil(window.banner.isVisible)
    teacher.script.answers, teacher.script.files = ["Save it elsewhere…"], [tmp_path / "mine.json"]
    window.reject()
    assert teacher_work.load(group.assignment, path) == theirs
    assert len(teacher_work.load(group.assignment, tmp_path / "mine.json").students) == 1
