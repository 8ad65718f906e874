"""The one guard for every writer: what would be lost by writing to this path?"""

import os
from collections.abc import Callable
from itertools import compress
from pathlib import Path

from chancelab_core.document.document import Document
from chancelab_core.document.learner_record import Answer, same_name
from chancelab_core.document.report_prompts import Response
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.saving import chancelab_file
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import listed, tr

Recognises = Callable[[bytes], bool]
"""Given the start of a file, says whether it is an earlier output of the kind being written."""

Output = Document | Recognises

_START = 2**24


def at_risk(path: Path, output: Output) -> str:
    """What the file there holds that must not go unasked. Empty if it may be replaced."""
    try:
        if not os.path.isfile(path) or not path.stat().st_size:  # noqa: PTH113 (is_file may raise)
            return ""
        with path.open("rb") as file:
            if not isinstance(output, Document) and output(file.read(_START)):
                return ""
    except OSError:
        return tr("something that cannot be read")
    if not chancelab_file.is_experiment(path):
        return tr("something other than what is being written")
    try:
        parts = chancelab_file.load_parts(path, ["record", "moments", "assignment"])
    except InputError:
        return tr("something that this version of the lab cannot read")
    old = Document(Experiment.start(), **parts)
    if isinstance(output, Document):
        return listed(_assignment_in(old, output) + work_in(old, output))
    nothing = Document(old.experiment)
    return listed(_assignment_in(old, nothing) + work_in(old, nothing)) or tr("an experiment")


def work_in(document: Document, beyond: Document) -> list[str]:
    """The answers, words and moments that one document has and the other lacks, in words."""
    ours, theirs = document.record, beyond.record
    answers = sum(
        answer.has_text and not _keeps(theirs.answers.get(step, Answer()), answer)
        for step, answer in ours.answers.items()
    )
    answers += sum(one.answer.has_text and one not in theirs.earlier for one in ours.earlier)
    written = sum(
        one.answered and one.text != theirs.responses.get(prompt, Response()).text
        for prompt, one in ours.responses.items()
    )
    moments = sum(not any(map(one.repeats, beyond.moments)) for one in document.moments)
    phrases = (
        counted("{count} lesson answer", "{count} lesson answers", answers),
        counted("{count} report answer", "{count} report answers", written),
        counted("{count} pinned moment", "{count} pinned moments", moments),
    )
    return list(compress(phrases, (answers, written, moments)))


def _keeps(new: Answer, old: Answer) -> bool:
    return (new.first, new.latest, new.draft) == (old.first, old.latest, old.draft)


def _assignment_in(old: Document, new: Document) -> list[str]:
    """Only a student's own later copy may replace a hand-in."""
    if old.assignment is None:
        return []
    if not old.is_hand_in:
        return [tr("the assignment “{title}”", title=old.assignment.title)]
    student = old.record.student
    carried_on = new.record.assignment == old.record.assignment
    return (
        []
        if carried_on and same_name(student, new.record.student)
        else [tr("{student}’s hand-in", student=student)]
    )
