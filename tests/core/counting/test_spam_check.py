import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.feature_extraction.text import CountVectorizer
from sklearn.naive_bayes import BernoulliNB

from chancelab_core.counting import spam, spam_check
from chancelab_core.data.table import Table
from chancelab_core.experiment.counting_examples import example_table


def table(rows):
    return Table.of_words(["message", "kind"], rows)


def checked(messages, smooth=True):
    return spam_check.leave_one_out(spam.learn(messages), messages, smooth)


def test_each_message_gets_the_factors_that_scikit_learn_finds_in_the_others():
    messages = example_table("messages")
    texts, kinds = ([column.text(row) for row in range(20)] for column in messages.columns)
    expected = {}
    for row, text in enumerate(texts):
        words = CountVectorizer(binary=True, token_pattern=r"\w+")
        others = words.fit_transform(np.delete(texts, row).tolist())
        fit = BernoulliNB().fit(others, np.delete(kinds, row))
        logs = fit.class_log_prior_ + (words.transform([text]) @ fit.feature_log_prob_.T)[0]
        expected[text] = 1 / (1 + np.exp(logs[1] - logs[0]))
    check = checked(messages)
    assert {one.message: one.p for one in check.messages} == pytest.approx(expected)
    stopped = [kind for text, kind in zip(texts, kinds, strict=True) if expected[text] >= 0.5]
    assert (check.caught, check.false_alarms) == (stopped.count("spam"), stopped.count("wanted"))
    assert [one.right for one in check.messages] == [False] * 3 + [True] * 17


def test_a_copy_cannot_give_a_message_away():
    rows = [["win cash", "spam"], ["Cash! WIN!", "spam"], ["prize", "spam"]]
    check = checked(table([*rows, ["hello", "ham"], ["lunch", "ham"], ["notes", "ham"]]))
    assert check.copies("cash win") == (2, 0)
    assert {one.p for one in check.messages if "ash" in one.message} == {1 / 4}


MESSAGES = st.tuples(st.sets(st.sampled_from("abcd"), min_size=1), st.sampled_from(["spam", "ham"]))


@given(st.lists(MESSAGES, max_size=8), st.booleans())
def test_the_list_and_the_arithmetic_on_the_page_agree(drawn, smooth):
    messages = table([[" ".join(sorted(words)), kind] for words, kind in drawn])
    learnt, check = spam.learn(messages), checked(messages, smooth)
    assert len(check.messages) == len(drawn)
    for one in check.messages:
        found = learnt.classify(one.message, smooth, check.copies(one.message)).posteriors
        assert one.p == (float(found[0]) if found else None)
