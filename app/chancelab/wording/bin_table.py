"""The table of counts behind a calibration plot."""

from collections.abc import Sequence

from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.metrics.calibration import Bin
from chancelab_core.support.number_format import share


def bin_rows(data: Data, bins: Sequence[Bin]) -> tuple[list[str], list[list[str]]]:
    header = ["Bin", "Cases", "Mean p", "Label 1", "Fraction", "95% Wilson"]
    return header, [_row(data, one) for one in bins]


def _row(data: Data, one: Bin) -> list[str]:
    if not one.interval:
        return [one.name, "0", "–", "0", "no cases", "–"]
    return [
        one.name,
        f"{one.count:,}",
        phrases.estimate(data, one.mean_probability),
        f"{one.positives:,}",
        share(one.observed_fraction),
        phrases.between(*one.interval),
    ]
