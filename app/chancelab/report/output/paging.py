"""Sharing strips of content among pages."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtGui import QPainter


@dataclass(frozen=True, eq=False)
class Strip:
    """The least that a page takes: a line of text, a row of a table, or pictures side by side."""

    height: float
    paint: Callable[[QPainter], object]
    """Draws it with its top at 0."""
    gap: float = 0
    """The room above it, unless it starts a page."""
    clings: bool = False
    """It belongs on the same page as the next."""
    header: "Strip | None" = None
    """What to repeat above it if it starts a page."""


def paginate(strips: Sequence[Strip], room: float) -> list[list[tuple[float, Strip]]]:
    """For each page, its strips with their distances from the top."""
    pages: list[list[tuple[float, Strip]]] = []
    used = room
    for group in _groups(strips, room):
        if not pages or used + _height(group) > room:
            pages.append([])
            used = -group[0].gap
            if header := group[0].header:
                pages[-1].append((0, header))
                used += header.height
        for strip in group:
            pages[-1].append((used + strip.gap, strip))
            used += strip.gap + strip.height
    return pages


def _groups(strips: Sequence[Strip], room: float) -> Iterator[list[Strip]]:
    """Strips that cling together, as far as one page can hold them."""
    group: list[Strip] = []
    for strip in strips:
        if group:
            header = group[0].header.height if group[0].header else 0
            if not group[-1].clings or header + _height([*group, strip]) > room:
                yield group
                group = []
        group.append(strip)
    if group:
        yield group


def _height(strips: Sequence[Strip]) -> float:
    return sum(strip.gap + strip.height for strip in strips)
