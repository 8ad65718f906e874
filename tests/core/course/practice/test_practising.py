import gettext
import re
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from chancelab_core.course.classroom import assigning, enrolling
from chancelab_core.course.lessons import library
from chancelab_core.course.practice import progress
from chancelab_core.course.practice.dealing import deal
from chancelab_core.course.practice.judging import judge
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.data import synthetic
from chancelab_core.document.document import Document
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.importing.samples import load_sample
from chancelab_core.saving import chancelab_file
from chancelab_core.support import translation
from chancelab_core.support.errors import InputError

START = Document(Experiment.start())


def every_text(problem):
    cells = (cell for row in problem.table for cell in row)
    slips = (slip.say for slip in problem.slips)
    return problem.say(*problem.given, *cells, problem.ask, problem.hint, *problem.working, *slips)


def played(moves, document=START, skill="odds"):
    """Begin, right, wrong and help, by their first letters."""
    for move in moves:
        if move == "b":
            document = progress.begin(document, skill)
        elif move == "h":
            document = progress.record_help(document, skill)
        else:
            document = progress.record_answer(document, skill, "1", move == "r")
    return document


@pytest.mark.parametrize("skill", SKILLS)
def test_any_three_problems_running_have_different_answers(skill):
    answers = [deal(skill, 11, number).answer for number in range(30)]
    assert all(len(set(answers[i : i + 3])) == 3 for i in range(28))
    assert answers != [deal(skill, 12, number).answer for number in range(30)]


@pytest.mark.parametrize("skill", SKILLS)
def test_a_problem_has_short_numbers_and_no_term_that_comes_later(skill):
    later = r"gradient|odds|prior|gini|validation|overfit|smooth|base rate|accuracy|label|x₁"
    for seed in range(30):
        text = every_text(deal(skill, seed, 0))
        assert not re.search(r"[{}]|\.\d{4}|-\d", text), text
        assert list(SKILLS).index(skill) >= 11 or not re.search(later, text.lower()), text


def test_the_language_changes_every_word_and_no_number():
    class Shouting(gettext.NullTranslations):
        def gettext(self, message):
            return re.sub(r"\{\w+\}|.", lambda m: m[0] if m[0][1:] else m[0].upper(), message)

    def texts():
        return [every_text(deal(skill, seed, 2)) for skill in SKILLS for seed in range(4)]

    english = texts()
    translation.use(translation.ENGLISH, Shouting())
    try:
        foreign = texts()
    finally:
        translation.use(translation.ENGLISH)
    assert [text.replace("ln", "LN") for text in foreign] == [text.upper() for text in english]


@pytest.mark.parametrize(
    ("skill", "text"),
    [("recall", ""), ("recall", "lots"), ("recall", "60"), ("recall", "1/0"), ("cost", "2.5")],
)
def test_what_is_no_answer_is_sent_back(skill, text):
    with pytest.raises(InputError):
        judge(deal(skill, 1, 0), text)


def test_a_near_miss_is_nudged_and_a_percentage_is_read():
    problem = next(p for seed in range(999) if (p := deal("bayes", seed, 0)).key == Fraction(4, 5))
    assert judge(problem, "80%").right and judge(problem, "0,8").right
    assert "close" in judge(problem, "0.79").feedback
    assert "close" not in judge(problem, "0.01").feedback


@pytest.mark.parametrize(
    ("moves", "mastered", "unaided"),
    [
        ("brbr", False, 2),
        ("brbrbr", True, 3),
        ("brrr", False, 1),
        ("brbrbwr", False, 2),
        ("brbrbhr", False, 2),
        ("brbrbhbr", False, 2),
        ("brbrbwbr", False, 2),
        ("bhhr", False, 0),
        ("brhbrhbrh", True, 3),
        ("brbrbrbw", False, 3),
        ("bwrbrbrbr", True, 3),
    ],
)
def test_mastery_is_three_running_first_time_with_no_help(moves, mastered, unaided):
    record = played(moves).record
    assert progress.is_mastered(record, "odds") == mastered
    assert progress.solved_unaided(record, "odds") == unaided
    assert progress.solved_unaided(record, "gini") == 0


@settings(derandomize=True, deadline=None)
@given(st.text("brwh", max_size=30))
def test_only_the_first_move_on_a_problem_can_earn_it(moves):
    document, firsts = played("b"), {}
    for move in moves:
        if move != "b":
            firsts.setdefault(document.record.practice.of("odds").number, move)
        document = played(move, document)
    history = "".join(firsts.values())
    assert progress.solved_unaided(document.record, "odds") == history.count("r")
    assert progress.is_mastered(document.record, "odds") == history.endswith("rrr")


def test_a_file_remembers_that_help_was_taken(tmp_path):
    document = played("brbh")
    chancelab_file.save(document, path := tmp_path / "practice.chancelab")
    opened = chancelab_file.load(path)
    assert opened.record.practice == document.record.practice
    assert progress.solved_unaided(played("br", opened).record, "odds") == 1


def test_learners_get_seeds_of_their_own_and_keep_them():
    one, other = played("b"), played("b")
    assert one.record.practice.seed != other.record.practice.seed
    assert played("brb", one, "gini").record.practice.seed == one.record.practice.seed


@pytest.mark.parametrize("rows", [synthetic.synthetic, lambda: load_sample("penguins")])
def test_in_an_assignment_the_seed_follows_the_student(rows):
    lessons = dict([next(iter(library.standard_sources().items()))])
    assignment = assigning.make(rows(), lessons).assignment
    ana, again, ben = (
        played("b", enrolling.enrol(assignment, name)).record.practice.seed
        for name in ("Ana", "ana", "Ben")
    )
    assert ana == again != ben


def test_the_mix_takes_turns_and_ends_when_all_is_mastered():
    document, skill, seen = played("bw", skill="gini"), "", []
    while skill := progress.next_in_mix(document.record, skill):
        seen.append(skill)
        document = played("br", document, skill)
    assert seen[:5] == ["expected_count", "logit", "sigmoid", "gini", "expected_count"]
    assert sorted(seen) == sorted([*SKILLS] * 3 + ["gini"])
