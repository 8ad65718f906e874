"""The line that the learner makes by hand. It is a worked example, never the model in use."""

from dataclasses import dataclass

from chancelab_core.support.errors import InputError
from chancelab_core.support.limits import MAX_UPDATES, RATE, Limit
from chancelab_core.support.number_format import grouped
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import Phrase, tr

SURENESS = Limit(Phrase("The length of the weights"), 0.01, 1_000)
_WEIGHT = Limit(Phrase("A weight"), -1e6, 1e6)
_BIAS = Limit(Phrase("The bias"), -1e6, 1e6)
_ROW = Limit(Phrase("The number of a row"), 0, 1e9, whole=True)


@dataclass(frozen=True)
class HandLine:
    """A weight or bias that is unset is that of a poor line to start from, which suits the rows."""

    hand_w1: Setting[float | None] = Setting(None, _WEIGHT, Phrase("w₁"))
    hand_w2: Setting[float | None] = Setting(None, _WEIGHT, Phrase("w₂"))
    hand_b: Setting[float | None] = Setting(None, _BIAS, Phrase("b"))
    hand_rate: Setting[float] = Setting(1.0, RATE, Phrase("Learning rate"))
    hand_best: Setting[bool] = Setting(False, label=Phrase("Show the best fit"))
    hand_row: Setting[int | None] = Setting(None, _ROW)
    """The chosen row, by the number that it is shown with."""
    hand_trail: Setting[tuple[tuple[float, ...], ...]] = Setting(())
    """The weights, the bias and the loss before the first step, and after each."""

    def __post_init__(self) -> None:
        trail = self.hand_trail
        if len(trail) > MAX_UPDATES + 1 or {*map(len, trail)} not in (set(), {3}, {4}):
            raise InputError(
                tr(
                    "A trail has at most {most} steps, each with its weights, bias and loss.",
                    most=grouped(MAX_UPDATES),
                )
            )
        for *parameters, _ in trail:
            _WEIGHT.check(max(parameters, key=abs))
