"""Seeded random numbers that are the same on every machine and numpy version."""

from enum import IntEnum

import numpy as np

from chancelab_core.support.arrays import Floats


class Purpose(IntEnum):
    """Each use has its own stream, so drawing more for one leaves the others alone."""

    TRAINING = 0
    VALIDATION = 1
    FINAL_TEST = 2
    OTHER_SAMPLES = 3
    CHANCE = 4
    POPULATION = 5
    PAIRS = 6
    SPLIT = 7
    DISPLAY = 8
    FOLDS = 9
    DAYS = 14
    DEALS = 21
    NEXT_YEAR = 27
    WEEKS = 28
    STUDIES = 29
    BEACH = 30


class Stream:
    """Uniform numbers from PCG64's raw bits: numpy keeps those stable, unlike `Generator`."""

    def __init__(self, seed: int, purpose: Purpose) -> None:
        self._bits = np.random.PCG64([seed, int(purpose)])

    def uniform(self, *shape: int) -> Floats:
        """The next numbers in [0, 1), each made of 53 random bits."""
        bits = self._bits.random_raw(shape)
        bits >>= np.uint64(11)
        return np.multiply(bits.view(np.int64), 2.0**-53, dtype=np.float64)
