"""The spam filter on messages that it has not seen: each is judged by what the others teach."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction

from chancelab_core.counting import spam
from chancelab_core.data.table import Table
from chancelab_core.support.progress import Progress, part, unwatched


@dataclass(frozen=True, slots=True)
class Judged:
    message: str
    kind: str
    is_spam: bool
    """Whether it is of the filter's first kind."""
    p: float | None
    """Of that kind. Without smoothing there may be none."""

    @property
    def stopped(self) -> bool:
        return self.p is not None and self.p >= 0.5

    @property
    def right(self) -> bool:
        return self.p is not None and self.stopped == self.is_spam


@dataclass(frozen=True, eq=False)
class Check:
    messages: tuple[Judged, ...]
    """Those that were not judged rightly come first."""
    right: int
    undefined: int
    caught: int
    false_alarms: int
    right_when_seen: int
    """How many the filter gets right when it has counted them all, which flatters it."""
    kinds: tuple[str, ...]
    _counts: Counter[tuple[str, str]]

    def copies(self, message: str) -> tuple[int, ...]:
        """How many known messages of each kind have just these words."""
        return _copies(self._counts, self.kinds, message)


def leave_one_out(
    learnt: spam.Filter, messages: Table, smooth: bool, progress: Progress = unwatched
) -> Check:
    """A message is left out together with its copies, which would give its kind away."""
    counts = Counter(
        (_wording(text), kind) for text, kind in spam.labelled(messages, part(progress, 0, 0.1))
    )
    judged, right_when_seen = [], 0
    for text, kind in spam.labelled(messages, part(progress, 0.1, 1)):
        is_spam = kind == learnt.kinds[0]
        unseen = learnt.chance(text, smooth, _copies(counts, learnt.kinds, text))
        judged.append(Judged(text, kind, is_spam, _rounded(unseen)))
        right_when_seen += Judged(text, kind, is_spam, _rounded(learnt.chance(text, smooth))).right
    return Check(
        tuple(sorted(judged, key=lambda one: one.right)),
        right=sum(one.right for one in judged),
        undefined=sum(one.p is None for one in judged),
        caught=sum(one.stopped and one.is_spam for one in judged),
        false_alarms=sum(one.stopped and not one.is_spam for one in judged),
        right_when_seen=right_when_seen,
        kinds=learnt.kinds,
        _counts=counts,
    )


def _wording(message: str) -> str:
    return " ".join(sorted(spam.words(message)))


def _copies(
    counts: Counter[tuple[str, str]], kinds: tuple[str, ...], message: str
) -> tuple[int, ...]:
    wording = _wording(message)
    return tuple(counts[wording, kind] for kind in kinds)


def _rounded(p: Fraction | None) -> float | None:
    """To a float that is 0 or 1 only if the fraction is."""
    if p is None:
        return None
    return float(p) if p in (0, 1) else min(max(float(p), 1e-300), 1 - 2.0**-53)
