"""The lessons of release 1.0.0 still play, as teachers' files must. The answers are by hand."""

import numpy as np
import pytest
from sklearn.metrics import log_loss

from chancelab.page import catalogue
from chancelab_core.course.classroom import assigning, marking
from chancelab_core.course.lessons import library
from chancelab_core.saving import chancelab_file
from driver import words
from known_tables import tumours
from plays import cancelling, clicking, in_cell, in_turn, measured, opening, ratio, typing

pytestmark = pytest.mark.usefixtures("released_lessons")


def fullest_fraction(p, y):
    bins = np.minimum((p * 5).astype(int), 4)
    inside = bins == np.bincount(bins).argmax()
    return ratio(y[inside].sum(), inside.sum())


def first_weight(lab):
    cases = lab.experiment.data.training_cases
    return f"{-0.1 * np.mean((0.5 - cases.y) * cases.x[0]):.6f}"


def clue(name, value):
    return lambda lab: lab.click(lab.page.clues[name], value)


def split_on(name):
    return lambda lab: lab.choose(lab.page.column, name)


BATCH, WRITE = clicking("batch"), "Because I say so."

# For each step: the right answer, a wrong one with words of its feedback, and the action.
PLAYS = {
    "chance": [
        (
            "80",
            "100",
            "not the same as certain",
            lambda lab: lab.drag("chart", (1.4, 0.8), (-3, 0.1)),
        ),
        ("B", "A", "never hears", typing("threshold", "0.2")),
        (
            measured(lambda p, y: ((p >= 0.5) & ~y).sum() + 5 * ((p < 0.5) & y).sum()),
            "-1",
            "Try again",
            typing("cost_fn", "5"),
        ),
        ("C", "A", "umbrella", typing("threshold", "0.85")),
        (WRITE, "", "", None),
    ],
    "sigmoid": [
        ("-2", "6", "pulls z down", in_cell("terms", 1, 2, "4")),
        ("1/2", "0", "That is z", in_cell("terms", 2, 1, "-1")),
        ("88%", "1.46", "does not double", in_cell("terms", 2, 1, "1")),
        ("0,12", "-0.88", "never negative", in_cell("terms", 2, 1, "-3")),
        ("A", "C", "round", in_cell("terms", 2, 1, "20")),
    ],
    "loss": [
        ("1.61", "0.7", "base 10", typing("loss_p", "0.2")),
        ("0.105", "2.30", "uses p itself", clicking("loss_label", "● label 0")),
        ("B", "C", "how sure", typing("loss_p", "0.99")),
        ("1.03", "4.12", "the total", in_cell("compared", 3, 3, "0.6")),
        ("0.69", "0.5", "the probability", typing("loss_p", "0.5")),
    ],
    "update": [
        ("-0.5", "0.5", "order matters", clicking("step_label", "▲ 1")),
        ("-1.5", "0", "not by the weight", typing("step_x1", "3")),
        ("0.3", "-0.3", "Subtract", typing("step_rate", "0.3")),
        ("-0.5", "-0.12", "moved w₁ first", typing("step_rate", "1")),
        (first_weight, "0.1", "one-row example", clicking("update")),
    ],
    "training": [
        ("C", "A", "never gets there", BATCH),
        ("100", "150", "whole or not at all", cancelling),
        ("A", "B", "Only training rows", BATCH),
        ("B", "C", "much more", in_turn(typing("rate", "100"), BATCH)),
        (WRITE, "", "", None),
    ],
    "calibration": [
        ("3/5", "0.8", "expected", clicking("five_cases")),
        ("C", "A", "one time in four", clicking("five_cases")),
        (measured(fullest_fraction), "-1", "Try again", None),
        (measured(lambda p, y: (p < 0.5).sum()), "-1", "Try again", typing("bins", "2")),
        ("B", "A", "would claim", lambda lab: lab.key("F6")),
        (WRITE, "", "", None),
    ],
    "threshold": [
        (measured(lambda p, y: log_loss(y, p)), "1.609", "no penalty", typing("threshold", "0.2")),
        (measured(lambda p, y: len(y)), "0", "p ≥ 0.5", typing("threshold", "0.5")),
        (
            measured(lambda p, y: ratio(y[p >= 0.4].sum(), (p >= 0.4).sum())),
            "-1",
            "Try again",
            typing("threshold", "1"),
        ),
        (
            measured(lambda p, y: ratio(y[p >= 0.6].sum(), y.sum())),
            "undefined",
            "Try again",
            typing("threshold", "0"),
        ),
        ("0.2", "1/4", "five lots", typing("cost_fn", "4")),
        (WRITE, "", "", None),
    ],
    "limits": [
        ("B", "A", "other luck", clicking("show_others")),
        ("C", "B", "still a line", clicking("show_truth")),
        ("A", "C", "downhill", BATCH),
        ("B", "A", "built into the bias", typing("base_rate", "0.1")),
        (WRITE, "", "", None),
    ],
    "bayes": [
        ("9/20", "0.9", "other way round", clicking("house_pet", "yes")),
        ("0", "undefined", "pet birds", clicking("wings", "yes")),
        ("1/2", "1/3", "the likelihood", clicking("seen", "a red sweater")),
        ("4/7", "2/3", "the likelihood", clicking("seen", "no red sweater")),
        ("0.8", "6/7", "new prior", typing("days_a", "12")),
    ],
    "naive": [
        ("3/5", "3/4", "the likelihood", clue("fever", "yes")),
        ("9/11", "9/16", "the likelihood", clue("cough", "yes")),
        ("50%", "1/3", "unknown as absent", clue("tiredness", "unknown")),
        ("0.57", "3/5", "without smoothing", clicking("smooth")),
        ("A", "C", "never seen at all", clicking("spam_smooth")),
    ],
    "gini": [
        ("0.32", "0.16", "White then black", clicking("pairs", "Draw 1,000")),
        ("0", "1", "match", typing("white", "0")),
        ("2/3", "1/3", "Take it from 1", typing("red", "4")),
        ("7/15", "0.462", "plain mean", split_on("cough")),
        ("C", "A", "not be mixed", split_on("difficulty breathing")),
    ],
    "project": [
        ("1/6", "0.5", "cost the same", None),
        (None, "", "", in_turn(BATCH, BATCH)),
        (WRITE, "", "", typing("bins", "10")),
        (WRITE, "", "", typing("threshold", "0.75")),
        (WRITE, "", "", typing("base_rate", "0.2")),
        (None, "", "", opening),
        (WRITE, "", "", None),
        (WRITE, "", "", None),
    ],
}


