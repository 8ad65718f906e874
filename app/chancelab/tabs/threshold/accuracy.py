"""Accuracy beside that of acting on none, with specificity and F1."""

from chancelab.widgets.cells import cell
from chancelab.widgets.grid import Grid
from chancelab_core.metrics.decision import Confusion
from chancelab_core.support.number_format import grouped, share
from chancelab_core.support.translation import tr


def accuracy_working(matrix: Confusion) -> str:
    return f"({grouped(matrix.tp)} + {grouped(matrix.tn)}) / {grouped(matrix.total)}"


class AccuracyTable(Grid):
    def __init__(self) -> None:
        super().__init__(tr("Accuracy, specificity and F1"), row_height=22)

    def show_matrix(self, matrix: Confusion) -> None:
        tp, fp, fn, tn = map(grouped, (matrix.tp, matrix.fp, matrix.fn, matrix.tn))
        none, total = matrix.acting_on_none, grouped(matrix.total)
        figures = (
            (tr("Accuracy"), accuracy_working(matrix), matrix.accuracy),
            (tr("… acting on none"), f"{grouped(none.tn)} / {total}", none.accuracy),
            (tr("Specificity"), f"{tn} / ({tn} + {fp})", matrix.specificity),
            (tr("F1"), f"2 × {tp} / (2 × {tp} + {fp} + {fn})", matrix.f1),
        )
        self.show_rows(
            ["", tr("Working"), tr("Value")],
            [
                [cell(name, left=True), working, cell(share(value), strong=True)]
                for name, working, value in figures
            ],
        )
        self.fit_height()
