"""What an assignment asks for beside its lessons: the report's prompts, and practice."""

from collections.abc import Sequence

from chancelab_core.course.classroom import correcting
from chancelab_core.course.practice import progress
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.document.assignment import Assignment
from chancelab_core.document.learner_record import Record
from chancelab_core.document.report_prompts import PROMPTS
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr


def prompts(
    standard: Sequence[str], own: Sequence[str], earlier: Assignment | None = None
) -> dict[str, str]:
    """Some of the lab's, by key, and then the teacher's. One that is reworded keeps its key."""
    for key in standard:
        if key not in PROMPTS:
            raise InputError(
                tr(
                    "There is no prompt “{key}”. Choose from: {items}.",
                    key=key,
                    items=", ".join(PROMPTS),
                )
            )
    texts = [text.strip() for text in own if text.strip()]
    if earlier:
        keys = correcting.kept_ids(texts, own_prompts(earlier))
    else:
        keys = [f"own-{number}" for number in range(1, len(texts) + 1)]
    return dict.fromkeys(standard, "") | dict(zip(keys, texts, strict=True))


def own_prompts(assignment: Assignment) -> dict[str, str]:
    return {key: words for key, words in assignment.prompts.items() if words}


def skills(assignment: Assignment | None) -> list[str]:
    """Those that are set, and that this version of the lab has."""
    return [skill for skill in assignment.practice if skill in SKILLS] if assignment else []


def mastered(assignment: Assignment, record: Record) -> tuple[int, int]:
    """How many of the set skills are mastered, and how many were set."""
    wanted = skills(assignment)
    return sum(progress.is_mastered(record, skill) for skill in wanted), len(wanted)
