"""Answers, lesson files, and the truth of the lessons on any rows."""

import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from answers import answer_to
from chancelab_core.course import answers
from chancelab_core.course.classroom import assigning
from chancelab_core.course.lessons import answer_check, library, loader, navigation, written_answers
from chancelab_core.course.lessons.quantities.register import FIGURES
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.data import synthetic
from chancelab_core.data.scenarios import scenarios
from chancelab_core.document.document import Document
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.errors import InputError

pytestmark = pytest.mark.usefixtures("released_lessons")

SEEDS = st.integers(0, 2**32 - 1)
PAGE = 'title = "T"\n[[steps]]\ntitle = "One"\n[[steps]]\ntitle = "Two"\npage = "decide"\n'


def scene(name, data=None):
    key, number = name.split("/")
    lesson = library.lessons(None)[key]
    return StepScene.of(lesson, lesson.steps[int(number) - 1], None, data)


@pytest.mark.parametrize("text", ["0.73", "0,73", "73%", "11/15", "11 : 15", " .731 ", "73,1 %"])
def test_a_number_may_be_written_in_any_usual_way(text):
    assert answers.agrees(text, 0.7310585786, 2)


@pytest.mark.parametrize(
    ("text", "value", "places", "right"),
    [
        ("0.7", 0.7310585786, 2, False),
        ("0.74", 0.7310585786, 2, False),
        ("0.12", 0.125, 2, True),
        ("0.13", 0.125, 2, True),
        ("12.4", 12, 0, False),
        ("1,500", 1500, 0, True),
        ("Undefined", None, 2, True),
        ("0", None, 2, False),
        ("undefined", 0, 2, False),
        ("infinite", float("inf"), 2, True),
        ("1e99", float("inf"), 2, False),
        ("nonsense", 0, 2, False),
    ],
)
def test_an_answer_is_judged_to_the_precision_asked(text, value, places, right):
    assert answers.agrees(text, value, places) is right


@given(st.floats(-1000, 1000), st.integers(1, 6))
def test_a_rounded_key_is_right_and_its_neighbours_neighbour_is_wrong(value, places):
    assert answers.agrees(f"{value:.{places}f}", value, places)
    assert not answers.agrees(f"{value + 2 * 10**-places:.{places}f}", value, places)


def test_too_few_decimals_get_their_own_advice():
    assert "2 decimal places" in answer_check.judge(scene("sigmoid/3"), "0.9").feedback


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("bayes/3", Fraction(1, 2)),
        ("bayes/4", Fraction(4, 7)),
        ("naive/2", Fraction(9, 11)),
        ("naive/4", Fraction(4, 7)),
        ("gini/1", Fraction(8, 25)),
        ("loss/1", pytest.approx(1.60944, abs=1e-5)),
        ("calibration/1", 0.6),
        ("threshold/2", 64),
        ("threshold/5", 0.2),
    ],
)
def test_keys_are_the_textbook_values(name, key):
    assert scene(name).key == key


@settings(max_examples=12)
@given(SEEDS, st.sampled_from(list(scenarios().values())))
def test_every_step_holds_on_any_rows(seed, truth):
    data = synthetic.synthetic(truth, seed)
    for item in written_answers.items(None):
        name, step, one = item.number, item.step, item.scene(None, data)
        texts = (step.text, step.ask, step.hint, step.working, step.do, step.explain)
        assert not re.search(r"[{}]|\b(nan|None)\b", " ".join(map(one.say, texts))), name
        if step.marked:
            assert answer_check.judge(one, answer_check.answer(one)).right, name
        if step.goal and not step.until:
            assert one.reached(one.end) and not one.reached(one.start), name


@settings(max_examples=25)
@given(SEEDS, st.sampled_from(list(scenarios().values())))
def test_the_right_choices_come_true_on_any_rows(seed, truth):
    data = synthetic.synthetic(truth, seed)
    for name in ("training/1", "limits/3"):
        one = scene(name, data)
        assert 0 < one.value("training_loss") < one.value("before.training_loss")
    assert scene("limits/4", data).value("mean_p_after") > 0.1


def test_an_undefined_quantity_has_the_answer_undefined():
    rare = (synthetic.synthetic(scenarios()["rare"], seed) for seed in range(50))
    one = next(s for data in rare if not (s := scene("threshold/3", data)).value("before.acted"))
    assert answer_check.answer(one) == "undefined" and not answer_check.is_right(one, "0")
    assert answer_check.working(one) == "0 / (0 + 0) = undefined"


