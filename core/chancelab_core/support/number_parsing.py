"""Numbers as people type them."""

import re
from fractions import Fraction

from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import language, tr

_DECIMAL = re.compile(r"[+-]?(\d{1,30}[.,]?\d{0,30}|[.,]\d{1,30})(e[+-]?\d{1,2})?", re.ASCII)
_PLAIN = re.compile(r"-?\d{1,30}(\.\d{1,30})?", re.ASCII)
_TINY = re.compile(r"\d([.,]\d{1,20})?e-[1-3]\d\d", re.ASCII)  # as small as an estimate can be
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(,\d{3}){1,9}(\.\d{1,30})?", re.ASCII)
_WHOLE_IN_GROUPS = re.compile(r"[1-9]\d{0,2}([.,\s]\d{3}){1,9}")


def readings(text: str) -> list[Fraction]:
    """What 0.73, 0,73, 73% or 11/15 can mean: one value, or two for the likes of 1,500."""
    cleaned = text.strip().lower().replace("−", "-")
    if _TINY.fullmatch(cleaned) or _PLAIN.fullmatch(cleaned):
        return [Fraction(cleaned.replace(",", "."))]
    top, slash, bottom = cleaned.removesuffix("%").partition("/")
    unit = Fraction(1, 100) if cleaned.endswith("%") else 1
    divisors = _decimals(bottom) if slash else [Fraction(1)]
    values = [unit * a / b for a in _decimals(top) for b in divisors if b]
    if not values:
        raise InputError(
            tr("“{text}” is not a number. Write it like 0.25, 0,25, 25% or 1/4.", text=text.strip())
        )
    return list(dict.fromkeys(values))


def _decimals(text: str) -> list[Fraction]:
    text = text.strip()
    marks = [(_DECIMAL, "."), (_GROUPED, "")]
    return [Fraction(text.replace(",", comma)) for form, comma in marks if form.fullmatch(text)]


def parse(text: str, *, whole: bool = False) -> Fraction:
    """The one value that the text means. Where a count is expected, 1,500 is fifteen hundred.

    Otherwise it is one and a half in a language with a decimal comma, and a doubt in English.
    """
    if whole and _WHOLE_IN_GROUPS.fullmatch(text.strip()):
        return Fraction(re.sub(r"\D", "", text))
    first, *others = readings(text)
    if others and language().decimal != ",":
        raise InputError(
            tr(
                "“{text}” could mean {first} or {others}. Type one of those.",
                text=text.strip(),
                first=plain(first),
                others=plain(others[0]),
            )
        )
    return first
