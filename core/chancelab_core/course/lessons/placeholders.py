"""Lesson text with figures put in: {cost} after the action, {before.cost} at the start."""

import re
from collections.abc import Callable
from fractions import Fraction

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.course.lessons.quantities.register import QUANTITIES
from chancelab_core.support import number_format
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

BEFORE = "before."
_GAP = re.compile(r"\{\{|\}\}|\{([\w.]+)(?::(\d))?\}")


def quantity(name: str) -> Quantity:
    try:
        return QUANTITIES[name.removeprefix(BEFORE)]
    except KeyError:
        known = ", ".join(QUANTITIES)
        raise InputError(
            tr("there is no quantity “{name}”. Choose from: {known}.", name=name, known=known)
        ) from None


def names(text: str) -> list[str]:
    if re.search("[{}]", _GAP.sub("", text)):
        raise InputError(tr("write a figure like {cost} or {p:2}, and a brace itself as {{ or }}."))
    return [gap[1] for gap in _GAP.finditer(text) if gap[1]]


def escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def filled(text: str, value: Callable[[str], Value]) -> str:
    def fill(gap: re.Match[str]) -> str:
        if not gap[1]:
            return gap[0][0]
        return written(value(gap[1]), gap[2] and int(gap[2]), quantity(gap[1]).chance)

    return _GAP.sub(fill, text.strip())


def written(value: Value, places: int | str | None = None, chance: bool = False) -> str:
    """To so many places if asked. Otherwise exactly if that is short, and else to three."""
    if not isinstance(places, int):
        if isinstance(value, Fraction):
            return number_format.exact(value).replace("-", "−")
        if isinstance(value, int):
            return grouped(value).replace("-", "−")
        if value is not None and abs(round(value, 3) - value) < 1e-12:
            return number_format.plain(round(value, 3), 15)
        places = 3
    return number_format.share(value, places) if chance else number_format.fixed(value, places)
