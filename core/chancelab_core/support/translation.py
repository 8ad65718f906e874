"""Text for people goes through gettext. Write whole sentences, with named places for the values."""

from collections.abc import Sequence
from dataclasses import dataclass
from gettext import NullTranslations

_catalogue = NullTranslations()


def use(catalogue: NullTranslations) -> None:
    """Text made from now on is in this catalogue's language."""
    global _catalogue
    _catalogue = catalogue


def tr(message: str, /, **places: object) -> str:
    """The message in the user's language, with each {place} filled in."""
    text = _catalogue.gettext(message) if message else ""
    return text.format(**places) if places else text


def tr_plural(one: str, many: str, count: int, /, **places: object) -> str:
    return _catalogue.ngettext(one, many, count).format(**places)


@dataclass(frozen=True)
class Phrase:
    """A message that is written before the language is known. Call it to get the text."""

    source: str

    def __call__(self, **places: object) -> str:
        return tr(self.source, **places)

    def __str__(self) -> str:
        return self()


def listed(items: Sequence[str]) -> str:
    """ "a, b and c"."""
    if len(items) < 2:
        return "".join(items)
    return tr("{first} and {last}", first=", ".join(items[:-1]), last=items[-1])
