"""The words that the lessons teach, each with its meaning in one sentence."""

import re
from dataclasses import dataclass
from functools import cache

import chancelab_resources
from chancelab_core.support import codec
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import Phrase, tr, tr_in


@dataclass(frozen=True)
class Term:
    word: Phrase
    meaning: Phrase
    forms: tuple[Phrase, ...] = ()
    """Other ways in which the lab writes it, beside the word and its plural."""
    textbook: Phrase | None = None
    """What textbooks also call it."""

    def found_in(self, text: str) -> re.Match[str] | None:
        inflected = filter(None, map(str.strip, tr_in("forms", self.word.source).split("|")))
        spellings = sorted((self.word(), *map(str, self.forms), *inflected), key=len, reverse=True)
        any_one = "|".join(re.escape(one).replace("\\ ", r"\s") for one in spellings)
        return re.search(rf"(?<![\w-])(?:{any_one})(?:e?s)?(?![\w-])", text, re.IGNORECASE)


@cache
def terms() -> dict[str, Term]:
    return codec.decode(dict[str, Term], chancelab_resources.toml("glossary.toml"))


def term(key: str) -> Term:
    if key not in terms():
        raise InputError(
            tr(
                "the glossary has no “{name}”. Choose from: {items}.",
                name=key,
                items=", ".join(terms()),
            )
        )
    return terms()[key]
