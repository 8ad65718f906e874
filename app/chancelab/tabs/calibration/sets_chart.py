"""The three sets of rows, and what each is for."""

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Note
from chancelab_core.data.dataset import Data
from chancelab_core.support.number_format import grouped
from chancelab_core.support.translation import tr


class SetsChart(Chart):
    def __init__(self) -> None:
        super().__init__(tr("The three sets of rows"), axes=False)
        self._used = self.add(Areas("wash", outline="soft"))
        self._sealed = self.add(Areas("edge", outline="muted", hatched=True))
        self._notes = [self.add(Note(size=13, backed=place == 2)) for place in range(3)]
        self.frame((-0.01, 1.01), (-0.05, 3.05))

    def show_sets(self, data: Data, opened: bool) -> None:
        sealed = grouped(len(data.sealed))
        texts = [
            tr("Training: {count} rows shape the model", count=grouped(len(data.training))),
            tr("Validation: {count} rows guide your choices", count=grouped(len(data.validation))),
            tr("Final test: {count} rows have judged them", count=sealed)
            if opened
            else tr("Final test: {count} rows are sealed", count=sealed),
        ]
        boxes = [(0.0, 2.06 - place, 1.0, 2.94 - place) for place in range(3)]
        self._used.show(*boxes[: 2 + opened])
        self._sealed.show(*boxes[2 + opened :])
        for place, (note, text) in enumerate(zip(self._notes, texts, strict=True)):
            note.show(text, 0.5, 2.5 - place)
        self.describe(". ".join(texts) + ".")
