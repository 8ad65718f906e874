from fractions import Fraction as F
from itertools import combinations

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QSlider

from chancelab.charts.layers import Note
from chancelab.reference.topics import topics
from chancelab.tabs.bayes_gini.story_chart import StoryChart
from chancelab_core.experiment.bayes_stories import Stories
from chancelab_core.experiment.experiment import SETTINGS
from driver import type_into, words
from painted_text import painted_text


def tell(lab, story):
    page = lab.go("bayes")
    lab.click("bayes_story", story)
    return page


def leaves(page):
    return [node.count for node in page.tree.levels[2]]


def test_the_medical_test_is_guessed_counted_and_revealed(lab):
    page = tell(lab, "A medical test")
    assert (lab.figure("prior"), lab.figure("posterior")) == ("1 in 1,000", "?")
    assert leaves(page) == ["99 positive", "1 negative", "4,995 positive", "94,905 negative"]
    assert "test" in lab.window.workspace.panel.question.text()
    for guess, remark in (("99%", "reverse"), ("1 in 1000", "before"), ("2%", "Right")):
        type_into(page.guess, guess)
        assert remark in page.feedback.text()
        assert (lab.figure("posterior") == "?") == (remark != "Right")
    lab.click("revealed")
    assert lab.figure("posterior") == "about 2%"
    assert lab.note("posterior") == "11/566 = 0.0194, 1 in about 51"
    assert "ill: 0.001 × 0.99 = 0.00099" in words(page.working)


def test_the_result_becomes_the_prior_and_there_is_a_way_back(lab):
    tell(lab, "A medical test")
    lab.click("revealed")
    lab.click("next_clue")
    assert (lab.figure("prior"), lab.note("posterior")) == ("about 2%", "363/1288 = 0.2818")
    assert words(lab.part("chain")).split()[-4:] == ["→", "positive:", "about", "2%"]
    assert lab.part("independence").isVisible()
    lab.click("last_clue")
    assert (lab.figure("posterior"), lab.part("chain").isVisible()) == ("about 2%", False)


def test_the_slider_and_the_keys_reach_one_in_a_million_and_the_area_stays_true(lab):
    page = tell(lab, "A medical test")
    QTest.keyClick(lab.part("medical_prior").findChild(QSlider), Qt.Key.Key_Home)
    field = lab.part("medical_prior").findChild(QLineEdit)
    assert field.text() == "1 in 1,000,000"
    assert page.chart.with_clue[0].boxes == [(0, 0, 1e-6, 0.99)]
    assert page.chart.strip[0].boxes[0][2] == pytest.approx(99 / (99 + 4_999_995))
    QTest.keyClick(field, Qt.Key.Key_Up)
    assert field.text() == "1 in 800,000"


def test_each_dot_is_dragged_even_on_a_column_too_thin_to_see(lab):
    tell(lab, "A medical test")
    lab.drag("chart", (0.0005, 0.99), (0.3, 0.8))
    lab.drag("chart", (0.5, 0.05), (0.5, 0.2))
    lab.drag("chart", (0.001, 0.5), (0.25, 0.5))
    lab.drag("chart", (0.5, -0.12))  # the strip only shows
    now = lab.experiment.examples.stories
    assert (now.medical_prior, now.medical_finds, now.medical_alarms) == (F(1, 4), F(4, 5), F(1, 5))


def test_only_a_dot_whose_control_is_shown_can_be_dragged(lab):
    page = tell(lab, "A medical test")
    page.only = ("chart", "medical_prior")
    page.update_view()
    lab.drag("chart", (0.5, 0.05), (0.5, 0.2))
    assert lab.experiment.examples.stories.medical_alarms == F(1, 20)
    lab.drag("chart", (0.001, 0.5), (0.25, 0.5))
    assert lab.experiment.examples.stories.medical_prior == F(1, 4)


