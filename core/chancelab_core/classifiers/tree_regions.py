"""A tree seen along one or two of its features: each question cuts a region in two."""

from collections.abc import Mapping
from dataclasses import dataclass

from chancelab_core.classifiers.tree_model import TreeModel
from chancelab_core.classifiers.tree_nodes import ROOT, Question, is_under, path_to
from chancelab_core.data.dataset import Data

_MOST_NODES = 1_000

Span = tuple[float, float]
Stretches = tuple[Span, ...]
"""What a region covers of one axis. Category i stands for i − ½ to i + ½."""
Region = tuple[Stretches, Stretches]


def axes_for(data: Data, tree: TreeModel, number: int) -> tuple[int, ...]:
    """The features asked about at this node and just above it, or else nearest the root."""
    nodes = (*(tree[one] for one in reversed(path_to(number))), *tree.nodes[:_MOST_NODES])
    asked = [node.question.feature for node in nodes if node.question]
    wanted = list(dict.fromkeys([*asked, *range(len(data.features))]))[:2]
    return tuple(sorted(wanted, key=lambda place: (bool(data.features[place].levels), place)))


@dataclass(frozen=True)
class Regions:
    top: int
    """The highest node from which only the axes are asked about, down to the node in view."""
    of: Mapping[int, Region]
    """For `top` and the nodes below it, as far as a leaf or a question about another feature."""

    @property
    def undivided(self) -> list[int]:
        return [number for number in self.of if 2 * number not in self.of]


def regions(
    tree: TreeModel, number: int, axes: tuple[int, ...], spans: tuple[Span, Span]
) -> Regions:
    """Seen from one node. Of a huge tree it gives the upper levels and the way to that node."""
    whole: Region = ((spans[0],), (spans[1],))
    top, region = ROOT, whole
    for step in path_to(number)[1:]:
        if halves := _halves(region, tree[step // 2].question, axes):
            region = halves[step % 2]
        else:
            top, whole = step, region
    found, waiting = {top: whole}, [top]
    for at in waiting:
        wanted = len(found) < _MOST_NODES or is_under(number, at)
        if wanted and (halves := _halves(found[at], tree[at].question, axes)):
            found.update(zip(tree[at].children, halves, strict=True))
            waiting += tree[at].children
    return Regions(top, found)


def _halves(region: Region, question: Question | None, axes: tuple[int, ...]) -> list[Region]:
    """For yes and for no, if the question is about an axis."""
    across, up = region
    if not question or question.feature not in axes:
        return []
    if question.feature == axes[0]:
        return [(side, up) for side in _sides(across, question)]
    return [(across, side) for side in _sides(up, question)]


def _sides(stretches: Stretches, question: Question) -> tuple[Stretches, Stretches]:
    if (cut := question.cut) is not None:
        return (
            tuple((low, min(cut, high)) for low, high in stretches if low < cut),
            tuple((max(cut, low), high) for low, high in stretches if cut < high),
        )
    levels = [at for low, high in stretches for at in range(round(low + 0.5), round(high + 0.5))]
    members = set(question.members)
    return (
        _runs([at for at in levels if at in members]),
        _runs([at for at in levels if at not in members]),
    )


def _runs(levels: list[int]) -> Stretches:
    """Neighbouring categories share a stretch."""
    held = set(levels)
    starts = (at - 0.5 for at in levels if at - 1 not in held)
    return tuple(zip(starts, (at + 0.5 for at in levels if at + 1 not in held), strict=True))
