"""What a page keeps back until the learner has earned it."""

from chancelab.page.base import Page


def is_earned(page: Page, extra: str) -> bool:
    """The lesson's step names this extra, and its goal has been reached."""
    rules = page.bench.rules
    return extra in page.only and bool(rules and rules.now and rules.now.answer.done)
