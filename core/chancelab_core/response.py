"""What the learner hands in, in their own words."""

from dataclasses import dataclass

PROMPTS = {
    "changed": "A probability that changed, and why",
    "unchanged": "A probability that did not change when the threshold moved",
    "bin": "One calibration bin’s count",
    "limitation": "One limitation",
}


@dataclass(frozen=True)
class Response:
    """The learner's words on one prompt of the report, and the evidence for them."""

    text: str = ""
    first: int | None = None
    second: int | None = None
    """Places among the pinned moments."""
    item: int = 0
    """The place of the validation case, or of the bin."""
    count: int | None = None
