"""Building a tree in the window. The penguins' counts were checked with scikit-learn."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from chancelab.charts import exporting
from chancelab.report.content import tree_section
from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing.samples import load_sample
from driver import LEFT
from known_tables import load, manifest, voyage


def open_on(lab, data, depth=None):
    lab.bench.edit(lambda experiment: experiment.with_data(data))
    lab.go("tree")
    if depth is not None:
        lab.type("depth", str(depth))
    return lab.settle()


def choose(lab, number):
    chart = lab.part("tree")
    QTest.mouseClick(chart, LEFT, pos=chart.boxes()[number].center().toPoint())
    lab.settle()


@pytest.fixture
def penguins(lab):
    return open_on(lab, load_sample("penguins"), 2)


def test_a_visit_changes_nothing_and_the_button_puts_the_tree_in_use(lab):
    before = lab.experiment
    lab.go("tree")
    assert lab.experiment is before and len(lab.part("tree").boxes()) > 3
    lab.click("use_tree")
    assert lab.experiment.model.describe_training() == "grown to depth 3"


def test_a_leaf_shows_its_arithmetic_and_can_be_asked_and_pruned(penguins):
    lab = penguins
    choose(lab, 4)
    assert (lab.figure("node"), lab.note("node")) == ("0.038", "(1 + 1) / (50 + 2)")
    assert (lab.figure("training_loss"), lab.figure("validation_loss")) == ("0.341", "0.262")
    lab.click("ask_best")
    assert len(lab.experiment.model.leaves) == 5
    choose(lab, 2)
    lab.click("prune")
    assert len(lab.experiment.model.leaves) == 3
    lab.key("Ctrl+Z")
    assert len(lab.experiment.model.leaves) == 5


def test_a_question_of_ones_own(penguins):
    lab = penguins
    choose(lab, 1)
    lab.choose(lab.page.question.column, "bill_depth_mm")
    lab.type("node_cut", "17")
    shallow = (lab.experiment.data.training.values[:, 0] <= 17).sum()
    assert lab.experiment.model[2].rows == shallow


def test_a_drag_of_a_cut_is_one_step_of_undo(penguins):
    lab, before = penguins, penguins.experiment
    lab.drag("regions", (13.5, 3712), (13.5, 4100), (13.5, 4500))
    assert lab.experiment.model[1].question.cut == pytest.approx(4500, abs=50)
    lab.key("Ctrl+Z")
    assert lab.experiment == before


def test_a_case_is_followed_down_but_never_a_sealed_one(penguins):
    lab, data = penguins, penguins.experiment.data
    depth, mass = data.validation.values.T
    lab.type("follow", str(data.validation.lines[(mass > 4000) & (depth > 15)][0]))
    assert lab.part("journey").text().endswith("> 14.85 → p = (87 + 1) / (101 + 2) = 0.854")
    lab.type("follow", str(data.sealed.lines[0]))
    assert lab.notice.startswith("No training or validation row")


def test_splits_shows_the_chosen_node_and_can_give_it_another_question(penguins):
    lab = penguins
    choose(lab, 3)
    lab.click(lab.page.arithmetic)
    lab.settle()
    assert [lab.figure(name) for name in ("before", "first", "second")] == [
        "0.434",
        "0.175",
        "0.239",
    ]
    lab.type("cut", "16")
    assert lab.experiment.model[3].question.cut == 14.85
    lab.click("ask_split")
    assert lab.experiment.model[3].question.cut == 16
    lab.click("tree_node")
    assert lab.settle().part("use_rows").isVisible()


def test_splits_follows_a_node_of_one_label_or_of_no_rows(penguins):
    lab = penguins
    choose(lab, 1)
    lab.type("node_cut", "0")
    choose(lab, 2)
    assert lab.go("splits") and lab.figure("before") == "–"
    open_on(lab, lab.experiment.data, 3)
    choose(lab, 8)
    assert lab.go("splits") and lab.figure("before") == "0.000"


def test_overfitting_is_named(penguins):
    penguins.click("tree_view", "Loss by depth")
    assert penguins.settle().part("depths").accessibleDescription().endswith("that is overfitting.")


def test_a_deep_tree_keeps_its_chosen_node_in_view_and_its_boxes_apart(lab):
    chart = open_on(lab, load_sample("tumours"), 10).part("tree")
    for node in lab.experiment.model.nodes[::5]:
        chart.chosen.emit(node.number)
        boxes = chart.boxes()
        assert {node.number, *node.children} <= set(boxes)
        for box in boxes.values():
            assert box.width() >= 60 and chart.rect().contains(box.toRect())
            assert sum(box.intersects(other) for other in boxes.values()) == 1


def test_the_keys_walk_the_tree_and_the_picture_can_be_saved(penguins):
    choose(penguins, 1)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Down):
        QTest.keyClick(penguins.part("tree"), key)
    assert penguins.note("node") == "(3 + 1) / (31 + 2)"
    assert b"Gini 0.175" in exporting.svg(penguins.part("tree"))


def test_categories_are_ticked_and_splits_agrees_with_the_tree(lab, tmp_path):
    data = load(
        manifest(tmp_path),
        label="Survived",
        positive="0",
        features=("Embarked", "Age"),
        fill_missing=True,
    )
    open_on(lab, data, 0)
    lab.choose(lab.page.question.column, "Embarked")
    before, menu = lab.experiment.model[1].question.members, lab.page.question.menu
    menu.aboutToShow.emit()
    next(action for action in menu.actions() if not action.isChecked()).trigger()
    tree = lab.experiment.model
    assert len(tree[1].question.members) == len(before) + 1
    lab.go("splits")
    assert float(lab.figure("second")) == pytest.approx(float(tree[3].gini), abs=5e-4)


def test_one_feature_is_enough(lab, tmp_path):
    open_on(lab, voyage(tmp_path, ("sex",)))
    assert lab.part("regions").accessibleDescription().startswith("There are 2 regions.")


def test_many_rows_are_counted_by_a_worker(lab):
    open_on(lab, load_sample("strikes"))
    lab.type("depth", "2")
    assert lab.bench.job
    assert lab.settle().experiment.model.depth == 2


def test_the_report_lists_each_leaf():
    experiment = Experiment.start(load_sample("penguins"))
    assert not list(tree_section.blocks("A", experiment))
    *_, leaves = tree_section.blocks(
        "A", experiment.with_model(TreeModel.grown(experiment.data, 2))
    )
    assert [row[1:3] for row in leaves.rows] == [
        ["50", "1"],
        ["18", "10"],
        ["31", "3"],
        ["101", "87"],
    ]
