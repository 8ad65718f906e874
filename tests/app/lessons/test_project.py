"""The project is the learner's own decision, and its debrief agrees with a count by hand."""

import numpy as np
from sklearn.linear_model import LogisticRegression

from chancelab.report.content import answers
from chancelab.report.output import report_file
from chancelab_core.course.lessons import library, navigation
from chancelab_core.experiment import debrief
from chancelab_core.experiment.settings import Settings


def at(student, step_id):
    ids = [step.id for step in library.lessons(None)["project"].steps]
    student.lab.bench.move(lambda document: navigation.go(document, "project", ids.index(step_id)))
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
    lab = at(student, "one-honest-test")
    script.answers.append("Not yet")
    lab.click("seal")
    assert "over the capacity of 160" in script.asked[-1] and script.default == "Not yet"
    assert lab.bench.document.opening is None and lab.go("debrief").idle.isVisible()


def after_the_test(student, script):
    lab = at(student, "choose-rule")
    lab.bench.set(Settings.threshold.to(0.7))
    student.write("To leave room.")
    at(student, "one-honest-test")
    script.answers.append("Open the seal")
    lab.click("seal")
    return at(student, "debrief")


def test_the_debrief_counts_the_sealed_rows_before_and_after(student, script):
    lab = after_the_test(student, script)
    data = lab.experiment.data
    fit = LogisticRegression(C=np.inf, tol=1e-10).fit(data.training.values, data.training.labels)
    p, y = fit.predict_proba(data.sealed.values)[:, 1], data.sealed.labels
    found = debrief.of(data, lab.bench.document.opening, 160, 0.2)
    rules = {rule.name: rule for rule in found.rules}
    for name, threshold in (("Your rule", 0.7), ("Your model, at break-even", 1 / 6)):
        before, after, acted = rules[name].before, rules[name].after, p >= threshold
        assert (before.fp, before.fn) == ((acted & ~y).sum(), (~acted & y).sum())
        assert abs(after.fp - 320 * acted[~y].mean()) <= 1 and after.tp + after.fn == 80
        assert abs(after.fn - 80 * (~acted[y]).mean()) <= 1
    assert lab.figure("cost_before") == str(((p >= 0.7) & ~y).sum() + 5 * ((p < 0.7) & y).sum())
    assert "too many" in lab.part("before").accessibleDescription()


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
        "160 of every 400",
        "To leave room.",
        "Your rule (p",
        ">Answers<",
        "The weights moved.",
    ]
    assert sorted(order, key=said.index) == order and said.count("The weights moved.") == 1
    assert not answers.shortfall(document, "changed") and answers.shortfall(document, "bin")
