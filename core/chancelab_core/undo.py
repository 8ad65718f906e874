"""Undo and redo: two stacks of experiments."""

from collections import deque

from chancelab_core.experiment import Experiment

DEPTH = 100
_MOST_VALUES = (
    20_000_000  # of other data than the newest entry's: about 300 MB with what it derives
)


class UndoStack:
    def __init__(self) -> None:
        self.past: deque[Experiment] = deque(maxlen=DEPTH)
        self.future: list[Experiment] = []

    def push(self, before: Experiment) -> None:
        """Note the experiment as it was before a change."""
        self.past.append(before)
        self.future.clear()
        while self._values_held(before) > _MOST_VALUES:
            self.past.popleft()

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

    def _values_held(self, newest: Experiment) -> int:
        others = {entry.data for entry in self.past} - {newest.data}
        return sum(r.values.size for d in others for r in (d.training, d.validation, d.sealed))
