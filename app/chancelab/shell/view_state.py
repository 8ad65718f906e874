"""What the user has chosen that is in no document, and must outlive a change of look."""

from collections.abc import Iterator

from PySide6.QtWidgets import QAbstractButton, QWidget

from chancelab.shell.workspace import Workspace
from chancelab.widgets.controls import Choice, Segmented
from chancelab.widgets.grid import Grid
from chancelab.widgets.numbers import Field, NumberField


class ViewState:
    """Half-typed text, the focus, and the views and rows chosen on the page."""

    def __init__(self, workspace: Workspace) -> None:
        page, self._key = workspace.page, workspace.key
        self._focused = _place_of(workspace.window().focusWidget())
        self._typed = {field.accessibleName(): field.text() for field in _text_fields(workspace)}
        self._chosen = [(_place_of(one), one.value()) for one in _choices(page)]
        self._ticked = {_place_of(one): one.isChecked() for one in _toggles(page)}
        self._rows = {
            grid.accessibleName(): rows[0].row()
            for grid in page.findChildren(Grid)
            if (rows := grid.selectionModel().selectedRows())
        }

    def restore(self, workspace: Workspace) -> None:
        """Whatever is in the document is already as it was, so nothing here can change that."""
        for field in _text_fields(workspace):
            field.setText(field.text() or self._typed.get(field.accessibleName(), ""))
        if workspace.key != self._key:
            return
        for one, (place, value) in zip(_choices(workspace.page), self._chosen, strict=False):
            if _place_of(one) == place and value is not None and one.value() != value:
                one.show_value(value)
                if one.value() == value:
                    one.chosen.emit(value)
        for toggle in _toggles(workspace.page):
            if self._ticked.get(_place_of(toggle), toggle.isChecked()) != toggle.isChecked():
                toggle.click()
        for grid in workspace.page.findChildren(Grid):
            row = self._rows.get(grid.accessibleName())
            if row is not None and not grid.selectionModel().isRowSelected(row):
                grid.selectRow(row)

    def give_focus(self, workspace: Workspace) -> None:
        for widget in workspace.findChildren(QWidget) if self._focused else ():
            if _place_of(widget) == self._focused:
                widget.setFocus()
                break


def _place_of(widget: QWidget | None) -> tuple[type, str] | None:
    """What tells a control from the others, and finds its twin in a new workspace."""
    name = widget.accessibleName() if widget else ""
    return (type(widget), name) if name else None


def _choices(page: QWidget) -> Iterator[Segmented | Choice]:
    for one in page.findChildren(QWidget):
        if isinstance(one, Choice) or (isinstance(one, Segmented) and one.buttons):
            yield one


def _toggles(page: QWidget) -> Iterator[QAbstractButton]:
    for one in page.findChildren(QAbstractButton):
        if one.isCheckable() and one.accessibleName() and not isinstance(one.parent(), Segmented):
            yield one


def _text_fields(workspace: Workspace) -> list[Field]:
    """Those whose text, such as a name or a guess, may not be in the document yet."""
    return [one for one in workspace.findChildren(Field) if not isinstance(one, NumberField)]
