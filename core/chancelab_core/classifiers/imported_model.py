"""Another program's model, known only by the probabilities that it gave."""

from dataclasses import dataclass
from typing import Literal, Self

from chancelab_core.classifiers.model import Model
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import tr


@dataclass(frozen=True)
class ImportedModel(Model):
    kind: Literal["imported"] = "imported"

    def estimates(self, data: Data, rows: Rows, progress: Progress = unwatched) -> Estimates:
        return Estimates.stated(rows.values[:, 0], rows.labels)

    def refitted(self, data: Data, progress: Progress = unwatched) -> Self:
        return self

    @property
    def family(self) -> str:
        return "imported"

    @property
    def title(self) -> str:
        return tr("Imported probabilities")

    def reads(self, data: Data) -> bool:
        return data.predictions

    def describe(self, data: Data) -> str:
        return tr("probabilities from another model")

    def describe_training(self) -> str:
        return tr("imported p")

    def as_json(self, data: Data) -> None:
        return None

    @property
    def why_no_updates(self) -> str:
        return tr("These probabilities come from another model, so there is nothing here to train.")
