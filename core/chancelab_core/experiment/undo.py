"""Undo and redo: two stacks of experiments."""

from collections import deque

from chancelab_core.experiment.experiment import Experiment

DEPTH = 100
_MOST_BYTES = 320 * 2**20
"""Of memory for the older entries. The newest is kept whatever its size."""


class UndoStack:
    def __init__(self) -> None:
        self.past: deque[Experiment] = deque(maxlen=DEPTH)
        self.future: list[Experiment] = []

    def push(self, before: Experiment) -> None:
        """Note the experiment as it was before a change."""
        self.past.append(before)
        self.future.clear()
        held = _memory(before)
        allowed = sum(held.values()) + _MOST_BYTES
        for kept, entry in enumerate(reversed(self.past)):
            held |= _memory(entry)
            if sum(held.values()) > allowed:
                self.past = deque(list(self.past)[-kept:], maxlen=DEPTH)
                break

    def undo(self, present: Experiment) -> Experiment:
        if not self.past:
            return present
        self.future.append(present)
        return self.past.pop()

    def redo(self, present: Experiment) -> Experiment:
        if not self.future:
            return present
        self.past.append(present)
        return self.future.pop()


def _memory(experiment: Experiment) -> dict[int, int]:
    """Bytes, by the identity of what holds them: entries share what has not changed."""
    return experiment.arrays | {id(experiment.data): experiment.data.derived_bytes}
