"""One student's feedback as a web page that needs no other file, and tells of nobody else."""

from collections.abc import Iterator
from html import escape
from itertools import groupby

from chancelab_core.course.classroom import enrolling
from chancelab_core.course.classroom.markbook import Mark, Script
from chancelab_core.course.classroom.questions import Question
from chancelab_core.course.classroom.scoring.marked_class import MarkedClass, Score
from chancelab_core.course.classroom.scoring.register import Student
from chancelab_core.course.lessons import answer_check, written_answers
from chancelab_core.course.lessons.step_scene import StepScene
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.data.dataset import Data
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import tr

MOST_TO_PRACTISE = 5
_HEAD = """<!doctype html>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<style>
body { font: 17px/1.5 system-ui, sans-serif; color: #1c2430; background: #fff;
  max-width: 44em; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
h1, h3, p { margin: .3em 0 }
h2 { margin: 1.4em 0 .4em }
h3 { font-size: 1em }
p { white-space: pre-wrap }
section { border: 1px solid #d5dae1; border-radius: 8px; padding: .6em 1em; margin: .7em 0;
  break-inside: avoid }
.total { font-size: 1.4em; font-weight: 600 }
.points { float: right; margin-left: 1em }
.points, .aside { color: #566070 }
.right { color: #17693a }
.wrong { color: #b3261e }
.comment { background: #fff6dd; border-radius: 6px; padding: .4em .7em }
</style>"""


def page(marked: MarkedClass, student: Student) -> str:
    script, assignment = student.script, marked.book.assignment
    total = marked.total(student)
    parts = [
        _HEAD,
        _tag("title", assignment.title),
        _tag("h1", assignment.title),
        _tag("p", student.name),
        _tag("p", _total(total), "total") if script or total.by_teacher else "",
        _comment(total),
    ]
    if not script:
        return "\n".join(filter(None, [*parts, *_wrong_files(student)]))
    data = enrolling.rows_for(assignment, script.student)
    if practice := to_practise(marked, student):
        parts += [_tag("h2", tr("What to practise")), "<ul>"]
        parts += [_tag("li", _practice(question)) for question in practice] + ["</ul>"]
    order = [*assignment.lessons, ""]
    asked = sorted(marked.book.asked, key=lambda question: order.index(question.lesson))
    for key, questions in groupby(asked, lambda question: question.lesson):
        sections = [part for q in questions for part in _section(marked, student, q, data)]
        if sections:
            title = assignment.lessons[key].title() if key else tr("Report")
            parts += [_tag("h2", title), *sections]
    return "\n".join(filter(None, parts))


def _wrong_files(student: Student) -> Iterator[str]:
    yield _tag("p", tr("Nothing that you sent could be marked."), "wrong")
    for one in student.unmarked:
        yield _tag("p", f"{one.file.rpartition('/')[2]}: {one.reason}", "aside")
    yield _tag(
        "p",
        tr(
            "The file to hand in has your name in its name, and ends in .chancelab. “Save to hand "
            "in” shows where it is. Ask your teacher if you may still send it."
        ),
    )


def to_practise(marked: MarkedClass, student: Student) -> list[Question]:
    """One question for each skill on which points were lost, from the skill that lost most."""
    lost: dict[str, list[Question]] = {}
    for question in marked.book.questions:
        score = marked.score(student, question)
        if question.item and (score.points or 0) < score.out_of:
            lost.setdefault(question.item.step.skill or question.id, []).append(question)
    return [same[0] for same in sorted(lost.values(), key=len, reverse=True)][:MOST_TO_PRACTISE]


def _practice(question: Question) -> str:
    assert question.item
    if skill := SKILLS.get(question.item.step.skill):
        return tr(
            "{skill}: choose it under Help ▸ Practice, and see “{step}”",
            skill=skill.title,
            step=question.title,
        )
    return tr(
        "“{step}”, in the lesson “{lesson}”", step=question.title, lesson=question.item.lesson.title
    )


def _section(marked: MarkedClass, student: Student, question: Question, data: Data) -> list[str]:
    script, score, counts = (
        student.script,
        marked.score(student, question),
        question in marked.counted,
    )
    assert script
    if question.written and not (counts or score.comment or question.id in script.stamps):
        return []
    scene = question.item.scene(marked.book.assignment, data) if question.item else None
    return [
        "<section>",
        _tag("span", _points(score), "points") if counts else "",
        _tag("h3", scene.step.title() if scene else question.title),
        _tag("p", written_answers.question(scene)) if scene else "",
        *_answer(script, question, scene, score),
        _comment(score),
        "</section>",
    ]


def _answer(
    script: Script, question: Question, scene: StepScene | None, score: Score
) -> Iterator[str]:
    mark, words = script.marks.get(question.number), script.written.get(question.number)
    if not mark and not words:
        yield _tag("p", tr("You gave no answer."), "aside")
    if words:
        yield _tag("p", tr("Your answer: {answer}", answer=words))
    if scene is None:
        return
    if question.written:
        if model := scene.say_plainly(scene.step.model_answer):
            yield _tag("p", tr("One good answer: {answer}", answer=model), "aside")
        return
    if mark:
        yield from _verdict(scene, mark, score)
    key = _in_words(scene, answer_check.answer(scene))
    yield _tag("p", tr("The right answer: {answer}", answer=key))
    yield _tag("p", scene.say_plainly(scene.step.working), "aside")


def _verdict(scene: StepScene, mark: Mark, score: Score) -> Iterator[str]:
    given = tr("Your answer: {answer}", answer=_in_words(scene, mark.given))
    yield _tag("p", f"✓ {given}", "right") if mark.right else _tag("p", f"✗ {given}", "wrong")
    if not mark.right:
        yield _tag("p", answer_check.judge(scene, mark.given).feedback.replace("**", ""))
    elif mark.given_away and not score.by_teacher:
        yield _tag(
            "p", tr("You answered after the lab had shown the answer, so it earns no points.")
        )


def _in_words(scene: StepScene, answer: str) -> str:
    choice = scene.step.lettered.get(answer)
    return f"{answer}: {scene.say_plainly(choice.text)}" if choice else answer


def _points(score: Score) -> str:
    if score.final is None:
        return tr("Not scored yet")
    return tr("{points} of {most}", points=plain(round(score.final, 2)), most=plain(score.out_of))


def _total(total: Score) -> str:
    if total.final is None:
        return tr("Your teacher has not finished scoring your work.")
    return tr("Your score: {points}", points=_points(total)) if total.out_of else ""


def _comment(score: Score) -> str:
    return score.comment and _tag("p", tr("Your teacher: {words}", words=score.comment), "comment")


def _tag(name: str, text: str, style: str = "") -> str:
    """The one way by which text gets into the page."""
    start = f'{name} class="{style}"' if style else name
    return f"<{start}>{escape(text)}</{name}>" if text else ""
