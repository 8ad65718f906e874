"""What each story of the Bayes page calls its possibilities, its clue and its cases."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction

from chancelab.wording.phrases import named
from chancelab_core.counting.bayes import CLERKS, Seen, Slip
from chancelab_core.experiment.bayes_stories import Stories
from chancelab_core.support import chances
from chancelab_core.support.number_format import exact
from chancelab_core.support.translation import Phrase, tr

EXAMPLE_NAMES = (Phrase("rain"), Phrase("no rain"), Phrase("dark clouds"))


@dataclass(frozen=True)
class StoryWords:
    names: tuple[str, str]
    marks: tuple[str, str]
    """Short words for a case with the clue, and one without."""
    seen: dict[Seen, str]
    cases: str
    area: str
    how_to_drag: str
    heading: Phrase
    """Of a column of the area, given its name and share."""
    write_prior: Callable[[Fraction], str] = chances.as_one_in
    write_rate: Callable[[Fraction], str] = chances.as_rate

    def prior(self, value: Fraction) -> str:
        """Exactly if that is brief. A prior that came from earlier clues seldom is."""
        brief = value.denominator <= 1_000_000
        text = self.write_prior(value) if brief else ""
        if text and "/" not in text:
            return text
        return str(value) if value.denominator <= 100 else chances.roughly(value)

    def rate(self, value: Fraction) -> str:
        return self.write_rate(value) if value.denominator <= 10**8 else chances.as_fraction(value)

    def remark(self, slip: Slip) -> str:
        return _REMARKS[slip](name=self.names[0], cases=self.cases)


_REMARKS: dict[Slip, Phrase] = {
    "right": Phrase("✓ Right."),
    "prior": Phrase("✗ That is the chance before you looked. What you saw changes it."),
    "likelihood": Phrase(
        "✗ That is the chance of what you saw, given “{name}”. You want the reverse."
    ),
    "joint": Phrase("✗ That is a share of all {cases}. Divide by those that fit what you saw."),
    "other": Phrase("✗ Not yet. Of the {cases} that fit what you saw, what share are “{name}”?"),
}


def clerks() -> StoryWords:
    return StoryWords(
        names=CLERKS,
        marks=(tr("red"), tr("not red")),
        seen={
            "nothing": tr("nothing"),
            "positive": tr("a red sweater"),
            "negative": tr("no red sweater"),
        },
        cases=tr("days"),
        area=tr("All working days, as an area"),
        how_to_drag=tr("Drag a red part. Stripes cover what you did not see."),
        heading=Phrase("{name}: {share} of the days"),
        write_prior=exact,
        write_rate=exact,
    )


def medical() -> StoryWords:
    return StoryWords(
        names=(tr("ill"), tr("healthy")),
        marks=(tr("positive"), tr("negative")),
        seen={
            "nothing": tr("nothing"),
            "positive": tr("a positive test"),
            "negative": tr("a negative test"),
        },
        cases=tr("people"),
        area=tr("Everyone who is tested, as an area"),
        how_to_drag=tr("Drag a dot. Stripes cover what you did not see."),
        heading=Phrase("{name}: {share}"),
    )


def own(stories: Stories) -> StoryWords:
    typed = (stories.own_first, stories.own_second, stories.own_clue)
    first, second, clue = (
        named(" ".join(name.split()) or example(), 32)
        for name, example in zip(typed, EXAMPLE_NAMES, strict=True)
    )
    without = tr("no {clue}", clue=clue)
    return StoryWords(
        names=(first, second),
        marks=(clue, without),
        seen={"nothing": tr("nothing"), "positive": clue, "negative": without},
        cases=tr("cases"),
        area=tr("All cases, as an area"),
        how_to_drag=tr("Drag a dot. Stripes cover what you did not see."),
        heading=Phrase("{name}: {share}"),
    )


def words_in_use(stories: Stories) -> StoryWords:
    if stories.bayes_story == "own":
        return own(stories)
    return medical() if stories.bayes_story == "medical" else clerks()
