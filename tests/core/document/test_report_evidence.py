import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from chancelab_core.classifiers.logistic_model import LogisticModel
from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.data.feature import Feature
from chancelab_core.data.rows import Rows
from chancelab_core.document import report_edits, report_evidence, report_verdicts
from chancelab_core.document.document import Document
from chancelab_core.document.report_prompts import Response
from chancelab_core.experiment.experiment import Experiment, named_changes
from chancelab_core.models.logistic import Parameters
from chancelab_core.models.training import History
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError


def rows(values, labels, first_line=2):
    lines = np.arange(first_line, first_line + len(labels), dtype=np.int64)
    return Rows(np.array(values, dtype=float).reshape(-1, 1), np.array(labels, dtype=bool), lines)


# Lines 2 to 5 are the validation cases, with x = 0, 1, −2 and 3.
TABLE = Data(
    "four",
    (Feature("x"),),
    rows([1, -1], [1, 0], 10),
    rows([0, 1, -2, 3], [1, 1, 0, 0]),
    rows([], []),
)


def at(weight, **settings):
    """The four cases under p = sigmoid(weight × x)."""
    history = History.start(1)
    if weight:
        history = history.extended([Parameters((weight,), 0.0)], 0.1)
    return Experiment(TABLE, LogisticModel(history)).set(*named_changes(settings))


def predictions(p, **settings):
    none = rows([], [])
    data = Data("p", (Feature("p"),), none, rows(p, [1] * len(p)), none, predictions=True)
    return Experiment.start(data).set(*named_changes(settings))


def pins(*experiments):
    document = Document(experiments[-1])
    for experiment in experiments:
        document = report_edits.pin(document, experiment)
    return document


def judged(document, prompt, **choice):
    return report_verdicts.judge(
        report_edits.record_response(document, prompt, Response(**choice)), prompt
    )


@pytest.mark.parametrize("prompt", ["changed", "unchanged", "bin"])
def test_with_no_moment_nothing_is_supported_and_the_way_is_given(prompt):
    verdict = report_verdicts.judge(Document(at(0)), prompt)
    assert not verdict.supported
    assert "pin" in verdict.advice.lower()


def test_a_limitation_needs_no_evidence():
    assert report_verdicts.judge(Document(at(0)), "limitation") is None


def test_a_comparison_takes_two_different_moments():
    assert "only one" in report_verdicts.judge(pins(at(1)), "changed").reason
    verdict = judged(pins(at(0), at(1)), "unchanged", first=2, second=2)
    assert not verdict.supported and "same moment" in verdict.reason


def test_training_changes_a_probability():
    verdict = judged(pins(at(0), at(1)), "changed", first=1, second=2, item=3)
    assert verdict == report_verdicts.Verdict(True, "The probability went from 0.500 to 0.731.")


def test_a_case_at_zero_does_not_move_though_others_do():
    verdict = judged(pins(at(0), at(1)), "changed", first=1, second=2, item=2)
    assert not verdict.supported and "Other cases" in verdict.advice


def test_a_changed_decision_is_not_a_changed_probability():
    verdict = report_verdicts.judge(pins(at(1), at(1, threshold=0.8)), "changed")
    assert not verdict.supported and "decisions, not estimates" in verdict.reason


def test_a_small_change_is_written_with_enough_decimals():
    # The slope of the sigmoid at 0 is 1/4.
    verdict = judged(pins(at(0), at(4e-5)), "changed", first=1, second=2, item=3)
    assert "from 0.50000 to 0.50001" in verdict.reason


def test_the_threshold_leaves_the_probability_and_the_suggested_case_changes_side():
    document = pins(at(1, threshold=0.6), at(1, threshold=0.8))
    assert report_evidence.with_suggestions(document, "unchanged").item == 3
    assert report_verdicts.judge(document, "unchanged") == report_verdicts.Verdict(
        True,
        "The threshold went from 0.6 to 0.8, and the probability stayed at 0.731. "
        "The decision changed.",
    )


def test_equality_counts_as_acted_on():
    first, second = pins(at(0), at(0, threshold=0.55)).moments
    assert report_evidence.shared_cases(first, second)[2].acted == (True, False)


@pytest.mark.parametrize(
    ("later", "why"),
    [(at(1, bins=3), "did not move"), (at(2, threshold=0.8), "the model changed too")],
)
def test_no_change_needs_a_moved_threshold_and_the_same_model(later, why):
    verdict = judged(pins(at(1), later), "unchanged", first=1, second=2, item=3)
    assert not verdict.supported and why in verdict.reason


def test_row_one_of_another_seed_is_another_case():
    one, other = (Experiment.start(synthetic.synthetic(seed=s)).trained(5) for s in (1, 2))
    verdict = report_verdicts.judge(pins(one, other), "changed")
    assert not verdict.supported and "different rows" in verdict.reason


