"""A naive Bayes verdict as a tug of war: one bar after each clue, shared between two classes."""

from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from chancelab.charts.chart import Chart
from chancelab.charts.painted import Painted
from chancelab.style import theme
from chancelab.style.motion import Glide
from chancelab.wording import phrases
from chancelab.wording.text_direction import with_names_isolated
from chancelab_core.counting.naive_bayes import Verdict
from chancelab_core.support.number_format import grouped, share
from chancelab_core.support.translation import tr

_HEAD, _LOWEST, _TALLEST, _WORDS, _SIDE = 30, 38, 84, 22, 72
_ALIGN = Qt.AlignmentFlag


@dataclass(frozen=True)
class Line:
    name: str
    factors: tuple[str, ...]
    p: float | None
    """The first class's share so far, if it is defined and may be told."""
    reading: str


class ShareBars(Chart):
    def __init__(self) -> None:
        super().__init__(tr("The two classes’ shares after each clue"), axes=False)
        self._picture = self.add(Painted(self._paint))
        self._last = Glide(self, lambda _: self._picture.repaint())
        self._classes: list[str] = []
        self.lines: list[Line] = []

    def show_verdict(self, verdict: Verdict | None, secret: bool = False) -> None:
        """A secret verdict has all its factors, but no share after the last of them."""
        self.lines = []
        if verdict and verdict.priors and len(verdict.classes) == 2:
            self._classes = [phrases.named(name, 16) for name in verdict.classes]
            total = grouped(sum(verdict.sizes))
            sizes = tuple(f"{grouped(size)}/{total}" for size in verdict.sizes)
            stages = [(tr("prior"), sizes, verdict.priors[0])] + [
                (
                    with_names_isolated(one.observation.name),
                    tuple(f"× {grouped(top)}/{grouped(bottom)}" for top, bottom in one.counts),
                    one.after[0] if one.after else None,
                )
                for one in verdict.factors
            ]
            self.lines = [
                Line(name, factors, None if p is None else float(p), share(p))
                for name, factors, p in stages
            ]
            if secret:
                self.lines[-1] = Line(*stages[-1][:2], None, "?")
            last = self.lines[-1].p
            self._last.to(np.float64(self._last.value or 0 if last is None else last))
        self._picture.repaint()
        self.describe("; ".join(f"{line.name}: {line.reading}" for line in self.lines))

    def _paint(self, painter: QPainter) -> None:
        if not self.lines:
            return
        room, side = QRectF(self.rect()).adjusted(4, 4, -4, -4), theme.px(_SIDE)
        head = QRectF(room.left(), room.top(), room.width(), theme.px(_HEAD))
        _write(painter, head, self._classes[0], _ALIGN.AlignLeft, "one", True)
        _write(painter, head, self._classes[1], _ALIGN.AlignRight, "zero", True)
        room.setTop(head.bottom())
        most = max(3, int(room.height() / theme.px(_LOWEST)))
        lines = self.lines
        if len(lines) > most:
            more = tr("{count} more clues", count=len(lines) - most + 1)
            lines = [
                lines[0],
                Line(more, ("× …", "× …"), lines[1 - most].p, ""),
                *lines[2 - most :],
            ]
        step, words = min(theme.px(_TALLEST), room.height() / len(lines)), theme.px(_WORDS)
        for place, line in enumerate(lines):
            top, last = room.top() + place * step, place == len(lines) - 1
            above = QRectF(room.left() + side, top, room.width() - 2 * side, words)
            bar = QRectF(above.left(), above.bottom(), above.width(), 0.72 * (step - words))
            _write(painter, above, line.name, _ALIGN.AlignLeft, "ink", last)
            _write(painter, above, line.reading, _ALIGN.AlignRight, "one", last)
            beside = bar.adjusted(-side, -words / 2, side, words / 2)
            _write(painter, beside, line.factors[0], _ALIGN.AlignLeft, "one")
            _write(painter, beside, line.factors[1], _ALIGN.AlignRight, "zero")
            _bar(painter, bar, float(self._last.value) if last and line.p is not None else line.p)


def _bar(painter: QPainter, bar: QRectF, p: float | None) -> None:
    painter.fillRect(bar, theme.colour("line" if p is None else "zero"))
    if p is not None:
        painter.fillRect(bar.adjusted(0, 0, (p - 1) * bar.width(), 0), theme.colour("one"))
        half = QRectF(bar.center().x() - 1, bar.top(), 2, bar.height())
        painter.fillRect(half, theme.colour("card"))


def _write(
    painter: QPainter,
    room: QRectF,
    text: str,
    side: Qt.AlignmentFlag,
    colour: str,
    bold: bool = False,
) -> None:
    painter.setPen(theme.colour(colour))
    painter.setFont(theme.font(16, bold))
    painter.drawText(room, side | _ALIGN.AlignVCenter, text)
