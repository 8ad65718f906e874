"""Which quantities each part of each page shows, so that any of them can be a question's key."""

from dataclasses import dataclass

from chancelab_core.course.answers import Value
from chancelab_core.course.lessons import placeholders
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.errors import InputError

SHOWN: dict[str, dict[str, str]] = {}
"""By page and part, the names of its quantities. The first is the part's large number, if any."""


@dataclass(frozen=True)
class Offer:
    name: str
    meaning: str
    value: Value


def offers(page: str, experiment: Experiment) -> list[Offer]:
    """The page's figures that have a value for this model and these rows."""
    found = []
    for name in dict.fromkeys(" ".join(SHOWN.get(page, {}).values()).split()):
        quantity = placeholders.quantity(name)
        try:
            value = quantity.of(experiment)
        except InputError:
            continue
        if value is not None:
            found.append(Offer(name, quantity.meaning, value))
    return found


def parts_showing(page: str, name: str) -> list[str]:
    return [part for part, names in SHOWN.get(page, {}).items() if name in names.split()]
