"""The table that sets the final test beside what validation promised."""

from chancelab.widgets.cells import cell
from chancelab.wording import phrases
from chancelab_core.experiment.sealed_set import Result
from chancelab_core.metrics.decision import Costs
from chancelab_core.support.number_format import fixed, grouped, share
from chancelab_core.support.translation import Phrase, tr

_NAMES = (
    Phrase("Rows"),
    Phrase("Loss"),
    Phrase("Brier score: mean (p − y)²"),
    Phrase("AUC: how well it ranks"),
    Phrase("Acted on"),
    Phrase("False alarms"),
    Phrase("Misses"),
    Phrase("Precision"),
    Phrase("Recall"),
    Phrase("Cost"),
)
_COUNTS = (4, 5, 6, 9)  # among the names


def final_rows(
    validation: Result, final: Result | None, costs: Costs, scores: bool = True
) -> tuple[list[str], list[list[str]]]:
    """With no final result, its column says that it is sealed. Without scores, only counts and cost."""
    before = _column(validation, costs)
    after = _column(final, costs) if final else [tr("sealed")] * len(_NAMES)
    rows = [
        [cell(name(), left=True), a, b]
        for place, (name, a, b) in enumerate(zip(_NAMES, before, after, strict=True))
        if scores or place in _COUNTS
    ]
    return ["", tr("Validation"), tr("Final test")], rows


def _column(result: Result, costs: Costs) -> list[str]:
    matrix = result.confusion
    return [
        grouped(matrix.total),
        phrases.loss(result.loss),
        fixed(result.brier),
        share(result.auc),
        grouped(matrix.acted),
        grouped(matrix.fp),
        grouped(matrix.fn),
        share(matrix.precision),
        share(matrix.recall),
        cell(
            f"{phrases.cost_working(matrix, costs)} = {phrases.amount(matrix.cost(costs))}",
            strong=True,
        ),
    ]