def test_more_training_rows_change_the_probability_of_the_same_case():
    few, many = (Experiment.start(synthetic.synthetic(training_rows=n)).trained(5) for n in (8, 99))
    assert report_verdicts.judge(pins(few, many), "changed").supported


def test_imported_probabilities_say_what_to_try_instead_of_training():
    document = pins(predictions([0.9, 1]), predictions([0.9, 1], threshold=0.95))
    assert "cannot be trained" in report_verdicts.judge(document, "changed").advice
    assert "stayed at 1.000" in judged(document, "unchanged", first=1, second=2, item=3).reason


@pytest.mark.parametrize(("place", "count"), [(0, 1), (1, 0), (2, 2)])
def test_the_count_must_be_that_bins(place, count):
    document = pins(predictions([0.9, 0.8, 0.2], bins=3))
    right = [n for n in range(5) if judged(document, "bin", item=place, count=n).supported]
    assert right == [count]


@pytest.mark.parametrize(
    ("count", "why"),
    [(None, "No count"), (2, "positive cases"), (4, "all the bins"), (9, "not hold 9")],
)
def test_the_usual_wrong_counts_get_their_own_reason(count, why):
    # In [0.5, 1] are x = 0, 1 and 3, of which two have label 1.
    verdict = judged(pins(at(1, bins=2)), "bin", item=1, count=count)
    assert not verdict.supported and why in verdict.reason


def test_each_prompt_is_offered_the_moments_that_suit_it():
    document = pins(at(1), at(1, threshold=0.8), at(0))
    pairs = [report_evidence.with_suggestions(document, p) for p in ("changed", "unchanged", "bin")]
    assert [(one.first, one.second) for one in pairs] == [(3, 1), (1, 2), (2, None)]


def test_evidence_does_not_shift_under_written_words():
    document = report_edits.record_words(pins(at(0)), "changed", "Early words.")
    for later in (at(1), at(2), at(3)):
        document = report_edits.pin(document, later)
    response = report_evidence.with_suggestions(document, "changed")
    assert (response.text, response.first, response.second) == ("Early words.", 1, 2)


def test_removing_a_moment_keeps_the_words_and_the_other_numbers():
    document = report_edits.record_words(pins(at(0), at(1)), "changed", "Mine.")
    document = report_edits.unpin(document, 1)
    assert [moment.number for moment in document.moments] == [2]
    assert document.record.responses["changed"] == Response("Mine.")


def test_at_most_twenty_moments_are_pinned():
    document = pins(*(at(1, bins=n) for n in range(1, 21)))
    with pytest.raises(InputError, match="At most 20"):
        report_edits.pin(document, at(2))


def test_a_reopened_file_keeps_its_evidence_and_knows_what_is_pinned(tmp_path):
    chancelab_file.save(
        report_edits.record_words(pins(at(0), at(1)), "changed", "Mine."), tmp_path / "file"
    )
    document = chancelab_file.load(tmp_path / "file")
    assert "from 0.500 to 0.953" in report_verdicts.judge(document, "changed").reason
    with pytest.raises(InputError, match="already pinned, as moment 2"):
        report_edits.pin(document)


STATES = st.tuples(st.sampled_from([0, 0.5, 1, -2]), st.sampled_from([0, 0.3, 0.5, 1]))


@given(st.lists(STATES, min_size=2, max_size=6, unique=True))
def test_the_suggestion_holds_whenever_any_pair_would(states):
    document = pins(*(at(weight, threshold=t) for weight, t in states))
    weights = {weight for weight, _ in states}
    assert report_verdicts.judge(document, "changed").supported == (len(weights) > 1)
    if len(weights) < len(states):
        assert report_verdicts.judge(document, "unchanged").supported


@given(st.floats(-5, 5), st.integers(1, 100), st.integers(0, 99))
def test_a_count_by_hand_is_accepted(weight, bins, place):
    place %= bins
    p = [1 / (1 + math.exp(-weight * x)) for x in (0, 1, -2, 3)]
    count = sum(place / bins <= one < (place + 1) / bins for one in p)
    assert judged(pins(at(weight, bins=bins)), "bin", item=place, count=count).supported


NUMBERS = st.none() | st.integers(-2, 6)


@given(
    st.sampled_from(["changed", "unchanged", "bin"]), NUMBERS, NUMBERS, NUMBERS, st.integers(1, 3)
)
def test_choices_from_an_edited_file_give_way_to_real_ones(prompt, first, second, item, count):
    document = pins(*(at(weight) for weight in range(count)))
    document = report_edits.record_response(document, prompt, Response("", first, second, item))
    verdict = report_verdicts.judge(document, prompt)
    assert verdict.reason and verdict.supported != bool(verdict.advice)
