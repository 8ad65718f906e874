"""Writing a question about a page, trying it, and correcting and printing an assignment."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QDialog

from chancelab.page import catalogue
from chancelab.report.editor.dialog import ReportDialog
from chancelab.report.output import report_file
from chancelab.shell.trial import Trial
from chancelab.state import preferences
from chancelab.teaching import parts_chooser
from chancelab.teaching.assignment_dialog import AssignmentDialog
from chancelab.teaching.question_dialog import QuestionDialog
from chancelab.teaching.rows_dialog import RowsDialog
from chancelab.widgets.cards import Box, Card, Figure
from chancelab.worksheet import snapshots
from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.course.classroom import assigning, enrolling, on_paper, own_questions, set_work
from chancelab_core.course.lessons import navigation
from chancelab_core.course.practice import progress
from chancelab_core.experiment.settings import Settings
from chancelab_core.importing.samples import load_sample
from driver import type_into
from painted_text import painted_text

WRITE = "Write a question about this page…"


@pytest.fixture
def doing(monkeypatch):
    """What the user does in each dialog that opens, in order."""
    planned = []

    def run(dialog):
        kind, work = planned.pop(0)
        assert isinstance(dialog, kind)
        dialog.show()
        QApplication.processEvents()
        work(dialog)
        assert not dialog.isVisible()
        return dialog.result()

    monkeypatch.setattr(QDialog, "exec", run)
    yield planned
    assert not planned


def ask_for(key, words="What is it?"):
    def write(dialog):
        dialog.ask.setPlainText(words)
        dialog.number.key.setText(key)
        dialog.keep.click()

    return QuestionDialog, write


SAVE = (AssignmentDialog, lambda dialog: dialog.save.click())
PUT_ASIDE = (AssignmentDialog, lambda dialog: dialog.aside.click())


def test_a_question_is_written_tried_and_given_out(lab, doing, script, tmp_path):
    lab.bench.edit(lambda e: e.trained(200).set(Settings.threshold.to(0.3)))
    lab.go("decide")
    own, recall = lab.bench.document, lab.figure("recall")
    script.files.append(path := tmp_path / "set.chancelab")

    def write(dialog):
        assert not dialog.keep.isEnabled()
        dialog.ask.setPlainText("What is the recall?")
        dialog.number.key.setText("recal")
        assert "Did you mean recall" in dialog.number.value.text() and not dialog.trial.isEnabled()
        dialog.number.key.setText("precision")
        lab.choose(dialog.number.figure, f"recall = {recall}")
        assert [n for n, box in dialog.parts.covered.items() if box.isChecked()] == ["recall"]
        lab.click(dialog.parts.shown["loss"])
        dialog.number.slips[0][0].setText("precision")
        assert not dialog.keep.isEnabled()
        dialog.number.slips[0][1].setText("That is the precision.")
        lab.click(dialog.trial)
        lab.click(dialog.keep)

    def attempt(trial):
        parts = trial.workspace.page.parts
        assert [parts[n].isVisible() for n in ("matrix", "recall", "loss")] == [True, False, False]
        tp, fn = (navigation.position(trial.bench.document).scene.value(n) for n in ("tp", "fn"))
        trial.bench.note(lambda document: navigation.record_answer(document, f"{tp}/{tp + fn}"))
        assert navigation.position(trial.bench.document).right and parts["recall"].isVisible()
        trial.back.click()

    doing += [(QuestionDialog, write), (Trial, attempt), SAVE]
    lab.menu(WRITE)
    assert lab.bench.document == own
    student = navigation.go(enrolling.enrol(assigning.load(path), "Al"), "problems")
    assert list(student.assignment.lessons) == ["problems"]
    assert (student.experiment.model.updates, student.experiment.settings.threshold) == (200, 0.3)
    assert student.experiment.data.seed != own.experiment.data.seed


def figures_in(page):
    """How many cards and figures it shows, and how many values wait behind a question mark."""
    boxes = (one for one in page.findChildren(Box) if isinstance(one, Card | Figure))
    return sum(one.isVisible() for one in boxes), painted_text(page).split().count("?")


def test_a_key_covers_what_shows_it_unless_nothing_would_be_left(lab, doing, script):
    def covers_for(key, wanted, remark, places):
        def write(dialog):
            dialog.ask.setPlainText("What is it?")
            dialog.number.key.setText(key)
            found.append({name for name, box in dialog.parts.covered.items() if box.isChecked()})
            found.append((dialog.status.text(), dialog.number.places.value()))
            script.answers.append("Close")
            dialog.reject()

        found = []
        doing.append((QuestionDialog, write))
        lab.menu(WRITE)
        assert found[0] >= wanted and bool(found[0]) == bool(wanted)
        assert found[1] == (remark, places)

    lab.bench.edit(lambda e: e.fitted())
    lab.go("decide")
    covers_for("fn", {"matrix", "cost", "recall"}, "", 0)
    lab.go("weights")
    covers_for("odds_ratio_1", set(), "Students can read the key on the page.", 2)


def test_a_question_on_any_page_shows_the_student_what_the_teacher_saw(lab):
    lab.bench.edit(lambda e: e.trained(100))
    for key, entry in catalogue.pages().items():
        lab.go(key)
        lab.settle()
        if lab.page.why_idle(lab.experiment):
            continue
        show = parts_chooser.on_show(lab.page, key)
        scene = own_questions.begin(lab.experiment, key, show, 1).scene
        scene = replace(scene, step=replace(scene.step, ask="Why?", written=True))
        own_questions.check(scene)
        trial = Trial(lab.window, own_questions.trial(scene))
        trial.show()
        lab.qtbot.waitUntil(lambda trial=trial: not trial.workspace.page.busy)
        seen = parts_chooser.on_show(trial.workspace.page, key)
        lab.settle()
        theirs, ours = (figures_in(page) for page in (trial.workspace.page, lab.page))
        assert key != "by_hand" or not trial.workspace.page.map.foggy
        trial.accept()
        assert theirs[0] == ours[0] and theirs[1] <= ours[1], key
        assert {*seen} & {*entry.figures} == {*show} & {*entry.figures}, key


def test_questions_about_several_pages_join_one_assignment(lab, doing, script, tmp_path):
    lab.bench.edit(lambda e: e.with_data(load_sample("penguins")).fitted())
    lab.go("sweep")
    doing += [ask_for("auc"), PUT_ASIDE]
    lab.menu(WRITE)
    script.answers = ["Go back"]
    assert not lab.window.close() and "without saving the assignment" in script.asked[-1]
    tree = replace(TreeModel.grown(lab.experiment.data, 2), grown_to=None)
    lab.bench.edit(lambda e: e.with_model(tree))
    lab.go("tree")

    def choose(dialog):
        assert "built by hand is not carried over" in dialog.lost.text()
        dialog.ask.setPlainText("<b>Which?")
        lab.click(dialog.kind.buttons[dialog.choices])
        for field, text in zip(dialog.choices.texts, ("This", "", "That"), strict=False):
            field.setText(text)
        assert "pick the right one" in dialog.status.text()
        dialog.choices.right[2].click()
        dialog.keep.click()

    script.files.append(path := tmp_path / "set.chancelab")
    doing += [(QuestionDialog, choose), SAVE, (RowsDialog, QDialog.accept)]
    lab.menu(WRITE)
    made = assigning.load(path)
    first, second = made.lessons["problems"].steps
    assert made.data.is_table and (first.key, first.start["fit"]) == ("auc", True)
    assert [(one.text, one.right) for one in second.choices] == [("This", False), ("That", True)]
    student = navigation.go(enrolling.enrol(made, "Al"), "problems", 1)
    assert student.experiment.model.family == "tree"


@pytest.mark.usefixtures("released_lessons")
def test_an_assignment_is_corrected_in_the_window(lab, doing, script, assign):
    script.files.append(path := assign("chance", "loss", fixed={"bins": 4}))
    old = assigning.load(path)
    place, step = next((i, s) for i, s in enumerate(old.lessons["chance"].steps) if s.choices)

    def correct(dialog):
        assert (
            not dialog.data.isEnabled() and "rows that they were given" in dialog.data.note.text()
        )
        assert not dialog.rules.fixed["bins"].isEnabled()
        dialog.tree.setCurrentItem(dialog.tree.steps[f"chance/{place + 1}"])
        dialog.lessons.edit.click()
        dialog.tree.steps["loss/1"].setCheckState(0, Qt.CheckState.Unchecked)
        dialog.view.buttons[True].click()
        dialog.prompts.ticks["bin"].click()
        dialog.prompts.own.setPlainText("Who pays?")
        dialog.practice.ticks["gini"].click()
        dialog.save.click()

    def reword(dialog):
        type_into(dialog.choices.texts[0], "In other words")
        dialog.keep.click()

    doing += [(AssignmentDialog, correct), (QuestionDialog, reword)]
    lab.menu("Correct an assignment…")
    new = assigning.load(path)
    assert (new.id, new.settings, new.practice) == (old.id, {"bins": 4}, ("gini",))
    assert list(new.prompts.values()) == ["", "", "", "Who pays?"]
    ids = [[step.id for step in one.lessons["loss"].steps] for one in (old, new)]
    assert ids[1] == ids[0][1:]
    reworded = (replace(step.choices[0], text="In other words"), *step.choices[1:])
    assert vars(new.lessons["chance"].steps[place]) == vars(step) | {"choices": reworded}


def test_a_student_gets_the_teachers_prompts_and_practice(lab, assign, tmp_path):
    prompts = set_work.prompts(["bin"], ["Who <pays>?"])
    given = assigning.load(assign("loss", prompts=prompts, practice=("gini", "cost")))
    document = enrolling.enrol(given, "Al")
    for _ in range(3):
        document = progress.record_answer(progress.begin(document, "gini"), "gini", "1", True)
    assert set_work.mastered(given, document.record) == (1, 2)
    lab.bench.open(document, None)
    contents = lab.window.workspace.panel.guide.view
    assert contents.practice_heading.text() == "Practice: 1 of 2 mastered"
    assert [tile.note for tile in contents.skills.values()] == [
        "3 of 3 in a row",
        "0 of 3 in a row",
    ]
    dialog = ReportDialog(lab.window, lab.bench)
    assert list(dialog.steps.buttons) == ["bin", "own-1"]
    dialog.next.click()
    assert dialog.title.text() == "Who <pays>?"
    dialog.words.setPlainText("The patients.")
    dialog.reject()
    report_file.write(lab.bench.document, page := tmp_path / "report.html")
    text = page.read_text(encoding="utf-8")
    assert "2. Who &lt;pays&gt;?" in text and "The patients." in text
    assert "1 of 2 prompts complete" in text and "One limitation" not in text


def test_a_report_with_no_prompts_still_opens(lab, assign):
    lab.bench.open(enrolling.enrol(assigning.load(assign("loss", prompts={})), "Al"), None)
    dialog = ReportDialog(lab.window, lab.bench)
    assert dialog.status.text() == "Your teacher has set no prompts."
    dialog.reject()


@pytest.mark.usefixtures("released_lessons")
def test_a_worksheet_is_printed_from_the_window(lab, script, assign, tmp_path, monkeypatch):
    script.files += [assign("chance", "project"), sheet := tmp_path / "sheet.pdf"]
    monkeypatch.setattr("chancelab.widgets.dialogs.ask_for_text", lambda *_: "Al")
    lab.menu("Print a worksheet…")
    assert "sheet-key.pdf" in lab.notice
    for path in (sheet, tmp_path / "sheet-key.pdf"):
        assert path.read_bytes().startswith(b"%PDF")


def test_a_worksheet_is_the_same_whatever_the_windows_look(lab, assign):
    question = on_paper.paper(assigning.load(assign("loss")), "Al").questions[0]
    light = snapshots.exhibits(question)
    lab.window.prefer(colours="dark", zoom=preferences.ZOOMS[-1])
    palette = QApplication.palette()
    assert snapshots.exhibits(question) == light and QApplication.palette() == palette
