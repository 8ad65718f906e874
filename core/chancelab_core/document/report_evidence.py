"""Do the pinned moments show what a prompt of the report claims? The words are never judged."""

from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from chancelab_core.document.document import Document
from chancelab_core.document.pinned_moment import MAX_MOMENTS, PinnedMoment, bins_at
from chancelab_core.document.report_prompts import Response
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.support import number_format
from chancelab_core.support.cache import remembered
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import Phrase, tr

COMPARISONS = ("changed", "unchanged")
"""The prompts that follow one case from one moment to another."""
MOST_OFFERED = 100
"""A learner chooses among so many of the validation cases."""

_LAST_DIGITS = 1e-12  # a relative difference that adding up in another order can make
_RECIPES = {
    "changed": Phrase("Pin a moment, train the model, then pin another."),
    "unchanged": Phrase("Pin a moment, move only the threshold, then pin another."),
    "bin": Phrase("Train the model, choose the number of bins, then pin the moment."),
}
_UNTRAINABLE = Phrase(
    "Imported probabilities cannot be trained. Open a table from File ▸ Samples, pin it, "
    "train, and pin again. Moments already pinned are kept."
)


@dataclass(frozen=True)
class Verdict:
    supported: bool
    reason: str
    advice: str = ""
    """What to try, if the evidence falls short."""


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


# Pinning


def at_another_threshold(experiment: Experiment) -> Experiment:
    """To pin without moving the real threshold, which may be fixed, or have been tested."""
    return experiment.set(
        Settings.threshold.to(0.2 if experiment.settings.threshold >= 0.4 else 0.7)
    )


def pin(document: Document, experiment: Experiment | None = None) -> Document:
    """With one more moment: the present experiment, unless another is given."""
    moment = PinnedMoment.of(
        experiment or document.experiment, max(moments(document), default=0) + 1
    )
    if twin := twin_of(document, moment):
        raise InputError(
            tr(
                "This is already pinned, as moment {number}. Train or move the threshold first.",
                number=twin.number,
            )
        )
    if len(document.moments) >= MAX_MOMENTS:
        raise InputError(
            tr(
                "At most {max_moments} moments can be pinned. Remove one under Write the report.",
                max_moments=MAX_MOMENTS,
            )
        )
    for prompt in COMPARISONS:
        if (response := document.record.responses.get(prompt)) and response.answered:
            document = record_words(document, prompt, response.text)
    return replace(document, moments=(*document.moments, moment))


def unpin(document: Document, number: int) -> Document:
    """Without one moment. Answers that rested on it keep their words and lose their evidence."""
    responses = {
        prompt: Response(one.text) if number in (one.first, one.second) else one
        for prompt, one in document.record.responses.items()
    }
    kept = tuple(moment for moment in document.moments if moment.number != number)
    return replace(document, moments=kept).with_record(responses=responses)


def moments(document: Document) -> dict[int, PinnedMoment]:
    return {moment.number: moment for moment in document.moments}


def twin_of(document: Document, moment: PinnedMoment) -> PinnedMoment | None:
    return next((old for old in document.moments if old.repeats(moment)), None)


def prepare(document: Document, progress: Progress = unwatched) -> Document:
    """The same document with its slow figures remembered, so that verdicts come at once."""
    count = len(document.moments)
    for done, moment in enumerate(document.moments):
        bins_at(moment, progress=part(progress, done / count, (done + 1) / count))
        _ = _offered(moment), moment.data.sample
    return document


# Choosing


def record_response(document: Document, prompt: str, response: Response) -> Document:
    return document.with_record(responses={**document.record.responses, prompt: response})


def record_words(document: Document, prompt: str, text: str) -> Document:
    """With other words. Suggested evidence that holds is then fixed, not to shift under them."""
    response = document.record.responses.get(prompt, Response())
    verdict = judge(document, prompt)
    if verdict and verdict.supported:
        response = with_suggestions(document, prompt)
    return record_response(document, prompt, replace(response, text=text))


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


# Judging


