"""The table of counts behind a calibration plot."""

from collections.abc import Sequence

from chancelab.wording import phrases
from chancelab_core.classifiers.model import Model
from chancelab_core.metrics.calibration import Bin
from chancelab_core.support.number_format import share


def bin_rows(model: Model, bins: Sequence[Bin]) -> tuple[list[str], list[list[str]]]:
    header = ["Bin", "Cases", "Mean p", "Label 1", "Fraction", "95% Wilson"]
    return header, [_row(model, one) for one in bins]


def _row(model: Model, one: Bin) -> list[str]:
    if not one.interval:
        return [one.name, "0", "–", "0", "no cases", "–"]
    return [
        one.name,
        f"{one.count:,}",
        phrases.estimate(model, one.mean_probability),
        f"{one.positives:,}",
        share(one.observed_fraction),
        phrases.between(*one.interval),
    ]
