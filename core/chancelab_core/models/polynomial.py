"""Extra terms: the powers and products of inputs, with which a boundary can bend.

The model is still linear in its weights. At degree 2, x₁ and x₂ are joined by x₁², x₁·x₂ and x₂².
"""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import combinations_with_replacement

import numpy as np

from chancelab_core.support.arrays import Floats

_FARTHEST = 1e12  # a scaled input is held within this, so that no power of it overflows


@dataclass(frozen=True)
class Polynomial:
    inputs: int
    numeric: tuple[int, ...]
    """The inputs that are multiplied. The others stand for categories."""
    degree: int

    def __len__(self) -> int:
        """The number of terms, worked out without listing them."""
        count = len(self.numeric)
        return self.inputs - count + math.comb(count + self.degree, count) - 1

    @cached_property
    def terms(self) -> list[tuple[int, ...]]:
        """The factors of each: first the inputs themselves, then their products by degree."""
        products = (
            factors
            for size in range(2, self.degree + 1)
            for factors in combinations_with_replacement(self.numeric, size)
        )
        return [*((place,) for place in range(self.inputs)), *products]

    @cached_property
    def _places(self) -> dict[tuple[int, ...], int]:
        """The bias is the product of no factors, and comes last."""
        return {factors: place for place, factors in enumerate([*self.terms, ()])}

    def expanded(self, x: Floats) -> Floats:
        """From a line for each input to a line for each term. Both end with a line of ones."""
        lines = np.ones((len(self) + 1, x.shape[1]))
        np.clip(x[:-1], -_FARTHEST, _FARTHEST, out=lines[: self.inputs])
        for place, factors in enumerate(self.terms[self.inputs :], self.inputs):
            np.multiply(lines[self._places[factors[:-1]]], lines[factors[-1]], out=lines[place])
        return lines

    def multiplied_out(self, centres: Floats, scales: Floats) -> Floats:
        """The matrix that turns weights for (value − centre) / scale into weights for the values."""
        matrix = np.eye(len(self) + 1)
        every = [*self.terms, ()]
        for place, factors in enumerate(self.terms):
            last, shorter = factors[-1], matrix[:, self._places[factors[:-1]]] / scales[factors[-1]]
            matrix[:, place] = -centres[last] * shorter
            for known in np.flatnonzero(shorter):
                matrix[self._places[tuple(sorted((*every[known], last)))], place] += shorter[known]
        return matrix

    def names(self, inputs: Sequence[str], power: str = "^", times: str = "*") -> list[str]:
        """With no sign for a power, it is raised: x² in place of x^2."""

        def raised(exponent: int) -> str:
            return (
                "" if exponent == 1 else f"{power}{exponent}" if power else "⁰¹²³⁴⁵⁶⁷⁸⁹"[exponent]
            )

        return [
            times.join(inputs[place] + raised(count) for place, count in Counter(factors).items())
            for factors in self.terms
        ]
