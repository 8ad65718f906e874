"""The worksheet and its key, as blocks for the report's typesetting, and as files."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

from chancelab import __version__
from chancelab.report.content.blocks import Block, Lines, Words
from chancelab.report.output import report_file
from chancelab.report.output.pdf import pdf
from chancelab.report.output.webpage import webpage
from chancelab_core.course.classroom import set_work
from chancelab_core.course.classroom.on_paper import Paper, Question
from chancelab_core.course.lessons import answer_check
from chancelab_core.support import atomic_write
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import listed, tr

_MAKER = "Chance Lab worksheet"


def key_path(path: Path) -> Path:
    """Beside the worksheet."""
    if path.suffix.lower() not in report_file.FORMATS:
        raise InputError(
            tr(
                "A worksheet’s name must end in .html or .pdf, and “{name}” does not.",
                name=path.name,
            )
        )
    return path.with_stem(f"{path.stem}-key")


def recognises(start: bytes) -> bool:
    """An earlier worksheet or key, which can always be printed again."""
    return any(_MAKER.encode(encoding) in start for encoding in ("utf-8", "utf-16-be"))


def write(
    paper: Paper, exhibits: Sequence[list[Block]], path: Path, progress: Progress = unwatched
) -> None:
    """The worksheet, with each question's exhibits, and its key beside it."""
    title, maker = paper.assignment.title, f"{_MAKER} {__version__}"
    key_title = tr("Key: {title}", title=title)
    sheets = {
        path: (title, [Words(title, "title"), *_worksheet(paper, exhibits)]),
        key_path(path): (key_title, [Words(key_title, "title"), *_key(paper)]),
    }
    is_pdf = report_file.format_of(path) == "pdf"
    contents = {
        target: pdf(name, maker, blocks, progress) if is_pdf else webpage(name, maker, blocks)
        for target, (name, blocks) in sheets.items()
    }
    for target, content in contents.items():
        with atomic_write.replacing(target) as file:
            file.write(content)


def _worksheet(paper: Paper, exhibits: Sequence[list[Block]]) -> Iterator[Block]:
    yield Words(tr("Name: {name}", name=paper.student or "_" * 40))
    if paper.assignment.instructions:
        yield Words(paper.assignment.instructions)
    yield Words(tr("Where it says to press or drag something, just look at the picture."), "note")
    shown = iter(exhibits)
    for question in _under_headings(paper):
        if isinstance(question, Words):
            yield question
            continue
        scene, step = question.scene, question.scene.step
        if step.text:
            yield Words(scene.say_plainly(step.text))
        if units := answer_check.units_note(scene):
            yield Words(units.replace("**", ""), "note")
        yield from next(shown)
        if step.written and step.goal:
            yield Words(
                tr(
                    "The picture shows the lab after this was done: {action}",
                    action=scene.say_plainly(step.do),
                ),
                "note",
            )
        yield Words(scene.say_plainly(step.ask))
        for letter, choice in step.lettered.items():
            yield Words(f"○ {letter}.  {scene.say_plainly(choice.text)}")
        if step.key:
            yield Words(
                tr("Show your working. {precision}", precision=answer_check.precision(step)), "note"
            )
        yield Lines(4 if step.written else 2 if step.key else 0)
    if prompts := set_work.own_prompts(paper.assignment):
        yield Words(tr("In your own words"), "heading")
    for prompt in prompts.values():
        yield from (Words(prompt, "subheading"), Lines(5))


def _key(paper: Paper) -> Iterator[Block]:
    yield Words(
        tr("For the rows of {name}.", name=paper.student)
        if paper.student
        else tr("For the sheet with no name.")
    )
    if paper.needs_the_lab:
        lessons = listed([f"“{title}”" for title in paper.needs_the_lab])
        yield Words(
            tr("Left out, since a student needs the lab: {lessons}.", lessons=lessons), "note"
        )
    for question in _under_headings(paper):
        if isinstance(question, Words):
            yield question
            continue
        scene, step = question.scene, question.scene.step
        yield Words(scene.say_plainly(step.ask))
        if step.marked:
            right = "".join(
                f".  {scene.say_plainly(one.text)}" for one in step.choices if one.right
            )
            yield Words(answer_check.answer(scene) + right, "answer")
        elif step.model_answer:
            yield Words(scene.say_plainly(step.model_answer), "answer")
        if step.working:
            yield Words(scene.say_plainly(step.working), "note")


def _under_headings(paper: Paper) -> Iterator[Words | Question]:
    """Each question has the name that it has in the marks."""
    for lesson, questions in groupby(paper.questions, lambda one: one.item.lesson):
        yield Words(lesson.title(), "heading")
        for question in questions:
            yield Words(f"{question.scene.step.title()}  ·  {question.item.number}", "subheading")
            yield question
