"""What practising does to the learner's record, and what the record says is mastered."""

import secrets
from dataclasses import replace

from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.document.document import Document
from chancelab_core.document.learner_record import Record
from chancelab_core.document.practice_record import Attempt, SkillRecord

MASTERY = 3
"""So many problems running, right first time with no help, master a skill."""
_MIXED = 4


def streak(record: Record, skill: str) -> int:
    return record.practice.of(skill).streak


def is_mastered(record: Record, skill: str) -> bool:
    return streak(record, skill) >= MASTERY


def solved_unaided(record: Record, skill: str) -> int:
    """How many problems were ever right first time, with no help."""
    return record.practice.of(skill).solved_unaided


def next_in_mix(record: Record, after: str = "") -> str | None:
    """A few skills take turns, those begun first. As one is mastered, the next in the course joins."""
    left = [skill for skill in SKILLS if not is_mastered(record, skill)]
    mixed = sorted(left, key=lambda skill: skill not in record.practice.skills)[:_MIXED]
    order = list(SKILLS)
    start = order.index(after) + 1 if after else 0
    return next((skill for skill in order[start:] + order[:start] if skill in mixed), None)


def begin(document: Document, skill: str) -> Document:
    """Go on to the skill's next problem, unless the one on show is not yet finished."""
    practice = document.record.practice
    if practice.seed is None:
        seed = document.assignment.data.seed if document.assignment else secrets.randbits(32)
        document = document.with_record(practice=replace(practice, seed=seed))
    now = practice.of(skill)
    if now.attempt.finished:
        now = replace(now, number=now.number + 1, attempt=Attempt())
    return _with(document, skill, now)


def record_answer(document: Document, skill: str, text: str, right: bool) -> Document:
    now = document.record.practice.of(skill)
    if now.attempt.finished:
        return document
    unaided = right and now.attempt.unaided
    after = SkillRecord(
        number=now.number,
        attempt=replace(now.attempt, latest=text, solved=right, unaided=unaided),
        streak=now.streak + 1 if unaided else 0,
        solved_unaided=now.solved_unaided + unaided,
    )
    return _with(document, skill, after)


def record_help(document: Document, skill: str) -> Document:
    """The hint, and then the working. Once a problem is finished, looking costs nothing."""
    now = document.record.practice.of(skill)
    if now.attempt.finished:
        return document
    hinted = now.attempt.shown == "hint"
    attempt = replace(now.attempt, shown="working" if hinted else "hint", unaided=False)
    return _with(document, skill, replace(now, attempt=attempt, streak=0))


def _with(document: Document, skill: str, now: SkillRecord) -> Document:
    practice = document.record.practice
    return document.with_record(practice=replace(practice, skills=practice.skills | {skill: now}))
