"""Odds, and what a weight does to them."""

import math
from fractions import Fraction

from chancelab_core.classifiers.coefficients import Coefficient
from chancelab_core.course.practice.dice import Dice
from chancelab_core.course.practice.problem import Problem, Slip
from chancelab_core.course.practice.stories import OPENING, story
from chancelab_core.models import logistic
from chancelab_core.support.number_format import bracketed, plain
from chancelab_core.support.translation import Phrase


def odds(dice: Dice) -> Problem:
    return dice.pick((_to_odds, _from_odds))(dice)


def _to_odds(dice: Dice) -> Problem:
    p = dice.pick((10, 20, 25, 30, 40, 60, 70, 75, 80, 90, 95, 96, 98)) / 100
    z = logistic.log_odds(p)
    return Problem(
        given=[OPENING, Phrase("One {case} has a chance of **{p}** of being {yes}.")],
        ask=Phrase("What are the odds that it is {yes}, as one number?"),
        key=math.exp(z),
        is_share=False,
        slips=[
            Slip(
                "against",
                math.exp(-z),
                Phrase("Those are the odds of being {no}. Turn the fraction over."),
            ),
            Slip("chance", p, Phrase("That is the chance. Divide it by the chance of being {no}.")),
            Slip("logit", z, Phrase("That is ln of the odds, the logit. Leave out the ln.")),
        ],
        hint=Phrase("The odds are the chance of being {yes}, divided by the chance of being {no}."),
        working=[
            Phrase("The chance of being {no} is 1 − {p} = {rest}."),
            Phrase("The odds are {p} / {rest} {result}."),
        ],
        words=story(dice, p=p, rest=1 - p),
    )


def _from_odds(dice: Dice) -> Problem:
    total = dice.pick((4, 5, 10, 20, 25))
    a, b = Fraction(part := dice.whole(1, total - 1), total - part).as_integer_ratio()
    return Problem(
        given=[OPENING, Phrase("The odds that one {case} is {yes} are **{a} to {b}**.")],
        ask=Phrase("What is the chance that it is {yes}?"),
        key=float(logistic.sigmoid(math.log(a / b))),
        slips=[
            Slip(
                "odds",
                Fraction(a, b),
                Phrase("Those are still the odds. Divide by both parts together."),
            ),
            Slip("other_kind", Fraction(b, a + b), Phrase("That is the chance of being {no}.")),
        ],
        hint=Phrase("Think of {a} {yes} for every {b} {no}. What share of them all is {yes}?"),
        working=[
            Phrase("There are {a} + {b} = {total} parts in all."),
            Phrase("The chance is {a} / {total} {result}."),
        ],
        words=story(dice, a=a, b=b, total=a + b),
    )


def odds_ratio(dice: Dice) -> Problem:
    weight, step = float(dice.sign() * dice.tenths(2, 12)), dice.pick((1, 1, 2, 3))
    one, moved = Coefficient("", None, weight), step * weight
    words = story(dice, weight=weight, step=step, factor=bracketed(plain(weight)), moved=moved)
    words["input"] = words["first" if weight > 0 else "second"]
    slips = [
        Slip(
            "no_exp",
            moved,
            Phrase("That is added to the logit. Take exp of it to see what multiplies the odds."),
        ),
        Slip(
            "sign",
            one.odds_ratio(-step),
            Phrase(
                "Check the sign. A positive weight raises the odds, and a negative one lowers them."
            ),
        ),
        Slip(
            "sigmoid",
            float(logistic.sigmoid(moved)),
            Phrase("The sigmoid gives a chance. For the odds, use exp alone."),
        ),
    ]
    if step > 1:
        slips += [
            Slip(
                "one_step",
                one.odds_ratio(),
                Phrase("That is for a rise of 1. Here the rise is {step}."),
            ),
            Slip(
                "steps_added",
                step * one.odds_ratio(),
                Phrase("Each rise of 1 multiplies the odds again. Put the {step} inside exp."),
            ),
        ]
    return Problem(
        given=[
            OPENING,
            Phrase("In a model, the weight of {input} is **{weight}**."),
            Phrase("This input rises by **{step}**, and the others stay the same."),
        ],
        ask=Phrase("By what number are the odds of being {yes} multiplied?"),
        key=one.odds_ratio(step),
        is_share=False,
        slips=slips,
        hint=Phrase("The odds ratio is exp(rise × weight). The answer box can work out exp."),
        working=[
            Phrase("The logit changes by {step} × {factor} = {moved}."),
            Phrase("The odds are multiplied by exp({moved}) {result}."),
        ],
        words=words,
    )
