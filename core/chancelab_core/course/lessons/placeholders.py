"""Lesson text with figures put in: {cost} after the action, {before.cost} at the start."""

import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import lru_cache

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons.quantities.quantity import Quantity
from chancelab_core.course.lessons.quantities.register import LISTED, QUANTITIES
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support import formulas, number_format
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

BEFORE = "before."
_NAME = re.compile(r"[^\W\d][\w.]*")
_GAP = re.compile(r"\{\{|\}\}|\{([^{}:]+)(?::(\d))?\}")
WORDS = ("zero", "one", "x1", "x2")
"""The names of the two labels and of the first two inputs, which a text may quote too."""


@lru_cache(1024)
def quantity(name: str) -> Quantity:
    """A named figure, or a formula of them such as `cost - lowest_cost`."""
    if known := QUANTITIES.get(name.removeprefix(BEFORE)):
        return known
    used = [name] if _NAME.fullmatch(name) else formulas.names(name)
    for one in used:
        if one.removeprefix(BEFORE) not in QUANTITIES:
            raise InputError(
                tr(
                    "there is no quantity “{name}”. Choose from: {known}.",
                    name=one,
                    known=", ".join(LISTED),
                )
            )
    return Quantity(
        name,
        lambda experiment: value(name, lambda _: experiment),
        same_for_all=all(quantity(one).same_for_all for one in used),
        scaled=any(quantity(one).scaled for one in used),
    )


def value(name: str, experiment_at: Callable[[bool], Experiment]) -> Value:
    """`experiment_at` is told whether the figure is wanted from before the action."""
    if known := QUANTITIES.get(name.removeprefix(BEFORE)):
        return known.of(experiment_at(name.startswith(BEFORE)))
    return formulas.evaluate(name, lambda one: value(one, experiment_at))


def names(text: str) -> list[str]:
    if re.search("[{}]", _GAP.sub("", text)):
        raise InputError(tr("write a figure like {cost} or {p:2}, and a brace itself as {{ or }}."))
    return [gap[1] for gap in _GAP.finditer(text) if gap[1] and gap[1] not in WORDS]


def escaped(text: str) -> str:
    return text.replace("{", "{{").replace("}", "}}")


def filled(text: str, value: Callable[[str], Value], words: Callable[[], Mapping[str, str]]) -> str:
    def fill(gap: re.Match[str]) -> str:
        if not gap[1]:
            return gap[0][0]
        if gap[1] in WORDS:
            return words()[gap[1]]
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
