"""All cases as one area: a column for each possibility, whose part with the clue can be dragged."""

from fractions import Fraction

import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics, QResizeEvent

from chancelab.charts.chart import Chart
from chancelab.charts.layers import Areas, Curve, Dots, Note
from chancelab.state.workbench import Workbench
from chancelab.style import theme
from chancelab.style.motion import Glide
from chancelab.tabs.bayes_gini.chance_controls import PRIOR_STOPS, RATE_STOPS, nearest, stepped
from chancelab.tabs.bayes_gini.story_words import StoryWords
from chancelab.widgets.text import announce
from chancelab_core.counting.bayes import Story
from chancelab_core.experiment.bayes_results import settings_in_use, story_in_use
from chancelab_core.experiment.counting_examples import Clerks
from chancelab_core.support.arrays import Floats
from chancelab_core.support.setting import Setting
from chancelab_core.support.translation import tr

_Box = tuple[float, float, float, float]
_TWELFTHS = [Fraction(top, 12) for top in range(13)]
_PRIOR = 2  # the third thing that can be dragged, after the two columns
_NARROW = 0.15  # of a column that is too narrow to write in
_HAIRLINE = 0.003
_LINE = 22  # pixels for a line of words


class StoryChart(Chart):
    """Every width is true to scale. A strip beneath magnifies the cases that fit what was seen."""

    def __init__(self, bench: Workbench) -> None:
        super().__init__(
            tr("All cases as an area"), axes=False, cursor=Qt.CursorShape.SizeAllCursor
        )
        self._bench, self._held, self._in_strip = bench, 0, False
        self.movable = [True] * 3
        """Each column's part with the clue, and the prior."""
        self._shown: tuple[Story, StoryWords, bool, bool] | None = None
        self._dots: list[int] = []
        self._glide = Glide(self, self._draw)
        self._plain = self.add(Areas("ground", outline="edge"))
        self._red = self.add(Areas("red", outline="edge"))
        self.with_clue = [self.add(Areas(colour)) for colour in ("one_shade", "zero_shade")]
        self._ruled_out = self.add(Areas("edge", hatched=True))
        self._kept = self.add(Areas("", outline="ink"))
        self.strip = [
            self.add(Areas(f"{colour}_shade", outline=colour)) for colour in ("zero", "one")
        ][::-1]
        self._sliver = self.add(Curve("one"))
        self._notes = [[self.add(Note(size=13, backed=True)) for _ in range(2)] for _ in range(2)]
        self._names = [self.add(Note(size=13, bold=True)) for _ in range(2)]
        self._pointer = self.add(Note(backed=True))
        self._caption = self.add(Note("muted"))
        self._strip_names = [self.add(Note(size=13)) for _ in range(2)]
        self._handles = self.add(Dots("accent", size=12))
        self.pressed.connect(self._press)
        self.dragged.connect(self._drag)
        self.released.connect(bench.release)
        self.nudged.connect(self._nudge)

    def show_story(self, story: Story, words: StoryWords, clerks: bool, magnified: bool) -> None:
        before, self._shown = self._shown, (story, words, clerks, magnified)
        chances = np.array([float(story.prior or 0), float(story.posterior or 0)])
        # The eye should follow a result as it becomes the prior. A drag must not lag.
        if before and (before[0] == story or len(before[0].earlier) != len(story.earlier)):
            self._glide.to(chances)
            self._draw(self._glide.value)
        else:
            self._glide.jump(chances)

    def _draw(self, chances: Floats) -> None:
        if self._shown is None:
            return
        story, words, clerks, magnified = self._shown
        priors = story.weighing.priors if story.weighing else ()
        headings = (self._wrapped(_heading(words, *one), 0.5) for one in enumerate(priors))
        above = max((len(one.splitlines()) for one in headings), default=1)
        room = self.height() - theme.px(_LINE) * (above + 3 * magnified) - 16
        line = theme.px(_LINE) / max(room, 40)
        self.frame((-0.02, 1.02), (-0.02 - 3 * line * magnified, 1.02 + above * line))
        edges = (0, float(chances[0]), 1)
        tops = [float(rate) for rate in story.rates]
        lower: list[_Box] = [(edges[i], 0, edges[i + 1], tops[i]) for i in range(len(priors))]
        upper: list[_Box] = [(edges[i], tops[i], edges[i + 1], 1) for i in range(len(priors))]
        kept, out = {"positive": (lower, upper), "negative": (upper, lower)}.get(
            story.seen, (lower + upper, [])
        )
        self._plain.show(*upper)
        self._red.show(*lower * clerks)
        for place, areas in enumerate(self.with_clue):
            areas.show(*lower[place : place + 1] * (not clerks))
        self._ruled_out.show(*out)
        self._kept.show(*kept)
        thin = bool(priors) and 0 < edges[1] < 0.01  # its outline would hide its colour
        self._sliver.show_vertical(edges[1] / 2 if thin else None, (0, tops[0]))
        spots = [((left + right) / 2, top) for left, _, right, top in lower] * (not clerks)
        if spots and not story.earlier:
            spots.append((edges[1], 0.5 if abs(tops[0] - 0.5) > 0.1 or edges[1] > 0.1 else 0.25))
        self._dots = [place for place in range(len(spots)) if self.movable[place]]
        self._handles.show(*np.reshape([spots[place] for place in self._dots], (-1, 2)).T)
        self._write(story, words, lower, upper, line)
        self._magnify(story, words, line, float(chances[1]), magnified)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._draw(self._glide.value)

    def _write(
        self, story: Story, words: StoryWords, lower: list[_Box], upper: list[_Box], line: float
    ) -> None:
        for note in (*self._names, *self._notes[0], *self._notes[1], self._pointer):
            note.show()
        sentences = []
        for place, prior in enumerate(story.weighing.priors if story.weighing else ()):
            name, rate = words.names[place], story.rates[place]
            heading = _heading(words, place, prior)
            self._names[place].show(self._wrapped(heading, 0.5), place, 1.01, (place, 1))
            parts = ((lower[place], rate), (upper[place], 1 - rate))
            for note, text, (box, part) in zip(self._notes[place], words.marks, parts, strict=True):
                self._label(note, text, words.rate(part), box, line)
            share, mark = words.rate(rate), words.marks[0]
            sentences.append(
                tr(
                    "{heading}, and of those {share}: {mark}.",
                    heading=heading,
                    share=share,
                    mark=mark,
                )
            )
            left, _, right, top = lower[place]
            if 0 < right - left < _NARROW:
                sign = ("◀ {}", "{} ▶")[place].format(
                    tr("{name}, {mark}: {share}", name=name, mark=mark, share=share)
                )
                spot = (right + 0.02, left - 0.02)[place], min(max(top, 2 * line), 1 - 0.7 * line)
                sign = self._wrapped(sign, 0.8)
                if right - left < _HAIRLINE and line < 0.15:
                    sign += "\n" + tr("(the column is thinner than this line)")
                self._pointer.show(sign, *spot, (place, 0.5 / len(sign.splitlines())))
        self.describe(" ".join(sentences) or tr("There are no cases to draw."))

    def _label(self, note: Note, mark: str, share: str, box: _Box, line: float) -> None:
        left, low, right, high = box
        if right - left > 0.5 and 0 < low <= 1.1 * line and high - low < 4 * line:
            right = (left + right) / 2  # the words of the low band beneath take the other half
        width, height = right - left, high - low
        if width >= _NARROW and height > 1.1 * line:
            text = f"{self._wrapped(mark, width)}\n{share}"
            text = text if height > 1.1 * line * len(text.splitlines()) else f"{mark} {share}"
            fits = all(self._elided(one, width) == one for one in text.splitlines())
            note.show(text if fits else share, (left + right) / 2, (low + high) / 2)
        elif width > 0.5 and low == 0:  # just above a band that is too low to write in
            text = self._elided(f"▼ {mark} {share}", width / 2)
            note.show(text, right - 0.01, high + 0.1 * line, (1, 1))

    def _magnify(
        self, story: Story, words: StoryWords, line: float, edge: float, wanted: bool
    ) -> None:
        share = story.posterior if wanted and story.seen != "nothing" else None
        for areas in self.strip:
            areas.show()
        for note in (*self._strip_names, self._caption):
            note.show()
        if share is None:
            return
        caption = tr(
            "Magnified: only the {cases} with {seen}",
            cases=words.cases,
            seen=words.seen[story.seen],
        )
        self._caption.show(self._elided(caption, 1), 0, -1.15 * line, (0, 1))
        edges = (0, edge, 1)
        for place, name in enumerate(words.names):
            if share != place:  # this possibility has some of the cases
                self.strip[place].show((edges[place], -2.1 * line, edges[place + 1], -1.2 * line))
                self._strip_names[place].show(
                    self._elided(name, 0.5), place, -2.1 * line, (place, 0)
                )

    def _wrapped(self, text: str, share_of_width: float) -> str:
        lines: list[str] = []
        for word in text.split(" "):
            longer = " ".join([*lines[-1:], word])
            if self._elided(longer, share_of_width) == longer:
                lines[-1:] = [longer]
            else:
                lines.append(self._elided(word, share_of_width))
        return "\n".join(lines)

    def _elided(self, text: str, share_of_width: float) -> str:
        room = int(share_of_width * self.width() * 0.92) - 10
        metrics = QFontMetrics(theme.font(13, bold=True))
        return metrics.elidedText(text, Qt.TextElideMode.ElideRight, room)

    def _rate(self) -> tuple[Setting[Fraction], list[Fraction]]:
        settings, column = settings_in_use(self._bench.experiment), self._held % _PRIOR
        if settings:
            return settings.rates[column], RATE_STOPS
        return (Clerks.red_a, Clerks.red_b)[column], _TWELFTHS

    def _press(self, x: float, y: float) -> None:
        prior = story_in_use(self._bench.experiment).prior
        hit = self.nearest(self._handles, x, y)
        self._held = self._dots[hit[1]] if hit else int(prior is not None and x > prior)
        self._in_strip = not hit and y < -0.02

    def _drag(self, x: float, y: float) -> None:
        if self._in_strip or not self.movable[self._held]:
            return
        settings = settings_in_use(self._bench.experiment)
        if self._held == _PRIOR and settings:
            # A pixel is worth far more than one in a million, so the rarest are left to the slider.
            stops = RATE_STOPS[1:] if x > 0.01 else PRIOR_STOPS
            self._bench.preview(settings.prior.to(nearest(stops, max(x, 0.001))))
        else:
            rate, stops = self._rate()
            self._bench.preview(rate.to(nearest(stops, y)))

    def _nudge(self, across: int, up: int) -> None:
        """Left and right choose the column; up and down move its part with the clue."""
        self._held = int(across > 0) if across else self._held
        if across and self._shown:
            announce(self, self._shown[1].names[self._held])
        if up and self.movable[self._held % _PRIOR]:
            rate, stops = self._rate()
            self._bench.set(rate.to(stepped(stops, self._bench.experiment.get(rate), up > 0)))


def _heading(words: StoryWords, place: int, prior: Fraction) -> str:
    return words.heading(name=words.names[place], share=words.prior(prior))
