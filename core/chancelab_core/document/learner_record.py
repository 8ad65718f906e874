"""What the learner has done. It is saved with the experiment, but undo cannot take it back."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from chancelab_core.document.lesson import Step
from chancelab_core.document.practice_record import Practice
from chancelab_core.document.report_prompts import Response
from chancelab_core.experiment.sealed_set import Opening
from chancelab_core.experiment.seen_tables import SeenTable

_LOOKALIKES = str.maketrans(dict.fromkeys("’‘ʼ`´", "'") | dict.fromkeys("‐‑‒–—−", "-"))


def name_key(name: str) -> str:
    """A name with case and spacing set aside. Students' seeds rest on this: it must not change."""
    folded = unicodedata.normalize("NFKC", name.translate(_LOOKALIKES)).casefold()
    return "".join(c for c in folded if not c.isspace() and unicodedata.category(c) != "Cf")


def same_name(one: str, other: str) -> bool:
    return name_key(one) == name_key(other)


@dataclass(frozen=True)
class Answer:
    """Progress on one step of a lesson."""

    first: str | None = None
    """The first answer given, as typed. It is the one that is marked."""
    latest: str | None = None
    hints: int = 0
    """1 once the hint was taken before answering, 2 once the working was."""
    shown: int = 0
    """The same, but counting help taken after the first answer too."""
    done: bool = False
    """The step's action has been carried out."""
    draft: str = ""
    """What has been typed or chosen, but not yet checked."""
    seen: bool = False
    """Its figure may have been on show before the first answer, as it is after skipping it."""
    practised: int = 0
    """How many problems of its skill had been solved unaided when it was first answered."""

    @property
    def has_text(self) -> bool:
        return bool((self.latest or "").strip() or self.draft)


@dataclass(frozen=True)
class EarlierAnswer:
    """To a question that the lab's own lessons no longer ask."""

    lesson: str
    question: str
    written: bool
    answer: Answer


@dataclass(frozen=True)
class Record:
    looks: dict[str, int] = field(default_factory=dict)
    """For each sample, how often validation has been looked at."""
    openings: dict[str, Opening] = field(default_factory=dict)
    """For each final test that has been opened: see `Document.test`."""
    student: str = ""
    assignment: str = ""
    """The id of the assignment that the student has put their name to."""
    lesson: str = ""
    """The lesson under way, if any."""
    places: dict[str, str] = field(default_factory=dict)
    """For each lesson begun, the id of the step last shown."""
    answers: dict[str, Answer] = field(default_factory=dict)
    """By the lesson's key and the step's id, as in "loss/penalty". A choice is saved as its id."""
    earlier: tuple[EarlierAnswer, ...] = ()
    responses: dict[str, Response] = field(default_factory=dict)
    tables: tuple[SeenTable, ...] = ()
    """The tables that have been in this file, with the rows of them that were on show."""
    practice: Practice = field(default_factory=Practice)

    def answer(self, lesson: str, step: Step) -> Answer:
        """As the learner sees it: with a choice as its letter."""
        return _respelled(self.answers.get(f"{lesson}/{step.id}", Answer()), step.letter_of)

    def with_answer(self, lesson: str, step: Step, answer: Answer) -> "Record":
        saved = {f"{lesson}/{step.id}": _respelled(answer, step.id_of)}
        return replace(self, answers=self.answers | saved)


def _respelled(answer: Answer, spell: Callable[[str], str]) -> Answer:
    first, latest = answer.first and spell(answer.first), answer.latest and spell(answer.latest)
    return replace(answer, first=first, latest=latest, draft=spell(answer.draft))
