"""Checking a chance, and acting on it."""

from fractions import Fraction

from chancelab_core.course.practice.dice import Dice
from chancelab_core.course.practice.makers.rates import RULE, matrix_table, some_matrix
from chancelab_core.course.practice.problem import Pile, Problem, Slip, defined
from chancelab_core.course.practice.stories import OPENING, story
from chancelab_core.metrics.calibration import Bin
from chancelab_core.metrics.decision import Costs, confusion
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import Phrase, in_a_row

_COSTS = Phrase("A false alarm costs **{alarm}**, and a miss costs **{miss}**.")


def bin_fraction(dice: Dice) -> Problem:
    n, low = dice.pick((4, 5, 8, 10, 12, 15, 20)), dice.whole(0, 4) / 5
    mean = low + 0.1
    k = min(max(round(mean * n) + dice.whole(-2, 2), 1), n - 1)
    return Problem(
        given=[
            OPENING,
            Phrase(
                "One bin holds the {cases} that were given a chance near **{mean}** of being {yes}."
            ),
            Phrase("This is what they really were."),
        ],
        piles=[Pile(k, n - k)],
        ask=Phrase("What fraction of this bin was {yes}?"),
        key=defined(Bin(low, low + 0.2, n, k, mean).observed_fraction),
        slips=[
            Slip(
                "estimate", mean, Phrase("That is what the model said. Count what really happened.")
            ),
            Slip("other_kind", Fraction(n - k, n), Phrase("That is the fraction that was {no}.")),
            Slip(
                "against_the_rest",
                Fraction(k, n - k),
                Phrase("Divide by all the {cases} in the bin, not only by those that were {no}."),
            ),
        ],
        hint=Phrase("Count the triangles. Divide by the number of all the marks."),
        working=[
            Phrase("The bin holds {n} {cases}. The number that were {yes} is {k}."),
            Phrase("The fraction is {k} / {n} {result}. The model said about {mean}."),
        ],
        words=story(dice, n=n, k=k, mean=mean),
    )


def acted_count(dice: Dice) -> Problem:
    at, n = 2 * dice.whole(2, 8), dice.whole(6, 8)
    others = dice.several([one for one in range(1, 20) if one != at], n - 1)
    chances, threshold = [one / 20 for one in dice.several([at, *others], n)], at / 20
    estimates = Estimates.stated(chances, [False] * n)
    key = confusion(estimates, threshold).acted
    slips = [
        Slip(
            "equal_left_out",
            key - 1,
            Phrase(
                "Did you leave out {threshold} itself? A chance equal to the threshold is acted on."
            ),
        ),
        Slip(
            "below",
            n - key,
            Phrase("That is how many are below the threshold. Those are left alone."),
        ),
    ]
    if threshold != 0.5:
        half = confusion(estimates, 0.5).acted
        slips.append(
            Slip(
                "half",
                half,
                Phrase("That is the count for a threshold of 0.5. Here it is {threshold}."),
            )
        )
    return Problem(
        given=[
            OPENING,
            Phrase("The team decides which to act on with a threshold of **{threshold}**."),
        ],
        table=[(Phrase("{case}"), *"ABCDEFGH"[:n]), (Phrase("chance of being {yes}"), *chances)],
        ask=Phrase("How many of these {cases} does the team act on?"),
        key=key,
        places=0,
        is_share=False,
        slips=slips,
        hint=Phrase("Act when the chance is at least the threshold. Go through them one by one."),
        working=[
            Phrase("These chances are at least {threshold}: {acted}."),
            Phrase("A chance equal to the threshold counts, so the number acted on {result}."),
        ],
        words=story(
            dice, threshold=threshold, acted=in_a_row(plain(p) for p in chances if p >= threshold)
        ),
    )


def cost(dice: Dice) -> Problem:
    matrix, costs = some_matrix(dice), Costs(dice.whole(1, 3), dice.pick((4, 5, 6, 10)))
    alarms, misses = matrix.fp * costs.false_alarm, matrix.fn * costs.miss
    return Problem(
        given=[OPENING, RULE, _COSTS],
        table=matrix_table(matrix),
        ask=Phrase("What is the total cost of the mistakes?"),
        key=matrix.cost(costs),
        places=0,
        is_share=False,
        slips=[
            Slip(
                "swapped",
                matrix.cost(Costs(costs.miss, costs.false_alarm)),
                Phrase(
                    "You swapped the two mistakes. A miss is a {case} that is {yes} but left alone."
                ),
            ),
            Slip(
                "counted",
                matrix.fp + matrix.fn,
                Phrase("That is the number of mistakes. Multiply each kind by its cost."),
            ),
            Slip(
                "misses_only",
                misses,
                Phrase("That is the cost of the misses. Add the false alarms."),
            ),
            Slip(
                "alarms_only",
                alarms,
                Phrase("That is the cost of the false alarms. Add the misses."),
            ),
        ],
        hint=Phrase(
            "A false alarm is {no} but acted on. A miss is {yes} but left alone. The other {cases} cost nothing."
        ),
        working=[
            Phrase("False alarms ({no}, acted on): {fp} × {alarm} = {alarms}"),
            Phrase("Misses ({yes}, left alone): {fn} × {miss} = {misses}"),
            Phrase("The total is {alarms} + {misses} {result}."),
        ],
        words=story(
            dice,
            fp=matrix.fp,
            fn=matrix.fn,
            alarm=costs.false_alarm,
            miss=costs.miss,
            alarms=alarms,
            misses=misses,
        ),
    )


def break_even(dice: Dice) -> Problem:
    total, unit = dice.pick((4, 5, 10, 10, 20, 25)), dice.pick((1, 1, 2, 10))
    part = dice.whole(1, total * 2 // 3)
    alarm, miss = part * unit, (total - part) * unit
    return Problem(
        given=[OPENING, _COSTS, Phrase("The model’s chances can be trusted.")],
        ask=Phrase("At what chance of being {yes} do acting and not acting cost the same?"),
        key=defined(Costs(alarm, miss).break_even),
        slips=[
            Slip(
                "swapped",
                defined(Costs(miss, alarm).break_even),
                Phrase(
                    "The cost of a false alarm goes on top. The more a miss costs, the sooner you act."
                ),
            ),
            Slip(
                "ratio",
                Fraction(alarm, miss),
                Phrase("Divide by the two costs together, not by the cost of a miss alone."),
            ),
            Slip("half", 0.5, Phrase("That is right only when the two mistakes cost the same.")),
        ],
        hint=Phrase("Divide the cost of a false alarm by the two costs added together."),
        working=[
            Phrase(
                "At a chance p, acting costs (1 − p) × {alarm} on average. Not acting costs p × {miss}."
            ),
            Phrase("They are equal when p = {alarm} / ({alarm} + {miss}) {result}."),
        ],
        words=story(dice, alarm=alarm, miss=miss),
    )
