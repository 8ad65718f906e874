"""What a report leads with: a project's brief, the decision, the reasons and the debrief."""

from collections.abc import Iterator

from chancelab.report.content import answers
from chancelab.report.content.blocks import Block, Table, Words
from chancelab.wording import debrief_words
from chancelab_core.course.lessons import library, written_answers
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.document.document import Document
from chancelab_core.experiment import debrief
from chancelab_core.support.translation import tr


def blocks(title: str, document: Document) -> Iterator[Block]:
    key, experiment, opening = document.record.lesson, document.experiment, document.opening
    lesson, settings = library.lessons(document.assignment)[key], experiment.settings
    yield Words(title, "heading")
    told = [lesson.steps[0], *(one for one in lesson.steps[1:] if one.id.startswith("brief"))]
    texts = (StepScene.of(lesson, one, document.assignment).say_plainly(one.text) for one in told)
    if brief := "\n\n".join(filter(None, texts)):
        yield Words(tr("The brief"), "subheading")
        yield from map(Words, brief.split("\n\n"))
    yield Words(tr("The decision"), "subheading")
    yield from map(Words, debrief_words.decision(document))
    yield from answers.in_words(
        written_answers.written_answers(document, lambda one: one.key == key)
    )
    if opening and not debrief.why_none(experiment, opening):
        found = debrief.of(experiment.data, opening, settings.capacity, settings.base_rate)
        yield Words(tr("The rule that was tested, and the alternatives"), "subheading")
        if document.spent:
            yield Words(tr("The rule was changed after this test."), "bad")
        yield Table(*debrief_words.rows(found))
