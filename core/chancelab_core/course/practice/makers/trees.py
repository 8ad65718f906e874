"""How mixed a group is, and what a tree makes of it."""

from fractions import Fraction

from chancelab_core.classifiers.tree_nodes import ROOT, Node
from chancelab_core.counting import gini as counting
from chancelab_core.course.practice.dice import Dice
from chancelab_core.course.practice.problem import Pile, Problem, Slip, defined
from chancelab_core.course.practice.stories import CLUE, NO_CLUE, OPENING, story
from chancelab_core.support.translation import Phrase


def gini(dice: Dice) -> Problem:
    n = dice.pick((3, 5, 6, 7, 8, 9, 10, 10, 12, 15, 20, 25))
    k = dice.whole(1, n - 1)
    key = defined(counting.gini((k, n - k)))
    return Problem(
        given=[OPENING, Phrase("Here is one group of {cases}.")],
        piles=[Pile(k, n - k)],
        ask=Phrase("What is the Gini index of this group?"),
        key=key,
        slips=[
            Slip(
                "same",
                1 - key,
                Phrase("That is the chance that two draws are the same. Take it from 1."),
            ),
            Slip(
                "one_order",
                key / 2,
                Phrase("Two draws can differ in two orders: {yes} first, or {no} first."),
            ),
            Slip(
                "not_put_back",
                key * n / (n - 1),
                Phrase("The first draw is put back, so the second is from all {n} too."),
            ),
            Slip(
                "share",
                Fraction(k, n),
                Phrase("That is the share that is {yes}. Square each share, and take both from 1."),
            ),
        ],
        hint=Phrase("Find the share of each kind. Square the two shares, and take both from 1."),
        working=[
            Phrase("The shares are {k}/{n} {yes} and {rest}/{n} {no}."),
            Phrase("The index is 1 − ({k}/{n})² − ({rest}/{n})² = {exact} {result}."),
        ],
        words=story(dice, k=k, n=n, rest=n - k, exact=str(key)),
    )


def split_score(dice: Dice) -> Problem:
    m, n = dice.several(dice.pick(((2, 8), (4, 6), (4, 8), (5, 10), (3, 6), (2, 6))), 2)
    a, c = dice.whole(m // 2, m), dice.whole(0, n // 2)
    groups = (a, m - a), (c, n - c)
    one, other = (defined(counting.gini(group)) for group in groups)
    return Problem(
        given=[OPENING, Phrase("A question splits some {cases} into two groups.")],
        piles=[Pile(*groups[0], CLUE), Pile(*groups[1], NO_CLUE)],
        ask=Phrase("What is the score of this split: its weighted Gini index?"),
        key=defined(counting.weighted(groups)),
        slips=[
            Slip(
                "plain_mean",
                (one + other) / 2,
                Phrase("The groups differ in size. The larger one must count for more."),
            ),
            Slip(
                "sum",
                one + other,
                Phrase(
                    "Before you add them, multiply each index by its group’s share of the {cases}."
                ),
            ),
            Slip(
                "before",
                defined(counting.gini((a + c, m + n - a - c))),
                Phrase("That is the index before the split. Find one index for each group."),
            ),
        ],
        hint=Phrase(
            "Find each group’s Gini index. Multiply it by the group’s share of all {total} {cases}, and add."
        ),
        working=[
            Phrase("For “{clue}”: 1 − ({a}/{m})² − ({b}/{m})² = {one}"),
            Phrase("For “{no_clue}”: 1 − ({c}/{n})² − ({d}/{n})² = {other}"),
            Phrase("The score is {m}/{total} × {one} + {n}/{total} × {other} {result}."),
        ],
        words=story(
            dice, a=a, b=m - a, c=c, d=n - c, m=m, n=n, total=m + n, one=str(one), other=str(other)
        ),
    )


def leaf(dice: Dice) -> Problem:
    n = dice.pick((2, 3, 4, 6, 8, 8, 10, 13, 18))
    k = dice.whole(0, n)
    node = Node(ROOT, n, k)
    key = node.probability(smooth=True)
    return Problem(
        given=[
            OPENING,
            Phrase(
                "These training rows reach one leaf of a tree. The tree uses add-one smoothing."
            ),
        ],
        piles=[Pile(k, n - k)],
        ask=Phrase("A new {case} reaches this leaf. What chance of being {yes} does it get?"),
        key=key,
        slips=[
            Slip(
                "unsmoothed",
                node.probability(smooth=False),
                Phrase("That is the share with no smoothing. First add one row of each kind."),
            ),
            Slip(
                "one_below",
                Fraction(k + 1, n + 1),
                Phrase("One row of each kind is added, so the total grows by 2."),
            ),
            Slip("other_kind", 1 - key, Phrase("That is the chance of being {no}.")),
        ],
        hint=Phrase(
            "Imagine one more triangle and one more circle. What share are triangles then?"
        ),
        working=[
            Phrase("The leaf has {n} rows: {k} {yes} and {rest} {no}."),
            Phrase("Add one of each: ({k} + 1) / ({n} + 2) {result}."),
        ],
        words=story(dice, k=k, n=n, rest=n - k),
    )
