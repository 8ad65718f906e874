"""What the learner hands in, in their own words."""

from dataclasses import dataclass

from chancelab_core.support.translation import Phrase

PROMPTS = {
    "changed": Phrase("A probability that changed, and why"),
    "unchanged": Phrase("A probability that did not change when the threshold moved"),
    "bin": Phrase("One calibration bin’s count"),
    "limitation": Phrase("One limitation"),
}


@dataclass(frozen=True)
class Response:
    """The learner's words on one prompt of the report, and the evidence for them.

    Evidence that is None has not been chosen, and `evidence.completed` suggests it.
    """

    text: str = ""
    first: int | None = None
    second: int | None = None
    """The numbers of pinned moments."""
    item: int | None = None
    """The line of the validation case, or the place of the bin."""
    count: int | None = None
    """How many cases the learner says that the bin holds."""

    @property
    def answered(self) -> bool:
        return bool(self.text.strip())
