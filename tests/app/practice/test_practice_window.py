"""Practice, played by keyboard and mouse through the real window."""

import subprocess
import sys

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QScrollArea

from chancelab.practice import open_practice, problem_view
from chancelab_core.course.lessons import navigation, written_answers
from chancelab_core.course.practice import progress
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.saving import chancelab_file
from driver import type_into, words

Key = Qt.Key


@pytest.fixture(autouse=True)
def same_seed(monkeypatch):
    monkeypatch.setattr(progress.secrets, "randbits", lambda _: 3)


def opened(lab, *skills):
    if skills:
        open_practice(lab.window, lab.bench, skills)
    else:
        lab.menu("Practice…")
    dialog = QApplication.activeModalWidget()
    dialog.activateWindow()
    QApplication.processEvents()
    return dialog


def press(dialog, *keys):
    for key in keys:
        QTest.keyClick(dialog.focusWidget(), key)


def solve(dialog):
    type_into(dialog.problem.field, dialog.problem.problem.answer)


def read(label):
    return words(label).replace("\xa0", " ").replace("\u2060", "") if label.isVisible() else ""


def test_three_right_answers_master_a_skill_by_keyboard_alone(lab):
    dialog = opened(lab)
    press(dialog, Key.Key_Down, Key.Key_Return)
    view = dialog.problem
    assert view.title.text() == "From inputs to a logit"
    for streak in ("0 of 3 in a row", "1 of 3 in a row", "2 of 3 in a row"):
        assert view.streak.text() == streak and not view.field.text()
        QTest.keyClicks(dialog.focusWidget(), view.problem.answer.replace("−", "-"))
        press(dialog, Key.Key_Return)
        assert read(view.feedback).startswith("✓ Right.")
        press(dialog, Key.Key_Return)
    assert view.streak.text() == "Mastered: 3 in a row" and view.pips.streak == 3
    press(dialog, Key.Key_Escape)
    assert read(dialog.mastery.total) == "Skills mastered: 1 of 26"
    assert dialog.focusWidget().accessibleDescription() == "Mastered: 3 in a row"
    press(dialog, Key.Key_Escape)
    assert not QApplication.activeModalWidget() and lab.bench.unsaved


def test_every_skill_diagnoses_its_slips_then_helps_and_all_of_it_fits(lab):
    dialog = opened(lab)
    dialog.resize(960, 620)
    view = dialog.problem
    for skill, button in dialog.mastery.skills.items():
        lab.click(button)
        problem = view.problem
        assert view.exhibit.isVisible() == bool(view.exhibit.accessibleName())
        for slip in problem.slips:
            type_into(view.field, f"{float(slip.value):.3f}")
            assert read(view.feedback) == f"✗ Not yet. {problem.say(slip.say)}"
        lab.click(view.help)
        assert read(view.helping) == problem.say(problem.hint)
        lab.click(view.help)
        assert problem.answer in read(view.helping) and not view.check.isVisible()
        QApplication.processEvents()
        assert view.findChild(QScrollArea).verticalScrollBar().maximum() == 0, skill
        press(dialog, Key.Key_Return)
        assert view.problem.answer != problem.answer and not read(view.helping)
        lab.click(view.back)
    assert not any(progress.solved_unaided(lab.bench.document.record, one) for one in SKILLS)


def test_all_skills_show_at_once_on_a_small_screen(lab):
    dialog = opened(lab)
    dialog.resize(960, 544)
    QApplication.processEvents()
    area = dialog.mastery.findChild(QScrollArea)
    assert area.verticalScrollBar().maximum() == area.horizontalScrollBar().maximum() == 0
    assert all(one.width() >= one.sizeHint().width() for one in dialog.mastery.skills.values())


def test_a_slip_of_the_keyboard_and_reading_the_working_afterwards_cost_nothing(lab):
    dialog = opened(lab, "recall")
    type_into(dialog.problem.field, "")
    assert read(dialog.problem.feedback) == "Type your answer first."
    solve(dialog)
    lab.click(dialog.problem.help)
    assert "so the recall is" in read(dialog.problem.helping)
    assert progress.solved_unaided(lab.bench.document.record, "recall") == 1


def test_leaving_and_returning_shows_the_same_problem_with_its_hint(lab):
    dialog = opened(lab, "gini")
    press(dialog, Key.Key_Tab, Key.Key_Tab, Key.Key_Return)
    problem, hint = dialog.problem.problem, read(dialog.problem.helping)
    press(dialog, Key.Key_Escape)
    dialog = opened(lab, "gini")
    assert hint and (dialog.problem.problem, read(dialog.problem.helping)) == (problem, hint)
    solve(dialog)
    assert progress.solved_unaided(lab.bench.document.record, "gini") == 0


def test_given_skills_come_in_turn_each_until_it_is_right_unaided(lab):
    dialog = opened(lab, "cost", "odds", "cost")
    view = dialog.problem
    type_into(view.field, "9999")
    for skill, onward in (("cost", "Next problem"), ("cost", "Next skill"), ("odds", "Done")):
        solve(dialog)
        assert (view.skill, view.onward.text()) == (skill, onward)
        assert view.another.isVisible() == (onward != "Next problem")
        assert view.streak.text() == f"Question {1 + (skill == 'odds')} of 2"
        assert not view.pips.isVisible()
        press(dialog, Key.Key_Return)
    assert not QApplication.activeModalWidget()


def test_the_mix_moves_from_skill_to_skill(lab):
    dialog, seen = opened(lab), []
    lab.click(dialog.mastery.mix)
    for _ in range(5):
        seen.append(dialog.problem.skill)
        solve(dialog)
        press(dialog, Key.Key_Return)
    assert seen == ["expected_count", "logit", "sigmoid", "penalty", "expected_count"]


def test_a_screen_reader_hears_the_table_the_question_and_the_verdict(lab, monkeypatch):
    said = []
    monkeypatch.setattr(problem_view, "announce", lambda _, text: said.append(text))
    dialog = opened(lab, "precision")
    solve(dialog)
    missed, found = dialog.problem.problem.table[1][1:]
    assert f"left alone: {missed}, acted on: {found}" in said[0]
    assert "What is the precision?" in said[0] and said[1:] == ["✓ Right. Question 1 of 1"]


def test_it_works_while_a_lesson_waits_for_a_prediction(lab):
    item = next(one for one in written_answers.items(None) if one.step.marked)
    lab.bench.move(lambda d: navigation.go(d, item.key, item.lesson.steps.index(item.step)))
    assert lab.bench.rules.is_asking
    solve(opened(lab, "leaf"))
    assert progress.solved_unaided(lab.bench.document.record, "leaf") == 1
    assert lab.bench.rules.is_asking


def test_an_assignment_asks_for_a_name_first(lab, assign):
    lab.bench.open(chancelab_file.load(assign()), None)
    lab.menu("Practice…")
    assert not QApplication.activeModalWidget() and "Type your name" in lab.notice


@pytest.mark.parametrize("module", ["skills", "progress"])
def test_lessons_can_ask_about_skills_without_loading_the_problems(module):
    code = f"import sys, chancelab_core.course.practice.{module}; print(list(sys.modules))"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert ".makers" not in loaded and ".lessons" not in loaded