def test_a_thousand_people_can_be_counted(lab):
    page = tell(lab, "A medical test")
    page.only = ("people",)
    page.update_view()
    assert [len(dots.x) for dots in (*page.people.kept, page.people.faded)] == [1, 50, 949]


def test_a_long_name_is_wrapped_and_not_cut(lab):
    page = tell(lab, "Your own")
    lab.type("own_second", "my friend is not at all angry")
    assert "my friend is not at all angry" in " ".join(painted_text(page.chart).split())


def test_a_story_of_ones_own_keeps_its_names_as_text_and_its_figures(lab):
    page = tell(lab, "Your own")
    lab.click("revealed")
    for name, text in (
        ("own_first", "<b>{spam}"),
        ("own_clue", "W" * 60),
        ("own_prior", "1 in 3"),
        ("own_first_rate", "1/2"),
        ("own_second_rate", "10%"),
    ):
        lab.type(name, text)
    lab.click("bayes_story", "Two clerks")
    assert lab.figure("posterior") == "1/2"
    lab.click("bayes_story", "Your own")
    assert "<b>{spam}: 1/3 × 1/2 = 1/6" in words(page.working)
    assert (lab.figure("posterior"), leaves(page)) == ("about 71%", ["50", "50", "20", "180"])
    assert lab.window.workspace.scroller.horizontalScrollBar().maximum() == 0


def test_what_cannot_be_seen_is_undefined_and_says_why(lab):
    tell(lab, "A medical test")
    lab.type("medical_finds", "0")
    lab.click("next_clue")
    lab.type("medical_alarms", "0")
    assert (lab.figure("posterior"), lab.part("next_clue").isEnabled()) == ("undefined", False)
    assert "never be seen" in lab.note("posterior")
    lab.type("medical_prior", "1")
    assert "earlier clue" in lab.note("prior")


def test_a_lesson_can_leave_out_the_textbooks_words_and_the_strip(lab):
    page = tell(lab, "A medical test")
    assert page.tree.levels[2][3].rate_name == "specificity"
    page.only = ("chart", "count_tree")
    page.update_view()
    assert [(node.words, node.rate_name) for node in page.tree.levels[2][:1]] == [("positive", "")]
    assert not page.chart.strip[0].boxes


@pytest.mark.parametrize("word", ["sensitivity", "specificity", "false positive", "base rate"])
def test_the_reference_finds_the_textbooks_words(word):
    assert topics()["medical_test"].mentions(word)


def test_a_cover_on_the_counts_also_hides_the_working_and_the_tiles(lab, monkeypatch):
    page = lab.go("bayes")
    covered = "chancelab.tabs.bayes_gini.bayes_page.is_covered"
    monkeypatch.setattr(covered, lambda _, name: name in ("answer", "counts"))
    for _ in range(2):
        lab.click("revealed")
        assert not page.working.isVisible() and not page.tiles.isVisible()


def test_a_bare_number_in_a_box_of_percentages_is_a_percentage(lab):
    lab.go("bayes")
    lab.bench.set(Stories.bayes_story.to("medical"))
    for typed, meant in (("3", 0.03), ("1", 0.01), ("0.2", 0.2), ("1/4", 0.25)):
        lab.type("medical_alarms", typed)
        assert float(lab.experiment.examples.stories.medical_alarms) == meant


@pytest.mark.parametrize("height", [170, 185, 200, 230])
def test_no_words_cover_others_on_a_low_area(lab, height):
    lab.go("bayes").bench.set(SETTINGS["bayes_story"].to("own"))
    chart = lab.settle().page.findChild(StoryChart)
    chart.setFixedSize(440, height)
    chart.grab()
    notes = [one for one in chart.layers if isinstance(one, Note) and one.text]
    boxes = [one.item.textItem.sceneBoundingRect().adjusted(4, 4, -4, -4) for one in notes]
    assert len(boxes) > 5 and not any(a.intersects(b) for a, b in combinations(boxes, 2))
