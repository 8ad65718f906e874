"""What the report says of a naive Bayes model."""

from collections.abc import Iterator

from chancelab.report.content.blocks import Block, Table, Words
from chancelab.wording import clue_tables, phrases
from chancelab_core.classifiers.naive_bayes_model import NaiveBayesModel
from chancelab_core.experiment import double_counting
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr

_MOST_FACTORS = 120


def blocks(title: str, experiment: Experiment) -> Iterator[Block]:
    """Nothing, unless the model in use is naive Bayes or a repair of it."""
    data, model = experiment.data, experiment.model.unrepaired
    if not isinstance(model, NaiveBayesModel):
        return
    yield Words(tr("{title}: naive Bayes", title=title), "heading")
    yield Words(
        tr(
            "Naive Bayes counted the {count} training rows, with add-one smoothing. For each "
            "label, multiply the prior by a case’s factors. The first product’s share of their "
            "sum is p. A value that no training row has adds no factor.",
            count=grouped(sum(model.sizes)),
        )
    )
    header, rows = clue_tables.factor_rows(data, model)
    yield Table(header, rows[:_MOST_FACTORS])
    if len(rows) > _MOST_FACTORS:
        yield Words(
            tr(
                "These are the first {shown} of {count} rows. The Naive Bayes page has every factor.",
                shown=_MOST_FACTORS,
                count=grouped(len(rows)),
            ),
            "note",
        )
    if model.twice is not None:
        yield Words(
            tr(
                "The factor of {name} is multiplied in twice, though it says nothing new the "
                "second time.",
                name=clue_tables.clue_name(data.features[model.twice].name),
            )
        )
        if data.flatters:
            yield Words(phrases.FLATTERS(), "bad")
        scores = double_counting.once_and_twice(data, model, experiment.settings.bins)
        yield Table(*clue_tables.score_rows(data, scores))
        yield Words(clue_tables.TOP_FIFTH(), "note")
