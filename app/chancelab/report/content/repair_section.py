"""The report's account of a repair: how it was fitted, its arithmetic, and what it changed."""

from collections.abc import Iterator

from chancelab.report.content.blocks import Block, Table, Words
from chancelab.wording import repair_words
from chancelab_core.experiment import repair
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.translation import tr

_EXAMPLE = 0.8


def blocks(title: str, experiment: Experiment) -> Iterator[Block]:
    """None, unless a repair is in use."""
    model, data = repair.in_use(experiment), experiment.data
    if not model:
        return
    before, after = repair.before_and_after(data, model)
    yield Words(tr("{title}: the repair", title=title), "heading")
    yield Words(
        tr(
            "The model is repaired: {training}. The calibration and the threshold in this report "
            "are those of the repaired estimates.",
            training=model.describe_training(),
        )
    )
    yield Words(repair_words.how_fitted(data, model))
    columns = (map(str, repair_words.SCORES), *map(repair_words.scores, (before, after)))
    yield Table(["", tr("Before"), tr("After")], list(zip(*columns, strict=True)))
    yield Words(
        f"{repair_words.verdict(experiment.data, before, after)} {repair_words.ranking(model)}"
    )
    yield from (Words(line, "note") for line in repair_words.account(model, _EXAMPLE))
