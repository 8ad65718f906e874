"""The project is the learner's own decision, and its debrief agrees with a count by hand."""

import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression

from chancelab.report.content import answers
from chancelab.report.editor.dialog import ReportDialog
from chancelab.report.output import report_file
from chancelab.wording import debrief_words
from chancelab_core.classifiers.curved_model import Shape
from chancelab_core.course.lessons import library, navigation
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data import synthetic
from chancelab_core.document import report_edits, report_verdicts
from chancelab_core.experiment import curves, debrief, results
from chancelab_core.experiment.settings import Settings


def at(student, step_id):
    ids = [step.id for step in library.lessons(None)["project"].steps]
    student.lab.bench.move(lambda document: navigation.go(document, "project", ids.index(step_id)))
    return student.lab.settle()


def at_the_seal(student):
    at(student, "one-honest-test")
    student.answer("C")
    return student.lab.settle()


def test_no_page_makes_the_decision(student):
    lab = at(student, "choose-rule")
    for page in ("sweep", "capacity"):
        lab.go(page)
        assert not any(
            lab.part(n).isVisible()
            for n in ("cheapest", "lowest", "fitting")
            if n in lab.page.parts
        )
        assert not len(lab.part("chart").best_dot.x)


def test_the_seal_warns_of_a_rule_that_does_not_fit(student, script):
    lab = at_the_seal(student)
    script.answers.append("Not yet")
    lab.click("seal")
    assert "even in a calm year" in script.asked[-1] and script.default == "Not yet"
    assert lab.bench.document.opening is None and lab.go("debrief").idle.isVisible()


def after_the_test(student, script):
    lab = at(student, "choose-rule")
    lab.bench.set(Settings.threshold.to(0.7))
    student.write("To leave room.")
    at_the_seal(student)
    script.answers.append("Open the seal")
    lab.click("seal")
    return at(student, "debrief")


def test_the_debrief_counts_the_sealed_rows_before_and_after(student, script):
    lab = after_the_test(student, script)
    data = lab.experiment.data
    fit = LogisticRegression(C=np.inf, tol=1e-10).fit(data.training.values, data.training.labels)
    p, y = fit.predict_proba(data.sealed.values)[:, 1], data.sealed.labels
    found = debrief.of(data, lab.bench.document.opening, 120, 0.2)
    rules = {rule.name(): rule for rule in found.rules}
    for name, threshold in (("Your rule", 0.7), ("Break-even", 1 / 6)):
        before, after, acted = rules[name].before, rules[name].after, p >= threshold
        assert (before.fp, before.fn) == ((acted & ~y).sum(), (~acted & y).sum())
        assert abs(after.fp - 320 * acted[~y].mean()) <= 1 and after.tp + after.fn == 80
        assert abs(after.fn - 80 * (~acted[y]).mean()) <= 1
    cost, told = ((p >= 0.7) & ~y).sum() + 5 * ((p < 0.7) & y).sum(), lab.part("before")
    assert f"Your rule (p ≥ 0.7): Cost {cost} · " in told.accessibleDescription()
    assert f"{((p >= 1 / 6).sum() - 120) / 2:g} h of late work" in told.accessibleDescription()


def test_the_losses_wait_for_the_choice_and_then_judge_it(student):
    lab = at(student, "choose-model")
    assert {row[1] for row in lab.rows("table")} == {"?"}
    for row in range(1, 5):
        lab.part("table").selectRow(row)
        lab.settle().click("use")
        losses = [float(one[1]) for one in lab.settle().rows("table")]
        place = sorted(losses).index(losses[row]) + 1
        assert (
            "has the lowest" if place == 1 else f"place {place} of 5"
        ) in lab.page.verdict.text()


def test_the_seal_keeps_the_models_name_and_allows_late_work(student, script):
    lab = at(student, "choose-model")
    lab.part("table").selectRow(1)
    lab.settle().click("use")
    at(student, "choose-rule")
    p = results.validation(lab.experiment).p
    lab.bench.set(Settings.threshold.to(float(np.sort(p)[-140])))
    script.answers.append("Not yet")
    at_the_seal(student).click("seal")
    asked = script.asked[-1]
    assert "Curve of degree 2" in asked and "10 h of late work" in asked
    assert "capacity" not in asked and script.default == "Open the seal"


def test_next_year_is_a_fair_coin_and_shows_that_years_cases(student, script):
    calm = [debrief.next_year_is_calm(synthetic.synthetic(seed=seed)) for seed in range(100)]
    assert 35 <= sum(calm) <= 65
    after_the_test(student, script)
    lab = at(student, "next-year")
    came = lab.page.year
    assert len(came.chart.face_down.x) == 400 and came.cost.text() == "Cost ?"
    lab.click("toss")
    assert not len(lab.settle().page.year.chart.face_down.x)
    caught, _, _, missed = (len(dots.x) for dots in came.chart.kinds)
    urgent = {"It was calm": 80, "It was busy": lab.experiment.data.sealed.labels.sum()}
    assert caught + missed == urgent[lab.figure("next_year")]


def test_the_sealed_cases_lie_face_down_until_the_seal_is_opened(student, script):
    lab = at_the_seal(student)
    chart, data = lab.part("tested").chart, lab.experiment.data
    assert [len(dots.x) for dots in (*chart.kinds, chart.face_down)] == [0, 0, 0, 0, 400]
    script.answers.append("Open the seal")
    lab.click("seal")
    acted, y = lab.experiment.model.estimates(data, data.sealed).p >= 0.5, data.sealed.labels
    counts = [one.sum() for one in (acted & y, acted & ~y, ~acted & ~y, ~acted & y)]
    assert lab.settle() and [len(dots.x) for dots in chart.kinds] == counts


