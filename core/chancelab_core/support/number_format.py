"""Numbers as people read them."""

import math
from decimal import ROUND_HALF_UP, Context, Decimal
from fractions import Fraction

from chancelab_core.support.translation import tr, tr_plural

_PENCIL = Context(prec=400, rounding=ROUND_HALF_UP)


def fixed(value: float | Fraction | None, places: int = 3) -> str:
    """Rounded as with a pencil (a half goes up), with a real minus sign and no negative zero."""
    if value is None:
        return tr("undefined")
    if math.isinf(value):
        return tr("infinite")
    rounded = Decimal(repr(float(value))).quantize(Decimal(1).scaleb(-places), context=_PENCIL)
    return f"{rounded or abs(rounded):f}".replace("-", "−")


def plain(value: float | Fraction, digits: int = 6) -> str:
    """As short as can be, with at most so many significant digits and all of the whole part."""
    if isinstance(value, Fraction) and value and not float(value):  # too small for a float
        return f"{Decimal(value.numerator) / value.denominator:.{digits}g}".replace("-", "−")
    value = float(value)
    if value == 0 or math.isinf(value):
        return fixed(value, 0)
    if abs(value) < 1e-7:
        return f"{value:.{digits}g}".replace("-", "−")
    text = fixed(value, max(0, digits - 1 - math.floor(math.log10(abs(value)))))
    return text.rstrip("0").removesuffix(".") if "." in text else text


def in_full(value: float) -> str:
    """With every digit that it takes to type the very same number back, as a threshold needs."""
    digits = Decimal(repr(float(value))).normalize()
    return format(digits, "e" if 0 < abs(value) < 1e-7 else "f").replace("-", "−")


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
    return f"{count:,}"


def counted(one: str, many: str, count: int, /, **places: object) -> str:
    """The form of a message that suits the count, which goes into its place {count}."""
    return tr_plural(one, many, count, count=grouped(count), **places)
