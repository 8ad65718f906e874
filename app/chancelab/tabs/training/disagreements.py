"""The cases on which two models disagree most."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from chancelab.widgets.cards import Box
from chancelab.widgets.cells import cell
from chancelab.widgets.controls import Button
from chancelab.widgets.grid import Grid
from chancelab.widgets.layout import column, row, size_within_screen
from chancelab.widgets.text import Text
from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.experiment.comparison import Contender
from chancelab_core.metrics import difference
from chancelab_core.support import translation
from chancelab_core.support.number_format import grouped, plain, share
from chancelab_core.support.translation import tr

_MOST = 50


class Disagreements(QDialog):
    def __init__(
        self, parent: QWidget, data: Data, rows: Rows, pair: tuple[Contender, Contender]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(tr("Where they disagree – Chance Lab"))
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setModal(True)
        lines = []
        for place in difference.widest(pair[0].estimates, pair[1].estimates, _MOST).tolist():
            label, estimates = (
                bool(rows.labels[place]),
                [float(one.estimates.p[place]) for one in pair],
            )
            nearer = max(estimates) if label else min(estimates)
            values = zip(data.features, rows.values[place].tolist(), strict=True)
            lines.append(
                [
                    grouped(int(rows.lines[place])),
                    translation.shown(data.classes[label]),
                    *(cell(share(p), strong=p == nearer) for p in estimates),
                    *(
                        one.levels[int(value)] if one.levels else plain(value, 5)
                        for one, value in values
                    ),
                ]
            )
        header = [
            tr("Row") if data.truth else tr("Line"),
            tr("Label") if data.truth else data.label,
        ]
        header += [one.name for one in pair] + [
            phrases.input_name(one.name) for one in data.features
        ]
        self.rows = Grid(tr("The cases"), choosable=True, row_height=24)
        self.rows.show_rows(header, lines)
        note = tr("The widest gap comes first. The estimate nearer to what happened is in bold.")
        self.setLayout(
            column(
                Text(tr("Where the two models disagree most"), "heading"),
                Text(note, "muted"),
                (Box((self.rows, 1), least_width=300, spacing=0), 1),
                row(None, Button(tr("Close"), self.accept, "primary")),
                margin=14,
            )
        )
        size_within_screen(self, 860, 540)
