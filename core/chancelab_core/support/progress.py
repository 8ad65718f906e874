"""How long work says how far it is, and how it is stopped."""

from collections.abc import Callable

Progress = Callable[[float], None]
"""Called often with the share done, from 0 to 1. It stops the work by raising `Cancelled`."""


class Cancelled(Exception):
    """The user no longer wants the result."""


def unwatched(share: float) -> None:
    """The progress of work that nobody watches or cancels."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The progress of one stage, which runs from `start` to `end` of the whole."""
    return lambda share: progress(start + share * (end - start))


def never_back(progress: Progress) -> Progress:
    """The same progress, held at the furthest share reported so far."""
    furthest = 0.0

    def report(share: float) -> None:
        nonlocal furthest
        furthest = max(furthest, share)
        progress(furthest)

    return report
