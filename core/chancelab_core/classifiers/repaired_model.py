"""Any model, with its estimates passed through a mapping. No row is judged by one that it fitted.

The mapping is fitted to out-of-fold estimates of the training rows. Where the rows that judge are
all that there is, they are halved, and each half is repaired by a mapping fitted to the other.
"""

from dataclasses import asdict, dataclass, replace
from typing import Any, Literal, Self

import numpy as np

from chancelab_core.classifiers.folds import FOLDS, out_of_fold
from chancelab_core.classifiers.model import Model
from chancelab_core.classifiers.unrepaired_kinds import UnrepairedModel
from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.metrics import recalibration
from chancelab_core.metrics.estimates import Estimates
from chancelab_core.metrics.recalibration import Mapping, Method
from chancelab_core.support.arrays import Flags
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import tr


def is_halved(data: Data) -> bool:
    return data.predictions or data.flatters


def in_second_half(rows: Rows) -> Flags:
    """Whether each row's line has an odd number of ones in binary.

    That parts every pair of lines but never repeats, so labels that are sorted or take turns are
    still shared evenly. It asks nothing of a row's label, nor of the other rows.
    """
    bits = rows.lines.copy()
    for shift in (16, 8, 4, 2, 1):
        bits ^= bits >> shift
    return (bits & 1).astype(bool)


def why_no_repair(data: Data) -> str:
    """Empty if these rows allow one."""
    if not data.predictions and len(data.training) < FOLDS:
        return tr("A repair needs at least {count} training rows.", count=FOLDS)
    if is_halved(data) and len(set(in_second_half(data.validation)[:1000].tolist())) < 2:
        return tr("There are too few rows to fit a repair to one half and judge it on the other.")
    return ""


def unseen_estimates(data: Data, model: Model, progress: Progress = unwatched) -> Estimates:
    """What a repair learns from: estimates made without the labels of their own rows."""
    if reason := why_no_repair(data):
        raise InputError(reason)
    if data.predictions:
        return model.estimates(data, data.validation)
    return out_of_fold(data, model, progress)


@dataclass(frozen=True)
class RepairedModel(Model):
    base: UnrepairedModel
    mappings: tuple[Mapping, ...]
    """One for all rows, or one for the first half and one for the second."""
    kind: Literal["repaired"] = "repaired"

    def __post_init__(self) -> None:
        if len(self.mappings) > 2 or len({one.kind for one in self.mappings}) != 1:
            raise InputError(tr("A repair has one mapping, or two of the same method."))

    @classmethod
    def of(cls, data: Data, model: Model, method: Method, progress: Progress = unwatched) -> Self:
        """It takes the place of any repair that the model has."""
        unseen = unseen_estimates(data, model.unrepaired, part(progress, 0, 0.9))
        return cls.learnt_from(unseen, data, model.unrepaired, method, part(progress, 0.9, 1))

    @classmethod
    def learnt_from(
        cls,
        unseen: Estimates,
        data: Data,
        base: UnrepairedModel,
        method: Method,
        progress: Progress = unwatched,
    ) -> Self:
        lessons = [unseen]
        if is_halved(data):
            second = in_second_half(data.validation)
            lessons = [unseen.take(np.flatnonzero(other)) for other in (second, ~second)]
        return cls(base, tuple(recalibration.fitted(method, one, progress) for one in lessons))

    @property
    def method(self) -> Method:
        return self.mappings[0].kind

    def estimates(self, data: Data, rows: Rows, progress: Progress = unwatched) -> Estimates:
        before = self.base.estimates(data, rows, progress)
        first, *others = (mapping.applied(before) for mapping in self.mappings)
        if not others:
            return first
        second, half = others[0], in_second_half(rows)
        if first.z is None or second.z is None:
            return Estimates.stated(np.where(half, second.p, first.p), rows.labels)
        return Estimates.of_logits(np.where(half, second.z, first.z), rows.labels)

    def refitted(self, data: Data, progress: Progress = unwatched) -> Self:
        base = self.base.refitted(data, part(progress, 0, 0.2))
        return self.of(data, base, self.method, part(progress, 0.2, 1))

    @property
    def family(self) -> str:
        return self.base.family

    @property
    def title(self) -> str:
        return tr("{model}, repaired", model=self.base.title)

    def reads(self, data: Data) -> bool:
        return self.base.reads(data)

    def describe(self, data: Data) -> str:
        return self._with_method(self.base.describe(data))

    def describe_training(self) -> str:
        return self._with_method(self.base.describe_training())

    def _with_method(self, model: str) -> str:
        if self.method == "platt":
            return tr("{model}, then Platt scaling", model=model)
        return tr("{model}, then isotonic repair", model=model)

    def as_json(self, data: Data) -> dict[str, Any]:
        repair = {"method": self.method, "mappings": [asdict(one) for one in self.mappings]}
        return (self.base.as_json(data) or {"kind": self.family}) | {"repair": repair}

    @property
    def updates(self) -> int:
        return self.base.updates

    @property
    def can_be_certain(self) -> bool:
        return False

    @property
    def why_no_updates(self) -> str:
        return self.base.why_no_updates or tr(
            "A repair is in use, so the weights alone no longer give the estimates. Take it off to "
            "see them or to train."
        )

    @property
    def unrepaired(self) -> UnrepairedModel:
        return self.base

    def snapshot(self) -> Self:
        return replace(self, base=self.base.snapshot())
