"""A page, and a lesson's step, on a projector of 1024 × 600."""

import pytest
from PySide6.QtCore import QPoint, QRect

from chancelab.shell.model_summary import fitted_lines
from chancelab_core.course.lessons import navigation


@pytest.fixture
def small(lab):
    lab.train().go("decide")
    lab.window.set_projector(True)
    lab.settle().window.resize(1024, 600)
    lab.qtbot.wait(250)
    return lab.settle()


def at_step(lab, step):
    steps = navigation.position(navigation.go(lab.bench.document, "threshold")).scene.lesson.steps
    place = [one.id for one in steps].index(step)
    lab.bench.view = "lessons"
    lab.bench.move(lambda document: navigation.go(document, "threshold", place))
    return lab.settle()


def within(part, outer):
    return outer.rect().contains(QRect(part.mapTo(outer, QPoint()), part.size()))


def test_a_card_shown_alone_keeps_the_steps_question_and_then_its_goal(small):
    step = navigation.position(at_step(small, "alarm-worth").bench.document).step
    small.key("F8")
    assert small.settle().window.workspace.alone_bar.task.text() == step.ask
    key = navigation.position(small.bench.document).scene.key
    small.bench.note(lambda document: navigation.record_answer(document, f"{float(key):.4f}"))
    assert small.settle().window.workspace.alone_bar.task.text() == step.do


def test_a_chart_shown_alone_leaves_no_blank_column(small):
    small.key("F8")
    card, figure = small.settle().window.workspace.alone, small.part("precision")
    assert figure.isVisible() and card.width() + figure.width() > 960


def test_no_control_is_cut_beside_the_panel(small):
    small.window.workspace.fold_panel(False)
    assert within(small.settle().part("cost_fn"), small.page.control_bar)


def test_the_counts_that_a_question_needs_are_in_view(small):
    small.window.workspace.fold_panel(False)
    viewport = at_step(small, "alarm-worth").window.workspace.scroller.viewport()
    small.qtbot.wait(50)
    assert all(within(count, viewport) for count in small.page.matrix.counts.values())
    assert within(small.page.chart, viewport)


def test_the_header_leaves_out_whole_parts(lab):
    parts, metrics = (
        ["Synthetic, seed 1487", "w = (1.17, −0.89)", "100 updates"],
        lab.window.fontMetrics(),
    )
    width = max(map(metrics.horizontalAdvance, parts)) + 2
    assert fitted_lines("  ·  ".join(parts), metrics, width) == parts[:2]


def test_rings_chosen_earlier_do_not_follow_into_a_step(lab):
    lab.click(lab.train().go("decide").matrix.cells["fp"])
    assert lab.page.matrix.chosen == "fp"
    assert at_step(lab, "alarm-worth").page.matrix.chosen is None
