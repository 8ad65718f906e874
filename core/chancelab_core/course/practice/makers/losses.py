"""What an estimate pays once the truth is known."""

import math

from chancelab_core.course.practice.dice import Dice
from chancelab_core.course.practice.problem import Problem, Slip, defined
from chancelab_core.course.practice.stories import NO, OPENING, YES, story
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.number_format import fixed, plain
from chancelab_core.support.translation import Phrase, in_a_row

_LOG_10 = Phrase("You used log to base 10. Use ln, the natural logarithm.")


def _loss(chances: list[float], labels: list[bool]) -> float:
    return float(defined(Estimates.stated(chances, labels).loss))


def penalty(dice: Dice) -> Problem:
    p, label = dice.whole(1, 19) / 20, dice.flip()
    key, given = _loss([p], [label]), p if label else 1 - p
    words = story(dice, p=p, given=given)
    words["kind"] = words["yes" if label else "no"]
    return Problem(
        given=[
            OPENING,
            Phrase("A model gave one {case} a chance of **{p}** of being {yes}."),
            Phrase("In fact it was **{kind}**."),
        ],
        ask=Phrase("What is the model’s penalty for this {case}?"),
        key=key,
        is_share=False,
        slips=[
            Slip(
                "other_label",
                _loss([p], [not label]),
                Phrase("The {case} was {kind}. Use the chance that the model gave to that."),
            ),
            Slip(
                "lost_minus",
                -key,
                Phrase("A penalty is never negative. Put a minus in front of ln."),
            ),
            Slip("log_10", key / math.log(10), _LOG_10),
            Slip(
                "distance",
                1 - given,
                Phrase("That is how far the chance was from the truth. The penalty uses −ln."),
            ),
        ],
        hint=Phrase("The penalty is −ln(c), where c is the chance given to what really happened."),
        working=[
            Phrase("It was {yes}, and the model gave that a chance of {p}.")
            if label
            else Phrase("It was {no}, and the model gave that a chance of 1 − {p} = {given}."),
            Phrase("The penalty is −ln({given}) {result}."),
        ],
        words=words,
    )


def mean_loss(dice: Dice) -> Problem:
    n = dice.whole(2, 3)
    chances = [tenths / 10 for tenths in dice.several(range(1, 10), n)]
    labels = dice.several([True, False, dice.flip()][:n], n)
    key, each = _loss(chances, labels), Estimates.stated(chances, labels).penalties.tolist()
    given = [p if label else 1 - p for p, label in zip(chances, labels, strict=True)]
    return Problem(
        given=[OPENING, Phrase("A model gave a chance to each of these {cases}.")],
        table=[
            (Phrase("chance of being {yes}"), Phrase("it really was")),
            *((p, YES if label else NO) for p, label in zip(chances, labels, strict=True)),
        ],
        ask=Phrase("What is the loss: the average penalty?"),
        key=key,
        is_share=False,
        slips=[
            Slip("sum", key * n, Phrase("That is the sum of the penalties. Divide it by {n}.")),
            Slip(
                "all_as_yes",
                _loss(chances, [True] * n),
                Phrase("For a {case} that was {no}, use 1 minus the chance in the table."),
            ),
            Slip(
                "mean_first",
                -math.log(sum(given) / n),
                Phrase(
                    "You took the average of the chances. Take −ln of each first, then the average."
                ),
            ),
            Slip(
                "lost_minus",
                -key,
                Phrase("A loss is never negative. Put a minus in front of each ln."),
            ),
            Slip("log_10", key / math.log(10), _LOG_10),
        ],
        hint=Phrase(
            "For each {case}, take −ln of the chance given to what really happened. Add these, and divide by {n}."
        ),
        working=[
            Phrase("The chances given to what happened: {given}"),
            Phrase("Their penalties: {penalties}"),
            Phrase("The loss is ({terms}) / {n} {result}."),
        ],
        words=story(
            dice,
            n=n,
            given=in_a_row(map(plain, given)),
            penalties=in_a_row(
                f"−ln({plain(c)}) ≈ {fixed(one)}" for c, one in zip(given, each, strict=True)
            ),
            terms=" + ".join(map(fixed, each)),
        ),
    )
