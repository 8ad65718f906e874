"""The report's account of logistic regression: its losses and its weights."""

from collections.abc import Iterator

from chancelab.report.content import odds_picture
from chancelab.report.content.blocks import Block, Charts, Pictures, Table, Words
from chancelab.wording import odds_table, phrases
from chancelab.wording.weight_table import weight_rows
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.translation import tr


def blocks(title: str, experiment: Experiment, charts: Charts) -> Iterator[Block]:
    """Nothing, unless the model in use is trained by updates or is their best fit."""
    if experiment.model.why_no_updates:
        return
    yield Words(tr("{title}: training", title=title), "heading")
    data, model = experiment.data, experiment.history.latest
    training = phrases.loss(results.training_loss(experiment))
    validation = phrases.loss(results.validation(experiment).loss)
    second = odds_picture.picture(experiment) if experiment.is_fitted else charts["loss"]
    yield Pictures([charts["surface"], second])
    if data.flatters:
        yield Words(tr("The loss is {loss}, on the rows that trained the model.", loss=training))
    else:
        yield Words(
            tr(
                "The loss is {training} on the training rows and {validation} on the validation rows.",
                training=training,
                validation=validation,
            )
        )
    if experiment.is_fitted:
        found = results.coefficients(experiment)
        yield Table(*odds_table.in_full_detail(found))
        yield Words(odds_table.MEANING(outcome=phrases.classes(data)[1]), "note")
    else:
        yield Table(*weight_rows(data, model))
