"""How a model learns, and when it has learnt too much."""

from fractions import Fraction
from itertools import accumulate

import numpy as np

from chancelab_core.course.practice.dice import Dice
from chancelab_core.course.practice.problem import Problem, Slip, defined
from chancelab_core.course.practice.stories import NO, OPENING, YES, story
from chancelab_core.metrics.groups import Rate
from chancelab_core.models import logistic
from chancelab_core.support.number_format import bracketed, fixed, plain
from chancelab_core.support.translation import Phrase


def step_size(dice: Dice) -> Problem:
    """The valley is a parabola, so a step more than twice the best lands higher than it began."""
    unit, best = dice.pick((1, 2, 5)), dice.pick((1.2, 1.3, 1.7, 1.8, 2.2, 2.3, 2.7, 2.8))
    start, depth = dice.whole(55, 75) / 100, dice.whole(15, 25) / 100
    losses = {unit * n: start - depth + depth * (1 - n / best) ** 2 for n in range(1, 8)}
    key = min(rate for rate, loss in losses.items() if loss > start)
    return Problem(
        given=[
            OPENING,
            Phrase("A model has a loss of **{start}**."),
            Phrase("We try one update with each learning rate, always from that same model."),
        ],
        table=[
            (Phrase("learning rate"), *losses),
            (Phrase("new loss"), *(fixed(loss, 2) for loss in losses.values())),
        ],
        ask=Phrase("Which is the smallest rate that makes the model worse?"),
        key=key,
        places=0,
        is_share=False,
        slips=[
            Slip(
                "best",
                min(losses, key=losses.__getitem__),
                Phrase("That rate gives the lowest loss. A worse model has a higher loss."),
            ),
            Slip(
                "still_lower",
                key - unit,
                Phrase("That loss is still below {start}, so the model got better."),
            ),
            Slip("largest", max(losses), Phrase("That jumps too far, but so does a smaller rate.")),
            Slip("loss", round(losses[key], 2), Phrase("That is the loss. Give its rate.")),
        ],
        hint=Phrase("Read from the left. Find the first loss that is higher than {start}."),
        working=[
            Phrase("The first loss above {start} is {higher}, where the rate {result}."),
            Phrase("That step jumps over the valley, and lands higher than it began."),
        ],
        words=story(dice, start=fixed(start, 2), higher=fixed(losses[key], 2)),
    )


def contribution(dice: Dice) -> Problem:
    p, y, x = float(dice.tenths(1, 9)), dice.whole(0, 1), dice.pick((-3, -2, 2, 3, 4, 5))
    model = logistic.Parameters((0.0,), logistic.log_odds(p))
    key = float(logistic.gradient(model, logistic.Cases.of([[x]], [y]))[0])
    words = story(dice, p=p, y=y, x=x, factor=bracketed(plain(x)), error=p - y)
    words["kind"], words["input"] = (
        words["yes" if y else "no"],
        words[dice.pick(("first", "second"))],
    )
    return Problem(
        given=[
            OPENING,
            Phrase("One training row has the value **{x}** for {input}."),
            Phrase("The model gave it a chance of **{p}** of being {yes}."),
            Phrase("In fact it was **{kind}**."),
        ],
        ask=Phrase("What does this row contribute to the gradient for the weight of {input}?"),
        key=key,
        places=1,
        is_share=False,
        slips=[
            Slip("sign", -key, Phrase("Check the sign. The order is p − y, and the input is {x}.")),
            Slip(
                "no_input", p - y, Phrase("That is p − y. For a weight, multiply it by the input.")
            ),
            Slip("other_label", (p - (1 - y)) * x, Phrase("The {case} was {kind}, so y = {y}.")),
        ],
        hint=Phrase(
            "A row contributes (p − y) × input. The label y is 1 for {yes} and 0 for {no}."
        ),
        working=[
            Phrase("It was {kind}, so y = {y} and p − y = {p} − {y} = {error}."),
            Phrase("The contribution is {error} × {factor} {result}."),
        ],
        words=words,
    )


