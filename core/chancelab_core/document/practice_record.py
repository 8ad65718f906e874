"""How far the learner has come in practising each skill."""

from dataclasses import dataclass, field
from typing import Literal


@dataclass(frozen=True)
class Attempt:
    """What has happened to the problem on show. It stays until the problem is finished."""

    latest: str = ""
    """The last answer that was checked, as typed."""
    solved: bool = False
    shown: Literal["nothing", "hint", "working"] = "nothing"
    unaided: bool = True
    """There has been no wrong answer and no help before the right answer."""

    @property
    def finished(self) -> bool:
        return self.solved or self.shown == "working"


@dataclass(frozen=True)
class SkillRecord:
    number: int = 0
    """Of the problem on show, counting from 0."""
    attempt: Attempt = field(default_factory=Attempt)
    streak: int = 0
    """How many problems running were right first time, with no help."""
    solved_unaided: int = 0


@dataclass(frozen=True)
class Practice:
    seed: int | None = None
    """Fixed when the first problem is dealt."""
    skills: dict[str, SkillRecord] = field(default_factory=dict)

    def of(self, skill: str) -> SkillRecord:
        return self.skills.get(skill, SkillRecord())
