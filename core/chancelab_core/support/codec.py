"""Frozen values to plain JSON or TOML data and back, checked against their annotations."""

import dataclasses
import math
import re
from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import cache
from types import NoneType, UnionType
from typing import Any, Literal, NewType, TypeVar, Union, cast, get_args, get_origin, get_type_hints

import numpy as np
from numpy.typing import NDArray

from chancelab_core.support import number_parsing
from chancelab_core.support.errors import InputError
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import Phrase

_T = TypeVar("_T")
Unbounded = NewType("Unbounded", float)
"""A number that may be infinite, as a loss can be."""
_SAVED_FRACTION = re.compile(
    r"-?[0-9]{1,1000}/[1-9][0-9]{0,1000}"
)  # no fraction that can be typed is this long
_KINDS = {
    int: "a whole number",
    str: "text",
    bool: "true or false",
    list: "a list",
    dict: "a table",
}


class Misfit(InputError):
    """Data that does not fit its type, with the path to the place."""

    def __init__(self, problem: str, place: tuple[str | int, ...] = ()) -> None:
        words = "".join(f" {p + 1}" if isinstance(p, int) else f", {p}" for p in place).strip(", ")
        super().__init__(f"{words}: {problem}" if words else problem)
        self.problem, self.place = problem, place


class Fetch:
    """Where arrays and other values that were stored by name come from.

    Values that hold the very same arrays are built once.
    """

    def __init__(
        self, array: Callable[[str], NDArray[Any]], other: Callable[[str], Any] | None = None
    ) -> None:
        self.array, self.other = array, other
        self.built: dict[tuple[type, str], Any] = {}


def encode(
    value: Any,
    store: Callable[[NDArray[Any]], str] | None = None,
    names: Mapping[int, str] | None = None,
) -> Any:
    """Plain data for a value. Each array goes to `store`, which gives it a name.

    A dataclass value whose `id` is in `names` is written as that name alone.
    """

    def plain(value: Any) -> Any:
        if isinstance(value, float) and math.isinf(value):
            return "inf"
        if isinstance(value, Phrase):
            return value.source
        if isinstance(value, Fraction):
            return f"{value.numerator}/{value.denominator}"
        if isinstance(value, np.ndarray) and store:
            return store(value)
        if isinstance(value, tuple | list):
            return [plain(item) for item in value]
        if isinstance(value, dict):
            return {key: plain(item) for key, item in value.items()}
        if names and id(value) in names:
            return names[id(value)]
        if dataclasses.is_dataclass(value):
            return {f.name: plain(getattr(value, f.name)) for f in dataclasses.fields(value)}
        return value

    return plain(value)


def decode(kind: type[_T], data: Any, fetch: Fetch | None = None) -> _T:
    """The value of that type, or an error that names the place. Nothing in the data is run."""
    return cast(_T, _decode(kind, data, fetch))


@cache
def field_types(kind: type) -> dict[str, Any]:
    hints = get_type_hints(kind)
    types = {field.name: hints[field.name] for field in dataclasses.fields(kind)}
    return {n: get_args(t)[0] if get_origin(t) is Setting else t for n, t in types.items()}


