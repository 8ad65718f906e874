"""The shares that can be read from the four counts of a rule."""

from dataclasses import asdict
from fractions import Fraction

from chancelab_core.course.practice.dice import Dice
from chancelab_core.course.practice.problem import Cell, Number, Problem, Slip, defined
from chancelab_core.course.practice.stories import NO, OPENING, YES, story
from chancelab_core.metrics.decision import Confusion
from chancelab_core.metrics.groups import Outcome
from chancelab_core.support.translation import Phrase

RULE = Phrase("The team acted on some {cases}, and left the others alone.")
_TOTALS = (10, 20, 25, 40, 50)
_OF_ALL = Phrase("You divided by all the {cases}. Divide only by those that are {kind}.")


def some_matrix(dice: Dice) -> Confusion:
    """With round totals of each label."""
    ones, zeros = dice.pick(_TOTALS[:3]), dice.pick(_TOTALS[1:])
    fn, fp = dice.whole(2, ones // 2 + 1), dice.whole(2, 12)
    return Confusion(tp=ones - fn, fp=fp, fn=fn, tn=zeros - fp)


def matrix_table(matrix: Confusion) -> list[tuple[Cell, ...]]:
    return [
        ("", Phrase("left alone"), Phrase("acted on")),
        (YES, matrix.fn, matrix.tp),
        (NO, matrix.tn, matrix.fp),
    ]


def _problem(
    dice: Dice,
    matrix: Confusion,
    ask: Phrase,
    key: Number | None,
    slips: list[Slip],
    hint: Phrase,
    working: list[Phrase],
    kind: str = "yes",
) -> Problem:
    words = story(
        dice,
        **asdict(matrix),
        acted=matrix.acted,
        total=matrix.total,
        ones=matrix.tp + matrix.fn,
        zeros=matrix.fp + matrix.tn,
    )
    return Problem(
        given=[OPENING, RULE],
        table=matrix_table(matrix),
        ask=ask,
        key=defined(key),
        slips=slips,
        hint=hint,
        working=working,
        words=words | {"kind": words[kind]},
    )


def precision(dice: Dice) -> Problem:
    acted = dice.pick((5, *_TOTALS))
    tp = dice.whole(2, acted - 1)
    m = Confusion(tp=tp, fp=acted - tp, fn=dice.whole(2, 12), tn=5 * dice.whole(4, 12))
    slips = [
        Slip(
            "recall",
            defined(m.recall),
            Phrase(
                "You divided by all that are {yes}. Precision divides by all that were acted on."
            ),
        ),
        Slip(
            "false_alarms",
            Fraction(m.fp, acted),
            Phrase(
                "That is the share of the actions that were false alarms. Precision counts the right ones."
            ),
        ),
        Slip(
            "of_all",
            Fraction(tp, m.total),
            Phrase("You divided by all the {cases}. Divide only by those acted on."),
        ),
    ]
    hint = Phrase("Of the {cases} that were acted on, what share are {yes}?")
    working = [
        Phrase("Acted on: {tp} + {fp} = {acted}. Of these, {tp} are {yes}."),
        Phrase("The precision is {tp} / {acted} {result}."),
    ]
    return _problem(dice, m, Phrase("What is the precision?"), m.precision, slips, hint, working)


_ONES = Phrase("In all, {fn} + {tp} = {ones} are {yes}.")
_ZEROS = Phrase("In all, {tn} + {fp} = {zeros} are {no}.")


def recall(dice: Dice) -> Problem:
    m = some_matrix(dice)
    slips = [
        Slip(
            "precision",
            defined(m.precision),
            Phrase("You divided by all that were acted on. Recall divides by all that are {yes}."),
        ),
        Slip(
            "missed",
            1 - defined(m.recall),
            Phrase("That is the share that was missed. Recall is the share that was found."),
        ),
        Slip("of_all", Fraction(m.tp, m.total), _OF_ALL),
    ]
    hint = Phrase("Of the {cases} that are {yes}, what share were acted on?")
    working = [
        _ONES,
        Phrase("The team acted on {tp} of them, so the recall is {tp} / {ones} {result}."),
    ]
    return _problem(dice, m, Phrase("What is the recall?"), m.recall, slips, hint, working)


def error_rates(dice: Dice) -> Problem:
    return dice.pick((_miss_rate, _false_alarm_rate, _specificity, _accuracy))(dice)


def _miss_rate(dice: Dice) -> Problem:
    m = some_matrix(dice)
    slips = [
        Slip(
            "recall",
            defined(m.recall),
            Phrase("That is the recall, the share that was found. Count the misses."),
        ),
        Slip("of_all", Fraction(m.fn, m.total), _OF_ALL),
        Slip(
            "column",
            Fraction(m.fn, m.fn + m.tn),
            Phrase("You divided by all that were left alone. Divide by all that are {yes}."),
        ),
    ]
    hint = Phrase("Of the {cases} that are {yes}, what share were left alone?")
    working = [
        _ONES,
        Phrase("The team missed {fn} of them, so the miss rate is {fn} / {ones} {result}."),
    ]
    key = Outcome("", 0, m, 0).rates["miss_rate"].value
    return _problem(dice, m, Phrase("What is the miss rate?"), key, slips, hint, working)


def _false_alarm_rate(dice: Dice) -> Problem:
    m = some_matrix(dice)
    slips = [
        Slip(
            "specificity",
            defined(m.specificity),
            Phrase(
                "That is the specificity, the share rightly left alone. Count the false alarms."
            ),
        ),
        Slip("of_all", Fraction(m.fp, m.total), _OF_ALL),
        Slip(
            "column",
            Fraction(m.fp, m.acted),
            Phrase("You divided by all that were acted on. Divide by all that are {no}."),
        ),
    ]
    hint = Phrase("Of the {cases} that are {no}, what share were acted on?")
    working = [
        _ZEROS,
        Phrase(
            "The team acted on {fp} of them, so the false-alarm rate is {fp} / {zeros} {result}."
        ),
    ]
    ask = Phrase("What is the false-alarm rate?")
    return _problem(dice, m, ask, m.false_alarm_rate, slips, hint, working, "no")


def _specificity(dice: Dice) -> Problem:
    m = some_matrix(dice)
    slips = [
        Slip(
            "false_alarms",
            defined(m.false_alarm_rate),
            Phrase("That is the false-alarm rate. Count those rightly left alone."),
        ),
        Slip("of_all", Fraction(m.tn, m.total), _OF_ALL),
        Slip(
            "recall",
            defined(m.recall),
            Phrase("That is the recall. Specificity is about the {cases} that are {no}."),
        ),
        Slip(
            "column",
            Fraction(m.tn, m.fn + m.tn),
            Phrase("You divided by all that were left alone. Divide by all that are {no}."),
        ),
    ]
    hint = Phrase("Of the {cases} that are {no}, what share were left alone?")
    working = [
        _ZEROS,
        Phrase("The team left {tn} of them alone, so the specificity is {tn} / {zeros} {result}."),
    ]
    ask = Phrase("What is the specificity?")
    return _problem(dice, m, ask, m.specificity, slips, hint, working, "no")


def _accuracy(dice: Dice) -> Problem:
    tp, fp, fn = dice.whole(5, 15), dice.whole(2, 9), dice.whole(2, 9)
    m = Confusion(tp=tp, fp=fp, fn=fn, tn=dice.pick((40, 50, 100)) - tp - fp - fn)
    slips = [
        Slip(
            "mistakes",
            1 - defined(m.accuracy),
            Phrase("That is the share of mistakes. Accuracy counts the right decisions."),
        ),
        Slip(
            "found_only",
            Fraction(tp, m.total),
            Phrase("A {case} that is {no} and left alone is a right decision too."),
        ),
        Slip(
            "precision",
            defined(m.precision),
            Phrase("That is the precision. Accuracy uses all four counts."),
        ),
    ]
    hint = Phrase("Of all the {cases}, what share got the right decision?")
    working = [
        Phrase("Right decisions: {tp} {yes} and acted on, and {tn} {no} and left alone."),
        Phrase("There are {total} {cases}, so the accuracy is ({tp} + {tn}) / {total} {result}."),
    ]
    return _problem(dice, m, Phrase("What is the accuracy?"), m.accuracy, slips, hint, working)
