"""The learner's part of the report: the four prompts, and what they wrote in lessons."""

from collections.abc import Iterator

from chancelab.report.content import exhibits
from chancelab.report.content.blocks import Block, Table, Words
from chancelab_core.course.lessons.written_answers import written_answers
from chancelab_core.document import report_evidence
from chancelab_core.document.document import Document
from chancelab_core.document.report_prompts import PROMPTS, Response
from chancelab_core.support.translation import tr


def shortfall(document: Document, prompt: str) -> str:
    """What a prompt still lacks, or nothing."""
    verdict = report_evidence.judge(document, prompt)
    if not document.record.responses.get(prompt, Response()).answered:
        return tr("not answered")
    return tr("not supported") if verdict and not verdict.supported else ""


def standing(document: Document) -> str:
    """How far the four prompts are, in one sentence."""
    lacks = {place: shortfall(document, prompt) for place, prompt in enumerate(PROMPTS, 1)}
    sentence = tr(
        "{count} of {total} prompts complete.",
        count=list(lacks.values()).count(""),
        total=len(PROMPTS),
    )
    for lack in dict.fromkeys(filter(None, lacks.values())):
        places = ", ".join(str(place) for place in lacks if lacks[place] == lack)
        sentence += f" {lack.capitalize()}: {places}."
    return sentence


def prompts(document: Document) -> Iterator[Block]:
    yield Words(tr("Answers"), "heading")
    yield Words(
        tr(
            "{standing} The lab checks the evidence, but not the words.",
            standing=standing(document),
        ),
        "note",
    )
    for place, (prompt, title) in enumerate(((key, one()) for key, one in PROMPTS.items()), 1):
        response = report_evidence.with_suggestions(document, prompt)
        yield Words(f"{place}. {title}", "subheading")
        yield (
            Words(response.text.strip(), "answer")
            if response.answered
            else Words(tr("Not answered."), "bad")
        )
        if verdict := report_evidence.judge(document, prompt):
            if verdict.supported:
                yield Words(tr("The evidence shows it. {reason}", reason=verdict.reason), "good")
            else:
                yield Words(tr("Not supported. {reason}", reason=verdict.reason), "bad")
        table = exhibits.exhibit(document, prompt)
        if table and prompt == "bin":
            (moment,) = report_evidence.chosen(document, response)[:1]
            row = table.rows[response.item or 0]
            table = Table(["", *table.header], [[exhibits.name(moment), *row]])
        if table:
            yield table
    if document.moments:
        yield Words(tr("The pinned moments"), "subheading")
        yield exhibits.moment_table(document)


def lessons(document: Document) -> Iterator[Block]:
    if written := written_answers(document):
        yield Words(tr("Written in the lessons"), "heading")
    for question, answer in written:
        yield Words(question, "subheading")
        yield (
            Words(answer.strip(), "answer") if answer.strip() else Words(tr("Not answered."), "bad")
        )
