"""Keeping right-to-left names from reordering the numbers and signs around them.

The marks are for display only. They must not reach a name that is looked up, JSON or CSV.
"""

import re

from chancelab_core.support.translation import shown

_LETTER = "[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc\U00010800-\U00010fff\U0001e800-\U0001efff]"
_WORDS = re.compile(rf"{_LETTER}+(?:[ _.'\"\u200c-]+{_LETTER}+)*")
# Rich text takes its direction from its first letter, isolated or not: hence the leading mark.
_ISOLATE, _END = "\u200e\u2068", "\u2069"


def isolated(name: str) -> str:
    """A name as one piece of the sentence or formula in which it stands."""
    name = shown(name)
    return f"{_ISOLATE}{name}{_END}" if _WORDS.search(name) else name


def with_names_isolated(sentence: str) -> str:
    """The same for a sentence from the core, in which only their letters tell the names."""
    return _WORDS.sub(lambda words: isolated(words[0]), shown(sentence))


def without_marks(text: str) -> str:
    return text.translate(dict.fromkeys(map(ord, _ISOLATE + _END)))
