"""A spam filter: naive Bayes in which each word of a message is one observation."""

import re
from collections import Counter
from dataclasses import dataclass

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

    def unseen(self, message: str) -> list[str]:
        return [word for word in words(message) if not any(word in c for c in self.containing)]

    def classify(self, message: str, smooth: bool) -> naive_bayes.Verdict:
        """Only words in the message count, and only those seen before."""
        unseen = self.unseen(message)
        observations = [
            naive_bayes.Observation(word, tuple(c[word] for c in self.containing), self.sizes)
            for word in words(message)
            if word not in unseen
        ]
        return naive_bayes.weigh(self.kinds, self.sizes, observations, smooth)


def learn(messages: Table, progress: Progress = unwatched) -> Filter:
    """Count the words of a table whose two columns are the message and its kind."""
    texts, kinds = messages.columns[0], naive_bayes.classes_of(messages, messages.names[-1])
    found = {kind: Counter[str]() for kind in kinds.levels}
    sizes = Counter[str]()
    for row in range(len(messages)):
        if row % 500 == 0:
            progress(row / len(messages))
        if (kind := kinds.text(row)) and (text := texts.text(row)):
            sizes[kind] += 1
            found[kind].update(words(text))
    order = sorted(sizes, key=lambda kind: (meaning(kind) not in ("spam", "yes"), sizes[kind]))
    return Filter(tuple(order), tuple(sizes[k] for k in order), tuple(found[k] for k in order))