def test_a_years_marks_keep_their_size_however_many_there_are(student):
    lab = at(student, "brief-team")
    sizes = set()
    for threshold in (0, 0.6):
        lab.bench.set(Settings.threshold.to(threshold))
        sizes |= {*lab.settle().part("calm").chart.kinds[1].item.data["size"]}
    assert len(sizes) == 1


def test_a_step_looks_the_same_when_it_is_come_back_to(student):
    first = at(student, "choose-rule").part("trade").size()
    at(student, "one-honest-test")
    assert at(student, "choose-rule").part("trade").size() == first


def test_the_rule_is_dragged_along_its_two_prices(student):
    lab = at(student, "choose-rule")
    p, y = results.validation(lab.experiment).p, lab.experiment.data.validation.labels
    hours, cost = (
        ((p >= 0.65).sum() - 120) / 2,
        (~y & (p >= 0.65)).sum() + 5 * (y & (p < 0.65)).sum(),
    )
    lab.drag("trade", (0, 900), (hours, cost))
    own = lab.settle().part("trade").own
    assert (lab.experiment.settings.threshold, *own.x, *own.y) == (0.65, hours, cost)


def test_close_thresholds_are_told_apart():
    rules = tuple(debrief.Rule(debrief.PLANNED[0], t, None, None) for t in (0.64, 0.6372, 0.8312))
    found = debrief.Debrief(rules, None, None, 0.2)
    shown = [debrief_words.name(found, rule).split("≥ ")[1] for rule in rules]
    assert shown == ["0.64)", "0.637)", "0.83)"]


def test_the_report_leads_with_the_project_and_asks_nothing_twice(student, script, tmp_path):
    lab = after_the_test(student, script)
    steps = library.lessons(None)["training"].steps
    place = next(place for place, step in enumerate(steps) if step.answers == "changed")
    document = navigation.record_writing(
        navigation.go(lab.bench.document, "training", place), "The weights moved."
    )
    report_file.write(document, tmp_path / "report.html")
    said = (tmp_path / "report.html").read_text(encoding="utf-8")
    order = [
        "The brief",
        "120 of every 400",
        "In the final test it costs",
        "To leave room.",
        "Your rule (p",
        ">Answers<",
        "The weights moved.",
    ]
    assert sorted(order, key=said.index) == order and said.count("The weights moved.") == 1
    assert not answers.shortfall(document, "changed") and answers.shortfall(document, "bin")


@pytest.mark.parametrize("seed", range(0, 50, 10))
def test_any_student_can_trade_misses_against_late_work(seed):
    lesson = library.lessons(None)["project"]
    scene = StepScene.of(lesson, next(s for s in lesson.steps if s.id == "brief-team"), None)
    for own in range(seed, seed + 10):
        data = synthetic.synthetic(scene.start.data.truth, own, 400, 400)
        curve = curves.with_shape(scene.start.with_data(data), Shape(2))
        rules = {t: curve.set(Settings.threshold.to(t / 100)) for t in range(101)}
        line = curves.with_shape(curve, Shape(1))
        assert results.validation(line).loss - results.validation(curve).loss >= 0.02
        for rule in (rules[17], rules[50]):
            assert debrief.after_the_change(rule).fp > results.confusion(rule).fp
        allowed = [t for t, rule in rules.items() if scene.reached(rule)]
        assert len(allowed) >= 10 and not {17, 99} & set(allowed)
        assert {one.threshold for one in debrief.worth_choosing(debrief.trades(curve))} <= {
            t / 100 for t in allowed
        }
        low, high = (results.confusion(rules[t]) for t in (allowed[0], allowed[-1]))
        assert low.acted > 120 >= high.acted and low.fn < high.fn


def test_the_calm_year_mixes_the_same_rows_again(student):
    lab = at(student, "brief-team")
    y, acted = lab.experiment.data.validation.labels, results.validation(lab.experiment).p >= 0.5
    caught, alarms, _, missed = (len(dots.x) for dots in lab.part("calm").chart.kinds)
    assert abs(caught - 80 * acted[y].mean()) <= 1 and caught + missed == 80
    assert abs(alarms - 320 * acted[~y].mean()) <= 1
    assert f"{acted.sum() - 120} over the capacity" in lab.part("busy").check.text()


def test_the_debrief_shows_no_rule_twice(student, script):
    lab = at_the_seal(student)
    lab.bench.set(Settings.threshold.to(results.cheapest(lab.experiment, 120).threshold))
    script.answers.append("Open the seal")
    lab.click("seal")
    found = debrief.of(lab.experiment.data, lab.bench.document.opening, 120, 0.2)
    names = [rule.name() for rule in found.rules]
    assert names == ["Your rule", "Planned for the change", "Break-even"]


def test_the_recap_leads_to_a_report_that_opens_on_the_decision(student, script):
    lab = after_the_test(student, script)
    cost = lab.figure("cost_before")
    student.turn()
    lab.click(student.view.report)
    dialog = lab.window.findChild(ReportDialog)
    assert f"final test it costs {cost}." in dialog.decision.decision.text()
    assert dialog.decision.isVisible() and not dialog.evidence.isVisible()
    dialog.next.click()
    assert dialog.prompt == "changed" and "✗" not in dialog.evidence.verdict.text()
    dialog.reject()


def test_training_is_told_forwards_whichever_moment_is_pinned_first(student):
    lab = at(student, "choose-model")
    curve = curves.with_shape(lab.experiment, Shape(2))
    document = report_edits.pin(report_edits.pin(lab.bench.document, curve), curve.reset())
    assert "from 0.500 to" in report_verdicts.judge(document, "changed").reason
