"""What a lesson knows of a figure."""

from collections.abc import Callable
from dataclasses import dataclass

from chancelab_core.course.answers import Value
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.worked_examples import WorkedExamples


@dataclass(frozen=True)
class Quantity:
    meaning: str
    of: Callable[[Experiment], Value]
    chance: bool = False
    """It lies between 0 and 1, so 73 can only be a percentage that lacks its sign."""
    same_for_all: bool = False
    """It belongs to a worked example, and does not depend on the rows."""
    scaled: bool = False
    """With a table it is of the scaled inputs, unlike the weights in the header."""


def worked(meaning: str, of: Callable[[WorkedExamples], Value], chance: bool = False) -> Quantity:
    return Quantity(meaning, lambda e: of(e.examples), chance, same_for_all=True)
