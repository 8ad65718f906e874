"""The range of every number that a user can set. Fields, files and commands all ask here."""

from dataclasses import dataclass
from fractions import Fraction

from chancelab_core.support import number_format, number_parsing
from chancelab_core.support.errors import InputError

MAX_UPDATES = 1_000
MAX_ROWS = 1_000_000
MAX_FEATURES = 50
MAX_INPUTS = 200
"""Weights in a model. A categorical feature needs one for each of its values but one."""


@dataclass(frozen=True)
class Limit:
    what: str
    low: float
    high: float
    whole: bool = False

    def check(self, value: float | Fraction) -> None:
        # The ends are floats, so a typed 1/10 has to be compared as the float 0.1.
        near = float(value) if isinstance(value, Fraction) else value
        if not self.low <= near <= self.high or (self.whole and value != int(value)):
            kind = "a whole number" if self.whole else "a number"
            low, high = (self._written(end) for end in (self.low, self.high))
            raise InputError(
                f"{self.what} must be {kind} from {low} to {high}, not {self._written(value)}."
            )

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
        return f"{int(value):,}" if value % 1 == 0 else number_format.plain(value, 12)


def _chance(what: str) -> Limit:
    return Limit(what, 0, 1)


def _term(what: str) -> Limit:
    return Limit(what, -1_000, 1_000)


RATE = Limit("The learning rate", 0.000001, 1_000)
PROBABILITY = _chance("A probability")
LABEL = Limit("A label", 0, 1, whole=True)
TERM = Limit("A weight or input", -1e150, 1e150)
BALLS = Limit("The number of balls", 0, 100, whole=True)

LIMITS = {
    "seed": Limit("The seed", 0, 2**32 - 1, whole=True),
    "training_rows": Limit("The number of training rows", 8, 100_000, whole=True),
    "validation_rows": Limit("The number of validation rows", 8, 100_000, whole=True),
    "updates": Limit("The number of updates", 0, MAX_UPDATES, whole=True),
    "rate": RATE,
    "bins": Limit("The number of bins", 1, 100, whole=True),
    "threshold": _chance("The threshold"),
    "cost_fp": Limit("The cost of a false alarm", 0, 1e9),
    "cost_fn": Limit("The cost of a miss", 0, 1e9),
    "capacity": Limit("The capacity", 0, MAX_ROWS, whole=True),
    "confidence": Limit("The confidence factor", 0.1, 5),
    "chance_seed": Limit("The seed", 0, 2**32 - 1, whole=True),
    "base_rate": Limit("The base rate", 0.01, 0.99),
    "shift": Limit("The shift", -2, 2),
    "bias": TERM,
    "cut": Limit("The cut", -1e150, 1e150),
    "loss_label": LABEL,
    "loss_p": PROBABILITY,
    "step_w1": _term("A weight"),
    "step_w2": _term("A weight"),
    "step_b": _term("The bias"),
    "step_x1": _term("An input"),
    "step_x2": _term("An input"),
    "step_label": LABEL,
    "step_rate": RATE,
    "days_a": Limit("The number of days", 0, 365),
    "days_b": Limit("The number of days", 0, 365),
    "red_a": _chance("The share of red days"),
    "red_b": _chance("The share of red days"),
    "pairs": Limit("The number of pairs", 0, 100_000, whole=True),
}


def check_fields(values: object) -> None:
    """Check each attribute that has a limit of its name. `None` means not set."""
    for name, value in vars(values).items():
        if name in LIMITS and value is not None:
            LIMITS[name].check(value)
