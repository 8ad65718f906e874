"""Ticks, the recap, skipping, model answers and steps that show only some parts."""

import tomllib

import pytest
from PySide6.QtWidgets import QApplication, QLabel

from chancelab.lessons.earlier_answers import EarlierAnswers
from chancelab.widgets import tab_order
from chancelab.widgets.prose import unbroken
from chancelab_core.course.classroom import assigning
from chancelab_core.course.lessons import library
from chancelab_core.course.practice import progress
from chancelab_core.data import synthetic
from chancelab_core.saving import chancelab_file
from data_files import DATA
from driver import words
from painted_text import painted_text

LESSON = """
title = "Ours"
summary = "Count twice."
start = { updates = 100, label_names = ["calm", "stormy"] }

[[steps]]
id = "bag"
title = "The bag"
page = "gini"
show = ["index", "black"]
ask = "What is the index?"
key = "before.gini"
skill = "gini"
cover = ["index"]
hint = "Square them."

[[steps]]
id = "sum"
title = "A sum"
page = "decide"
show = ["chart", "threshold", "cost_fn", "cost"]
text = "Triangles are {one}."
ask = "And this?"
key = "0.154"
places = 3
lock = ["cost_fn"]
do = "Act on ten or fewer."
status = "Now {acted}."
until = [{ key = "acted", most = 10, near = 100, nudge = "{acted - 10} too many." }]

[[steps]]
id = "why"
title = "Why"
ask = "Why?"
written = true
model_answer = "Because of the costs."
"""


@pytest.fixture
def ours(monkeypatch):
    monkeypatch.setattr(library, "standard_sources", lambda: {"ours": tomllib.loads(LESSON)})
    library._standard.cache_clear()
    yield
    library._standard.cache_clear()


@pytest.fixture
def enrolled(student, tmp_path):
    made = assigning.make(synthetic.synthetic(), {"ours": tomllib.loads(LESSON)})
    chancelab_file.save(made, path := tmp_path / "set.chancelab")
    return student.enrol(path, "Ada")


def test_a_step_shows_only_its_parts_and_the_page_is_whole_again_afterwards(student, ours):
    lab, workspace = student.lab, student.lab.window.workspace
    lab.go("decide")
    whole = {name for name, part in lab.page.parts.items() if part.isVisible()}
    student.begin("ours", 2)
    shown = {name for name, part in lab.page.parts.items() if part.isVisible()}
    assert shown == {"chart", "threshold", "cost_fn", "cost"}
    assert not workspace.picker.isVisible() and not workspace.model_summary.isVisible()
    assert lab.part("matrix") not in tab_order.stops(workspace)
    assert "stormy" in painted_text(lab.page) and "label 1" not in painted_text(lab.page)
    assert words(student.view.text) == "Triangles are stormy."
    lab.click(student.guide.leave)
    assert {name for name, part in lab.settle().page.parts.items() if part.isVisible()} == whole
    assert workspace.picker.isVisible() and workspace.model_summary.isVisible()


def test_only_the_locked_control_waits_and_a_near_miss_gets_a_nudge(student, ours):
    lab = student.lab
    student.begin("ours", 2)
    assert not lab.part("cost_fn").isEnabled()
    lab.type("threshold", "0")
    student.answer("0.077*2")
    assert lab.part("cost_fn").isEnabled() and student.feedback == "✓ 0.077*2 = 0.154 is right."
    assert (words(student.view.status), words(student.view.nudge)) == ("Now 64.", "54 too many.")
    lab.type("threshold", "1")
    assert student.view.doing.text() == "✓ Done" and not student.view.nudge.isVisible()


def test_the_box_shows_what_a_formula_comes_to(student, ours):
    student.begin("ours")
    student.view.question.field.setText("-ln(0.2)")
    assert "= 1.609" in painted_text(student.view.question.field)


def to_the_recap(student, first, second):
    student.begin("ours")
    for text in first:
        student.answer(text)
    student.turn()
    for text in second:
        student.answer(text)
    student.lab.type("threshold", "1")
    student.turn()
    student.write("So.")
    student.turn()
    return [tile.note for tile in student.view.tiles]


def test_a_missed_question_earns_its_tick_only_with_new_numbers(student, ours):
    lab = student.lab
    assert to_the_recap(student, ["0.16", "0.32"], ["0.154"]) == ["with help", "first time", "done"]
    assert student.view.score.text() == "1 of 2 questions right first time"
    lab.click(student.view.practise)
    dialog = QApplication.activeModalWidget()
    assert student.record.practice.skills.keys() == {"gini"}
    lab.bench.note(lambda document: progress.record_answer(document, "gini", "0", True))
    dialog.reject()
    assert student.view.tiles[0].note == "practised"
    lab.click(student.guide.leave)
    assert student.view.tiles["ours"].badge == "✓"


