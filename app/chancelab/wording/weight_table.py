"""The table of weights, with the scaling that goes with them."""

from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.models.logistic import Parameters
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import tr


def weight_rows(data: Data, model: Parameters) -> tuple[list[str], list[list[str]]]:
    names = [*phrases.input_names(data), tr("bias")]
    weights = [plain(value) for value in model.vector]
    if data.truth:
        return [tr("Input"), tr("Weight")], [
            list(pair) for pair in zip(names, weights, strict=True)
        ]
    scaling = [
        ["", ""] if feature.levels else [plain(feature.centre, data.digits), plain(feature.scale)]
        for feature in (data.features[place] for place in data.owners)
    ]
    own = data.in_own_units(model).vector
    rows = [
        [name, plain(in_units, data.digits), weight, *scaled]
        for name, scaled, weight, in_units in zip(
            names, [*scaling, ["", ""]], weights, own, strict=True
        )
    ]
    return [tr("Input"), tr("Own units"), tr("Scaled weight"), tr("Mean"), tr("Spread")], rows
