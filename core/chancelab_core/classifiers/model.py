"""A model is whatever gives estimates for rows."""

from abc import abstractmethod
from typing import Any, Protocol, Self

from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.support.progress import Progress, unwatched
from chancelab_core.support.translation import Phrase, tr

FAMILIES = {
    "logistic": Phrase("Logistic regression"),
    "tree": Phrase("Decision tree"),
    "naive-bayes": Phrase("Naive Bayes"),
}


class Model(Protocol):
    """Each kind is a frozen dataclass, with a field `kind` that names it in saved files.

    Calibration, thresholds, the final test, pins, moments, exports and the report ask no more of
    a model than this.
    """

    @abstractmethod
    def estimates(self, data: Data, rows: Rows, progress: Progress = unwatched) -> Estimates:
        """A probability for each of some rows that have this data's features."""

    @abstractmethod
    def refitted(self, data: Data, progress: Progress = unwatched) -> Self:
        """What the same recipe gives on other training rows with the same features."""

    @property
    @abstractmethod
    def family(self) -> str:
        """The kind as `--model` names it. An experiment holds one model of each family."""

    @property
    def title(self) -> str:
        """What Compare and the report call it. A kind outside the three families names itself."""
        return FAMILIES[self.family]()

    @abstractmethod
    def reads(self, data: Data) -> bool:
        """Whether it can give estimates for this data's rows."""

    @abstractmethod
    def describe(self, data: Data) -> str:
        """What it has learnt, in a few words and in the data's own units."""

    @abstractmethod
    def describe_training(self) -> str:
        """How it came about, in two or three words."""

    @abstractmethod
    def as_json(self, data: Data) -> dict[str, Any] | None:
        """What the commands print under `model`."""

    @property
    def updates(self) -> int:
        return 0

    @property
    def is_untrained(self) -> bool:
        return False

    @property
    def can_be_certain(self) -> bool:
        """Whether an estimate can really be 0 or 1, and not only round to it."""
        return True

    @property
    def why_no_updates(self) -> str:
        """Why the pages about updates are idle. Empty if they are not."""
        return tr("This kind of model is not trained by updates.")

    @property
    def unrepaired(self) -> Any:
        """The model before any recalibration."""
        return self

    def snapshot(self) -> Self:
        """Only what its estimates need, for a pin, a moment or an opened seal to keep."""
        return self
