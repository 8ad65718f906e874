"""Numbers as people read them."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from chancelab_core.support.translation import ENGLISH, Word, language, separator, tr, tr_plural

_PENCIL = Context(prec=400, rounding=ROUND_HALF_UP)


def marked(digits: str) -> str:
    """A number as Python writes it, with a real minus sign and the language's own marks."""
    own = language()
    if own is not ENGLISH:
        digits = digits.replace(",", own.thousands).replace(".", own.decimal)
    return digits.replace("-", "−")


class Numerals(Word):
    """Numbers that name a category or a range, and so are saved as English writes them."""

    __slots__ = ()

    def read(self) -> str:
        return self.replace(", ", separator()).replace(".", language().decimal)


def rounded(value: float | Fraction, places: int) -> Decimal:
    """As with a pencil, where a half goes up, and with no negative zero."""
    result = Decimal(repr(float(value))).quantize(Decimal(1).scaleb(-places), context=_PENCIL)
    return result or abs(result)


def fixed(value: float | Fraction | None, places: int = 3) -> str:
    """Rounded to so many decimal places."""
    if value is None:
        return tr("undefined")
    if math.isinf(value):
        return tr("infinite")
    return marked(f"{rounded(value, places):f}")


def plain(value: float | Fraction, digits: int = 6) -> str:
    """As short as can be, with at most so many significant digits and all of the whole part."""
    if isinstance(value, Fraction) and value and not float(value):  # too small for a float
        return marked(f"{Decimal(value.numerator) / value.denominator:.{digits}g}")
    value = float(value)
    if value == 0 or math.isinf(value):
        return fixed(value, 0)
    if abs(value) < 1e-7:
        return marked(f"{value:.{digits}g}")
    text = f"{rounded(value, max(0, digits - 1 - math.floor(math.log10(abs(value))))):f}"
    return marked(text.rstrip("0").removesuffix(".") if "." in text else text)


def in_full(value: float) -> str:
    """With every digit that it takes to type the very same number back, as a threshold needs."""
    digits = Decimal(repr(float(value))).normalize()
    return marked(format(digits, "e" if 0 < abs(value) < 1e-7 else "f"))


def chance(p: float | Fraction | None, places: int = 3) -> str:
    """An estimate, never printed as 0 or 1: rounding is not certainty."""
    text, step = fixed(p, places), 10.0**-places
    if text == fixed(0, places):
        return f"< {fixed(step, places)}"
    if text == fixed(1, places):
        return f"> {fixed(1 - step, places)}"
    return text


def equals(text: str) -> str:
    """The end of an equation: "= 0.731", but "< 0.001" as it is."""
    return text if text[0] in "<>" else f"= {text}"


def share(value: float | Fraction | None, places: int = 3) -> str:
    """An exact proportion, which really can be 0 or 1."""
    return fixed(value, places) if value in (0, 1) else chance(value, places)


def is_short(value: Fraction) -> bool:
    return value.denominator <= 10_000


def exact_and_decimal(value: Fraction | None) -> str:
    """A proportion both ways, "9/11 = 0.818", where the fraction adds anything."""
    if value is None or value.denominator == 1 or not is_short(value):
        return share(value)
    return f"{value} {equals(share(value))}"


def exact(value: Fraction | None) -> str:
    """A fraction as a fraction, unless it is too long to check by hand."""
    if value is None:
        return tr("undefined")
    return str(value) if is_short(value) else plain(value, 4)


def bracketed(text: str) -> str:
    """A number ready to follow an operator: negative ones get brackets."""
    return f"({text})" if text.startswith("−") else text


def signed_sum(terms: list[str]) -> str:
    """Terms joined as a sum, with "− 2" in place of "+ −2"."""
    return " + ".join(terms).replace("+ −", "− ")


def grouped(count: int) -> str:
    return f"{count:,}".replace(",", language().thousands)


def counted(one: str, many: str, count: int, /, **places: object) -> str:
    """The form of a message that suits the count, which goes into its place {count}."""
    return tr_plural(one, many, count, count=grouped(count), **places)
