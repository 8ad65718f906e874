"""The report's scores and bins of the validation rows."""

from collections.abc import Iterator

from chancelab.report.content.blocks import Block, Charts, Pictures, Table, Words
from chancelab.wording import phrases
from chancelab.wording.bin_table import bin_rows
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import counted, fixed, share
from chancelab_core.support.translation import tr


def blocks(title: str, experiment: Experiment, charts: Charts) -> Iterator[Block]:
    yield Words(tr("{title}: calibration", title=title), "heading")
    estimates = results.validation(experiment)
    yield Pictures([charts["calibration"]])
    if experiment.data.flatters:
        yield Words(phrases.FLATTERS(), "bad")
    yield Words(
        counted(
            "On {count} row: loss {loss}, Brier score {brier}, AUC {auc}.",
            "On {count} rows: loss {loss}, Brier score {brier}, AUC {auc}.",
            len(estimates),
            loss=phrases.loss(estimates.loss),
            brier=fixed(estimates.brier),
            auc=share(results.sweep(estimates).auc),
        )
    )
    yield Table(*bin_rows(experiment.data, experiment.model, results.bins(experiment)))
    yield Words(tr("A Wilson interval shows where a bin’s true fraction probably lies."), "note")
