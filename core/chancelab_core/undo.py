"""Undo and redo: two stacks of experiments."""

from collections import deque

from chancelab_core.experiment import Experiment

DEPTH = 100
_MOST_BYTES = 160 * 2**20  # of rows other than the newest entry's; what is derived doubles it


class UndoStack:
    def __init__(self) -> None:
        self.past: deque[Experiment] = deque(maxlen=DEPTH)
        self.future: list[Experiment] = []

    def push(self, before: Experiment) -> None:
        """Note the experiment as it was before a change."""
        self.past.append(before)
        self.future.clear()
        held = before.arrays
        allowed = sum(held.values()) + _MOST_BYTES
        for kept, entry in enumerate(reversed(self.past)):
            held |= entry.arrays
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
