"""What a student has done reaches the report and the marks, and nobody else."""

import json
import re

import pytest

from answers import answer_to
from chancelab.main import main
from chancelab.report.editor.moment_list import MomentList
from chancelab.report.output import report_file
from chancelab_core.course.classroom import assigning, enrolling
from chancelab_core.course.lessons import answer_check, library, loader, navigation
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data import synthetic
from chancelab_core.document import report_verdicts
from chancelab_core.document.document import Document
from chancelab_core.document.learner_record import same_name
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError

pytestmark = pytest.mark.usefixtures("released_lessons")


def scene(key, number, seed=1):
    lesson = library.lessons(None)[key]
    return StepScene.of(lesson, lesson.steps[number - 1], None, synthetic.synthetic(seed=seed))


def test_the_report_of_a_finished_project_holds_the_project(qapp, tmp_path):
    document = navigation.go(Document(Experiment.start()), "project")
    document = document.committed(document.experiment.trained(200).set(Settings.threshold.to(0.62)))
    report_file.write(navigation.leave(document.with_seal_opened()), tmp_path / "r.html")
    text = (tmp_path / "r.html").read_text(encoding="utf-8")
    assert all(words in text for words in ("Decision project", "p ≥ 0.62", "Opened once"))
    assert "Still sealed" not in text


def test_a_hand_in_that_stands_in_for_the_assignment_is_marked_too(tmp_path, capsys):
    made = assigning.make(synthetic.synthetic(), {"loss": library.standard_sources()["loss"]})
    for name in ("Al", "Bo"):
        chancelab_file.save(enrolling.enrol(made.assignment, name), tmp_path / f"{name}.chancelab")
    assert main(["mark", str(tmp_path / "Al.chancelab"), str(tmp_path)]) == 0
    assert [one["student"] for one in json.loads(capsys.readouterr().out)["students"]] == [
        "Al",
        "Bo",
    ]
    assert main(["assign", "-o", str(tmp_path / "Bo.chancelab")]) == 2
    assert chancelab_file.load(tmp_path / "Bo.chancelab").record.student == "Bo"


def test_no_usual_slip_in_a_worked_example_gives_the_right_answer():
    for key in ("bayes", "naive", "gini", "loss", "sigmoid"):
        for number, step in enumerate(library.lessons(None)[key].steps, 1):
            one = scene(key, number)
            slips = [slip.value or str(one.value(slip.key, slip.state)) for slip in step.slips]
            assert not any(answer_check.is_right(one, text) for text in slips), (key, number)
    for key, number in (("bayes", 3), ("bayes", 4), ("naive", 1), ("naive", 4)):
        assert any("likelihood" in slip.key for slip in scene(key, number).step.slips)


def test_pencil_work_from_the_gradient_as_shown_is_right():
    one = scene("update", 5, seed=39)
    assert "−0.24350" in one.say(one.step.text)
    assert answer_check.is_right(one, "0.0244")


def test_a_share_given_for_a_count_is_sent_back_unmarked():
    with pytest.raises(InputError, match="whole number"):
        answer_check.check_readable(scene("chance", 1), "80%")


@pytest.mark.parametrize(
    ("lesson", "step", "place"),
    [
        ({"project": True}, {"ask": "How many?", "key": "acted"}, "steps 1, key"),
        ({"minutes": -5}, {}, "minutes"),
        ({}, {"text": "It is {p:10}."}, "steps 1, text"),
        ({}, {"do": "Drag.", "until": [{"key": "p", "least": 2}]}, "steps 1, until 1"),
    ],
)
def test_a_lesson_that_could_not_work_is_refused_with_its_place(lesson, step, place):
    with pytest.raises(InputError, match=place):
        loader.lesson_of({"title": "T", "steps": [{"title": "S", **step}], **lesson})


def test_names_that_look_the_same_are_the_same_and_keep_their_marks():
    assert same_name("O'Neil-Al", "o’neil – al\u200b")
    assert enrolling.file_name("Week 1", "किरण") == "Week 1 - किरण.chancelab"


def test_a_ticked_choice_does_not_carry_over_to_another_file(lab):
    unanswered = navigation.go(Document(Experiment.start()), "chance", 1)
    lab.bench.open(unanswered, None)
    guide = lab.window.workspace.panel.guide
    guide.view.question.choices["B"].setChecked(True)
    lab.bench.open(unanswered, None)
    assert not guide.view.question.choices["B"].isChecked()


def test_next_checks_an_answer_that_was_typed_but_not_checked(lab):
    lab.click(lab.window.workspace.panel.start)
    guide = lab.window.workspace.panel.guide
    guide.view.question.field.insert("80")
    lab.click(guide.next)
    assert answer_to(lab.bench.document.record, "chance/1").first == "80"
    lab.click(guide.next)
    assert lab.window.workspace.key == "decide"


def test_the_references_examples_wait_for_the_prediction(lab):
    lab.bench.open(navigation.go(Document(Experiment.start()), "loss"), None)
    lab.key("F1")
    example = lab.window.workspace.panel.reference.sections["loss"].view.example
    assert "1.609" not in example.text()
    lab.bench.note(lambda document: navigation.record_answer(document, "1"))
    assert "1.609" in example.text()


def test_the_report_can_be_supported_without_spending_the_final_test(lab):
    lab.train().bench.note(Document.with_seal_opened)
    lab.menu("Write the report…")
    moments = lab.window.findChild(MomentList)
    for button in (moments.pin, moments.pin_start, moments.pin_other):
        lab.click(button)
    document = lab.bench.document
    assert [
        report_verdicts.judge(document, prompt).supported for prompt in ("changed", "unchanged")
    ] == [
        True,
        True,
    ]
    assert not document.spent


def test_each_part_of_a_report_names_its_experiment_and_an_unused_one_is_left_out(qapp, tmp_path):
    def report(own):
        document = navigation.go(Document(own), "project")
        document = document.committed(document.experiment.trained(200)).with_seal_opened()
        report_file.write(navigation.go(document, "threshold"), tmp_path / "r.html")
        text = (tmp_path / "r.html").read_text(encoding="utf-8")
        return re.findall(r">([^<>]+): the final test</h2>\n<p[^>]*>(\w+ \w+)", text)

    project = ("Decision project", "Opened once")
    assert report(Experiment.start()) == [project]
    assert report(Experiment.start().trained(5)) == [project, ("Own experiment", "Still sealed")]
