"""What a typed answer means, and whether it agrees with a key. Lessons and practice share this."""

import math
from fractions import Fraction

from chancelab_core.data.table import fold
from chancelab_core.support import formulas, number_parsing
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import in_every_language, tr

Value = int | float | Fraction | None

_NO_VALUE = ("undefined", "not defined", "0/0")
_INFINITE = ("infinite", "infinity", "inf", "∞")


def meanings(text: str) -> list[Value]:
    """Whatever a number or a formula can mean. `None` is the answer "undefined"."""
    if fold(text) in _NO_VALUE:
        return [None]
    if fold(text) in _INFINITE:
        return [math.inf]
    try:
        return [*number_parsing.readings(text)]
    except InputError:
        for word, meant in (("undefined", None), ("infinite", math.inf)):
            if fold(text) in in_every_language(word):
                return [meant]
        value = formulas.evaluate(text)
    if value is None or math.isinf(value):
        raise InputError(tr("That formula has no value. If you mean so, type “undefined”."))
    return [value]


def agrees(text: str, value: Value, places: int) -> bool:
    """Within half a unit of the last place asked for. A count must be exact."""
    given = _if_readable(text)
    if value is None or math.isinf(value):
        return value in given
    room = 1e-9 if not places and value % 1 == 0 else 0.5 * 10.0**-places + 1e-9
    return any(one is not None and abs(float(one) - float(value)) <= room for one in given)


def is_near(text: str, value: Value) -> bool:
    """Within a twentieth of the key. An answer of 0 is never called near."""
    given = _if_readable(text)
    return bool(value) and any(one and math.isclose(one, value or 0, rel_tol=0.05) for one in given)


def _if_readable(text: str) -> list[Value]:
    try:
        return meanings(text)
    except InputError:
        return []
