"""Ranges of numbers, for fields, files and commands alike. A setting declares its own."""

from dataclasses import dataclass
from fractions import Fraction

from chancelab_core.support import number_format, number_parsing
from chancelab_core.support.errors import InputError
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import Phrase, tr

MAX_UPDATES = 1_000
LARGEST_VALUE = 1e100
"""Beyond this, squares and products of a feature's values could overflow."""
MAX_ROWS = 1_000_000
MAX_FEATURES = 50
MAX_INPUTS = 200
"""Weights in a model. A categorical feature needs one for each of its values but one."""


@dataclass(frozen=True)
class Limit:
    what: Phrase
    low: float
    high: float
    whole: bool = False

    def check(self, value: float | Fraction) -> None:
        # The ends are floats, so a typed 1/10 has to be compared as the float 0.1.
        near = float(value) if isinstance(value, Fraction) else value
        if not self.low <= near <= self.high or (self.whole and value != int(value)):
            kind = tr("a whole number") if self.whole else tr("a number")
            low, high = (self._written(end) for end in (self.low, self.high))
            raise InputError(
                tr(
                    "{what} must be {kind} from {low} to {high}, not {written}.",
                    what=self.what,
                    kind=kind,
                    low=low,
                    high=high,
                    written=self._written(value),
                )
            )

    def number(self, text: str) -> float:
        """Typed text as a whole number or a float, whichever this is a range of."""
        value = self.parse(text)
        return int(value) if self.whole else float(value)

    def parse(self, text: str) -> Fraction:
        """Typed text as an exact value within the range."""
        try:
            value = number_parsing.parse(text, whole=self.whole)
        except InputError as error:
            raise InputError(f"{self.what}: {error}") from None
        self.check(value)
        return value

    @staticmethod
    def _written(value: float | Fraction) -> str:
        if value != value:
            return "NaN"
        return grouped(int(value)) if value % 1 == 0 else number_format.plain(value, 12)


RATE = Limit(Phrase("The learning rate"), 0.000001, 1_000)
PROBABILITY = Limit(Phrase("A probability"), 0, 1)
LABEL = Limit(Phrase("A label"), 0, 1, whole=True)
TERM = Limit(Phrase("A weight or input"), -1e150, 1e150)
BALLS = Limit(Phrase("The number of balls"), 0, 100, whole=True)
SEED = Limit(Phrase("The seed"), 0, 2**32 - 1, whole=True)
FIRST_LINE = Limit(Phrase("The first line of data"), 1, MAX_ROWS, whole=True)
TRAINING_ROWS = Limit(Phrase("The number of training rows"), 8, 100_000, whole=True)
VALIDATION_ROWS = Limit(Phrase("The number of validation rows"), 8, 100_000, whole=True)
UPDATES = Limit(Phrase("The number of updates"), 0, MAX_UPDATES, whole=True)
