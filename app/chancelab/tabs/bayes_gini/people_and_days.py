"""A story as days or people that can be counted. Those that do not fit what was seen fade."""

from fractions import Fraction
from itertools import accumulate, pairwise

import numpy as np
from PySide6.QtGui import QResizeEvent

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Dots, Note
from chancelab.tabs.bayes_gini.day_tiles import days_in_words
from chancelab.tabs.bayes_gini.story_words import StoryWords
from chancelab_core.counting.bayes import CLERKS, Story
from chancelab_core.support.number_format import counted, grouped
from chancelab_core.support.translation import tr

PEOPLE = 1_000
_ACROSS = 40
_TILES_ACROSS = 4
_MOST_DAYS = 60


class People(Chart):
    """A thousand cases, to the nearest whole one. Until a clue is seen, nobody's is shown."""

    def __init__(self) -> None:
        super().__init__(tr("A crowd of cases"), axes=False)
        self.faded = self.add(Dots("edge"))
        self.kept = [self.add(Dots("zero")), self.add(Dots("one", "t1"))][::-1]
        self._counts = [self.add(Note(colour, 17, bold=True)) for colour in ("one", "zero")]
        self._groups = [0, 0, 0]
        self.frame((-1, _ACROSS), (-PEOPLE / _ACROSS, 2.8))

    def show_story(self, story: Story, words: StoryWords) -> None:
        joints = story.weighing.joints if story.weighing else (Fraction(0),) * 2
        first = round(PEOPLE * joints[0])
        second = min(round(PEOPLE * joints[1]), PEOPLE - first)
        self._groups = [first, second, PEOPLE - first - second]
        mark = dict(zip(("positive", "negative"), words.marks, strict=True)).get(story.seen)
        said = [
            tr("{count} {name}, {mark}", count=grouped(count), name=name, mark=mark)
            if mark
            else f"{grouped(count)} {name}"
            for count, name in zip((first, second), words.names, strict=True)
        ]
        for side, sign in enumerate("▲●"):
            self._counts[side].show(f"{sign} {said[side]}", side * _ACROSS - 0.8, 1.8, (side, 0.5))
        self.describe("; ".join(said) + ".")
        self._draw()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._draw()

    def _draw(self) -> None:
        size = 0.8 * min(self.width() / _ACROSS, self.height() / (PEOPLE / _ACROSS + 3))
        ranges = pairwise([0, *accumulate(self._groups)])
        for dots, (start, end), scale in zip(
            (*self.kept, self.faded), ranges, (1.3, 1, 0.7), strict=True
        ):
            down, across = np.divmod(np.arange(start, end), _ACROSS)
            dots.show(across, -down, sizes=size * scale)


class Calendar(Chart):
    """Each clerk's working days, as a block of tiles."""

    def __init__(self) -> None:
        super().__init__(tr("Each working day"), axes=False)
        self.red = self.add(Areas("red", outline="ink"))
        self.plain = self.add(Areas("ground", outline="muted"))
        self.faded = self.add(Areas("", outline="edge"))
        self._crosses = self.add(Areas("edge", hatched=True))
        self._names = [self.add(Note(size=18, bold=True)) for _ in CLERKS]

    def show_days(self, days: list[tuple[int, int]], seen: str) -> None:
        """For each clerk, the days in red and the other days."""
        red, plain = [], []
        longest = max(map(sum, days))
        for side, (name, (in_red, other)) in enumerate(zip(CLERKS, days, strict=True)):
            left, total = side * (_TILES_ACROSS + 1), in_red + other
            spots = (divmod(day, _TILES_ACROSS) for day in range(total * (longest <= _MOST_DAYS)))
            tiles = [(left + x, -y - 0.85, left + x + 0.85, -y) for y, x in spots]
            red += tiles[:in_red]
            plain += tiles[in_red:]
            worked = counted("{count} day", "{count} days", total)
            self._names[side].show(f"{name}: {worked}", left, 0.15, (0, 1))
        out = {"red": plain, "no red": red}.get(seen, [])
        self.red.show(*red * (seen != "no red"))
        self.plain.show(*plain * (seen != "red"))
        self.faded.show(*out)
        self._crosses.show(*out)
        self.frame(
            (-0.2, 2 * _TILES_ACROSS + 1.1),
            (-max(5.5, min(longest, _MOST_DAYS) / _TILES_ACROSS + 1), 0.9),
        )
        self.key((self.red.mark, tr("a day in red")))
        self.describe(days_in_words(days))
