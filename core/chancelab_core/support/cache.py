"""Remembering the results of pure functions for as long as their rows are in use."""

from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

from chancelab_core.support.translation import Voice, uses, voice

_Owner = TypeVar("_Owner")
_Result = TypeVar("_Result")
_Rest = ParamSpec("_Rest")


def remembered(
    size: int,
) -> Callable[
    [Callable[Concatenate[_Owner, _Rest], _Result]], Callable[Concatenate[_Owner, _Rest], _Result]
]:
    """Like `lru_cache`, but results go when the first argument does, so old data is freed.

    Every argument is part of the key, but for the keyword `progress`, which only watches. The
    result must not refer to the first argument. One that was made with any text or written
    number is kept for that language alone.
    """

    def decorate(
        function: Callable[Concatenate[_Owner, _Rest], _Result],
    ) -> Callable[Concatenate[_Owner, _Rest], _Result]:
        owners: WeakKeyDictionary[Any, dict[Hashable, tuple[_Result, Voice | None]]] = (
            WeakKeyDictionary()
        )
        lock = Lock()

        @wraps(function)
        def recall(owner: _Owner, /, *rest: _Rest.args, **options: _Rest.kwargs) -> _Result:
            key = (rest, frozenset(item for item in options.items() if item[0] != "progress"))
            with lock:
                results = owners.setdefault(owner, {})
                if (kept := results.pop(key, None)) and (not kept[1] or kept[1] == voice()):
                    results[key] = kept
                    return kept[0]
            before = uses()
            result = function(owner, *rest, **options)
            with lock:
                results[key] = result, None if uses() == before else voice()
                if len(results) > size:
                    del results[next(iter(results))]
            return result

        return recall

    return decorate
