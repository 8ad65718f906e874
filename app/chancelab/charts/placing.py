"""Which cases a chart draws, and where, so that equal cases do not hide each other."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from chancelab_core.support.arrays import Flags, Floats, Ints
from chancelab_core.support.randomness import Purpose, Stream

MOST_DRAWN = 1_000
CROWD = 250
"""More marks than this are drawn smaller."""

Labels = NDArray[Any]
"""Flags, or the number of each case's class."""

_PLOT = (440, 260)  # a usual plot in pixels: marks are spaced for it, and stretch with the chart
_MOST_LEVELS = 24
_MOST_STACKS = 8
_GOLDEN_ANGLE = np.pi * (3 - 5**0.5)


def drawn(labels: Labels, most: int = MOST_DRAWN) -> Ints:
    """The places of all the cases, or of an even sample of each label. A rare one keeps a few."""
    if len(labels) <= most:
        return np.arange(len(labels))
    sizes = np.bincount(labels)
    shares = np.maximum(sizes * most // len(labels), np.minimum(sizes, max(1, most // 200)))
    shares[sizes.argmax()] += most - shares.sum()
    samples = [
        np.flatnonzero(labels == label)[np.arange(share) * sizes[label] // share]
        for label, share in enumerate(np.minimum(shares, sizes))
        if share
    ]
    return np.sort(np.concatenate(samples))


@dataclass(frozen=True)
class Stack:
    """So many cases of one label have this very value, whether they are drawn or not."""

    x: float
    label: int
    count: int


@dataclass(frozen=True, eq=False)
class Lanes:
    """Cases at their true place along one axis, with a lane for each label."""

    places: Ints
    x: Floats
    labels: Labels
    offsets: Floats
    """Across the lane, from −1 to 1."""
    stacks: tuple[Stack, ...]
    """The tallest of those with too many marks to count by eye."""

    @classmethod
    def of(cls, x: Floats, labels: Labels, countable: int, most: int = MOST_DRAWN) -> "Lanes":
        places = drawn(labels, most)
        at, kinds = x[places], labels[places]
        ranks, sizes = _among_equals(at, kinds)
        scattered = 2 * Stream(0, Purpose.DISPLAY).uniform(len(places)) - 1
        # Packed any closer, the marks' pale outlines would make the fullest stack the faintest.
        slots = np.minimum(sizes, 2 * countable)
        offsets = np.where(sizes > 1, (2 * (ranks % slots) + 1) / slots - 1, scattered)
        tall = np.flatnonzero((sizes > countable) & (ranks == 0))
        stacks: list[Stack] = []
        for one in tall[np.argsort(-sizes[tall], kind="stable")]:
            lane = [stack for stack in stacks if stack.label == kinds[one]]
            if len(lane) < _MOST_STACKS:
                count = np.count_nonzero((x == at[one]) & (labels == kinds[one]))
                stacks.append(Stack(float(at[one]), int(kinds[one]), int(count)))
        return cls(places, at, kinds, offsets, tuple(stacks))


def levels(values: Floats) -> Floats | None:
    """The different values, if they repeat and are few enough to leave room between them."""
    distinct = np.unique(values)
    roomy = (np.diff(distinct) * _MOST_LEVELS >= distinct[-1] - distinct[0]).all()
    return distinct if roomy and len(distinct) < len(values) else None


def fanned_out(x: Floats, y: Floats | None, labels: Flags) -> tuple[Floats, Floats]:
    """Places on a plane, with equal cases round their spot. With no y, the height is the label."""
    mark = 7.0 if len(labels) > CROWD else 11.0
    reach = 0.2 if y is None else 0.42  # between the labels there must be room for a curve
    y = labels.astype(np.float64) if y is None else y
    across, up = _Axis.of(x, _PLOT[0], 0.42), _Axis.of(y, _PLOT[1], reach)
    if up.room and not across.room:
        return x, y + _rows_of_marks(x / across.pixel, y, labels, mark, up.room) * up.pixel
    if across.room and not up.room:
        return x + _rows_of_marks(y / up.pixel, x, labels, mark, across.room) * across.pixel, y
    right, above = _piles(x, y, labels, mark, (across.room or 25, up.room or 25))
    return x + right * across.pixel, y + above * up.pixel


def in_turns(labels: Flags) -> Ints:
    """An order to draw in. The labels take turns on top, so a crowd of one buries no other."""
    ranks, _ = _among_equals(labels)
    return np.lexsort((~labels, -ranks))


@dataclass(frozen=True)
class _Axis:
    pixel: float
    """The width of one, in the axis's units."""
    room: float
    """How many pixels a mark may move and still be nearest its own level. 0 with no levels."""

    @classmethod
    def of(cls, values: Floats, pixels: int, reach: float) -> "_Axis":
        extent, found = float(np.ptp(values)), levels(values)
        if found is None:
            return cls((extent or 1) / pixels, 0)
        gap = float(np.diff(found).min()) if extent else 1.0
        pixel = (extent + gap) / pixels
        return cls(pixel, reach * gap / pixel)


def _rows_of_marks(along: Floats, level: Floats, labels: Flags, mark: float, room: float) -> Floats:
    """Two histograms made of marks, back to back: label 1 on the higher side of each level."""
    cells = np.floor((along - along.min()) / mark)
    ranks, _ = _among_equals(cells, level, labels)
    mixed = _among_equals(level)[1] > _among_equals(level, labels)[1]
    first = min(0.55 * mark, room / 2)
    step = min(0.8 * mark, (room - first) / max(1, int(ranks.max())))
    offsets = np.where(labels, 1.0, -1.0) * (first * mixed + step * ranks)
    return np.where(_among_equals(cells, level)[1] > 1, offsets, 0.0)


def _piles(
    x: Floats, y: Floats, labels: Flags, mark: float, room: tuple[float, float]
) -> tuple[Floats, Floats]:
    """A disc for each spot, with an area that tells its count and the rarer label in the middle.

    Side by side, the labels would seem to be parted by any line that crossed the disc.
    """
    spots = _groups(x, y)
    sizes, offsets = np.bincount(spots), np.zeros((2, len(x)))
    radius = 0.6 * mark * float(np.sqrt(sizes.max()))
    # A disc that is squeezed one way spreads the other way, as far as there is room.
    width = min(room[0], radius**2 / min(radius, room[1]))
    height = min(room[1], radius**2 / min(radius, room[0]))
    for spot in np.flatnonzero(sizes > 1):
        members, turns = np.flatnonzero(spots == spot), np.arange(sizes[spot])
        seeds = np.sqrt((turns + 0.5) / sizes.max()) * np.exp(1j * _GOLDEN_ANGLE * turns)
        seeds -= seeds.mean()
        commoner = labels[members] == (labels[members].mean() > 0.5)
        ordered = members[np.argsort(commoner, kind="stable")]
        offsets[:, ordered] = width * seeds.real, height * seeds.imag
    return offsets[0], offsets[1]


def _groups(*keys: NDArray[Any]) -> Ints:
    """For each case, a number that it shares with the cases equal to it in every key."""
    groups = np.zeros(len(keys[0]), dtype=np.int64)
    for key in keys:
        groups = groups * len(key) + np.unique(key, return_inverse=True)[1]
    return np.unique(groups, return_inverse=True)[1]


def _among_equals(*keys: NDArray[Any]) -> tuple[Ints, Ints]:
    """For each case, how many equal cases come before it, and how many there are in all."""
    groups = _groups(*keys)
    sizes, ranks = np.bincount(groups), np.empty(len(groups), dtype=np.int64)
    order = np.argsort(groups, kind="stable")
    ranks[order] = np.arange(len(groups)) - (np.cumsum(sizes) - sizes)[groups[order]]
    return ranks, sizes[groups]
