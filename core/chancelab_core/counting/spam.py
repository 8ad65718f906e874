"""A spam filter: naive Bayes in which each word of a message is one observation."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction

from chancelab_core.counting import naive_bayes
from chancelab_core.data.table import Table, meaning
from chancelab_core.support.progress import Progress, unwatched

MAX_MESSAGE = 1_000
"""Characters in a message typed for the filter."""


def words(message: str) -> list[str]:
    """The different words, in order and in lower case. Saying one twice counts once."""
    return list(dict.fromkeys(re.findall(r"\w+(?:'\w+)*", message.casefold().replace("’", "'"))))


@dataclass(frozen=True, eq=False)
class Filter:
    kinds: tuple[str, ...]
    """The kinds of message, spam first."""
    sizes: tuple[int, ...]
    containing: tuple[Counter[str], ...]
    """For each kind, how many of its messages contain each word."""

    def unseen(self, message: str, without: Sequence[int] = ()) -> list[str]:
        seen = {one.name for one in self._observe(message, without)[1]}
        return [word for word in words(message) if word not in seen]

    def classify(
        self, message: str, smooth: bool, without: Sequence[int] = ()
    ) -> naive_bayes.Verdict:
        """Only words in the message count, and only those seen before.

        `without` takes so many copies of the message, for each kind, out of the counts.
        """
        return naive_bayes.weigh(self.kinds, *self._observe(message, without), smooth)

    def chance(self, message: str, smooth: bool, without: Sequence[int] = ()) -> Fraction | None:
        """The same verdict's probability of the first kind."""
        found = naive_bayes.posteriors(*self._observe(message, without), smooth)
        return found[0] if found else None

    def _observe(
        self, message: str, without: Sequence[int]
    ) -> tuple[tuple[int, ...], list[naive_bayes.Observation]]:
        without = without or [0] * len(self.kinds)
        sizes = tuple(size - copies for size, copies in zip(self.sizes, without, strict=True))
        kinds = list(zip(self.containing, without, strict=True))
        return sizes, [
            naive_bayes.Observation(word, matches, sizes)
            for word in words(message)
            if any(matches := tuple(holding[word] - copies for holding, copies in kinds))
        ]


def labelled(messages: Table, progress: Progress = unwatched) -> Iterator[tuple[str, str]]:
    """Each message with its kind, from a table of those two columns."""
    texts, kinds = messages.columns[0], naive_bayes.classes_of(messages, messages.names[-1])
    for row in range(len(messages)):
        if row % 100 == 0:
            progress(row / len(messages))
        if (kind := kinds.text(row)) and (text := texts.text(row)):
            yield text, kind


def learn(messages: Table, progress: Progress = unwatched) -> Filter:
    """Count the words of a table of messages."""
    found, sizes = defaultdict[str, Counter[str]](Counter), Counter[str]()
    for text, kind in labelled(messages, progress):
        sizes[kind] += 1
        found[kind].update(words(text))
    order = sorted(sizes, key=lambda kind: (meaning(kind) not in ("spam", "yes"), sizes[kind]))
    return Filter(tuple(order), tuple(sizes[k] for k in order), tuple(found[k] for k in order))
