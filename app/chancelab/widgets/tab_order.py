"""The order in which Tab moves: as the layouts read, not as the widgets were made."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QApplication, QDialog, QLayout, QScrollArea, QWidget


class OrderedDialog(QDialog):
    def focusNextPrevChild(self, forward: bool) -> bool:
        return step(self, forward) or super().focusNextPrevChild(forward)


def stops(widget: QWidget) -> Iterator[QWidget]:
    """Everything within that Tab can reach. Of a segmented control, that is its chosen button."""
    if not widget.isVisible() or not widget.isEnabled():
        return
    group = widget.group() if isinstance(widget, QAbstractButton) else None
    if group and group.checkedButton():
        if group.checkedButton() is widget:
            yield widget
    elif widget.focusPolicy() & Qt.FocusPolicy.TabFocus and not widget.focusProxy():
        yield widget
    else:
        for child in children(widget):
            yield from stops(child)


def step(within: QWidget, forward: bool) -> bool:
    order, present = list(stops(within)), QApplication.focusWidget()
    places = [
        i for i, w in enumerate(order) if present and (w is present or w.isAncestorOf(present))
    ]
    if not places:
        return False
    target = order[(places[0] + (1 if forward else -1)) % len(order)]
    target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    parent = target.parentWidget()
    while parent:
        if isinstance(parent, QScrollArea):
            parent.ensureWidgetVisible(target, 10, 10)
        parent = parent.parentWidget()
    return True


def children(widget: QWidget) -> list[QWidget]:
    if layout := widget.layout():
        return list(_laid_out(layout))
    inside = [child for child in widget.children() if isinstance(child, QWidget)]
    return [child for child in inside if not child.isWindow()]


def _laid_out(layout: QLayout) -> Iterator[QWidget]:
    for place in range(layout.count()):
        item = layout.itemAt(place)
        if item and (widget := item.widget()):
            yield widget
        elif item and (inner := item.layout()):
            yield from _laid_out(inner)
