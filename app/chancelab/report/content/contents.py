"""What the report says, in order: any project, the answers, then each experiment, then the limits."""

from collections.abc import Iterator, Mapping

from chancelab import __version__
from chancelab.report.content import (
    answers,
    calibration_section,
    curves_section,
    data_section,
    final_test_section,
    groups_section,
    naive_bayes_section,
    project_section,
    repair_section,
    threshold_section,
    training_section,
    tree_section,
)
from chancelab.report.content.blocks import Block, Charts, Picture, Words
from chancelab_core.course.lessons import written_answers
from chancelab_core.document.document import Document
from chancelab_core.experiment import repair
from chancelab_core.support.number_format import counted
from chancelab_core.support.translation import Phrase, tr

TITLE = Phrase("Chance Lab report")
_GENERAL_LIMITS = (
    Phrase("Rows that guided a choice are development evidence. A final claim needs new data."),
    Phrase(
        "A low cost here is not yet a policy. Capacity, the people affected, a changing population "
        "and doubtful cost figures all matter."
    ),
    Phrase("The prompts are practice. Nobody independent has reviewed this report."),
)


def contents(document: Document, charts: Mapping[tuple[int, str], Picture]) -> list[Block]:
    """The charts are by the place of their subject, and their name."""
    student, subjects = document.record.student.strip(), written_answers.subjects(document)
    projects = [(title, one) for title, one in subjects if one.record.lesson]
    blocks: list[Block] = [
        Words(TITLE(), "title"),
        *([Words(student, "subheading")] if student else []),
        *(
            [Words(tr("Assignment: {title}", title=document.assignment.title))]
            if document.assignment
            else []
        ),
        Words(tr("Chance Lab {version}", version=__version__), "note"),
        *(block for project in projects for block in project_section.blocks(*project)),
        *answers.prompts(document),
        *answers.lessons(document, [one.record.lesson for _, one in projects]),
    ]
    for place, (title, subject) in enumerate(subjects):
        own = {name: picture for (of, name), picture in charts.items() if of == place}
        blocks += _subject(title, subject, own)
    if others := len(set(document.record.openings) - {one.test for _, one in subjects}):
        blocks.append(
            Words(
                counted(
                    "The seal was opened {count} other time in this file, in a lesson or on other rows.",
                    "The seal was opened {count} other times in this file, in lessons or on other rows.",
                    others,
                ),
                "note",
            )
        )
    limits = dict.fromkeys(limit for _, one in subjects for limit in _limits(one))
    return [
        *blocks,
        Words(tr("Limits"), "heading"),
        *map(Words, [*limits, *map(str, _GENERAL_LIMITS)]),
    ]


def _subject(title: str, document: Document, charts: Charts) -> Iterator[Block]:
    """Every heading names the experiment, since a report may hold several."""
    experiment = document.experiment
    yield from data_section.blocks(title, document)
    yield from training_section.blocks(title, experiment, charts)
    if (
        repair.in_use(experiment)
        and experiment.model.unrepaired.why_no_updates
        and not experiment.data.predictions
    ):
        yield Words(tr("The next section describes the model before its repair."), "note")
    yield from curves_section.blocks(title, experiment)
    yield from tree_section.blocks(title, experiment)
    yield from naive_bayes_section.blocks(title, experiment)
    yield from repair_section.blocks(title, experiment)
    yield from calibration_section.blocks(title, experiment, charts)
    yield from threshold_section.blocks(title, experiment, charts)
    yield from groups_section.blocks(title, experiment)
    yield from final_test_section.blocks(title, document)


def _limits(document: Document) -> Iterator[str]:
    data = document.experiment.data
    if data.truth:
        yield (
            tr(
                "The rows are synthetic and stand for no real service. Real data may curve, and "
                "real use may go differently."
            )
        )
    else:
        yield tr(
            "The lab cannot tell how the table was collected, or whether future cases will be like it."
        )
    yield (
        counted(
            "The figures come from {count} row, and other rows would give other "
            "figures. A small bin settles little, and a wide one hides differences.",
            "The figures come from {count} rows, and other rows would give other "
            "figures. A small bin settles little, and a wide one hides differences.",
            len(data.validation),
        )
    )