def judge(document: Document, prompt: str) -> Verdict | None:
    """The verdict on the completed response. A limitation needs no evidence, and gets none."""
    if prompt not in _RECIPES:
        return None
    response, recipe = with_suggestions(document, prompt), _RECIPES[prompt]()
    if prompt == "changed" and document.experiment.data.predictions:
        recipe = _UNTRAINABLE()
    elif prompt == "changed" and not document.experiment.model.is_untrained:
        recipe = tr(
            "Pin this moment and the untrained model. Or pin, train some more, and pin again."
        )
    elif prompt == "unchanged" and (document.opening or document.assignment):
        recipe = tr(
            "Pin this moment, then use “Pin it at threshold…”, which leaves your own rule alone."
        )
    if not document.moments:
        return Verdict(False, tr("No moment is pinned yet."), recipe)
    if prompt == "bin":
        return _judge_count(chosen(document, response)[0], response)
    if len(moments(document)) < 2:
        return Verdict(False, tr("This takes two moments, and only one is pinned."), recipe)
    first, second = chosen(document, response)
    if first is second:
        return Verdict(
            False, tr("That is the same moment twice."), tr("Choose two different moments.")
        )
    if response.item is None:
        reason = tr("These moments have different rows, so no case can be followed between them.")
        return Verdict(False, reason, tr("Keep the data as it is. {recipe}", recipe=recipe))
    case = shared_cases(first, second)[response.item]
    if prompt == "changed":
        return _judge_change(first, second, case, recipe)
    return _judge_no_change(first, second, case, recipe)


def _judge_change(first: PinnedMoment, second: PinnedMoment, case: Case, recipe: str) -> Verdict:
    before, after = told_apart(case, first.model.can_be_certain)
    if case.moved:
        return Verdict(
            True, tr("The probability went from {before} to {after}.", before=before, after=after)
        )
    reason = tr("The probability is {before} at both moments.", before=before)
    if any(other.moved for other in shared_cases(first, second).values()):
        return Verdict(False, reason, tr("Other cases did change. Choose one of them."))
    if first.settings.threshold != second.settings.threshold:
        reason += " " + tr("The threshold moved, but a threshold changes decisions, not estimates.")
    return Verdict(False, reason, recipe)


def _judge_no_change(first: PinnedMoment, second: PinnedMoment, case: Case, recipe: str) -> Verdict:
    before, after = told_apart(case, first.model.can_be_certain)
    old, new = (number_format.in_full(one.settings.threshold) for one in (first, second))
    if first.settings.threshold == second.settings.threshold:
        return Verdict(
            False, tr("The threshold did not move: it is {old} at both moments.", old=old), recipe
        )
    if case.moved:
        reason = tr(
            "The probability went from {before} to {after}, because the model changed too.",
            before=before,
            after=after,
        )
        return Verdict(False, reason, recipe)
    decision = tr("changed") if case.flipped else tr("stayed the same too")
    return Verdict(
        True,
        tr(
            "The threshold went from {old} to {new}, and the probability stayed at {before}. The "
            "decision {decision}.",
            old=old,
            new=new,
            before=before,
            decision=decision,
        ),
    )


def _judge_count(moment: PinnedMoment, response: Response) -> Verdict:
    one, count = bins_at(moment)[response.item or 0], response.count
    advice = tr("Read the Cases column in the row {name}, and type that number.", name=one.name)
    if count is None:
        return Verdict(False, tr("No count is given for bin {name}.", name=one.name), advice)
    if count == one.count:
        holds = number_format.counted("{count} case", "{count} cases", count)
        return Verdict(
            True,
            tr(
                "Bin {name} holds {holds}, {positives} of them positive.",
                name=one.name,
                holds=holds,
                positives=grouped(one.positives),
            ),
        )
    if count == one.positives:
        reason = tr(
            "{count} is the number of positive cases. A bin’s count takes in both labels.",
            count=grouped(count),
        )
    elif count == len(moment.data.validation):
        reason = tr(
            "{count} is the number of cases in all the bins together.", count=grouped(count)
        )
    else:
        reason = number_format.counted(
            "Bin {name} does not hold {count} case at this moment.",
            "Bin {name} does not hold {count} cases at this moment.",
            count,
            name=one.name,
        )
    return Verdict(False, reason, advice)


def told_apart(case: Case, stated: bool) -> tuple[str, str]:
    """Both probabilities, with decimals enough to show a change. Only stated ones can be 0 or 1."""
    write = number_format.share if stated else number_format.chance
    for places in range(3, 13):
        before, after = (write(p, places) for p in case.p)
        if before != after or not case.moved:
            return before, after
    return number_format.plain(case.p[0], 15), number_format.plain(case.p[1], 15)
