"""The evidence for a prompt of the report: moments, cases and bins, and the most telling."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from chancelab_core.document.document import Document
from chancelab_core.document.pinned_moment import PinnedMoment, bins_at
from chancelab_core.document.report_prompts import Response
from chancelab_core.support.cache import remembered
from chancelab_core.support.progress import Progress, part, unwatched

COMPARISONS = ("changed", "unchanged")
"""The prompts that follow one case from one moment to another."""
MOST_OFFERED = 100
"""A learner chooses among so many of the validation cases."""

_LAST_DIGITS = 1e-12  # a relative difference that adding up in another order can make


@dataclass(frozen=True)
class Case:
    """One validation case at two moments."""

    line: int
    label: bool
    p: tuple[float, float]
    acted: tuple[bool, bool]

    @property
    def moved(self) -> bool:
        return abs(self.p[0] - self.p[1]) > _LAST_DIGITS * max(self.p)

    @property
    def flipped(self) -> bool:
        return self.acted[0] != self.acted[1]


def moments(document: Document) -> dict[int, PinnedMoment]:
    return {moment.number: moment for moment in document.moments}


def prepare(document: Document, progress: Progress = unwatched) -> Document:
    """The same document with its slow figures remembered, so that verdicts come at once."""
    count = len(document.moments)
    for done, moment in enumerate(document.moments):
        bins_at(moment, progress=part(progress, done / count, (done + 1) / count))
        _ = _offered(moment), moment.data.sample
    return document


def with_suggestions(document: Document, prompt: str) -> Response:
    """The learner's response, with the most telling evidence wherever they have chosen none."""
    response, pins = document.record.responses.get(prompt, Response()), moments(document)
    if prompt in COMPARISONS and len(pins) > 1:
        if response.first not in pins or response.second not in pins:
            first, second = _best_pair(document, prompt)
            response = replace(response, first=first.number, second=second.number)
        cases = shared_cases(*chosen(document, response))
        if response.item not in cases:
            best = max(cases.values(), key=lambda case: _interest(prompt, case), default=None)
            response = replace(response, item=best.line if best else None)
    elif prompt == "bin" and pins:
        if response.first not in pins:
            trained = [moment for moment in document.moments if not moment.model.is_untrained]
            response = replace(response, first=(trained or document.moments)[-1].number)
        counts = [one.count for one in bins_at(chosen(document, response)[0])]
        if response.item not in range(len(counts)):
            response = replace(response, item=counts.index(max(counts)))
    return response


def chosen(document: Document, response: Response) -> list[PinnedMoment]:
    pins = moments(document)
    return [pins[number] for number in (response.first, response.second) if number in pins]


def shared_cases(first: PinnedMoment, second: PinnedMoment) -> dict[int, Case]:
    """By line, the cases on offer that both moments hold. Other samples hold none in common."""
    if first.data.sample != second.data.sample:
        return {}
    later, one, other = _offered(second), first.settings.threshold, second.settings.threshold
    return {
        line: Case(line, label, (p, later[line][1]), (p >= one, later[line][1] >= other))
        for line, (label, p) in _offered(first).items()
        if line in later and later[line][0] == label
    }


@remembered(1)
def _offered(moment: PinnedMoment) -> dict[int, tuple[bool, float]]:
    """The label and the probability of the cases with the lowest lines."""
    lines = moment.data.validation.lines
    rows = moment.data.validation.take(np.argsort(lines)[:MOST_OFFERED])
    figures = zip(
        rows.labels.tolist(), moment.model.estimates(moment.data, rows).p.tolist(), strict=True
    )
    return dict(zip(rows.lines.tolist(), figures, strict=True))


def _best_pair(document: Document, prompt: str) -> tuple[PinnedMoment, PinnedMoment]:
    def merit(pair: tuple[PinnedMoment, PinnedMoment]) -> tuple[bool, ...]:
        first, second = pair
        if first.data.sample != second.data.sample:
            return ()
        trained = first.model != second.model
        moved = first.settings.threshold != second.settings.threshold
        if prompt == "changed":
            return trained, not moved
        return moved and not trained, moved, not second.model.is_untrained

    # Among equals, the latest moment with its nearest neighbour.
    pairs = [(first, second) for second, first in combinations(document.moments[::-1], 2)]
    first, second = max(pairs, key=merit)
    # A model that was fitted in one go has had no updates, yet it comes after the untrained one.
    ages = [(not one.model.is_untrained, one.model.updates) for one in (first, second)]
    return (first, second) if ages[0] <= ages[1] else (second, first)


def _interest(prompt: str, case: Case) -> tuple[bool, float]:
    if prompt == "changed":
        return case.moved, abs(case.p[1] - case.p[0])
    return case.flipped, -abs(case.p[0] - 0.5)
