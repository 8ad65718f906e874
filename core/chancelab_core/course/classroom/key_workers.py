"""Other processes that work out keys for a large class, in which each student's model is trained.

They only save time: any key that they do not give is worked out by whoever asked for it.
"""

import os
import pickle
import signal
import sys
from collections.abc import Sequence
from concurrent.futures import Executor, Future, wait
from functools import lru_cache
from threading import Thread

from chancelab_core.course.answers import Value
from chancelab_core.course.classroom import enrolling
from chancelab_core.course.classroom.class_scenes import ClassScenes
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.document.assignment import Assignment
from chancelab_core.support.progress import Progress

Keys = dict[str, dict[str, Value]]
"""By the student's name, and then by the step's number."""
_MOST = 4


def worth_starting() -> int:
    """How many on this computer."""
    cores = os.cpu_count() or 1
    return 0 if cores < 2 else min(cores, _MOST)


class KeyWorkers:
    """They start when first asked."""

    def __init__(self, assignment: Assignment, count: int) -> None:
        self._assignment, self._count = assignment, count
        self._pool: Executor | None = None
        self._pickled = b""

    def ask(self, names: Sequence[str]) -> Future[Keys] | None:
        if not self._count:
            return None
        try:
            if self._pool is None:
                from concurrent.futures import ProcessPoolExecutor
                from multiprocessing import get_context

                if getattr(sys, "frozen", False):
                    # A bundle's copy must find its libraries afresh: the user's path has been put back.
                    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"
                self._pool = ProcessPoolExecutor(self._count, get_context("spawn"), _serve_parent)
                self._pickled = pickle.dumps(self._assignment)
            return self._pool.submit(_keys, self._pickled, names)
        except (OSError, RuntimeError):  # the system allows no more processes, or one has died
            self._count = 0
            return None

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)


def answer_to(asked: Future[Keys] | None, progress: Progress) -> Keys:
    while asked and wait([asked], 0.1).not_done:
        progress(0)
    return asked.result() if asked and not asked.exception() else {}


def _serve_parent() -> None:
    """It is the parent that is interrupted, and no worker outlives it."""
    from multiprocessing import parent_process

    def follow() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    Thread(target=follow, daemon=True).start()


@lru_cache(1)
def _scenes(pickled: bytes) -> ClassScenes:
    return ClassScenes(pickle.loads(pickled))


def _keys(pickled: bytes, names: Sequence[str]) -> Keys:
    scenes, keys = _scenes(pickled), {}
    own = [number for number in scenes.teachers if number not in scenes.shared]
    for name in names:
        data = enrolling.rows_for(scenes.assignment, name)
        made: dict[str, StepScene] = {}
        keys[name] = {number: scenes.scene(number, data, made).key for number in own}
    return keys
