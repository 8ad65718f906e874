"""Knowing a table when it is imported again, and whether its sealed rows have been on show.

Only checksums and line numbers are kept. A table is known again with other features, another
split, a column or some rows added, a cell corrected, or its rows sorted.
"""

from base64 import b64decode, b64encode
from dataclasses import dataclass, replace
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from chancelab_core.data.dataset import Data
from chancelab_core.data.rows import Rows
from chancelab_core.data.table import fold
from chancelab_core.support.arrays import Ints
from chancelab_core.support.cache import remembered
from chancelab_core.support.errors import InputError
from chancelab_core.support.translation import tr

_COLUMNS = 8  # the first features, each of which gets a checksum
_FIRST_ROWS = 32
_MIXER = np.uint64(0x9E3779B97F4A7C15)


@dataclass(frozen=True)
class SeenTable:
    sample: str
    """What its looks and its final test are recorded under."""
    in_order: tuple[str, ...]
    """Checksums that two imports share only if each row is on the same line."""
    in_any_order: tuple[str, ...]
    sealed: tuple[str, ...]
    """Checksums of the sealed rows, if the same ones have always been sealed."""
    shown: str
    """A bit for each line that has been a training or a validation row, in base 64."""

    def __post_init__(self) -> None:
        try:
            b64decode(self.shown)
        except ValueError:
            raise InputError(tr("The lines of a table are not in base 64.")) from None

    def is_same_table(self, other: "SeenTable") -> bool:
        return self.has_same_lines(other) or _overlap(self.in_any_order, other.in_any_order)

    def has_same_lines(self, other: "SeenTable") -> bool:
        return _overlap(self.in_order, other.in_order)

    @property
    def shown_lines(self) -> Ints:
        return np.flatnonzero(np.unpackbits(np.frombuffer(b64decode(self.shown), np.uint8)))


def sample_of(data: Data, seen: tuple[SeenTable, ...]) -> str:
    """The name of the data's sample: that of its first import, if it has been here before."""
    same = (one.sample for one in seen if not data.truth and one.is_same_table(describe(data)))
    return next(same, data.sample)


def with_table(seen: tuple[SeenTable, ...], data: Data) -> tuple[SeenTable, ...]:
    """With the training and validation rows of this data noted as shown."""
    if data.truth:  # its three sets come from separate streams, and never share a row
        return seen
    new = replace(describe(data), sample=sample_of(data, seen))
    old = next((one for one in seen if one.has_same_lines(new)), None)
    if old is None:
        return (*seen, new)
    both = SeenTable(
        old.sample,
        tuple(dict.fromkeys(old.in_order + new.in_order)),
        tuple(dict.fromkeys(old.in_any_order + new.in_any_order)),
        tuple(mark for mark in old.sealed if mark in new.sealed),
        _bits(np.concatenate([old.shown_lines, new.shown_lines])),
    )
    return tuple(both if one is old else one for one in seen)


def sealed_rows_shown(data: Data, seen: tuple[SeenTable, ...]) -> bool:
    """Where the rows have moved to other lines, any other choice of sealed rows counts as shown."""
    return bool(seen and not data.truth and len(data.sealed)) and _shown(data, seen)


@remembered(1)
def _shown(data: Data, seen: tuple[SeenTable, ...]) -> bool:
    present, sample = describe(data), sample_of(data, seen)
    return any(
        np.isin(data.sealed.lines, one.shown_lines, kind="table").any()
        if one.has_same_lines(present)
        else not _overlap(one.sealed, present.sealed)
        for one in seen
        if one.sample == sample
    )


@remembered(1)
def describe(data: Data) -> SeenTable:
    if data.unedited:
        return describe(data.unedited)
    sets = data.sets
    sums = [_sums(data, rows) for rows in sets]
    return SeenTable(
        data.sample,
        (data.sample, *_in_order(data, sets)),
        tuple(f"{sum(parts) % 2**64:x}" for parts in zip(*sums, strict=True)),
        tuple(f"{one:x}" for one in sums[2]) if len(data.sealed) else (),
        _bits(np.concatenate([rows.lines for rows in sets[:2]])),
    )


def _sums(data: Data, rows: Rows) -> list[int]:
    """For each feature, a checksum of its values beside their labels that ignores their order."""
    sums = []
    labels = _codes(data.classes)[rows.labels.astype(np.intp)]
    for place, feature in enumerate(data.features[:_COLUMNS]):
        values = rows.values[:, place]
        bits = (
            _codes(feature.levels)[values.astype(np.intp)]
            if feature.levels
            else values.view(np.uint64)
        )
        mixed = bits + (labels + _codes((feature.name,))) * _MIXER
        for _ in range(2):
            mixed = (mixed ^ mixed >> np.uint64(32)) * _MIXER
        sums.append(int((mixed ^ mixed >> np.uint64(32)).sum()))
    return sums


def _in_order(data: Data, sets: tuple[Rows, ...]) -> list[str]:
    """Checksums of the first rows, and of all the labels unless they are sorted."""
    lines = np.concatenate([rows.lines for rows in sets])
    labels = np.zeros(lines.max() + 1, np.int8)
    labels[lines] = 1 + np.concatenate([rows.labels for rows in sets])
    used = np.flatnonzero(labels)
    labels[used] = 1 + (labels[used] == labels[used[0]])  # whichever value is called positive
    last = used[:_FIRST_ROWS][-1]
    first = np.concatenate([rows.values[rows.lines <= last] for rows in sets])
    first = first[np.argsort(lines[lines <= last])]
    name = crc32(fold(data.label).encode(errors="replace"))
    marks = [crc32(labels[: last + 1].tobytes() + first.tobytes(), name)]
    if np.count_nonzero(np.diff(labels[used])) >= _FIRST_ROWS:
        marks.append(crc32(labels.tobytes(), name))
    return [f"{mark:x}" for mark in marks]


def _codes(words: tuple[str, ...]) -> NDArray[np.uint64]:
    return np.array([crc32(fold(word).encode(errors="replace")) for word in words], np.uint64)


def _bits(lines: Ints) -> str:
    flags = np.zeros(lines.max(initial=0) + 1, bool)
    flags[lines] = True
    return b64encode(np.packbits(flags).tobytes()).decode()


def _overlap(one: tuple[str, ...], other: tuple[str, ...]) -> bool:
    return not set(one).isdisjoint(other)
