"""The story of “Compare and repair” is true of its rows."""

from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

from chancelab_core.course.lessons import library
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data import synthetic
from chancelab_core.experiment import comparison, results


def scene(step_id, data=None):
    lesson = library.lessons(None)["repair"]
    return StepScene.of(lesson, next(s for s in lesson.steps if s.id == step_id), None, data)


def racers(step_id):
    found = comparison.contenders(scene(step_id).start)
    return {one.key: (one.estimates.y, one.estimates.p) for one in found}


def test_only_the_tree_is_far_from_the_diagonal():
    curves = {key: calibration_curve(*one, n_bins=5) for key, one in racers("spot-it").items()}
    gaps = {key: abs(true - said).max() for key, (true, said) in curves.items()}
    assert gaps.pop("tree") > 3 * max(gaps.values())


def test_all_three_judges_choose_logistic_regression():
    last = racers("rematch")
    for score in (log_loss, brier_score_loss, lambda y, p: -roc_auc_score(y, p)):
        assert min(last, key=lambda key, score=score: score(*last[key])) == "logistic"


def test_the_repair_keeps_the_auc_on_any_rows():
    for seed in range(50):
        step = scene("platt", synthetic.synthetic(seed=seed))
        before, after = map(results.validation, (step.start, step.end))
        assert roc_auc_score(before.y, before.p) == roc_auc_score(after.y, after.p), seed


def test_the_highlight_moves_to_the_new_leader(student):
    student.begin("repair")
    lab = student.lab
    student.answer("B")
    for row in (0, 2):
        lab.settle().part("table").selectRow(row)
    lab.type("validation_rows", "800")
    assert lab.settle().part("table").currentIndex().row() == 1


def test_the_same_tree_takes_the_longer_test(student):
    student.begin("repair")
    student.answer("B")
    student.lab.type("validation_rows", "1000")
    assert student.lab.settle().rows("table")[2][1] == f"{log_loss(*racers('spot-it')['tree']):.3f}"
