"""Sharing work with a second core, which numpy allows while it is busy with a large array."""

from collections.abc import Callable, Iterator, Sequence
from functools import cache
from typing import TYPE_CHECKING, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor

_Item = TypeVar("_Item")
_Result = TypeVar("_Result")

_WORTHWHILE = 2_000_000
"""With fewer numbers than this, waking a thread costs more than it saves."""
_PER_ITEM = 80_000
"""With fewer in each item, the threads mostly wait for each other."""
_ROUND = 16
"""So many items are shared out at a time, so that a caller can stop between them."""


def each(
    work: Callable[[_Item], _Result], items: Sequence[_Item], numbers: int
) -> Iterator[_Result]:
    """Just what `map` gives, in the same order. The items hold so many `numbers` in all."""
    if numbers < max(_WORTHWHILE, _PER_ITEM * len(items)):
        yield from map(work, items)
    else:
        for start in range(0, len(items), _ROUND):
            yield from _shared(work, items[start : start + _ROUND])


def _shared(work: Callable[[_Item], _Result], items: Sequence[_Item]) -> list[_Result]:
    """Whichever thread is free takes the next item, so a busy second core is not waited for."""
    waiting = enumerate(items)

    def take() -> dict[int, _Result]:
        return {place: work(item) for place, item in waiting}

    other = _second_thread().submit(take)
    done = take()
    if not other.cancel():
        done |= other.result()
    return [done[place] for place in range(len(items))]


@cache
def _second_thread() -> "Executor":
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(1)
