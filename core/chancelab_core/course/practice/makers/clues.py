"""How a clue changes a chance."""

from fractions import Fraction

from chancelab_core.counting import naive_bayes as counting
from chancelab_core.counting.bayes import Weighing
from chancelab_core.counting.conditioning import Group, Population
from chancelab_core.course.practice.dice import Dice
from chancelab_core.course.practice.problem import Problem, Slip, defined
from chancelab_core.course.practice.stories import (
    CLUE,
    NO,
    NO_CLUE,
    OPENING,
    OTHER_CLUE,
    YES,
    story,
)
from chancelab_core.support.translation import Phrase

_ASK = Phrase("One {case} is {seen}. What is the chance that it is {yes}?")
_PRIOR = Phrase("That is the chance before the clue. The clue changes it.")
_REVERSED = Phrase("That is the chance of being {seen} if it is {yes}. You need the reverse.")


def _first(posteriors: tuple[Fraction, ...] | None) -> Fraction:
    assert posteriors
    return posteriors[0]


def conditional(dice: Dice) -> Problem:
    left, has_clue = dice.pick((5, 10, 20, 25)), dice.flip()
    few, many, order = dice.whole(2, 6), dice.whole(7, 20), 1 if has_clue else -1
    a = dice.whole(left // 2, left - 2) if has_clue else dice.whole(2, left // 2)
    b, (c, d) = left - a, (few, many)[::order]
    groups = (
        Group("yes", a, ("seen",)),
        Group("no", b, ("seen",)),
        Group("yes", c, ()),
        Group("no", d, ()),
    )
    everyone = Population(("seen",), groups)
    words = story(dice, a=a, b=b, left=left)
    words["seen"] = words["clue" if has_clue else "no_clue"]
    return Problem(
        given=[OPENING, Phrase("The table counts last week’s {cases}. One is picked at random.")],
        table=[("", CLUE, NO_CLUE), (YES, *(a, c)[::order]), (NO, *(b, d)[::order])],
        ask=Phrase("You learn that it is {seen}. What is the chance that it is {yes}?"),
        key=defined(everyone.chance("yes", {"seen": True})),
        slips=[
            Slip("prior", defined(everyone.chance("yes", {})), _PRIOR),
            Slip("reversed", Fraction(a, a + c), _REVERSED),
            Slip(
                "joint",
                Fraction(a, everyone.count({})),
                Phrase("You divided by all the {cases}. Keep only those that are {seen}."),
            ),
            Slip("other_kind", Fraction(b, left), Phrase("That is the chance that it is {no}.")),
        ],
        hint=Phrase("Only the column “{seen}” is still possible. What share of it is {yes}?"),
        working=[
            Phrase("Keep the {cases} that are {seen}: {a} + {b} = {left}."),
            Phrase("Of these, {a} are {yes}. The chance is {a} / {left} {result}."),
        ],
        words=words,
    )


def bayes(dice: Dice) -> Problem:
    prior, hit, alarm = dice.tenths(1, 4), dice.tenths(5, 9), dice.tenths(1, 4)
    weighing = Weighing((prior, 1 - prior), (hit, alarm))
    a, b = (100 * joint for joint in weighing.joints)
    words = story(
        dice, ones=100 * prior, zeros=100 - 100 * prior, hit=100 * hit, alarm=100 * alarm, a=a, b=b
    )
    words["seen"] = words["clue"]
    return Problem(
        given=[
            OPENING,
            Phrase("Of all {cases}, **{ones}%** are {yes}."),
            Phrase("Of those that are {yes}, **{hit}%** are {seen}."),
            Phrase("Of those that are {no}, **{alarm}%** are {seen}."),
        ],
        ask=_ASK,
        key=_first(weighing.posteriors),
        slips=[
            Slip("prior", prior, _PRIOR),
            Slip("reversed", hit, _REVERSED),
            Slip(
                "joint",
                prior * hit,
                Phrase(
                    "That is the share of all {cases} that are both. Divide by the share that are {seen}."
                ),
            ),
            Slip(
                "no_prior",
                hit / (hit + alarm),
                Phrase("You left out the prior: only {ones}% of the {cases} are {yes}."),
            ),
        ],
        hint=Phrase(
            "Think of 100 {cases}. How many are {yes} and {seen}? How many are {no} and {seen}?"
        ),
        working=[
            Phrase("Of 100 {cases}, {ones} are {yes} and {zeros} are {no}."),
            Phrase("Both {yes} and {seen}: {ones} × {hit}% = {a}"),
            Phrase("Both {no} and {seen}: {zeros} × {alarm}% = {b}"),
            Phrase("The chance is {a} / ({a} + {b}) {result}."),
        ],
        words=words,
    )


def naive_bayes(dice: Dice) -> Problem:
    m, n = sizes = dice.pick(((4, 6), (6, 4), (5, 10), (10, 5), (5, 15)))
    a, c, b, d = (dice.whole(1, size - 1) for size in (m, m, n, n))
    clues = [counting.Observation("", matches, sizes) for matches in ((a, b), (c, d))]
    verdict = counting.weigh(("", ""), sizes, clues, smooth=False)
    one, zero = verdict.products
    even = counting.posteriors((1, 1), clues, smooth=False)
    return Problem(
        given=[OPENING, Phrase("Naive Bayes learns from these counts, with no smoothing.")],
        table=[("", Phrase("all {cases}"), CLUE, OTHER_CLUE), (YES, m, a, c), (NO, n, b, d)],
        ask=Phrase(
            "A new {case} is {clue} and {other_clue}. What chance of being {yes} does it get?"
        ),
        key=_first(verdict.posteriors),
        slips=[
            Slip(
                "product",
                one,
                Phrase("That is the product for {yes}. Divide it by the sum of both products."),
            ),
            Slip(
                "no_prior",
                _first(even),
                Phrase(
                    "You left out the priors. Start each product with its kind’s share of all {cases}."
                ),
            ),
            Slip(
                "first_clue",
                _first(counting.posteriors(sizes, clues[:1], False)),
                Phrase("You used only “{clue}”. Multiply by the share for “{other_clue}” too."),
            ),
            Slip(
                "second_clue",
                _first(counting.posteriors(sizes, clues[1:], False)),
                Phrase("You used only “{other_clue}”. Multiply by the share for “{clue}” too."),
            ),
        ],
        hint=Phrase(
            "For each kind, multiply its prior by its share for each clue. Then divide the "
            "product for {yes} by the sum of both."
        ),
        working=[
            Phrase("For {yes}: {m}/{total} × {a}/{m} × {c}/{m} = {one}"),
            Phrase("For {no}: {n}/{total} × {b}/{n} × {d}/{n} = {zero}"),
            Phrase("The chance is ({one}) / ({one} + {zero}) {result}."),
        ],
        words=story(dice, m=m, n=n, total=m + n, a=a, b=b, c=c, d=d, one=str(one), zero=str(zero)),
    )


def smoothing(dice: Dice) -> Problem:
    n = dice.pick((3, 4, 6, 8, 10, 18))
    k = dice.pick((0, dice.whole(0, n), dice.whole(0, n)))
    others, j = dice.whole(2, 9), dice.whole(2, 9)
    top, bottom = counting.Observation("", (k,), (n,)).counts(smooth=True)[0]
    return Problem(
        given=[OPENING, Phrase("Naive Bayes learns from these counts, with add-one smoothing.")],
        table=[("", CLUE, NO_CLUE), (YES, k, n - k), (NO, j, others)],
        ask=Phrase("If a {case} is {yes}, what is its smoothed chance of being {clue}?"),
        key=Fraction(top, bottom),
        slips=[
            Slip(
                "unsmoothed",
                Fraction(k, n),
                Phrase("That is the share with no smoothing. First add 1 to each count."),
            ),
            Slip(
                "one_below",
                Fraction(k + 1, n + 1),
                Phrase("Both counts in the row get 1 more, so the total grows by 2."),
            ),
            Slip(
                "column",
                Fraction(k + 1, k + j + 2),
                Phrase("You used the column. Use the row of {cases} that are {yes}."),
            ),
        ],
        hint=Phrase("Add 1 to each count in the row “{yes}”. Then take the share that is {clue}."),
        working=[
            Phrase("The row “{yes}” has {k} {clue} and {rest} {no_clue}, which makes {n}."),
            Phrase("Add 1 to each: ({k} + 1) / ({n} + 2) {result}."),
        ],
        words=story(dice, k=k, n=n, rest=n - k),
    )
