"""`assign` with a model, prompts and practice; `assign --correct`; and `worksheet`."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chancelab.cli.dispatch import dispatch
from chancelab_core.course.classroom import assigning, correcting, enrolling
from chancelab_core.course.lessons import navigation
from chancelab_core.document.assignment import prompts_of
from chancelab_core.saving import chancelab_file
from data_files import DATA

LESSON = """
title = "Mine"
start = { updates = 100 }
[[steps]]
title = "Sum"
page = "decide"
ask = "What is 77/500?"
key = "0.145"
places = 3
[[steps]]
title = "Pick"
ask = "Which?"
choices = [{ text = "Up" }, { text = "Dwon", right = true }]
[[steps]]
title = "Count"
page = "decide"
show = ["matrix", "cost"]
cover = ["cost"]
ask = "What do <these> cost?"
key = "cost"
places = 0
working = "{fp} + 3 × {fn}"
[[steps]]
title = "Drag"
page = "decide"
do = "Drag the line."
goal = { threshold = 0.2 }
"""


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "mine.toml").write_text(LESSON, encoding="utf-8")

    def run(*words):
        status, said = dispatch(list(words)), capsys.readouterr()
        return said.err if status else json.loads(said.out)

    return run


@pytest.fixture
def mine(command, tmp_path):
    command("assign", "-o", "a.chancelab", "--lessons", "none", "--lesson-file", "mine.toml")
    return tmp_path / "a.chancelab"


CORRECT = ("assign", "--correct", "a.chancelab", "-o", "a.chancelab")


def right_answers(assignment, hand_in):
    document = enrolling.enrol(assignment, "Al").with_record(answers=hand_in.record.answers)
    places = range(len(assignment.lessons["mine"].steps))
    steps = (navigation.position(navigation.go(document, "mine", place)) for place in places)
    return {now.step.title(): now.right for now in steps if now.step.marked}


@pytest.fixture
def hand_in(mine):
    document = enrolling.enrol(assigning.load(mine), "Al")
    for place, answer in enumerate(("0.154", "B")):
        document = navigation.record_answer(navigation.go(document, "mine", place), answer)
    document = navigation.go(document, "mine", 2)
    return navigation.record_answer(document, str(navigation.position(document).scene.key))


@pytest.mark.parametrize(
    ("options", "holds"),
    [
        ((), lambda e: e.is_fitted),
        (("--updates", "40", "--rate", "0.5"), lambda e: e.history.rates == (0.5,) * 40),
        (("--model", "tree", "--depth", "2"), lambda e: e.model.grown_to == 2),
        (("--degree", "2", "--recalibrate", "platt"), lambda e: e.model.base.shape.degree == 2),
    ],
)
def test_a_question_opens_on_the_model_that_was_chosen(command, tmp_path, options, holds):
    command("assign", "-o", "a.chancelab", "--lessons", "none", "--question", "Why?", *options)
    student = enrolling.enrol(assigning.load(tmp_path / "a.chancelab"), "Al")
    assert holds(navigation.go(student, "questions").experiment)


def test_a_corrected_key_marks_a_hand_in_that_was_already_made(command, mine, hand_in):
    assert right_answers(assigning.load(mine), hand_in) == {
        "Sum": False,
        "Pick": True,
        "Count": True,
    }
    command(*CORRECT, "--change", "mine/1.key=0.154", "--change", "mine/2.B=Down")
    assert right_answers(assigning.load(mine), hand_in) == {
        "Sum": True,
        "Pick": True,
        "Count": True,
    }
    command(*CORRECT, "--omit", "mine/1")
    assert right_answers(assigning.load(mine), hand_in) == {"Pick": True, "Count": True}


def test_a_lesson_file_may_be_reordered_and_reworded(command, mine, hand_in, tmp_path):
    text = LESSON.replace(
        '{ text = "Up" }, { text = "Dwon"', '{ text = "Level" }, { text = "Up" }, { text = "Down"'
    )
    head, *steps = text.replace('"Count"', '"Total"').split("[[steps]]")
    (tmp_path / "mine.toml").write_text("[[steps]]".join([head, *steps[1:], steps[0]]), "utf-8")
    command(*CORRECT, "--lesson-file", "mine.toml")
    assert right_answers(assigning.load(mine), hand_in) == {
        "Pick": True,
        "Total": True,
        "Sum": False,
    }


def test_a_choice_that_was_removed_is_not_taken_for_the_one_in_its_place(command, mine):
    student = navigation.go(enrolling.enrol(assigning.load(mine), "Al"), "mine", 1)
    wrong = navigation.record_answer(student, "A")
    choices = '{ text = "Dwon", right = true }, { text = "Level" }'
    text = LESSON.replace('{ text = "Up" }, { text = "Dwon", right = true }', choices)
    mine.with_name("mine.toml").write_text(text, "utf-8")
    command(*CORRECT, "--lesson-file", "mine.toml")
    assert not right_answers(assigning.load(mine), wrong)["Pick"]


@given(st.lists(st.sampled_from("abcxyz"), max_size=8))
def test_ids_are_never_shared_and_the_same_words_keep_theirs(texts):
    earlier = {"1": "a", "2": "b", "3": "c"}
    ids = correcting.kept_ids(texts, earlier)
    assert len(set(ids)) == len(texts)
    assert all(ids[texts.index(text)] == key for key, text in earlier.items() if text in texts)


@pytest.mark.parametrize(
    ("options", "reason"),
    [
        (("--training-rows", "100"), "rows that they were given"),
        (("--threshold", "0.2"), "worked out with them"),
        (("--lesson-file", "mine.toml"), "mine/1 other rows"),
        (("--change", "mine/9.ask=Eh?"), "no step “mine/9”"),
        (("--change", "mine/1.start=1"), "cannot be changed"),
        (("--change", "mine/1.key=nonsense"), "no quantity “nonsense”"),
        (("--practice", "juggling"), "no skill “juggling”"),
        (("--prompts", "why"), "no prompt “why”"),
        (("--fit",), "go with --question"),
    ],
)
def test_what_cannot_be_corrected_says_why_and_changes_nothing(command, mine, options, reason):
    before = mine.read_bytes()
    mine.with_name("mine.toml").write_text(LESSON.replace("updates = 100", "seed = 3"), "utf-8")
    assert reason in command(*CORRECT, *options)
    assert mine.read_bytes() == before


def test_a_correction_does_not_replace_a_hand_in(command, mine, hand_in):
    chancelab_file.save(hand_in, mine)
    assert "Al’s hand-in" in command(*CORRECT, "--title", "Other")


def test_a_prompt_keeps_its_key_when_reworded(command, mine):
    first = command(*CORRECT, "--prompts", "bin", "--prompt", "Who?", "--prompt", "Wyh?")["prompts"]
    second = command(*CORRECT, "--prompt", "Who?", "--prompt", "Why?")["prompts"]
    assert list(first) == list(second) and list(second.values())[1:] == ["Who?", "Why?"]
    assert command(*CORRECT, "--title", "Other")["prompts"] == second


@pytest.mark.parametrize("name", ["seal", "synthetic", "table"])
def test_an_assignment_of_format_1_keeps_the_four_prompts_and_can_be_corrected(
    command, name, tmp_path
):
    old = assigning.load(path := DATA / "formats" / "1" / f"assignment-{name}.chancelab")
    assert list(prompts_of(old)) == ["changed", "unchanged", "bin", "limitation"]
    number = f"{next(iter(old.lessons))}/1"
    command(
        "assign", "--correct", str(path), "-o", "b.chancelab", "--change", f"{number}.title=New"
    )
    new = assigning.load(tmp_path / "b.chancelab")
    rows = [enrolling.rows_for(one, "Al").training.values.tolist() for one in (old, new)]
    assert new.id == old.id and rows[0] == rows[1]


def test_the_worksheet_has_the_questions_and_only_the_key_has_the_answers(
    qapp, command, mine, hand_in
):
    done = command("worksheet", "a.chancelab", "-o", "w.html", "--name", "Al")
    assert done["questions"] == ["mine/1", "mine/2", "mine/3"]
    sheet, key = (mine.with_name(done[name]).read_text("utf-8") for name in ("worksheet", "key"))
    sheet, pictures = re.subn(r'base64,[^"]+', "", sheet)
    cost = hand_in.record.answers["mine/3"].first.removesuffix(".0")
    assert pictures == 2 and "What do &lt;these&gt; cost?" in sheet and "Drag" not in sheet
    covered = sheet.split("mine/3")[1]
    assert ">0.145" not in sheet and "×" not in covered and 'class="line"' in covered
    assert re.findall('"answer">(.*?)<', key) == ["0.145", "B.  Dwon", cost]
    assert command("worksheet", "a.chancelab", "-o", "w.html")["student"] is None
    mine.with_name("w-key.html").write_text("My notes")
    assert "--force" in command("worksheet", "a.chancelab", "-o", "w.html")