def play(student, key, slip_first):
    lab, refusals = student.lab, []
    lab.bench.refused.connect(lambda reason: refusals.append(reason))
    student.begin(key)
    for step, (right, wrong, feedback, action) in zip(
        library.lessons(None)[key].steps, PLAYS[key], strict=True
    ):
        view, where = student.view, f"{key}: {step.title}"
        assert view.title.text() == step.title()
        assert lab.window.workspace.key == step.page
        if wrong:
            assert not view.why.isVisible() and not view.action.isVisible(), where
            assert not any(lab.part(name).isVisible() for name in step.cover), where
            if slip_first:
                student.answer(wrong)
                assert "✗" in student.feedback and feedback in student.feedback, where
            student.answer(right(lab) if callable(right) else right)
            assert ("✓" in student.feedback) != slip_first and "right" in student.feedback, where
        if action:
            if view.doing.text() != "✓ Done":  # a project's threshold may fit already
                assert not view.why.isVisible(), where
                rings = student.guide.masks.rings
                assert {*rings} == {lab.part(name) for name in step.point}, where
                assert all(ring.isVisible() for ring in rings.values()), where
            else:
                assert step.title == "Choose a rule"
            action(lab)
            lab.settle()
            assert view.doing.text() == "✓ Done", where
        if right == WRITE:
            student.write(WRITE)
        else:
            assert view.why.isVisible() and words(view.explanation), where
        assert not refusals, where
        lab.click(student.guide.next)
        lab.settle()
    lab.click(student.guide.leave)
    assert (student.view.tiles[key].badge == "✓") != slip_first


@pytest.mark.parametrize(
    ("name", "slip_first", "table"),
    [(None, False, False), ("Ada", True, False), ("20417", False, True)],
)
def test_every_lesson_can_be_played_to_the_end(
    student, assign, paces, script, tmp_path, name, slip_first, table
):
    lab = student.lab
    lab.paces, lab.script = paces, script
    if name:
        path = assign(data=tumours() if table else None, hidden=["data", "truth", "costs", "seal"])
        student.enrol(path, name)
    own = lab.experiment
    assert list(PLAYS) == list(library.lessons(None))
    for key in PLAYS:
        play(student, key, slip_first)
    assert lab.experiment is own
    assert lab.bench.document.opening is None
    assert list(lab.bench.document.shelf) == ["project"]
    if name:
        lab.click(student.view.hand_in)
        (marked,) = marking.mark_folder(assigning.load(path), tmp_path).scripts
        asked = sum(bool(wrong) for steps in PLAYS.values() for _, wrong, _, _ in steps)
        assert (len(marked.marks), marked.right) == (asked, 0 if slip_first else asked)
        assert marked.written["project/8"] == WRITE
        assert marked.written["project/test"].startswith("Threshold 0.75 after 200 updates.")
        assert chancelab_file.load(lab.bench.path).record == student.record


def test_each_part_that_a_lesson_may_name_is_on_its_page(lab):
    for key, entry in catalogue.pages().items():
        assert {*entry.controls, *entry.figures} <= set(lab.go(key).parts), key
