"""What a learner does to the report: pin and unpin moments, and answer its prompts."""

from dataclasses import replace

from chancelab_core.document.document import Document
from chancelab_core.document.pinned_moment import MAX_MOMENTS, PinnedMoment
from chancelab_core.document.report_evidence import COMPARISONS, moments, with_suggestions
from chancelab_core.document.report_prompts import Response
from chancelab_core.document.report_verdicts import judge
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.experiment.settings import Settings
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr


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


def twin_of(document: Document, moment: PinnedMoment) -> PinnedMoment | None:
    return next((old for old in document.moments if old.repeats(moment)), None)


def record_response(document: Document, prompt: str, response: Response) -> Document:
    return document.with_record(responses={**document.record.responses, prompt: response})


def record_words(document: Document, prompt: str, text: str) -> Document:
    """With other words. Suggested evidence that holds is then fixed, not to shift under them."""
    response = document.record.responses.get(prompt, Response())
    verdict = judge(document, prompt)
    if verdict and verdict.supported:
        response = with_suggestions(document, prompt)
    return record_response(document, prompt, replace(response, text=text))
