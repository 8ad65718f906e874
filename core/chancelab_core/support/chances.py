"""Exact chances as people say them: 1 in 1,000, 99% or 11/566."""

import re
from fractions import Fraction

from chancelab_core.support import number_parsing
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import Limit
from chancelab_core.support.number_format import grouped, is_short, plain, share
from chancelab_core.support.translation import in_every_language, tr, tr_in


def parse(text: str) -> Fraction:
    """Any number, or the likes of "1 in 1,000"."""
    words = in_every_language("in", "1 in 1,000") if re.search(r"\s[^\W\d]", text) else ()
    between = rf"\s(?:{'|'.join(['out of', *map(re.escape, sorted(words)[::-1])])})\s"
    sides = re.split(between, text.strip(), maxsplit=1, flags=re.IGNORECASE)
    if len(sides) == 1:
        return number_parsing.parse(text)
    some, among = (number_parsing.parse(side, whole=True) for side in sides)
    if not among:
        raise InputError(tr("“{text}” divides by 0.", text=text.strip()))
    return some / among


class ChanceLimit(Limit):
    """A range of chances, which may also be typed as "1 in 1,000"."""

    def parse(self, text: str) -> Fraction:
        try:
            value = parse(text)
        except InputError as error:
            raise InputError(f"{self.what}: {error}") from None
        self.check(value)
        return value


def _ends_within(value: Fraction, places: int) -> bool:
    return (value * Fraction(10) ** places).denominator == 1


def as_rate(value: Fraction) -> str:
    """A percentage if that is exact, or else the fraction. It can be typed back."""
    return f"{plain(100 * value, 12)}%" if _ends_within(value, 8) else str(value)


def as_one_in(value: Fraction) -> str:
    """ "1 in 1,000" if that is exact. It can be typed back."""
    if value.numerator == 1 and value < 1:
        return f"1 {tr_in('1 in 1,000', 'in')} {grouped(value.denominator)}"
    return as_rate(value)


def roughly(value: Fraction) -> str:
    """As one would say it: "about 2%". It is never rounded to certainty."""
    if _ends_within(value, 3):
        return as_rate(value)
    if value < Fraction(1, 100):
        return tr("1 in {count}", count=as_count(1 / value)) if value > 1e-9 else as_decimal(value)
    if value > Fraction(99, 100):
        return tr("over 99%")
    return tr("about {count}", count=f"{int(100 * value + Fraction(1, 2))}%")


def is_short_decimal(value: Fraction) -> bool:
    return _ends_within(value, 10)


def as_fraction(value: Fraction) -> str:
    """A fraction, unless it is too long to check by hand."""
    return str(value) if is_short(value) else as_decimal(value)


def as_decimal(value: Fraction) -> str:
    """In full if it soon ends, or else to four digits, and never rounded to certainty."""
    if is_short_decimal(value):
        return plain(value, 12)
    return plain(value, 4) if value < Fraction(1, 2) else share(value, 4)


def as_count(count: Fraction) -> str:
    """A number of cases, which says so when it is rounded."""
    if count.denominator == 1:
        return grouped(int(count))
    if count < 1:
        return tr("under 1")
    return tr("about {count}", count=grouped(int(count + Fraction(1, 2))))
