"""The story of “Compare and repair” is true of its rows."""

from sklearn.calibration import calibration_curve
from sklearn.metrics import brier_score_loss, log_loss, roc_auc_score

from chancelab_core.course.lessons import library, navigation
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data import synthetic
from chancelab_core.experiment import comparison, results
from chancelab_core.support.randomness import Purpose, Stream


def scene(step_id, data=None):
    lesson = library.lessons(None)["repair"]
    return StepScene.of(lesson, next(s for s in lesson.steps if s.id == step_id), None, data)


def turn_to(student, place):
    student.lab.bench.move(lambda document: navigation.go(document, "repair", place))
    student.lab.settle()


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


def test_short_tests_have_several_winners(student):
    student.begin("repair")
    student.answer("B")
    lab, start = student.lab, scene("first-test").start
    found, stream = comparison.contenders(start), Stream(557, Purpose.WEEKS)
    wins = [0, 0, 1, 0]
    for _ in range(10):
        lab.click("retest")
        rows = synthetic.draw(start.data.truth, stream, 25)
        estimates = [[start.data.training.labels.mean()] * 25]
        estimates += [one.model.estimates(start.data, rows).p for one in found[1:]]
        losses = [log_loss(rows.labels, p) for p in estimates]
        wins[losses.index(min(losses))] += 1
        told = [row[1:] for row in lab.settle().rows("table")]
        assert told == [[f"{loss:.3f}", str(n)] for loss, n in zip(losses, wins, strict=True)]
    assert sum(map(bool, wins)) >= 3


def test_the_same_tree_takes_the_longer_test(student):
    turn_to(student, 1)
    student.lab.type("validation_rows", "1000")
    assert student.lab.settle().rows("table")[2][1] == f"{log_loss(*racers('spot-it')['tree']):.3f}"


def test_the_last_race_shows_luck_and_points_at_nobody(student):
    turn_to(student, 7)
    assert not student.lab.part("table").isVisible()
    student.answer("B")
    lab = student.lab.settle()
    assert not lab.part("table").selectionModel().hasSelection()
    assert sum(one.high > one.low for one in lab.part("gaps").doubts) == 3


def test_the_curve_passes_where_it_is_dragged(student):
    turn_to(student, 3)
    student.lab.drag("mapping", (0.8, 0.8), (0.8, 2 / 3))  # odds of 4 become 2
    assert student.lab.experiment.settings.confidence == 0.5
