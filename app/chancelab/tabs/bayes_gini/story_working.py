"""The arithmetic of Bayes' rule, written the way that is easiest to check with a pencil."""

from collections.abc import Callable
from fractions import Fraction

from chancelab.widgets.text import Markup, joined, markup
from chancelab_core.counting.bayes import Weighing
from chancelab_core.support import chances
from chancelab_core.support.number_format import equals, exact, is_short, share
from chancelab_core.support.translation import in_a_row, tr


def notation(weighing: Weighing, fractions_first: bool) -> tuple[Callable[[Fraction], str], str]:
    """One way to write all the numbers, and the sign that says whether it is exact."""
    values = (*weighing.priors, *weighing.likelihoods, *weighing.joints, weighing.evidence)
    short, ending = all(map(is_short, values)), all(map(chances.is_short_decimal, values))
    if short and (fractions_first or not ending):
        return exact, "="
    return chances.as_decimal, "=" if ending else "≈"


def working(weighing: Weighing, names: tuple[str, str], fractions_first: bool) -> Markup:
    write, sign = notation(weighing, fractions_first)
    parts = zip(names, weighing.priors, weighing.likelihoods, weighing.joints, strict=True)
    lines = [
        markup("{}: {} × {} {} {}", name, write(prior), write(likelihood), sign, write(joint))
        for name, prior, likelihood, joint in parts
    ]
    first, second = map(write, weighing.joints)
    after = weighing.posteriors
    answer = (chances.as_fraction if sign == "=" else write)(after[0]) if after else exact(None)
    last = markup(
        tr("P({name}) {sign} {first} ÷ ({first} + {second}) {sign} <b>{answer}</b>"),
        name=names[0],
        sign=sign,
        first=first,
        second=second,
        answer=answer,
    )
    return joined([*lines, last])


def in_other_words(chance: Fraction, shown: str) -> str:
    """What goes under a large chance: its fraction, its decimal, and "1 in 51" if it is small."""
    if chances.is_short_decimal(chance) or not is_short(chance):
        decimal = chances.as_decimal(chance)
    else:
        decimal = share(chance, 4)
    fraction = f"{chance} " * (is_short(chance) and chance.denominator > 1 and str(chance) != shown)
    ways = [fraction + equals(decimal)] * (decimal != shown)
    if Fraction(1, 100) <= chance < Fraction(1, 10) and chance.numerator != 1:
        ways.append(tr("1 in {count}", count=chances.as_count(1 / chance)))
    return in_a_row(ways) or " "
