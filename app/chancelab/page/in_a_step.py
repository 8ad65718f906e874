"""What a page needs to know of the lesson's step, to draw the rest of itself to suit."""

from chancelab.page.base import Page


def is_covered(page: Page, name: str) -> bool:
    """Whether this figure waits for an answer, so that no other part may tell its value."""
    now = page.bench.rules.now if page.bench.rules else None
    return bool(now and now.covered and name in now.step.cover)