def test_every_marked_step_has_a_hint_a_working_and_an_explanation():
    for item in written_answers.items(None):
        step = item.step
        assert not step.marked or (step.hint and step.working and step.explain), item.number


def test_the_first_answer_is_kept_and_later_help_does_not_count():
    document = navigation.go(Document(Experiment.start()), "gini")
    document = navigation.record_help(navigation.record_answer(document, "0.16"), navigation.HINT)
    answer = answer_to(navigation.record_answer(document, "0.32").record, "gini/1")
    assert (answer.first, answer.latest, answer.hints, answer.shown) == ("0.16", "0.32", 0, 1)


@given(st.lists(st.tuples(st.sampled_from(["loss", "training", "project"]), st.integers(0, 9))))
def test_no_path_through_the_lessons_loses_the_learners_experiment(moves):
    document = start = Document(Experiment.start().trained(3))
    for key, place in moves[:6]:
        document = navigation.go(document, key, place)
    left = navigation.leave(document)
    assert left.experiment is start.experiment and set(left.shelf) <= {"project"}


def test_a_lesson_that_no_longer_exists_can_still_be_left():
    own = Experiment.start()
    document = Document(own.trained(1), shelf={"": own}).with_record(lesson="gone")
    assert navigation.position(document) is None and navigation.leave(document).experiment is own


def test_written_answers_come_with_their_questions():
    document = navigation.record_writing(
        navigation.go(Document(Experiment.start()), "project", 7), " The tenant. "
    )
    ((question, answer),) = written_answers.written_answers(document)
    assert question.endswith("the costs 1 and 5?") and answer == "The tenant."


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("ask = ", r"line 7, column 7"),
        ('ask = "?"', r"steps 2, ask: a question goes with one of"),
        ('ask = "?"\nkey = "costt"', r"steps 2, key: there is no quantity “costt”"),
        ('text = "{__class__}"', r"steps 2, text: there is no quantity"),
        ("start = { threshold = 2 }", r"steps 2, start, threshold: The threshold must be"),
        ("start = { treshold = 1 }", r"steps 2, start, treshold: this cannot be set"),
        ('start = { scenario = "x" }', r"steps 2, start, scenario: There is no scenario"),
        ("goal = { bins = 2 }", r"steps 2, do: say what to do"),
        ('point = ["bins"]', r"steps 2, point: this page has no “bins”"),
        ('ask = "?"\nchoices = [{ text = "a" }, { text = "b" }]', r"exactly one must be right"),
        ('ask = "?"\nkey = "tp"\nslips = [{ say = "x", value = "y" }]', r"slips 1: “y” is not"),
        ('do = "x"\nuntil = [{ key = "tp" }]', r"steps 2, until 1: give least"),
    ],
)
def test_a_mistake_in_a_lesson_file_is_reported_with_its_place(tmp_path, lines, message):
    (path := tmp_path / "mine.toml").write_text(PAGE + lines + "\n", encoding="utf-8")
    with pytest.raises(InputError, match=f"“mine.toml”: .*{message}"):
        loader.read_file(path)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        ("start = { balls = [1, 2] }", "mine, steps 2, start: The bag"),
        (
            'start = { given = { wings = "yes" } }\ntext = "{naive_posterior}"',
            "mine, steps 2: “wings”",
        ),
    ],
)
def test_a_step_that_cannot_be_played_never_reaches_a_student(tmp_path, lines, message):
    (path := tmp_path / "mine.toml").write_text(PAGE + lines, encoding="utf-8")
    with pytest.raises(InputError, match=message):
        assigning.make(synthetic.synthetic(), {"mine": loader.read_file(path)})


def test_the_manual_lists_every_quantity_and_its_example_works(request, tmp_path):
    manual = (request.config.rootpath / "docs/lesson-files.md").read_text(encoding="utf-8")
    names = (request.config.rootpath / "docs/lesson-names.md").read_text(encoding="utf-8")
    assert [name for name in FIGURES if f"`{name}`" not in names] == []
    example = re.search(r"```toml\n(.*?)```", manual, re.DOTALL)[1]
    (path := tmp_path / "example.toml").write_text(example, encoding="utf-8")
    made = assigning.make(synthetic.synthetic(), {"example": loader.read_file(path)})
    assert [item.step.marked for item in written_answers.items(made.assignment)] == [
        True,
        True,
        False,
    ]
