"""The stories of the Bayes page other than the clerks: a medical test, and the learner's own."""

from dataclasses import dataclass
from fractions import Fraction
from typing import Literal

from chancelab_core.counting.bayes import Clue, Seen
from chancelab_core.support.chances import ChanceLimit
from chancelab_core.support.errors import InputError
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import Phrase, tr

StoryKey = Literal["clerks", "medical", "own"]
MOST_EARLIER = 12
LONGEST_NAME = 60

_PRIOR = ChanceLimit(Phrase("The chance at the start"), 0.000001, 1)
_RATE = ChanceLimit(Phrase("The share that shows the clue"), 0, 1)
_FINDS = ChanceLimit(Phrase("The share of ill people who test positive"), 0, 1)
_ALARMS = ChanceLimit(Phrase("The share of healthy people who test positive"), 0, 1)


@dataclass(frozen=True)
class Stories:
    """Each story keeps its own figures, so that looking at another loses nothing."""

    bayes_story: Setting[StoryKey] = Setting("clerks", label=Phrase("Story"))
    medical_prior: Setting[Fraction] = Setting(Fraction(1, 1000), _PRIOR)
    medical_finds: Setting[Fraction] = Setting(Fraction(99, 100), _FINDS)
    medical_alarms: Setting[Fraction] = Setting(Fraction(1, 20), _ALARMS)
    medical_seen: Setting[Seen] = Setting("positive", label=Phrase("You see"))
    medical_earlier: Setting[tuple[Clue, ...]] = Setting(())
    own_first: Setting[str] = Setting("", label=Phrase("Is it"))
    own_second: Setting[str] = Setting("", label=Phrase("or"))
    own_clue: Setting[str] = Setting("", label=Phrase("The clue"))
    """A name that is left empty is that of an example, in the user's language."""
    own_prior: Setting[Fraction] = Setting(Fraction(1, 5), _PRIOR)
    own_first_rate: Setting[Fraction] = Setting(Fraction(9, 10), _RATE)
    own_second_rate: Setting[Fraction] = Setting(Fraction(3, 10), _RATE)
    own_seen: Setting[Seen] = Setting("positive", label=Phrase("You see"))
    own_earlier: Setting[tuple[Clue, ...]] = Setting(())

    def __post_init__(self) -> None:
        if max(map(len, (self.own_first, self.own_second, self.own_clue))) > LONGEST_NAME:
            raise InputError(tr("A name has at most {most} characters.", most=LONGEST_NAME))
        for earlier in (self.medical_earlier, self.own_earlier):
            if len(earlier) > MOST_EARLIER:
                raise InputError(tr("A chain has at most {most} earlier clues.", most=MOST_EARLIER))
            for _, first, second in earlier:
                _RATE.check(first)
                _RATE.check(second)


@dataclass(frozen=True)
class StorySettings:
    """Which setting holds each figure of one story."""

    prior: Setting[Fraction]
    rates: tuple[Setting[Fraction], Setting[Fraction]]
    seen: Setting[Seen]
    earlier: Setting[tuple[Clue, ...]]


STORY_SETTINGS: dict[StoryKey, StorySettings] = {
    "medical": StorySettings(
        Stories.medical_prior,
        (Stories.medical_finds, Stories.medical_alarms),
        Stories.medical_seen,
        Stories.medical_earlier,
    ),
    "own": StorySettings(
        Stories.own_prior,
        (Stories.own_first_rate, Stories.own_second_rate),
        Stories.own_seen,
        Stories.own_earlier,
    ),
}
