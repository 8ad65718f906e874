"""Which of a label's values says yes."""

from collections.abc import Sequence

from chancelab_core.data.table import affirmative, fold

_YES_AND_NO = (
    *(("1", "0"), ("1", "-1"), ("yes", "no"), ("true", "false"), ("y", "n"), ("t", "f")),
    *(("+", "-"), ("pos", "neg"), ("positive", "negative"), ("up", "down")),
    *(("sí", "no"), ("si", "no"), ("oui", "non"), ("ja", "nein")),
    *(("verdadero", "falso"), ("vrai", "faux"), ("wahr", "falsch")),
)


def yes_among(values: Sequence[str]) -> str | None:
    """Of two values, the one that clearly says yes. Against 2, a 1 is only a code."""
    spelt = {fold(value): value for value in values}
    for yes, no in _YES_AND_NO:
        if {yes, no} == spelt.keys():
            return spelt[yes]
    coded = "1" in spelt and spelt.keys().isdisjoint(no for _, no in _YES_AND_NO)
    return None if coded else affirmative(values)


def yes_for(value: str) -> str | None:
    """How a label that has this value would say yes: 1 for 0 or 1, yes for no."""
    if any(fold(value) == yes for yes, _ in _YES_AND_NO):
        return value
    return next((yes for yes, no in _YES_AND_NO if fold(value) == no), None)


def opposite(value: str) -> str:
    for yes, no in _YES_AND_NO:
        if fold(value) in (yes, no):
            return no if fold(value) == yes else yes
    return f"not {value}"
