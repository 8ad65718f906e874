"""What a teacher has set. It travels whole in the file, so its questions never change."""

from dataclasses import dataclass, field
from typing import Any

from chancelab_core.data.dataset import Data
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import LIMITS

FIXABLE = {
    "rate": "Learning rate",
    "bins": "Number of bins",
    "threshold": "Threshold",
    "cost_fp": "Cost of a false alarm",
    "cost_fn": "Cost of a miss",
    "capacity": "Capacity",
}


@dataclass(frozen=True)
class Control:
    words: str
    names: tuple[str, ...]
    """Of its parts on the pages, and of the settings behind them."""


HIDEABLE = {
    "data": Control(
        "Other rows and imports", ("seed", "scenario", "training_rows", "validation_rows")
    ),
    "truth": Control("Reveal the truth", ("show_truth",)),
    "cheapest": Control("Go to the cheapest", ("cheapest",)),
    "seal": Control("Open the seal", ("seal",)),
    "hints": Control("Hints before answering", ("hints",)),
    "rate": Control("Learning rate", ("rate",)),
    "bins": Control("Number of bins", ("bins",)),
    "threshold": Control("Threshold", ("threshold",)),
    "costs": Control("Costs", ("cost_fp", "cost_fn")),
    "capacity": Control("Capacity", ("capacity",)),
}


@dataclass(frozen=True, eq=False)
class Assignment:
    id: str
    title: str
    data: Data
    """The teacher's rows. In a student's copy, that student's own draw or split of them."""
    lessons: dict[str, Any]
    """By key, each as the plain data of its lesson file."""
    instructions: str = ""
    fixed: dict[str, float] = field(default_factory=dict)
    hidden: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        from chancelab_core.course.lessons import (
            library,  # only a file with an assignment pays for it
        )

        if self.data.predictions:
            raise InputError("An assignment needs rows to train on, not another model’s estimates.")
        for names, known, verb in (
            (self.fixed, FIXABLE, "fixed"),
            (self.hidden, HIDEABLE, "hidden"),
        ):
            for name in names:
                if name not in known:
                    raise InputError(f"“{name}” cannot be {verb}. Choose from: {', '.join(known)}.")
        for name, value in self.fixed.items():
            LIMITS[name].check(value)
        if not library.lessons(self):
            raise InputError("An assignment needs at least one lesson or question.")

    @property
    def settings(self) -> dict[str, float]:
        """The fixed settings, with counts as whole numbers."""
        return {n: int(value) if LIMITS[n].whole else value for n, value in self.fixed.items()}
