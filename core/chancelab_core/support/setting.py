"""A value that the user can set. It is declared once, as a field of a frozen dataclass.

    bins: Setting[int] = Setting(5, Limit(Phrase("The number of bins"), 1, 100, whole=True))

On an instance, `settings.bins` is the number. On the class, `Settings.bins` is the setting itself,
and `Settings.bins.to(10)` is a change whose type mypy checks.
"""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Generic, Self, TypeVar, cast, overload

from chancelab_core.support.limits import Limit
from chancelab_core.support.translation import Phrase

_T = TypeVar("_T")


class Setting(Generic[_T]):
    name: str
    """What saved files, lesson files and a page's parts call it."""
    group: type

    def __init__(
        self,
        default: _T | Callable[[], _T],
        limit: Limit | None = None,
        label: Phrase | None = None,
    ) -> None:
        self._default, self.limit, self._label = default, limit, label

    @property
    def default(self) -> _T:
        return self._default() if callable(self._default) else self._default

    @property
    def range(self) -> Limit:
        assert self.limit, f"{self.name} is not a number"
        return self.limit

    @property
    def label(self) -> str:
        return (self._label or self.range.what)()

    def to(self, value: _T) -> "Change":
        return Change(self, value)

    def __set_name__(self, group: type, name: str) -> None:
        self.group, self.name = group, name

    @overload
    def __get__(self, instance: None, group: type) -> Self: ...

    @overload
    def __get__(self, instance: object, group: type) -> _T: ...

    def __get__(self, instance: object, group: type) -> Self | _T:
        return self if instance is None else cast(_T, instance.__dict__[self.name])

    def __set__(self, instance: object, value: _T) -> None:
        """Only the dataclass's constructor gets here. It passes the setting itself as the default."""
        instance.__dict__[self.name] = (
            self.default if isinstance(value, Setting) else self.checked(value)
        )

    def checked(self, value: Any) -> Any:
        """A number within its range, and of the very type that a saved file must hold."""
        if self.limit is None or (value is None and self._default is None):
            return value
        self.limit.check(value)
        exact = isinstance(self._default, Fraction)
        return Fraction(value) if exact else int(value) if self.limit.whole else float(value)


@dataclass(frozen=True)
class Change:
    setting: Setting[Any]
    value: Any


def settings_of(group: type) -> list[Setting[Any]]:
    return [one for one in vars(group).values() if isinstance(one, Setting)]
