"""What a lesson and an assignment do to the window."""

import subprocess
import sys

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from answers import answer_to
from chancelab.widgets import tab_order
from chancelab_core.course.lessons import rules
from chancelab_core.data import synthetic
from chancelab_core.document.document import Document
from chancelab_core.experiment.settings import Settings
from chancelab_core.saving import chancelab_file
from driver import type_into, words

pytestmark = pytest.mark.usefixtures("released_lessons")


def test_a_launch_offers_lesson_one_or_free_exploration(student):
    panel = student.panel
    assert panel.start.isVisible() and not QApplication.activeModalWidget()
    student.lab.click(panel.explore)
    assert not panel.offer.isVisible() and panel.try_this.isVisible()
    student.lab.menu("New")
    student.lab.click(panel.start)
    assert student.view.where.text() == "Chance and action · 1 of 5"


def test_a_launch_loads_no_lesson(tmp_path, monkeypatch):
    monkeypatch.setenv("CHANCELAB_HOME", str(tmp_path))
    program = """
import sys
from chancelab.shell import application
app = application.headless()
window = application.new_window()
window.bench.edit(lambda experiment: experiment.trained(1))
print([name for name in sys.modules if ".course" in name or ".lessons" in name])
window.shut_down()
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout.strip() == "[]"


def test_a_lesson_gives_back_the_students_own_experiment(student):
    lab = student.lab
    lab.train().bench.set(Settings.threshold.to(0.35))
    own = lab.experiment
    student.begin("threshold", 2)
    assert (lab.experiment.history.updates, lab.experiment.settings.threshold) == (0, 0.55)
    lab.click(student.guide.leave)
    assert lab.experiment is own


def test_nothing_moves_until_the_prediction_is_made(student):
    lab = student.lab
    student.begin("threshold")
    before = lab.experiment
    for name in ("threshold", "cost_fn", "chart"):
        assert not lab.part(name).isEnabled() and "Predict first" in lab.part(name).toolTip()
    lab.key("F6")
    lab.menu("Reset the model")
    assert lab.settle().experiment is before and lab.notice == rules.PREDICT_FIRST()
    student.answer("0")
    lab.type("threshold", "0.2")
    assert student.view.doing.text() == "✓ Done"


def test_a_covered_part_cannot_be_seen_or_reached(student):
    lab = student.lab
    student.begin("calibration", 3)
    table, workspace = lab.part("table"), lab.window.workspace
    lab.page.update_view()
    assert not table.isVisible() and table not in tab_order.stops(workspace)
    (cover,) = (
        veil.cover for (part, _), veil in student.guide.masks.veils.items() if part is table
    )
    lab.window.resize(1300, 650)
    lab.settle()
    assert cover.isVisible() and cover.geometry() == table.geometry()
    assert not lab.go("chance").isVisible()
    assert not [stop for stop in tab_order.stops(workspace) if lab.page.isAncestorOf(stop)]
    lab.click(student.view.there)
    student.answer("-1")
    assert not table.isVisible()
    lab.click(student.view.question.help)
    lab.click(student.view.question.help)
    assert table.isVisible() and table in tab_order.stops(workspace)
    assert lab.go("chance").isVisible()


def test_a_hint_comes_before_the_working_and_both_are_recorded(student):
    student.begin("gini")
    question = student.view.question
    student.lab.click(question.help)
    assert question.hint.isVisible() and not question.working.isVisible()
    student.lab.click(question.help)
    assert "1 − 0.8² − 0.2²" in words(question.working)
    student.answer("0.32")
    assert answer_to(student.record, "gini/1").hints == 2


def test_a_slip_of_the_keyboard_is_not_the_first_answer(student):
    student.begin("gini")
    for text, advice in (("", "Type your"), ("<b>0.3q", "“<b>0.3q” cannot"), ("32", "add the %")):
        student.answer(text)
        assert advice in student.feedback
    assert answer_to(student.record, "gini/1").first is None


def test_the_lesson_on_cancelling_paces_even_instant_batches(student, paces):
    lab = student.lab
    lab.window.prefer(instant=True)
    student.begin("training", 2)
    student.answer("100")
    lab.train()
    assert paces == [3] and student.view.doing.text() == "Now try it"
    lab.click(student.view.again)
    assert lab.experiment.history.updates == 100
    lab.click(student.guide.leave)
    lab.train()
    assert paces == [3, 0]


def test_a_goal_counts_only_if_the_page_shows_what_was_asked(student):
    lab = student.lab
    student.begin("sigmoid", 2)
    student.answer("0.5")
    lab.type_in_cell("terms", 0, 1, "3")
    lab.type_in_cell("terms", 2, 1, "-1")
    assert student.view.doing.text() == "Now try it"
    lab.type_in_cell("terms", 0, 1, "1")
    assert student.view.doing.text() == "✓ Done"


def test_a_project_cannot_be_passed_by_rewriting_its_brief(student):
    lab = student.lab
    student.begin("project", 4)
    lab.train()
    assert "brief" in lab.part("capacity").toolTip() and not lab.part("capacity").isEnabled()
    lab.bench.set(Settings.capacity.to(400))
    lab.go("final").bench.note(lambda document: document.with_seal_opened())
    assert lab.experiment.settings.capacity == 160 and not student.record.openings


def test_a_wrong_prediction_is_set_beside_the_answer_once_the_action_is_done(student):
    student.begin("chance", 2)
    student.answer("C")
    student.lab.type("threshold", "0.2")
    assert student.feedback.startswith("✗ You said C. A label is")
    assert student.view.why.isVisible() and student.lab.part("note").isVisible()


def test_a_new_look_keeps_the_step_its_answer_and_its_covers(student):
    student.begin("gini")
    student.answer("0.16")
    student.lab.window.prefer(zoom=2.0, colours="dark")
    student.lab.window.workspace.fold_panel(False)
    student.lab.settle()
    assert "black then white" in student.feedback
    assert not student.lab.part("index").isVisible()
    assert not student.panel.scroller.horizontalScrollBar().maximum()


def test_a_step_can_be_done_from_the_keyboard(student):
    lab = student.lab
    lab.key("Ctrl+L")
    lab.key("Return")
    lab.key("Alt+Right")
    lab.key("Return")
    assert answer_to(student.record, "chance/2").first is None
    lab.key("Down")
    lab.key("Return")
    assert "✓" in student.feedback
    assert lab.part("threshold").isAncestorOf(QApplication.focusWidget())
    for _ in range(3):
        lab.key("PgDown")
    assert answer_to(student.record, "chance/2").done


def test_an_assignment_waits_for_a_name_and_spares_the_teachers_file(student, assign, monkeypatch):
    lab, path = student.lab, assign("loss", title="Week 1")
    lab.window.prefer(guided=False)
    lab.window.files.open(path)
    lab.key("F6")
    assert lab.notice == rules.NAME_FIRST() and not lab.bench.unsaved and not lab.page.isVisible()
    type_into(student.view.name, "  ")
    assert student.view.problem.isVisible()
    monkeypatch.setattr("chancelab.widgets.dialogs.file_to_write", lambda *asked: asked[-1])
    type_into(student.view.name, "<b>Al")
    assert lab.page.isVisible()
    assert "<b>Al: 0 of 5 questions answered" in [
        words(label) for label in student.view.findChildren(QLabel)
    ]
    assert lab.bench.path == path.with_name("Week 1 - b Al.chancelab")
    assert chancelab_file.load(path).record.student == ""


def test_a_hand_in_opens_again_where_it_was_left(student, student_at, open_lab, assign, tmp_path):
    student.enrol(assign("gini", "project"), "Ada").begin("project", 2)
    student.lab.train()
    student.begin("gini")
    student.answer("0.68")
    student.lab.window.files.save_to(saved := tmp_path / "ada.chancelab")
    again = student_at(open_lab())
    again.lab.window.files.open(saved)
    assert again.lab.window.workspace.key == "gini" and "Take it from 1" in again.feedback
    assert not again.lab.bench.unsaved
    again.begin("project")
    assert again.view.title.text() == "Fit an estimate"
    assert again.lab.experiment.history.updates == 100


def test_fixed_and_hidden_controls_hold_by_every_route(student, assign):
    lab = student.lab
    path = assign("chance", fixed={"threshold": 0.4}, hidden=["data", "costs", "seal", "hints"])
    student.enrol(path, "Ada")
    data = lab.train().experiment.data
    lab.go("decide")
    assert not lab.part("threshold").isEnabled() and "fixed" in lab.part("threshold").toolTip()
    assert not lab.part("cost_fn").isVisible()
    lab.drag("chart", (0.4, 0.5), (0.7, 0.5))
    assert "fixed" in lab.notice
    lab.bench.edit(lambda experiment: experiment.with_data(synthetic.synthetic()))
    lab.bench.note(lambda document: document.with_seal_opened())
    lab.bench.note(lambda document: document.with_record(student="Bo"))
    assert student.record.student == "Ada"
    lab.key("Ctrl+Z")
    lab.key("Ctrl+Z")
    assert (lab.experiment.settings.threshold, lab.experiment.data) == (0.4, data)
    assert lab.bench.document.opening is None
    student.begin("chance", 3)
    assert lab.part("cost_fn").isVisible() and not lab.part("cost_fp").isVisible()
    assert not student.view.question.help.isVisible()
    student.answer("-1")
    assert student.view.question.help.isVisible()
    lab.bench.open(Document(lab.experiment), None)
    assert lab.part("cost_fp").isVisible() and lab.part("threshold").isEnabled()
