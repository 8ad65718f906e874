"""The pictures that the lessons on clues, bags and trees add to their pages."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from chancelab.widgets.overlays import Cover
from chancelab_core.course.lessons import navigation
from painted_text import painted_text


def at_step(lab, key, place):
    lab.bench.move(lambda document: navigation.go(document, key, place))
    return lab.settle()


def test_the_last_bar_waits_for_the_answer(student):
    bars = at_step(student.lab, "naive", 1).part("bars")
    assert [line.reading for line in bars.lines] == ["0.500", "0.750", "?"]
    assert "0.6" not in bars.accessibleDescription()
    student.answer("0.6")
    assert student.lab.settle() and bars.lines[-1].reading == "0.600"


def test_a_long_message_keeps_its_prior_and_its_last_word_in_view(student):
    lab = at_step(student.lab, "naive", 5)
    known = " ".join(row[0] for row in lab.rows("table"))
    lab.type("message", known)
    text = painted_text(lab.settle().part("bars"))
    assert "prior" in text and "more clues" in text and "bring" in text


def test_typing_adds_to_the_message_and_the_known_messages_stay_as_they_are(student):
    lab = at_step(student.lab, "naive", 5)
    field, model = lab.part("message"), lab.part("table").model()
    field.clearFocus()
    field.setFocus(Qt.FocusReason.TabFocusReason)
    QTest.keyClicks(field, " lunch")
    assert field.text() == "Win a free prize lunch"
    assert not model.flags(model.index(0, 0)) & Qt.ItemFlag.ItemIsEditable


def test_a_ball_goes_round_the_colours_on_show_and_keeps_its_place(student):
    lab = at_step(student.lab, "gini", 0)
    bag = lab.part("bag")
    for balls, colour in (((8, 2), 1), ((9, 1), 0)):
        lab.drag("bag", bag.centre(2))
        assert lab.settle().experiment.examples.bag.balls[:2] == balls and bag.balls[2] == colour


def test_a_step_shows_the_regions_whatever_view_was_left_on(student):
    lab = student.lab
    lab.go("tree")
    lab.click("tree_view", "Loss by depth")
    assert at_step(lab, "trees", 0).part("regions").isVisible()


def test_rows_cannot_be_dragged_in_a_step_without_the_tools(student):
    lab = at_step(student.lab, "trees", 5)
    student.answer("A")
    data = lab.settle().experiment.data
    lab.drag("surface", tuple(data.training.values[0]), (0, 0))
    assert lab.settle().experiment.data is data and not lab.notice


def test_the_whole_pages_leave_the_lessons_pictures_out(lab):
    for page, part in (("naive", "bars"), ("spam", "bars"), ("gini", "bag")):
        assert not lab.go(page).parts[part].isVisible()


def test_a_cover_is_named_for_the_step_on_show(student):
    lab, titles = student.lab, []
    for place in (3, 4):
        lab.bench.move(partial(navigation.go, key="bayes", place=place))
        titles += [
            one.title.text() for one in lab.settle().page.findChildren(Cover) if one.isVisible()
        ]
    assert ["positive" in title for title in titles] == [False, True]
