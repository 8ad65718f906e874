"""The question with the lowest weighted Gini index, found quickly enough to ask again and again."""

from collections.abc import Iterator, Sequence

import numpy as np
from numpy.typing import NDArray

from chancelab_core.classifiers.tree_nodes import Question
from chancelab_core.counting import splits
from chancelab_core.data.dataset import Data
from chancelab_core.support.arrays import Floats, Ints
from chancelab_core.support.progress import Progress, unwatched

_BLOCK = 40_000  # values worked on at once: enough to be worth a call, few enough for the cache
_Keys = NDArray[np.int32]


class Search:
    """Among the training rows, and among all the features or some."""

    def __init__(
        self,
        data: Data,
        min_leaf: int = 1,
        features: Sequence[int] | None = None,
        progress: Progress = unwatched,
    ) -> None:
        self._data, self._least, rows = data, min_leaf, data.training
        wanted = range(len(data.features)) if features is None else features
        self._numeric = [place for place in wanted if not data.features[place].levels]
        self._categorical = [place for place in wanted if data.features[place].levels]
        # Twice a value's rank, plus the label: one plain sort then puts both in order.
        self._keys: _Keys = np.empty((len(self._numeric), len(rows)), np.int32)
        for line, place in enumerate(self._numeric):
            progress(line / len(self._numeric))
            values = np.ascontiguousarray(rows.values[:, place])
            order = values.argsort()
            values = values.take(order)
            self._keys[line, order[0]] = 0
            self._keys[line, order[1:]] = np.cumsum(values[1:] != values[:-1], dtype=np.int32)
        self._keys <<= 1
        self._keys |= rows.labels

    def best(self, places: Ints) -> Question | None:
        """For the rows at these places. Ties go to the first feature, and to its lowest cut."""
        if len(places) < 2 * self._least:
            return None
        labels = self._data.training.labels.take(places)
        positives = int(np.count_nonzero(labels))
        found = [*self._cuts(places, positives), *self._groupings(places, positives)]
        fall, feature, where = max(found, key=lambda one: (one[0], -one[1]), default=(-1, 0, ()))
        if fall < 0:
            return None
        if feature in self._categorical:
            return Question(feature, members=where)
        values = np.partition(self._data.training.values[places, feature], where[0])
        low, high = float(values[: where[0]].max()), float(values[where[0]])
        return Question(feature, splits.midway(low, high))

    def _cuts(self, places: Ints, positives: int) -> Iterator[tuple[float, int, tuple[int, ...]]]:
        """The best of each block of numeric features, with the number of rows below its cut."""
        total, step = len(places), max(1, _BLOCK // len(places))
        first, last = self._least, total - self._least
        falls = _Falls(np.arange(first, last + 1.0), total, positives)
        for start in range(0, len(self._numeric), step):
            keys = self._keys[start : start + step].take(places, axis=1)
            keys.sort()
            fall = falls.of(np.cumsum(keys & 1, axis=1, dtype=np.int32)[:, first - 1 : last])
            keys >>= 1
            np.copyto(fall, -1.0, where=keys[:, first - 1 : last] == keys[:, first : last + 1])
            line, at = divmod(int(fall.argmax()), fall.shape[1])
            yield float(fall[line, at]), self._numeric[start + line], (first + at,)

    def _groupings(
        self, places: Ints, positives: int
    ) -> Iterator[tuple[float, int, tuple[int, ...]]]:
        """The best of each categorical feature. It names the smaller group."""
        rows, total = self._data.training, len(places)
        for place in self._categorical:
            feature = self._data.features[place]
            cells = 2 * rows.values[places, place].astype(np.int64) + ~rows.labels[places]
            counts = np.bincount(cells, minlength=2 * len(feature.levels)).reshape(-1, 2)
            present = np.flatnonzero(counts.any(axis=1))
            if len(present) > 1:
                parts, groups = splits.groupings(counts[present], feature.name)
                sizes = groups.sum(axis=1, dtype=float)
                fall = _Falls(sizes, total, positives).of(groups[:, 0])
                fall[np.minimum(sizes, total - sizes) < self._least] = -1
                at = fall.argmax()
                members = present[parts[at] == (2 * sizes[at] <= total)]
                yield float(fall[at]), place, tuple(members.tolist())


class _Falls:
    """How far splits lower the index, but for a factor that they share.

    With K of N rows positive, a first group with k of n lowers it by
    2 (kN − Kn)² / (N² n (N − n)).
    """

    def __init__(self, sizes: Floats, total: int, positives: int) -> None:
        self._total, self._expected = float(total), positives * sizes
        self._spread = sizes * (total - sizes)

    def of(self, positives: Ints | _Keys) -> Floats:
        fall: Floats = np.multiply(positives, self._total, dtype=np.float64)
        fall -= self._expected
        fall *= fall
        fall /= self._spread
        return fall
