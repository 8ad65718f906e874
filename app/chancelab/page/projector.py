"""How anything in the window puts a page on the projector."""

from typing import Protocol, runtime_checkable

from PySide6.QtCore import QObject


@runtime_checkable
class _Projecting(Protocol):
    def project(self, key: str) -> None: ...


def show_on_projector(within: QObject, key: str) -> None:
    """`within` is the window, or anything that it owns. A modal dialog should then close itself."""
    owner: QObject | None = within
    while owner:
        if isinstance(owner, _Projecting):
            owner.project(key)
            return
        owner = owner.parent()
    raise LookupError("Nothing that owns this object can project a page.")
