"""Collecting garbage on the GUI thread alone: on a worker, it would destroy Qt objects there."""

import gc

from PySide6.QtCore import QObject, QTimer


def collect_on_this_thread(owner: QObject) -> None:
    gc.disable()
    timer = QTimer(owner, interval=1_000)
    timer.timeout.connect(_collect_what_is_due)
    timer.start()


def _collect_what_is_due() -> None:
    counts, thresholds = gc.get_count(), gc.get_threshold()
    for generation in range(3):
        if counts[generation] <= thresholds[generation]:
            break
        gc.collect(generation)
