"""Remembering the results of pure functions for as long as their rows are in use."""

from collections.abc import Callable, Hashable
from functools import wraps
from threading import Lock
from typing import Any, Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary

_Owner = TypeVar("_Owner")
_Result = TypeVar("_Result")
_Rest = ParamSpec("_Rest")


def remembered(
    size: int,
) -> Callable[
    [Callable[Concatenate[_Owner, _Rest], _Result]], Callable[Concatenate[_Owner, _Rest], _Result]
]:
    """Like `lru_cache`, but results go when the first argument does, so old data is freed.

    Keyword arguments, such as `progress`, must not affect the result. The result must not refer
    to the first argument.
    """

    def decorate(
        function: Callable[Concatenate[_Owner, _Rest], _Result],
    ) -> Callable[Concatenate[_Owner, _Rest], _Result]:
        owners: WeakKeyDictionary[Any, dict[Hashable, _Result]] = WeakKeyDictionary()
        lock = Lock()

        @wraps(function)
        def recall(owner: _Owner, /, *rest: _Rest.args, **options: _Rest.kwargs) -> _Result:
            with lock:
                results = owners.setdefault(owner, {})
                if rest in results:
                    results[rest] = results.pop(rest)
                    return results[rest]
            result = function(owner, *rest, **options)
            with lock:
                results[rest] = result
                if len(results) > size:
                    del results[next(iter(results))]
            return result

        return recall

    return decorate
