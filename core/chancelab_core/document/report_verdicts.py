"""Do the pinned moments show what a prompt of the report claims? The words are never judged."""

from dataclasses import dataclass

from chancelab_core.document.document import Document
from chancelab_core.document.pinned_moment import PinnedMoment, bins_at
from chancelab_core.document.report_evidence import (
    Case,
    chosen,
    moments,
    shared_cases,
    with_suggestions,
)
from chancelab_core.document.report_prompts import Response
from chancelab_core.support import number_format
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import Phrase, tr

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
