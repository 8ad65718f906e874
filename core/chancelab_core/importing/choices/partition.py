"""Dealing rows into training, validation and sealed sets, each with its share of both labels."""

import math
import re

import numpy as np

from chancelab_core.importing.cells import cell_text
from chancelab_core.support.arrays import Flags, Ints
from chancelab_core.support.errors import InputError
from chancelab_core.support.randomness import Purpose, Stream
from chancelab_core.support.translation import tr

Split = tuple[float, float, float]
"""The shares of training, validation and sealed rows."""

ALL_ROWS: Split = (1.0, 0.0, 0.0)
"""Every row trains, and is also what is judged."""
FEWEST_TO_SEAL = 200


def default_split(rows: int) -> Split:
    return (0.6, 0.2, 0.2) if rows >= FEWEST_TO_SEAL else (0.5, 0.5, 0.0)


def parse_split(text: str) -> Split:
    """Shares from the likes of 60/20/20, 0.6,0.2,0.2, 50/50 or 100."""
    parts = re.split(r"[/:;]" if re.search(r"[/:;]", text) else r"\s*,\s*|\s+(?!%)", text.strip())
    numbers = [number.value for number in map(cell_text.number, parts) if number]
    total = sum(numbers)
    whole = any(math.isclose(total, one, rel_tol=0.011) for one in (1, 100))
    if len(numbers) != len(parts) or len(parts) > 3 or not whole:
        raise InputError(
            tr(
                "“{text}” is not a split. Give the training, validation and sealed shares, adding "
                "up to 100, like 60/20/20, 50/50 or 100.",
                text=text,
            )
        )
    training, validation, sealed = (round(value / total, 12) for value in [*numbers, 0, 0][:3])
    return check_split((training, validation, sealed))


def check_split(split: Split) -> Split:
    training, validation, sealed = split
    if split != ALL_ROWS and not (training > 0 and validation > 0 and sealed >= 0):
        raise InputError(
            tr("A split needs both training and validation rows, and no negative share.")
        )
    if not math.isclose(sum(split), 1, abs_tol=1e-6):
        raise InputError(tr("The shares of a split must add up to 100%."))
    return split


def deal(labels: Flags, split: Split, seed: int) -> list[Ints]:
    """The places of each set's rows, in the table's order. Each label needs two rows or more."""
    tickets = Stream(seed, Purpose.SPLIT).uniform(len(labels))
    # Grouping by the first row's label deals the same sets whichever value is called positive.
    alike = labels == labels[0]
    small, large = sorted((np.flatnonzero(alike), np.flatnonzero(~alike)), key=len)
    totals = _ends(len(labels), split[0] * len(labels), (split[0] + split[1]) * len(labels))
    few = _ends(len(small), *(end * len(small) / len(labels) for end in totals))
    many = _ends(len(large), totals[0] - few[0], totals[1] - few[1])
    sets = np.empty(len(labels), np.int8)
    for group, ends in ((small, few), (large, many)):
        drawn = tickets[group]
        last_training, last_validation = np.sort(drawn)[[end - 1 for end in ends]]
        sets[group] = (drawn > last_training).astype(np.int8) + (drawn > last_validation)
    return [np.flatnonzero(sets == place) for place in range(3)]


def _ends(count: int, training: float, validation: float) -> tuple[int, int]:
    """Where training and validation rows end, rounded so that neither set is empty."""
    first = min(max(math.floor(training + 0.5), 1), count - 1)
    return first, min(max(math.floor(validation + 0.5), first + 1), count)
