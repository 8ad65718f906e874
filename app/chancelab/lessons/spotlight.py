"""Which widgets must go, for a page to show only the parts that a step names."""

from collections.abc import Iterator

from PySide6.QtWidgets import QLayout, QWidget

from chancelab.page.base import Page
from chancelab.widgets.cards import Card


def absent(page: Page) -> set[QWidget]:
    """A card keeps its title if it keeps a part, and its note only if that is asked for."""
    kept = {page.parts[name] for name in page.only if name in page.parts} | {page.flattery}
    noted = [page.parts.get(name.removesuffix(".note")) for name in page.only if "." in name]
    holders = {holder for part in kept for holder in _around(part, page)}
    for card in holders:
        if isinstance(card, Card):
            kept.add(card.title)
            if any(part and card.isAncestorOf(part) for part in noted):
                kept.add(card.note)
    opened = (one for one in holders if kept.isdisjoint([one, *_around(one, page)]))
    inside = {widget for holder in opened for widget in _laid_out(holder.layout())}
    return inside - kept - holders


def _around(part: QWidget, page: Page) -> Iterator[QWidget]:
    holder = part.parentWidget()
    while holder and holder is not page:
        yield holder
        holder = holder.parentWidget()


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for item in map(layout.itemAt, range(layout.count())) if layout else ():
        if item and (widget := item.widget()):
            yield widget
        elif item:
            yield from _laid_out(item.layout())
