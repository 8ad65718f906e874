"""The pictures and controls that the lessons on updates, weights and repairs bring to their pages."""

import numpy as np
import pytest
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from chancelab.wording import repair_words
from chancelab_core.course.lessons import navigation
from chancelab_core.experiment import repair
from painted_text import painted_text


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
    for lesson, place, name in [("weights", 5, "intervals"), ("repair", 3, "confidence")]:
        page = begin(lab, lesson, place)
        key = lab.window.workspace.key
        assert page.parts[name].isVisible()
        lab.bench.move(navigation.leave)
        assert not lab.go(key).parts[name].isVisible()


def test_clicking_a_model_draws_it_alone(lab):
    page = begin(lab, "repair", 2)
    page.table.selectRow(1)
    assert page.chart.accessibleDescription().startswith("Logistic regression")
    data = lab.experiment.data
    fit = LogisticRegression(C=np.inf, tol=1e-10).fit(data.training.values, data.training.labels)
    p = fit.predict_proba(data.validation.values)[:, 1]
    assert page.chart.first.x[-1] == pytest.approx(p[p >= 0.8].mean(), abs=0.002)
    assert not len(page.chart.second.x)


def test_a_repair_shows_its_result_only_when_it_is_used(lab):
    begin(lab, "repair", 6)
    lab.bench.note(lambda document: navigation.record_answer(document, "A"))
    assert lab.settle().figure("loss").endswith("?")
    lab.click("repair")
    before, after = map(float, lab.settle().figure("loss").split(" → "))
    assert after < before


def test_balls_can_be_repainted_when_no_count_is_on_show(lab):
    page = begin(lab, "gini", 1)
    lab.bench.move(lambda document: navigation.record_answer(document, "0.32"))
    lab.settle().drag("bag", page.bag.centre(9))
    assert lab.settle().experiment.examples.bag.balls[:2] == (9, 1)


def test_a_repair_is_not_judged_by_a_change_that_luck_could_give(lab):
    lab.bench.edit(lambda experiment: experiment.fitted())
    page = lab.go("repair")
    data, model = lab.experiment.data, repair.put_on(lab.experiment, "platt").model
    before, after = repair.before_and_after(data, model)
    old, new = (
        np.where(one.estimates.y, one.estimates.p, 1 - one.estimates.p) for one in (before, after)
    )
    gaps = np.log(old / new)
    margin = 2 * gaps.std(ddof=1) / len(gaps) ** 0.5
    assert 0.001 < abs(gaps.mean()) < margin and "luck" in repair_words.verdict(data, before, after)
    assert "luck" in painted_text(page)
