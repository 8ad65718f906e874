"""A lesson as its file gives it: steps of predict, do and explain."""

from dataclasses import dataclass, field
from typing import Any, Literal

from chancelab_core.support.codec import Misfit
from chancelab_core.support.translation import Phrase, tr

LETTERS = "ABCDEF"

State = dict[str, Any]
"""Rows, settings and updates by name, each as a lesson file writes it."""


@dataclass(frozen=True)
class Choice:
    text: str
    right: bool = False
    say: str = ""
    """Feedback for those who pick it."""
    id: str = ""
    """What a saved answer calls it. The letter that the learner sees follows its place."""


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
    near: float = 0.0
    """A learner who falls short by no more than this gets the nudge."""
    nudge: str = ""


@dataclass(frozen=True, eq=False)
class Step:
    title: Phrase
    id: str = ""
    """What its answer is saved under, wherever the step is moved."""
    page: str = ""
    text: str = ""
    start: State = field(default_factory=dict)
    show: tuple[str, ...] = ()
    """The parts that the page keeps to. With none named, it is whole."""
    teaches: tuple[str, ...] = ()
    """The glossary's words that it brings in."""
    skill: str = ""
    """What to practise, for the same question with new numbers."""
    # Predict
    ask: str = ""
    key: str = ""
    places: int = 2
    slips: tuple[Slip, ...] = ()
    choices: tuple[Choice, ...] = ()
    written: bool = False
    cover: tuple[str, ...] = ()
    lock: tuple[str, ...] | None = None
    """The parts that wait for the first answer. With no list, the whole experiment does."""
    hint: str = ""
    working: str = ""
    # Do
    do: str = ""
    point: tuple[str, ...] = ()
    goal: State = field(default_factory=dict)
    until: tuple[Bound, ...] = ()
    status: str = ""
    """How the learner is doing, with the figures of the live experiment."""
    event: Literal["cancel", "seal"] | None = None
    # Explain
    explain: str = ""
    model_answer: str = ""
    answers: str = ""
    """The prompt of the report that this written question already asks."""

    def __post_init__(self) -> None:
        if not 0 <= self.places <= 6:
            raise Misfit(tr("expected 0 to 6."), ("places",))
        if self.choices and not 2 <= len(self.choices) <= len(LETTERS):
            raise Misfit(tr("give 2 to 6."), ("choices",))
        if self.choices and sum(one.right for one in self.choices) != 1:
            raise Misfit(tr("exactly one must be right."), ("choices",))

    @property
    def marked(self) -> bool:
        return bool(self.key or self.choices)

    @property
    def lettered(self) -> dict[str, Choice]:
        return dict(zip(LETTERS, self.choices, strict=False))

    def letter_of(self, saved: str) -> str:
        """A saved answer as the learner sees it. Only a choice differs."""
        removed = "–" if saved in self.lettered else saved  # another choice now has that letter
        return next((letter for letter, one in self.lettered.items() if one.id == saved), removed)

    def id_of(self, shown: str) -> str:
        return self.lettered[shown].id if shown in self.lettered else shown

    @property
    def texts(self) -> dict[str, str]:
        """Those that may have figures put in, by the name of their field."""
        names = ("text", "ask", "hint", "working", "do", "status", "explain", "model_answer")
        return {name: getattr(self, name) for name in names}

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
    title: Phrase
    steps: tuple[Step, ...]
    minutes: int = 5
    start: State = field(default_factory=dict)
    defaults: State = field(default_factory=dict)
    """Like `start`, but an assignment's fixed settings go before these."""
    project: bool = False
    """The experiment is the learner's to steer, and is kept from step to step."""
    pace: float = 0.0
    """The least number of seconds that a batch lasts."""
    any_model: bool = False
    """Otherwise it keeps to logistic regression, trained by updates and unrepaired."""
    hide: tuple[str, ...] = ()
    """Parts and extras that are absent from every page."""
    summary: str = ""
    """What to remember, for the recap."""
    draw: int | None = None
    """A lesson that opens the seal has a sample of its own. This number picks it."""

    def __post_init__(self) -> None:
        if not self.steps:
            raise Misfit(tr("a lesson needs at least one step."), ("steps",))


def step_number(lesson: str, place: int) -> str:
    """What teachers call a step, in options and in the marks."""
    return f"{lesson}/{place + 1}"
