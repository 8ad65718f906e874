"""Everything in an assignment that can earn points."""

from dataclasses import dataclass
from functools import cached_property

from chancelab_core.course.classroom import enrolling
from chancelab_core.course.lessons import written_answers
from chancelab_core.course.lessons.written_answers import Item
from chancelab_core.course.practice import progress
from chancelab_core.course.practice.skills import SKILLS
from chancelab_core.document.assignment import Assignment, prompts_of
from chancelab_core.document.learner_record import Record
from chancelab_core.document.report_prompts import Response
from chancelab_core.experiment.sealed_set import Opening
from chancelab_core.support import number_format
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


@dataclass(frozen=True, eq=False)
class Question:
    id: str
    """What the teacher's work calls it. It stays when steps are moved, added or left out."""
    number: str
    """What teachers call it, as in "loss/2"."""
    title: str
    """Of its step, or the whole prompt if it is answered in writing."""
    item: Item | None = None
    lesson: str = ""
    """Its lesson's key. A prompt of the report has none."""
    prompt: str = ""
    """Its key among the report's prompts."""
    also_asked: tuple[Item, ...] = ()
    """The steps that ask the same as that prompt, so that the report does not ask it again."""
    skills: tuple[str, ...] = ()
    """If it stands for the practice that was set."""

    @cached_property
    def written(self) -> bool:
        return self.item is None or not self.item.step.marked

    @property
    def place(self) -> int | None:
        """Of its step in the lesson."""
        return self.item.lesson.steps.index(self.item.step) if self.item else None

    @property
    def rule_number(self) -> str:
        """That of the rule that was tested in its lesson, if there is one."""
        return _rule_number(self.lesson)

    @property
    def has_figures(self) -> bool:
        """Its words or its model answer may differ from student to student."""
        return bool(self.item and "{" in self.item.step.ask + self.item.step.model_answer)

    def put_to(self, name: str, assignment: Assignment) -> tuple[str, str]:
        """The written question and its model answer: on that student's rows, given a name."""
        if self.item is None:
            return self.title, ""
        scene = self.item.scene(assignment, enrolling.rows_for(assignment, name) if name else None)
        return written_answers.question(scene), scene.say_plainly(scene.step.model_answer)

    def mastery(self, done: int) -> str:
        return tr("{done} of {count} mastered", done=done, count=len(self.skills))

    def writing_in(self, record: Record) -> tuple[str, str]:
        """The answer as it is shown, and as a text that is the same in every language."""
        if self.item:
            return (words := self.item.words(record)), words
        if self.prompt:
            response = record.responses.get(self.prompt, Response())
            texts = (response.text.strip(), *(item.words(record) for item in self.also_asked))
            return _response(next(filter(None, texts), ""), response.count)
        if self.skills:
            done = sum(progress.is_mastered(record, skill) for skill in self.skills)
            return (self.mastery(done), str(done)) if done else ("", "")
        opening = next((o for o in record.openings.values() if o.lesson == self.lesson), None)
        if opening is None:
            return "", ""
        return _tested_rule(opening), f"{opening.threshold} {opening.model.updates} {opening.spent}"


def questions_of(assignment: Assignment) -> list[Question]:
    """The steps in their order, the rules that were tested, the report's prompts, and any practice."""
    steps = [
        Question(
            f"{one.key}/{one.step.id}",
            one.number,
            one.step.title()
            if one.step.marked
            else written_answers.question(one.scene(assignment)),
            one,
            one.key,
        )
        for one in written_answers.items(assignment)
        if one.step.marked or one.step.written
    ]
    rules = [
        Question(
            f"rule:{key}",
            _rule_number(key),
            tr("{title}: the rule that was tested", title=lesson.title),
            lesson=key,
        )
        for key, lesson in assignment.lessons.items()
        if lesson.draw is not None
    ]
    prompts = [
        Question(
            f"report:{key}",
            f"report/{key}",
            tr("Report: {words}", words=words),
            prompt=key,
            also_asked=tuple(q.item for q in steps if q.item and q.item.step.answers == key),
        )
        for key, words in prompts_of(assignment).items()
    ]
    skills = tuple(skill for skill in assignment.practice if skill in SKILLS)
    title = tr("Practice: {skills}", skills=", ".join(SKILLS[one].title() for one in skills))
    practice = [Question("practice", "practice/skills", title, skills=skills)] if skills else []
    return steps + rules + prompts + practice


def _rule_number(lesson: str) -> str:
    return f"{lesson}/test"


def _response(text: str, count: int | None) -> tuple[str, str]:
    if count is None:
        return text, text
    aside = tr("(count given: {count})", count=grouped(count))
    return f"{text} {aside}".strip(), f"{text} {count}"


def _tested_rule(opening: Opening) -> str:
    promised, found = opening.validation.confusion, opening.result.confusion
    threshold, model = number_format.in_full(opening.threshold), opening.model
    rule = (
        number_format.counted(
            "Threshold {threshold} after {count} update.",
            "Threshold {threshold} after {count} updates.",
            model.updates,
            threshold=threshold,
        )
        if model.updates or model.is_untrained
        else tr("{model}, at threshold {threshold}.", model=model.title, threshold=threshold)
    )
    results = tr(
        "Validation: cost {cost}, {acted} acted on. Final test: cost {final_cost}, {final_acted} acted on.",
        cost=number_format.plain(promised.cost(opening.costs)),
        acted=grouped(promised.acted),
        final_cost=number_format.plain(found.cost(opening.costs)),
        final_acted=grouped(found.acted),
    )
    return " ".join([rule, results, *[tr("The rule was changed afterwards.")] * opening.spent])
