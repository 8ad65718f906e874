"""Which widgets must go, for a page to show only some of its parts."""

from collections.abc import Iterator, Sequence

from PySide6.QtWidgets import QLayout, QWidget

from chancelab.page.base import Page
from chancelab.widgets.cards import Card


def absent(page: Page) -> set[QWidget]:
    """Under a lesson's step, a card keeps its title if it keeps a part, and its note if asked."""
    kept = {page.parts[name] for name in page.only if name in page.parts} | {page.flattery}
    kept |= {one for name in page.only for one in page.companions.get(name, ())}
    noted = [page.parts.get(name.removesuffix(".note")) for name in page.only if "." in name]
    return all_but(page, kept, noted)


def all_but(page: Page, wanted: set[QWidget], noted: Sequence[QWidget | None] = ()) -> set[QWidget]:
    """The fewest widgets to hide. The cards round the `noted` parts keep their notes."""
    kept = set(wanted)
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
