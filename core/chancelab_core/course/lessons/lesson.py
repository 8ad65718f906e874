"""A lesson as its file gives it: steps of predict, do and explain."""

from dataclasses import dataclass, field
from typing import Literal

from chancelab_core.course.lessons.step_setup import State

LETTERS = "ABCDEF"


@dataclass(frozen=True)
class Choice:
    text: str
    right: bool = False
    say: str = ""
    """Feedback for those who pick it."""


@dataclass(frozen=True)
class Slip:
    """A usual wrong answer: a given value, or a quantity, perhaps in another state."""

    say: str
    value: str = ""
    key: str = ""
    state: State = field(default_factory=dict)


@dataclass(frozen=True)
class Bound:
    key: str
    least: float | None = None
    most: float | None = None


@dataclass(frozen=True, eq=False)
class Step:
    title: str
    page: str = ""
    text: str = ""
    start: State = field(default_factory=dict)
    # Predict
    ask: str = ""
    key: str = ""
    places: int = 2
    slips: tuple[Slip, ...] = ()
    choices: tuple[Choice, ...] = ()
    written: bool = False
    cover: tuple[str, ...] = ()
    hint: str = ""
    working: str = ""
    # Do
    do: str = ""
    point: tuple[str, ...] = ()
    goal: State = field(default_factory=dict)
    until: tuple[Bound, ...] = ()
    event: Literal["cancel", "seal"] | None = None
    # Explain
    explain: str = ""

    @property
    def marked(self) -> bool:
        return bool(self.key or self.choices)

    @property
    def lettered(self) -> dict[str, Choice]:
        return dict(zip(LETTERS, self.choices, strict=False))

    @property
    def texts(self) -> dict[str, str]:
        """Those that may have figures put in, by the name of their field."""
        return {n: getattr(self, n) for n in ("text", "ask", "hint", "working", "do", "explain")}

    @property
    def checked(self) -> bool:
        """Whether the lab can tell when the action has been carried out."""
        return bool(self.goal or self.until or self.event)

    @property
    def needs(self) -> set[str]:
        """The controls that the action calls for, whatever else is fixed or hidden."""
        names = {*self.point, *self.goal, *(bound.key for bound in self.until)}
        return names | {"seal"} if self.event == "seal" else names


@dataclass(frozen=True, eq=False)
class Lesson:
    title: str
    steps: tuple[Step, ...]
    minutes: int = 5
    start: State = field(default_factory=dict)
    defaults: State = field(default_factory=dict)
    """Like `start`, but an assignment's fixed settings go before these."""
    project: bool = False
    """The experiment is the learner's to steer, and is kept from step to step."""
    pace: float = 0.0
    """The least number of seconds that a batch lasts."""

    @property
    def opens_seal(self) -> bool:
        return any(step.event == "seal" for step in self.steps)


def step_id(lesson: str, place: int) -> str:
    return f"{lesson}/{place + 1}"