def test_wrong_answers_earn_no_tick_and_the_lesson_can_be_taken_afresh(student, ours):
    assert to_the_recap(student, ["0.9"], ["5"]) == ["missed", "missed", "done"]
    student.lab.click(student.view.afresh)
    assert student.view.title.text() == "The bag" and not student.lab.part("index").isVisible()
    assert [one.latest for one in student.record.answers.values() if one.has_text] == ["So."]


def test_a_model_answer_comes_after_the_learners_own(student, ours):
    student.begin("ours", 3)
    question = student.view.question
    assert not question.compare.isEnabled() and not question.model_answer.isVisible()
    student.write("Mine.")
    student.lab.click(student.guide.next)
    assert "Because of the costs." in words(question.model_answer)


def test_in_an_assignment_the_words_are_final_once_the_model_answer_is_seen(enrolled):
    enrolled.begin("ours", 3)
    enrolled.write("Mine.")
    enrolled.lab.click(enrolled.view.question.compare)
    assert enrolled.view.question.writing.isReadOnly()
    assert enrolled.record.answers["ours/why"].latest == "Mine."


def test_skipping_warns_once_and_a_later_answer_is_not_unaided(enrolled):
    lab = enrolled.lab
    enrolled.begin("ours")
    lab.click(enrolled.guide.next)
    assert "scores nothing" in lab.notice and not enrolled.record.answers["ours/bag"].seen
    lab.click(enrolled.guide.next)
    lab.click(enrolled.guide.back)
    enrolled.answer("0.32")
    assert enrolled.record.answers["ours/bag"].seen and "✓" not in enrolled.feedback


def test_leaving_the_lesson_does_not_uncover_a_waiting_question(enrolled):
    lab = enrolled.lab
    enrolled.begin("ours")
    lab.click(enrolled.guide.leave)
    assert not lab.go("gini").isVisible() and lab.go("decide").isVisible()
    enrolled.begin("ours")
    enrolled.answer("0.32")
    assert "✓" in enrolled.feedback


def test_answers_to_the_first_lessons_can_be_read(student):
    lab = student.lab
    lab.bench.open(chancelab_file.load(DATA / "formats/1/mid-lesson.chancelab"), None)
    assert not lab.bench.unsaved and student.view.where.text().endswith(
        f"1 of {len(library.lessons(None)['threshold'].steps)}"
    )
    lab.click(student.guide.leave)
    lab.click(student.view.earlier)
    dialog = student.view.findChild(EarlierAnswers)
    said = [words(label) for label in dialog.findChildren(QLabel)]
    assert "An umbrella is cheap." in said and any("even if its chance" in one for one in said)
    dialog.close()


@pytest.mark.parametrize(
    ("text", "pieces"),
    [
        ("so p = 1 / (1 + 0.135) here", ["so", "p = 1 / (1 + 0.135)", "here"]),
        (
            "3/8 × 4/9 + 5/8 × 12/25 = 7/15 = 0.467",
            ["3/8 × 4/9 + 5/8 × 12/25", "= 7/15", "= 0.467"],
        ),
    ],
)
def test_a_formula_does_not_break_across_lines(text, pieces):
    kept = unbroken(text).replace("\u2060", "").split(" ")
    assert [one.replace("\xa0", " ") for one in kept] == pieces


def test_guided_mode_keeps_the_second_courses_pages_under_more(lab):
    workspace = lab.window.workspace
    lab.go("bins")
    assert list(workspace.picker.buttons) == ["bins", "repair", "final"]
    lab.click(workspace.header_parts["pages"], "More pages…")
    assert "isotonic" in workspace.picker.buttons
    lab.window.prefer(guided=False)
    lab.go("decide")
    assert "capacity" in workspace.picker.buttons


def test_a_question_on_the_figures_holds_them_through_a_wrong_answer(student):
    steps = library.lessons(None)["threshold"].steps
    student.begin("threshold", 1 + [step.id for step in steps].index("share-found"))
    student.answer("0.01")
    assert not student.lab.part("threshold").isEnabled()
    assert student.guide.masks.padlocks.keys() == {student.lab.part("chart")}
    student.answer("19/29")
    assert student.lab.part("threshold").isEnabled() and not student.guide.masks.padlocks
