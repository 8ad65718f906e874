"""The learner's part of the report: the prompts, and what they wrote in lessons."""

from collections.abc import Collection, Iterator

from chancelab.report.content import exhibits
from chancelab.report.content.blocks import Block, Table, Words
from chancelab_core.course.lessons import written_answers
from chancelab_core.document import report_evidence, report_verdicts
from chancelab_core.document.assignment import prompts_of
from chancelab_core.document.document import Document
from chancelab_core.document.report_prompts import Response
from chancelab_core.support.translation import tr


def shortfall(document: Document, prompt: str) -> str:
    """What a prompt still lacks, or nothing."""
    if written_answers.answering(document, prompt):
        return ""
    verdict = report_verdicts.judge(document, prompt)
    if not document.record.responses.get(prompt, Response()).answered:
        return tr("not answered")
    return tr("not supported") if verdict and not verdict.supported else ""


def standing(document: Document) -> str:
    """How far the prompts are, in one sentence."""
    asked = prompts_of(document.assignment)
    if not asked:
        return tr("Your teacher has set no prompts.")
    lacks = {place: shortfall(document, prompt) for place, prompt in enumerate(asked, 1)}
    sentence = tr(
        "{count} of {total} prompts complete.",
        count=list(lacks.values()).count(""),
        total=len(asked),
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
    for place, (prompt, title) in enumerate(prompts_of(document.assignment).items(), 1):
        response = report_evidence.with_suggestions(document, prompt)
        yield Words(f"{place}. {title}", "subheading")
        if item := written_answers.answering(document, prompt):
            yield Words(asked_in_lesson(document, item), "note")
            yield Words(item.words(document.record), "answer")
            continue
        yield (
            Words(response.text.strip(), "answer")
            if response.answered
            else Words(tr("Not answered."), "bad")
        )
        if verdict := report_verdicts.judge(document, prompt):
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


def asked_in_lesson(document: Document, item: written_answers.Item) -> str:
    return tr(
        "Answered in the lesson “{lesson}”: {question}",
        lesson=item.lesson.title,
        question=written_answers.question(item.scene(document.assignment)),
    )


def lessons(document: Document, projects: Collection[str]) -> Iterator[Block]:
    """What is not already shown under a prompt or a project."""
    asked = prompts_of(document.assignment)
    used = {one.number for p in asked if (one := written_answers.answering(document, p))}
    written = written_answers.earlier_answers(document.record) + written_answers.written_answers(
        document, lambda item: item.key not in projects and item.number not in used
    )
    if written:
        yield Words(tr("Written in the lessons"), "heading")
    yield from in_words(written)


def in_words(written: list[tuple[str, str]]) -> Iterator[Block]:
    for question, answer in written:
        yield Words(question, "subheading")
        yield Words(answer, "answer")