def _decode(kind: Any, data: Any, fetch: Fetch | None) -> Any:
    if kind is int and type(data) is int and abs(data) < 2**63:
        return data
    if kind is Unbounded:
        return math.inf if data == "inf" else _decode(float, data, fetch)
    if kind is float:
        if type(data) not in (int, float) or not abs(data) < 1e308:
            raise Misfit("expected a number.")
        return float(data)
    if kind is int and type(data) is int:
        raise Misfit("the number is too large.")
    if kind in (int, str, bool):
        return _expect(kind, data)
    if kind is Phrase:
        return Phrase(_expect(str, data))
    if kind is Any:
        return data
    if kind is Fraction:
        return (
            Fraction(data)
            if _SAVED_FRACTION.fullmatch(str(data))
            else number_parsing.parse(str(data))
        )
    if dataclasses.is_dataclass(kind):
        if isinstance(data, str) and fetch and fetch.other:
            return fetch.other(data)
        return _decode_value(cast(type, kind), _expect(dict, data), fetch)
    origin, parts = get_origin(kind), get_args(kind)
    if origin in (Union, UnionType):
        return (
            None
            if data is None and NoneType in parts
            else _decode(_member(parts, data), data, fetch)
        )
    if origin is Literal:
        if data not in parts:
            raise Misfit(f"expected one of: {', '.join(parts)}.")
        return data
    if origin is dict:
        return {key: _at(key, parts[1], item, fetch) for key, item in _expect(dict, data).items()}
    if origin is tuple:
        items = _expect(list, data)
        kinds = parts[:1] * len(items) if parts[-1] is ... else parts
        if len(kinds) != len(items):
            raise Misfit(f"expected {len(kinds)} values.")
        return tuple(_at(i, kinds[i], item, fetch) for i, item in enumerate(items))
    return _decode_array(get_args(parts[-1])[0], data, fetch)


def _member(union: tuple[Any, ...], data: Any) -> Any:
    """Among several dataclasses, the one whose field `kind` has the value that the data gives."""
    members = [one for one in union if one is not NoneType]
    if len(members) == 1:
        return members[0]
    by_name = {get_args(field_types(one)["kind"])[0]: one for one in members}
    name = _expect(dict, data).get("kind")
    if not isinstance(name, str) or name not in by_name:
        raise Misfit(f"expected one of: {', '.join(by_name)}.", ("kind",))
    return by_name[name]


def _decode_array(dtype: type, data: Any, fetch: Fetch | None) -> NDArray[Any]:
    """By its name or, as a migration writes one, as a list of numbers."""
    if isinstance(data, list) and dtype is np.float64:
        return np.array(_decode(tuple[float, ...], data, None), dtype)
    array = fetch.array(_expect(str, data)) if fetch else None
    if array is None or array.dtype != dtype:
        raise Misfit("expected an array of another kind.")
    return array


def _decode_value(kind: type, data: dict[str, Any], fetch: Fetch | None) -> Any:
    if not fetch or "__eq__" in vars(kind):
        return _decode_fields(kind, data, fetch)
    key = (kind, repr(data))  # such a value is compared by identity, so sharing must survive
    if key not in fetch.built:
        fetch.built[key] = _decode_fields(kind, data, fetch)
    return fetch.built[key]


def _decode_fields(kind: type, data: dict[str, Any], fetch: Fetch | None) -> Any:
    types = field_types(kind)
    for name in data:
        if name not in types:
            raise Misfit(f"“{name}” is not known here. Choose from: {', '.join(types)}.")
    for field in dataclasses.fields(kind) if len(data) < len(types) else ():
        # A saved file gives every field, so that it never rests on a default that may change.
        required = fetch is not None or field.default is field.default_factory
        if required and field.name not in data:
            raise Misfit(f"“{field.name}” is missing.")
    plain = _taken_as_given(kind)
    return kind(
        **{
            name: item if (name, type(item)) in plain else _at(name, types[name], item, fetch)
            for name, item in data.items()
        }
    )


@cache
def _taken_as_given(kind: type) -> set[tuple[str, type]]:
    """Each field with the types of data that need no check. Marking reads these by the million."""
    return {
        (name, one)
        for name, hint in field_types(kind).items()
        for one in (get_args(hint) if isinstance(hint, UnionType) else (hint,))
        if one in (str, bool, NoneType)
    }


def _at(step: str | int, kind: Any, data: Any, fetch: Fetch | None) -> Any:
    try:
        return _decode(kind, data, fetch)
    except Misfit as error:
        raise Misfit(error.problem, (step, *error.place)) from None
    except InputError as error:
        raise Misfit(str(error), (step,)) from None


def _expect(kind: type, data: Any) -> Any:
    if type(data) is not kind:
        raise Misfit(f"expected {_KINDS[kind]}.")
    return data
