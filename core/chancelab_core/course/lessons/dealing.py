"""Which rows a student gets, and which of them a lesson's final test may use."""

from contextlib import suppress
from dataclasses import replace

import numpy as np

from chancelab_core.course.lessons.step_setup import ROWS
from chancelab_core.data import synthetic
from chancelab_core.data.dataset import Data
from chancelab_core.document.assignment import Assignment, Basis
from chancelab_core.document.lesson import Lesson, State
from chancelab_core.importing.prepare import resplit
from chancelab_core.support.errors import InputError

_MOST_DEALS = 2_000


def deal_rows(data: Data, seed: int) -> Data:
    """Another draw from the same truth, or another split of the same table."""
    if data.truth:
        return synthetic.redrawn(data, seed=seed)
    # A split in which no feature varies among the training rows is passed over for the next.
    for attempt in range(_MOST_DEALS):
        with suppress(InputError):
            return resplit(data, (seed + attempt) % 2**32)
    return resplit(data, seed)


def own_rows(assignment: Assignment, data: Data) -> Data:
    """For the student's own experiment: without the sealed rows that lessons will open."""
    return _with_share_of_sealed(data, 0, table_testers(assignment))


def lesson_rows(
    lesson: Lesson, state: State, data: Data, basis: Basis, assignment: Assignment | None
) -> Data:
    """A lesson that opens the seal must not show the sealed rows of the student's own experiment."""
    if lesson.draw is None:
        return data
    seed = (data.seed + 100_000 + lesson.draw % 900_000) % 2**32
    if not data.truth and state.keys() & ROWS:
        return basis.rows(seed)
    testers = table_testers(assignment) if assignment else []
    if lesson in testers:
        return _with_share_of_sealed(data, 1 + testers.index(lesson), testers)
    return deal_rows(data, seed)


def table_testers(assignment: Assignment) -> list[Lesson]:
    """The lessons that open a seal on the teacher's table."""
    if assignment.data.truth or assignment.basis.splits_afresh:
        return []
    return [
        lesson
        for lesson in assignment.lessons.values()
        if lesson.draw is not None and not (lesson.defaults | lesson.start).keys() & ROWS
    ]


def _with_share_of_sealed(data: Data, place: int, testers: list[Lesson]) -> Data:
    if not testers:
        return data
    share = np.arange(place, len(data.sealed), 1 + len(testers))
    return replace(data, sealed=data.sealed.take(share))