def update(dice: Dice) -> Problem:
    weight, rate = float(dice.sign() * dice.tenths(1, 15)), dice.pick((0.1, 0.2, 0.5))
    gradient = float(dice.sign() * dice.tenths(1, 9))
    after = logistic.update(logistic.Parameters((weight,), 0), np.array([gradient, 0]), rate)
    step = rate * gradient
    words = story(
        dice,
        weight=weight,
        rate=rate,
        gradient=gradient,
        factor=bracketed(plain(gradient)),
        step=step,
        taken=bracketed(plain(step)),
    )
    words["input"] = words["first" if weight > 0 else "second"]
    return Problem(
        given=[
            OPENING,
            Phrase("The weight of {input} is **{weight}**."),
            Phrase("Its gradient, the mean of the rows’ contributions, is **{gradient}**."),
            Phrase("The learning rate is **{rate}**."),
        ],
        ask=Phrase("What is the weight after one update?"),
        key=after.weights[0],
        is_share=False,
        slips=[
            Slip(
                "uphill",
                weight + step,
                Phrase("That step goes uphill. Subtract rate × gradient, and mind its sign."),
            ),
            Slip(
                "no_rate",
                weight - gradient,
                Phrase("Multiply the gradient by the learning rate first."),
            ),
            Slip("change", -step, Phrase("That is the change. Add it to the old weight.")),
        ],
        hint=Phrase("The new weight is the old weight − rate × gradient."),
        working=[
            Phrase("Rate × gradient is {rate} × {factor} = {step}."),
            Phrase("The new weight is {weight} − {taken} {result}."),
        ],
        words=words,
    )


def overfitting(dice: Dice) -> Problem:
    sizes, best = range(1, 9), dice.whole(1, 6)
    training = [*accumulate((-dice.whole(2, 6) for _ in sizes[1:]), initial=dice.whole(50, 62))]
    validation = [training[best] + dice.whole(9, 14)] * len(sizes)
    for place in range(best + 1, len(sizes)):
        validation[place] = validation[place - 1] + dice.whole(2, 9)
    for place in reversed(range(best)):
        validation[place] = max(validation[place + 1], training[place]) + dice.whole(1, 4)
    return Problem(
        given=[
            OPENING,
            Phrase(
                "Eight models learnt from the same training rows. A higher degree lets a model bend more."
            ),
        ],
        table=[
            (Phrase("degree"), *sizes),
            (Phrase("training loss"), *(fixed(one / 100, 2) for one in training)),
            (Phrase("validation loss"), *(fixed(one / 100, 2) for one in validation)),
        ],
        ask=Phrase("Which degree should do best on new {cases}?"),
        key=sizes[validation.index(min(validation))],
        places=0,
        is_share=False,
        slips=[
            Slip(
                "training",
                sizes[-1],
                Phrase(
                    "That has the lowest training loss, but on rows that it has seen. It is overfitting."
                ),
            ),
            Slip(
                "simplest",
                sizes[0],
                Phrase(
                    "That is the simplest model, but another does better on rows that it has not seen."
                ),
            ),
            Slip(
                "loss",
                min(validation) / 100,
                Phrase("That is the loss. Give the degree that has it."),
            ),
        ],
        hint=Phrase(
            "New {cases} are like the rows that the models did not learn from. A lower loss is better."
        ),
        working=[
            Phrase("The training loss keeps falling, so it cannot choose."),
            Phrase("The validation loss is lowest at {lowest}, where the degree {result}."),
            Phrase("After that it rises: the models overfit."),
        ],
        words=story(dice, lowest=fixed(min(validation) / 100, 2)),
    )


def base_rate(dice: Dice) -> Problem:
    n, held = dice.pick((20, 40, 50, 80, 200)), dice.pick((20, 50))
    k, j = dice.whole(2, n * 2 // 5), dice.whole(2, held * 2 // 5)
    return Problem(
        given=[
            OPENING,
            Phrase(
                "The simplest model uses no inputs. It learns the base rate, and gives that chance to every {case}."
            ),
        ],
        table=[
            ("", YES, NO),
            (Phrase("training rows"), k, n - k),
            (Phrase("validation rows"), j, held - j),
        ],
        ask=Phrase("What chance of being {yes} does it give?"),
        key=defined(Rate(k, n).value),
        slips=[
            Slip(
                "validation",
                Fraction(j, held),
                Phrase("You used the validation rows. A model learns from the training rows."),
            ),
            Slip(
                "all_rows",
                Fraction(k + j, n + held),
                Phrase("You used all the rows. A model learns from the training rows alone."),
            ),
            Slip(
                "odds",
                Fraction(k, n - k),
                Phrase("Those are the odds. Divide by all the training rows."),
            ),
            Slip("other_kind", Fraction(n - k, n), Phrase("That is the share that is {no}.")),
            Slip(
                "half",
                0.5,
                Phrase("Even with no inputs, the model can learn which kind is more common."),
            ),
        ],
        hint=Phrase("The base rate is the share of the training rows that are {yes}."),
        working=[
            Phrase("There are {k} + {rest} = {n} training rows, and {k} are {yes}."),
            Phrase("The base rate is {k} / {n} {result}."),
        ],
        words=story(dice, k=k, n=n, rest=n - k),
    )
