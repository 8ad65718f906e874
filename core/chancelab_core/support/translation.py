"""Text for people goes through gettext. Write whole sentences, with named places for the values."""

import io
import re
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache
from gettext import GNUTranslations, NullTranslations

from chancelab_resources import catalogues


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str
    """What it calls itself."""
    decimal: str = ","
    thousands: str = "\N{NARROW NO-BREAK SPACE}"
    """As in schoolbooks. With a point, a count copied as 1.500 would be read as one and a half."""


ENGLISH = Language("en", "English", ".", ",")
LANGUAGES = {
    one.code: one
    for one in (
        ENGLISH,
        Language("de", "Deutsch"),
        Language("es", "Español"),
        Language("fr", "Français"),
    )
}
EXAMPLE = "example"
"""The context of the words in the lab's own tables and stories."""

Voice = tuple[Language, NullTranslations]


class _Thread(threading.local):
    voice: Voice | None = None
    uses = 0


_thread = _Thread()
_voice: Voice = (ENGLISH, NullTranslations())


@cache
def catalogue_of(language: Language) -> NullTranslations:
    compiled = None if language is ENGLISH else catalogues.compiled(language.code)
    return GNUTranslations(io.BytesIO(compiled)) if compiled else NullTranslations()


def use(language: Language, catalogue: NullTranslations | None = None) -> None:
    """Text and numbers made from now on are in this language."""
    global _voice
    _voice = language, catalogue or catalogue_of(language)


@contextmanager
def speaking(language: Language) -> Iterator[None]:
    """Another language for a while, on this thread alone."""
    before, _thread.voice = _thread.voice, (language, catalogue_of(language))
    try:
        yield
    finally:
        _thread.voice = before


def voice() -> Voice:
    """The language in use, and its catalogue."""
    _thread.uses += 1
    return _thread.voice or _voice


def language() -> Language:
    return voice()[0]


def uses() -> int:
    """How often this thread has consulted the language. A cache tells by it what holds text."""
    return _thread.uses


def tr(message: str, /, **places: object) -> str:
    """The message in the user's language, with each {place} filled in."""
    return _filled(voice()[1].gettext(message) if message else "", places)


def tr_in(context: str, message: str, /, **places: object) -> str:
    """For English that has two meanings. The context tells the translator which this is."""
    return _filled(voice()[1].pgettext(context, message), places)


def tr_plural(one: str, many: str, count: int, /, **places: object) -> str:
    return _filled(voice()[1].ngettext(one, many, count), places)


def _filled(text: str, places: dict[str, object]) -> str:
    if not places:
        return text
    return text.format_map({k: v.read() if isinstance(v, Word) else v for k, v in places.items()})


@cache
def in_every_language(message: str, context: str = "") -> frozenset[str]:
    """For a word that is typed: it must mean the same whatever language reads it later."""
    every = map(catalogue_of, LANGUAGES.values())
    return frozenset(
        (one.pgettext(context, message) if context else one.gettext(message)).casefold()
        for one in every
    )


@dataclass(frozen=True)
class Phrase:
    """A message that is written before the language is known. Call it to get the text."""

    source: str

    def __call__(self, **places: object) -> str:
        return tr(self.source, **places)

    def __str__(self) -> str:
        return self()


class Word(str):
    """A name in the lab's own data. It is saved and compared in English, and `shown` translated."""

    __slots__ = ()

    def read(self) -> str:
        return tr_in(EXAMPLE, str(self))


class Negation(Word):
    """The name "not a", of the class that holds all but a."""

    __slots__ = ()

    def read(self) -> str:
        return tr("not {positive}", positive=self.removeprefix("not "))


def shown(name: str) -> str:
    """A name as the user reads it. One of the user's own is never translated."""
    return name.read() if isinstance(name, Word) else name


def separator() -> str:
    """What stands between numbers: a comma, unless that is the decimal mark."""
    return "; " if language().decimal == "," else ", "


def in_a_row(items: Iterable[str]) -> str:
    """ "a, b, c", or with semicolons if the items hold decimal commas."""
    texts = [*map(shown, items)]
    return (separator() if any(re.search(r"\d,\d", one) for one in texts) else ", ").join(texts)


def listed(items: Sequence[str]) -> str:
    """ "a, b and c"."""
    if len(items) < 2:
        return in_a_row(items)
    return tr("{first} and {last}", first=in_a_row(items[:-1]), last=items[-1])
