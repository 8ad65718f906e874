"""What a lesson says about an answer or a task is true of it."""

import pytest

from answers import answer_to
from chancelab_core.course.lessons import answer_check, library
from chancelab_core.course.lessons.step_scene import StepScene
from driver import words
from known_tables import voyage

pytestmark = pytest.mark.usefixtures("released_lessons")


@pytest.mark.parametrize("table", [False, True])
def test_a_step_about_a_tables_weight_says_that_it_is_the_scaled_one(
    student, assign, tmp_path, table
):
    student.enrol(assign("update", data=voyage(tmp_path, ["age", "sex"]) if table else None), "Ada")
    student.begin("update", 4)
    assert "scaled" not in words(student.view.text)
    student.turn()
    assert ("scaled" in words(student.view.text)) == table


def test_the_remark_on_a_wrong_answer_follows_that_answer(student):
    student.begin("bayes", 3)
    student.answer("1/3")
    student.lab.click("seen", "a red sweater")
    assert student.feedback.startswith("✗ You said 1/3. That is the likelihood")
    assert student.feedback.endswith("The answer is 0.50.")


@pytest.mark.parametrize(
    ("text", "remark"),
    [
        ("0.7", "too few decimal places"),
        ("0.66", "Check your rounding"),
        ("66%", "Check your rounding"),
        ("0.70", "That is close"),
        ("0.64", "That is close"),
        ("5/8", ""),
        ("7/10", "That is close"),
    ],
)
def test_rounding_is_blamed_only_for_the_right_number_cut_short(text, remark):
    lesson = library.lessons(None)["gini"]
    verdict = answer_check.judge(
        StepScene.of(lesson, lesson.steps[2], None), text
    )  # the answer is 2/3
    assert not verdict.right
    assert remark in verdict.feedback and bool(remark) == bool(verdict.feedback)


def test_a_projects_tick_is_shown_only_while_its_condition_holds(student):
    lab = student.lab
    student.begin("project", 2)
    lab.train(2)
    for _ in range(2):
        lab.click(student.guide.next)
    for threshold, fits in (("0.9", True), ("0.1", False), ("0.8", True)):
        lab.type("threshold", threshold)
        assert (lab.figure("overflow") == "0") == ("✓" in student.view.doing.text()) == fits
        assert answer_to(student.record, "project/4").done
