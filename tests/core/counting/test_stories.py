from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from chancelab_core.counting.bayes import Counts, Story, slip_in
from chancelab_core.course.lessons import step_setup
from chancelab_core.course.lessons.quantities.of_stories import QUANTITIES
from chancelab_core.document.assignment import Basis
from chancelab_core.document.document import Document
from chancelab_core.experiment.bayes_results import story_in_use, with_next_clue, without_last_clue
from chancelab_core.experiment.bayes_stories import Stories
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file
from chancelab_core.support import chances
from chancelab_core.support.errors import InputError

MEDICAL = Experiment.start().set(Stories.bayes_story.to("medical"))
INSIDE = st.fractions(F(1, 10**6), F(999, 1000), max_denominator=10**6)


def test_one_positive_test_for_a_rare_illness():
    assert {name[6:]: one.of(MEDICAL) for name, one in QUANTITIES.items()} == {
        "prior": F(1, 1000),
        "likelihood": F("0.99"),
        "other_likelihood": F("0.05"),
        "joint": F("0.00099"),
        "other_joint": F("0.04995"),
        "evidence": F("0.05094"),
        "posterior": F(11, 566),
        "true_positives": 99,
        "false_negatives": 1,
        "false_positives": 4_995,
        "true_negatives": 94_905,
    }


def test_it_takes_four_positives_to_pass_nine_in_ten():
    experiment, found = MEDICAL, []
    for _ in range(4):
        found.append(round(float(story_in_use(experiment).posterior), 4))
        experiment = with_next_clue(experiment)
    assert found == [0.0194, 0.2818, 0.886, 0.9935]  # odds of 19.8ⁿ to 999


def test_a_positive_test_means_an_even_chance_at_odds_of_5_to_99():
    assert story_in_use(MEDICAL.set(Stories.medical_prior.to(F(5, 104)))).posterior == F(1, 2)


def test_the_next_clue_may_have_other_figures_and_going_back_restores_the_last():
    second = with_next_clue(MEDICAL).set(
        Stories.medical_finds.to(F(1, 2)), Stories.medical_seen.to("negative")
    )
    assert story_in_use(second).prior == F(11, 566)
    assert without_last_clue(second).examples.stories == MEDICAL.examples.stories


@given(INSIDE, st.lists(st.tuples(st.sampled_from(["positive", "negative"]), INSIDE, INSIDE)))
def test_a_chain_multiplies_the_odds_by_each_likelihood_ratio(start, clues):
    odds = start / (1 - start)
    for seen, first, second in clues:
        odds *= first / second if seen == "positive" else (1 - first) / (1 - second)
    assert Story(start, (F(1), F(1)), "nothing", tuple(clues)).posterior == odds / (1 + odds)


@pytest.mark.parametrize(
    ("prior", "rates", "population"),
    [
        (F(1, 10**6), (F("0.99"), F("0.05")), 100_000_000),
        (F(11, 566), (F("0.99"), F("0.05")), 56_600),
        (F(1, 3), (F(1, 2), F(1, 4)), 600),
        (F(1, 2), (F(1), F(0)), 100),
    ],
)
def test_the_population_makes_the_counts_whole(prior, rates, population):
    counts = Counts.of(prior, rates)
    assert counts.population == sum(counts.totals) == population
    assert {count.denominator for count in (*counts.positive, *counts.negative)} == {1}


def test_a_count_that_is_not_whole_says_so():
    assert [*map(chances.as_count, (F(4995), F(2001, 2), F(1, 9)))] == [
        "4,995",
        "about 1,001",
        "under 1",
    ]


def test_an_impossible_clue_leaves_the_rest_of_a_chain_undefined():
    story = Story(F(1), (F(1, 2), F(1, 2)), "positive", (("positive", F(0), F(1, 2)),) * 2)
    assert (story.chain, story.posterior, story.counts) == ((1, None, None), None, None)


@pytest.mark.parametrize("text", ["1 in 1000", "1 In 1,000", "2 out of 2 000", "1/1000", "0,1%"])
def test_a_prior_is_typed_as_it_is_said(text):
    assert Stories.medical_prior.range.parse(text) == F(1, 1000)


@pytest.mark.parametrize(
    ("text", "cause"),
    [("1 in 0", "divides by 0"), ("1 in 2000000", "0.000001"), ("1 to 3", "not a number")],
)
def test_a_prior_that_is_refused_says_why(text, cause):
    with pytest.raises(InputError, match=cause):
        Stories.medical_prior.range.parse(text)


@given(INSIDE)
def test_what_a_field_shows_can_be_typed_back(value):
    assert chances.parse(chances.as_one_in(value)) == chances.parse(chances.as_rate(value)) == value


def test_rounding_is_not_certainty():
    assert chances.as_fraction(1 - F(1, 3 * 10**7)) == "> 0.9999"


def test_nought_is_not_near_enough_to_a_tiny_chance():
    weighing = Story(F(1, 10**5), (F("0.99"), F("0.05")), "positive").weighing
    guesses = ("0", "0.0002", "0.99")
    assert [slip_in(F(one), weighing) for one in guesses] == ["other", "right", "likelihood"]


def test_a_lesson_can_start_within_a_chain_and_a_file_keeps_it(tmp_path):
    state = {"bayes_story": "medical", "medical_earlier": [["positive", "99%", "5%"]]}
    experiment = step_setup.apply(state, Experiment.start(), Basis())
    chancelab_file.save(Document(experiment), path := tmp_path / "a.chancelab")
    story = story_in_use(chancelab_file.load(path).experiment)
    assert (story.posterior, len(story.earlier)) == (F(1089, 1089 + 2775), 1)
