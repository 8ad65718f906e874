"""The report's confusion matrix at the threshold, with the working of its figures."""

from collections.abc import Iterator

from chancelab.report.content.blocks import Block, Charts, Pictures, Table, Words
from chancelab.wording import phrases
from chancelab.wording.phrases import MATRIX_CELLS
from chancelab_core.experiment import results
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.support.number_format import grouped, in_full, share
from chancelab_core.support.translation import tr


def blocks(title: str, experiment: Experiment, charts: Charts) -> Iterator[Block]:
    yield Words(tr("{title}: the threshold", title=title), "heading")
    matrix, settings = results.confusion(experiment), experiment.settings
    cells = {
        name: f"{words}: {grouped(getattr(matrix, name))}" for name, words in MATRIX_CELLS.items()
    }
    zero, one = phrases.classes(experiment.data)
    tp, fp, fn = (grouped(count) for count in (matrix.tp, matrix.fp, matrix.fn))
    figures = {
        tr("Precision"): f"{tp} / ({tp} + {fp}) = {share(matrix.precision)}"
        if matrix.acted
        else tr("undefined, since no case is acted on"),
        tr("Recall"): f"{tp} / ({tp} + {fn}) = {share(matrix.recall)}"
        if matrix.tp + matrix.fn
        else tr(
            "undefined, since no case has {outcome}", outcome=phrases.outcomes(experiment.data)[1]
        ),
        tr(
            "Cost"
        ): f"{phrases.cost_working(matrix, settings.costs)} = {phrases.amount(matrix.cost(settings.costs))}",
    }
    if settings.capacity is not None:
        over = matrix.overflow(settings.capacity)
        figures[tr("Beyond the capacity")] = tr(
            "{over} of the {acted} acted on", over=grouped(over), acted=grouped(matrix.acted)
        )
    yield Pictures([charts["cases"], charts["cost"]])
    if experiment.data.flatters:
        yield Words(phrases.FLATTERS(), "bad")
    yield Table(
        ["", tr("Left alone"), tr("Acted on")],
        [[one, cells["fn"], cells["tp"]], [zero, cells["tn"], cells["fp"]]],
    )
    yield Table(
        [tr("At threshold {threshold}", threshold=in_full(settings.threshold)), tr("Working")],
        list(figures.items()),
    )
