"""The table of counts behind a calibration plot."""

from collections.abc import Sequence

from chancelab.wording import phrases
from chancelab_core.classifiers.model import Model
from chancelab_core.data.dataset import Data
from chancelab_core.metrics.calibration import Bin
from chancelab_core.support.number_format import grouped, share
from chancelab_core.support.translation import tr


def bin_rows(data: Data, model: Model, bins: Sequence[Bin]) -> tuple[list[str], list[list[str]]]:
    ones = phrases.positives_heading(data)
    header = [tr("Bin"), tr("Cases"), tr("Mean p"), ones, tr("Fraction"), tr("95% Wilson")]
    return header, [_row(model, one) for one in bins]


def _row(model: Model, one: Bin) -> list[str]:
    if not one.interval:
        return [one.name, "0", "–", "0", tr("no cases"), "–"]
    return [
        one.name,
        grouped(one.count),
        phrases.estimate(model, one.mean_probability),
        grouped(one.positives),
        share(one.observed_fraction),
        phrases.between(*one.interval),
    ]
