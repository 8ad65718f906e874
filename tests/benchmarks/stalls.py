"""How long the window stands still while something goes on."""

import time
from itertools import pairwise

from PySide6.QtCore import QTimer


def longest_and_total(act, settle):
    """In milliseconds: the longest wait of a 2 ms timer, and the time that it all took."""
    beats, timer = [time.perf_counter()], QTimer(interval=2)
    timer.timeout.connect(lambda: beats.append(time.perf_counter()))
    timer.start()
    act()
    settle()
    timer.stop()
    beats.append(time.perf_counter())
    return 1000 * max(b - a for a, b in pairwise(beats)), 1000 * (beats[-1] - beats[0])
