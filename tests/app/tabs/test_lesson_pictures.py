"""The pictures and controls that the lessons on updates, weights and repairs bring to their pages."""

import numpy as np
import pytest
from scipy.special import expit

from chancelab_core.course.lessons import navigation


def begin(lab, lesson, place):
    lab.bench.move(lambda document: navigation.go(document, lesson, place))
    return lab.go(navigation.position(lab.bench.document).page)


def test_the_worked_example_can_be_seen_as_a_picture(lab):
    card = lab.go("update").one_row
    assert card.working.isVisible() and not card.chart.isVisible()
    lab.click(card.view, "Picture")
    assert card.chart.isVisible() and not card.working.isVisible()
    z = 0.1 * 0.5 * (2 * 2 + 1 + 1)
    assert [*card.chart.after.x, *card.chart.after.y] == pytest.approx([z, expit(z)])


def test_each_crowd_has_as_many_triangles_as_its_chance(lab):
    begin(lab, "weights", 1)
    crowds = np.rint(lab.part("crowds").dots.ones.x).astype(int)
    assert np.bincount(crowds).tolist() == [6, 20, 50, 80, 94]


def test_new_rows_keep_the_best_fit_in_a_lesson_and_reset_it_outside(lab):
    begin(lab, "limits", 0)
    lab.click("seed")
    assert lab.experiment.is_fitted
    lab.bench.move(navigation.leave)
    lab.go("samples")
    lab.click("fit")
    lab.settle().click("seed")
    assert lab.experiment.model.is_untrained


def test_a_lessons_pictures_leave_with_it(lab):
    for lesson, place, name in [("weights", 3, "intervals"), ("repair", 2, "confidence")]:
        page = begin(lab, lesson, place)
        key = lab.window.workspace.key
        assert page.parts[name].isVisible()
        lab.bench.move(navigation.leave)
        assert not lab.go(key).parts[name].isVisible()


def test_clicking_a_model_draws_it_alone(lab):
    page = begin(lab, "repair", 1)
    page.table.selectRow(1)
    assert page.chart.accessibleDescription().startswith("Logistic regression")
    assert page.chart.first.x[-1] == pytest.approx(0.97, abs=0.005) and not len(page.chart.second.x)
