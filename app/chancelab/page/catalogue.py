"""The five tabs and their pages, as the resources list them."""

from dataclasses import dataclass
from functools import cache

import chancelab_resources
from chancelab_core.support import codec
from chancelab_core.support.translation import Phrase


@dataclass(frozen=True)
class Rewording:
    """Prompts that take the place of a page's usual ones."""

    question: Phrase | None = None
    about: Phrase | None = None
    try_this: Phrase | None = None


@dataclass(frozen=True)
class PageEntry:
    key: str
    title: Phrase
    controls: tuple[str, ...]
    figures: tuple[str, ...]
    """The names of its parts that a lesson may use."""
    question: Phrase
    about: Phrase
    try_this: Phrase
    topics: tuple[str, ...]
    """Its topics in the reference, the main one first."""
    extras: tuple[str, ...] = ()
    """What is drawn within its parts, but is absent from a step that does not name it."""
    effects: tuple[str, ...] = ()
    """What changes the page for a step that names it. A whole page has none."""
    more: bool = False
    """Guided mode keeps it under More."""
    on_table: Rewording = Rewording()
    on_all_rows: Rewording = Rewording()
    on_other_clues: Rewording = Rewording()
    on_medical_test: Rewording = Rewording()
    on_own_story: Rewording = Rewording()


@dataclass(frozen=True)
class TabEntry:
    title: Phrase
    pages: tuple[PageEntry, ...]


@cache
def tabs() -> tuple[TabEntry, ...]:
    return codec.decode(tuple[TabEntry, ...], chancelab_resources.toml("pages.toml")["tabs"])


@cache
def pages() -> dict[str, PageEntry]:
    return {page.key: page for tab in tabs() for page in tab.pages}


def tab_of(key: str) -> int:
    return next(place for place, tab in enumerate(tabs()) if pages()[key] in tab.pages)
