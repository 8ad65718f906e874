"""One person's name, whatever its order, accents, case or punctuation."""

import re
import unicodedata
from functools import lru_cache

_PLAIN = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "ð": "d", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
    | dict.fromkeys("'’‘ʼ`´", "")
)
_ACCENTS = re.compile("[\u0300-\u036f\u200b-\u200f\ufeff]")
_LONGEST = 200


def words(name: str) -> list[str]:
    plain = unicodedata.normalize("NFKD", name[:_LONGEST].casefold().translate(_PLAIN))
    letters = _ACCENTS.sub("", plain).casefold().translate(_PLAIN)
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in letters).split()


def sorted_words(name: str) -> str:
    return " ".join(sorted(words(name)))


@lru_cache(2**14)
def spellings(name: str) -> frozenset[str]:
    """Two names are the same if they share one of these. Canvas writes “lovelaceada”."""
    parts = words(name)
    if any(map(str.isdigit, "".join(parts))):  # 12-34 is not 34-12
        digits = "".join(filter(str.isdigit, "".join(parts)))
        return frozenset(["".join(parts), " ".join([*sorted(parts), digits])])
    turned = ("".join(parts[at:] + parts[:at]) for at in range(len(parts)))
    return frozenset([*turned, " ".join(sorted(parts))]) - {""}


def agree(one: str, other: str) -> bool:
    return not spellings(one).isdisjoint(spellings(other))


def pieces(name: str) -> set[str]:
    """Runs of three letters. A name that is misspelt or cut short keeps most of them."""
    padded = (f" {word} " for word in words(name))
    return {word[at : at + 3] for word in padded for at in range(len(word) - 2)}
