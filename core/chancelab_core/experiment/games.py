"""The small games of the lessons, such as bets on five requests and deals of five cases."""

from dataclasses import dataclass, replace

import numpy as np

from chancelab_core.models.logistic import stated_penalties
from chancelab_core.support.arrays import Flags, Floats, Ints
from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import PROBABILITY, Limit
from chancelab_core.support.randomness import Purpose, Stream
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import Phrase, tr

MAX_DEALS = 2_000
MAX_WEEKS = 52
MAX_STUDIES = 100


@dataclass(frozen=True)
class Request:
    words: Phrase
    label: bool
    outcome: Phrase


REQUESTS = (
    Request(Phrase("“Nobody can log in.”"), True, Phrase("All work had stopped.")),
    Request(Phrase("“Can I have a nicer mouse?”"), False, Phrase("It could wait.")),
    Request(Phrase("“The shop cannot take money.”"), True, Phrase("People were leaving.")),
    Request(Phrase("“HELP!!! Nothing works!!!”"), False, Phrase("One screen was switched off.")),
    Request(Phrase("“My computer smells a bit hot.”"), True, Phrase("It was on fire.")),
)


@dataclass(frozen=True)
class Games:
    bets: Setting[tuple[float, ...]] = Setting(())
    """The chance that was given to each request so far."""
    deals: Setting[int] = Setting(
        0, Limit(Phrase("The number of groups"), 0, MAX_DEALS, whole=True)
    )
    dropped: Setting[bool] = Setting(False)
    """The validation cases have fallen into their bins."""
    gathered: Setting[bool] = Setting(False)
    """The cases of each bin have then drawn together into its dot."""
    weeks: Setting[int] = Setting(0, Limit(Phrase("The number of weeks"), 0, MAX_WEEKS, whole=True))
    """The new weeks of cases on which a threshold has been tried."""
    new_rows: Setting[bool] = Setting(False)
    """The validation rows are drawn in place of the training rows."""
    studies: Setting[int] = Setting(
        0, Limit(Phrase("The number of studies"), 0, MAX_STUDIES, whole=True)
    )
    """The teams that have each fitted the model to rows of their own."""
    sunshine: Setting[bool] = Setting(False, label=Phrase("Give the model the sunshine too"))
    tossed: Setting[bool] = Setting(False)
    """The coin that decides the project's next year has been thrown."""

    def __post_init__(self) -> None:
        if len(self.bets) > len(REQUESTS):
            raise InputError(tr("The game has only {count} requests.", count=len(REQUESTS)))
        for bet in self.bets:
            PROBABILITY.check(bet)

    @property
    def is_over(self) -> bool:
        return len(self.bets) == len(REQUESTS)

    @property
    def penalties(self) -> Floats:
        labels = [request.label for request in REQUESTS[: len(self.bets)]]
        return stated_penalties(np.array(self.bets, dtype=float), np.array(labels, dtype=bool))

    @property
    def paid(self) -> float:
        return float(self.penalties.sum())

    @property
    def coin_paid(self) -> float:
        return replace(self, bets=(0.5,) * len(self.bets)).paid

    def dealt(self, seed: int, p: float, size: int) -> Flags:
        """The labels of each deal, if p is exactly right. More deals keep the earlier ones."""
        return Stream(seed, Purpose.DEALS).uniform(self.deals, size) < p


def piles(dealt: Flags) -> Ints:
    """For each count of label 1, the number of deals that had it."""
    return np.bincount(dealt.sum(axis=1), minlength=dealt.shape[1] + 1)
