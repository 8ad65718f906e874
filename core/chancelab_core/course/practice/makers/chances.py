"""From inputs to a chance, and what a chance leads us to expect."""

import math
from fractions import Fraction

from chancelab_core.course.practice.dice import Dice
from chancelab_core.course.practice.problem import Problem, Slip
from chancelab_core.course.practice.stories import FIRST, OPENING, SECOND, story
from chancelab_core.models import logistic
from chancelab_core.models.worked_steps import Prediction
from chancelab_core.support.number_format import fixed, plain, signed_sum
from chancelab_core.support.translation import Phrase


def expected_count(dice: Dice) -> Problem:
    n, p = dice.pick((10, 20, 30, 40, 50, 60, 80, 200, 300, 500)), dice.tenths(1, 9)
    wanted = dice.whole(1, 6) > 1 or dice.is_first
    share = p if wanted else 1 - p
    words = story(dice, n=n, p=p, share=share, hundred=100 * share)
    words["kind"] = words["yes" if wanted else "no"]
    other = Phrase("The chance of being {no} is 1 − {p} = {share}.")
    return Problem(
        given=[
            OPENING,
            Phrase("Here are **{n}** {cases}. Each has a chance of **{p}** of being {yes}."),
        ],
        ask=Phrase("How many of them do you expect to be {kind}?"),
        key=n * share,
        places=0,
        is_share=False,
        slips=[
            Slip(
                "other_kind",
                n * (1 - share),
                Phrase("That is how many are not {kind}. Read the question again."),
            ),
            Slip(
                "out_of_100",
                100 * share,
                Phrase("That would be right for 100 {cases}. Here there are {n}."),
            ),
            Slip(
                "chance",
                share,
                Phrase("That is the chance for one {case}. How many of all {n} does it make?"),
            ),
        ],
        hint=Phrase("Multiply the number of {cases} by the chance of being {kind}."),
        working=[
            *([] if wanted else [other]),
            Phrase("Expect {n} × {share} {result}."),
            Phrase("The real count may be a little more or less."),
        ],
        words=words,
    )


def logit(dice: Dice) -> Problem:
    w1, w2 = dice.pick((0.5, 1.5, 2, 3)), -dice.pick((0.5, 1, 1.5, 2))
    x1, x2, bias = dice.whole(1, 5), dice.whole(1, 4), dice.sign() * dice.pick((0.5, 1, 2, 3))
    case = Prediction(logistic.Parameters((w1, w2), bias), (x1, x2))
    a, b = case.products
    terms = signed_sum([plain(a), plain(b), plain(bias)])
    return Problem(
        given=[
            OPENING,
            Phrase("A model weighs two inputs of one {case}. Its bias is **{bias}**."),
        ],
        table=[
            (Phrase("input"), Phrase("value"), Phrase("weight")),
            (FIRST, x1, w1),
            (SECOND, x2, w2),
        ],
        ask=Phrase("What is the logit z of this {case}?"),
        key=case.z,
        places=1,
        is_share=False,
        slips=[
            Slip("no_bias", a + b, Phrase("You left out the bias. Add it at the end.")),
            Slip(
                "lost_minus",
                a - b + bias,
                Phrase("The weight of {second} is negative, so that part lowers z."),
            ),
            Slip(
                "bias_sign",
                a + b - bias,
                Phrase("Check the sign of the bias. It is {bias}, and you add it."),
            ),
            Slip(
                "added",
                w1 + x1 + w2 + x2 + bias,
                Phrase("Multiply each value by its weight. Do not add the two."),
            ),
        ],
        hint=Phrase("Multiply each value by its weight. Add the two results and the bias."),
        working=[
            Phrase("For {first}: {w1} × {x1} = {a}"),
            Phrase("For {second}: {w2} × {x2} = {b}"),
            Phrase("With the bias: z = {terms} {result}"),
        ],
        words=story(dice, w1=w1, w2=w2, x1=x1, x2=x2, a=a, b=b, bias=bias, terms=terms),
    )


def sigmoid(dice: Dice) -> Problem:
    z = float(dice.sign() * dice.pick((Fraction(dice.whole(1, 6), 2), dice.tenths(2, 25))))
    power = math.exp(-z)
    return Problem(
        given=[
            OPENING,
            Phrase("A model gives one {case} the logit **z = {z}**."),
            Phrase("The sigmoid turns a logit into a chance: p = 1 / (1 + exp(−z))."),
        ],
        ask=Phrase("What is the chance that this {case} is {yes}?"),
        key=float(logistic.sigmoid(z)),
        slips=[
            Slip(
                "lost_minus",
                float(logistic.sigmoid(-z)),
                Phrase("That is the chance of being {no}. Check the sign: here −z is {minus}."),
            ),
            Slip(
                "stopped_at_exp",
                power,
                Phrase("That is exp(−z). Now add 1, and divide 1 by the result."),
            ),
            Slip(
                "not_divided",
                1 + power,
                Phrase(
                    "That is the bottom of the fraction. Divide 1 by it, and keep its brackets."
                ),
            ),
        ],
        hint=Phrase("Here −z is {minus}. Start with exp({minus}): the answer box can work it out."),
        working=[
            Phrase("exp(−z) = exp({minus}) ≈ {power}"),
            Phrase("p = 1 / (1 + {power}) {result}"),
        ],
        words=story(dice, z=z, minus=-z, power=fixed(power)),
    )
