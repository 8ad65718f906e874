"""The table that sets the final test beside what validation promised."""

from chancelab.widgets.cells import cell
from chancelab.wording import phrases
from chancelab_core.experiment.sealed_set import Result
from chancelab_core.metrics.decision import Costs
from chancelab_core.support.number_format import fixed, share

_NAMES = (
    "Rows",
    "Loss",
    "Brier score: mean (p − y)²",
    "AUC: how well it ranks",
    "Acted on",
    "False alarms",
    "Misses",
    "Precision",
    "Recall",
    "Cost",
)


def final_rows(
    validation: Result, final: Result | None, costs: Costs
) -> tuple[list[str], list[list[str]]]:
    """With no final result, its column says that it is sealed."""
    before = _column(validation, costs)
    after = _column(final, costs) if final else ["sealed"] * len(_NAMES)
    rows = [[cell(name, left=True), a, b] for name, a, b in zip(_NAMES, before, after, strict=True)]
    return ["", "Validation", "Final test"], rows


def _column(result: Result, costs: Costs) -> list[str]:
    matrix = result.confusion
    return [
        f"{matrix.total:,}",
        phrases.loss(result.loss),
        fixed(result.brier),
        share(result.auc),
        f"{matrix.acted:,}",
        f"{matrix.fp:,}",
        f"{matrix.fn:,}",
        share(matrix.precision),
        share(matrix.recall),
        cell(
            f"{phrases.cost_working(matrix, costs)} = {phrases.amount(matrix.cost(costs))}",
            strong=True,
        ),
    ]
