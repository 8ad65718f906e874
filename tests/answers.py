"""Saved answers by the numbers that the learner sees, such as "loss/2"."""

from chancelab_core.course.lessons import written_answers


def answer_to(record, number):
    (item,) = (one for one in written_answers.items(None) if one.number == number)
    return item.answer(record)


def first_answers(record):
    given = {item.number: item.answer(record).first for item in written_answers.items(None)}
    return {number: text for number, text in given.items() if text}
