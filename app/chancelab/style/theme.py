"""Every colour and size in the window, light and dark."""

import math
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, replace

from PySide6.QtGui import QColor, QFont, QPalette


@dataclass(frozen=True)
class Colours:
    ink: str
    muted: str
    line: str
    edge: str
    """The outline of controls, strong enough to find them by."""
    grid: str
    ground: str
    card: str
    accent: str
    on_accent: str
    wash: str
    """A pale accent, behind what is chosen."""
    soft: str
    """Between `wash` and `accent`, for intervals and bars."""
    one: str
    """Label 1. For marks only: it is too light for text."""
    zero: str
    one_wash: str
    zero_wash: str
    one_shade: str
    zero_shade: str
    good: str
    bad: str
    bad_wash: str
    red: str
    """The clerks' sweaters."""


LIGHT = Colours(
    ink="#1b2430",
    muted="#566273",
    line="#d9dee6",
    edge="#a9b2c0",
    grid="#eef1f5",
    ground="#f3f5f8",
    card="#ffffff",
    accent="#4b3fb5",
    on_accent="#ffffff",
    wash="#e9e6f9",
    soft="#b5aeea",
    one="#c85200",
    zero="#1170aa",
    one_wash="#fbe9dc",
    zero_wash="#deedf6",
    one_shade="#f3c09a",
    zero_shade="#a5cbe5",
    good="#17693f",
    bad="#a82318",
    bad_wash="#fdecea",
    red="#f5a9a4",
)
DARK = Colours(
    ink="#e9edf3",
    muted="#aab4c3",
    line="#364050",
    edge="#667286",
    grid="#29313d",
    ground="#141920",
    card="#1e252f",
    accent="#b3aaff",
    on_accent="#14102e",
    wash="#332f5c",
    soft="#5e56a8",
    one="#ff9548",
    zero="#5cb4ec",
    one_wash="#46301f",
    zero_wash="#1d384b",
    one_shade="#6e411f",
    zero_shade="#1d4c6d",
    good="#7fdca8",
    bad="#ffa79e",
    bad_wash="#47231f",
    red="#8c322c",
)
BALLS = ("#22262c", "#ffffff", "#d6455d", "#3d9a5f", "#4a7fe0", "#f0c93b")
"""The colours that the Gini page names. They are the same in light and dark."""


@dataclass(frozen=True)
class Look:
    dark: bool = False
    zoom: float = 1.0
    projector: bool = False
    screen: float = 1.0
    """How much larger the projector's picture is than one of 1024 by 768."""
    alone: float = 0.0
    """The scale of a card that is shown alone, if one is."""

    @property
    def scale(self) -> float:
        return self.alone or self.zoom * (1.25 * self.screen if self.projector else 1)

    @property
    def around(self) -> "Look":
        """The look of what surrounds a card shown alone, which only the teacher has to read."""
        return replace(self, alone=0.0, zoom=min(self.zoom, 1.15)) if self.alone else self


_look = Look()


def use(look: Look) -> None:
    """Widgets read the theme when they are made, so the window rebuilds itself after this."""
    global _look
    _look = look


def look() -> Look:
    return _look


def shrinkage() -> float:
    """How much smaller than a card shown alone the things round it are. With none, it is 1."""
    return _look.around.scale / _look.scale


def on_paper() -> AbstractContextManager[None]:
    """Light colours at normal size."""
    return using(Look())


@contextmanager
def using(other: Look) -> Iterator[None]:
    """Another look for what is made inside. No events may be handled meanwhile."""
    before = _look
    use(other)
    try:
        yield
    finally:
        use(before)


def colours() -> Colours:
    return DARK if _look.dark else LIGHT


def colour(name: str) -> QColor:
    """A colour of the theme by name, or one given as #rrggbb."""
    return QColor(getattr(colours(), name, name))


def px(size: float) -> int:
    """A size of text or layout at the present zoom."""
    return round(size * _look.scale)


def mark(size: float) -> float:
    """A line width or marker size, which a projector needs larger still."""
    ordinary = math.sqrt(_look.zoom) * (1.5 * _look.screen if _look.projector else 1)
    return size * max(ordinary, _look.alone)


def font(size: float = 13, bold: bool = False) -> QFont:
    result = QFont("Inter")
    result.setPixelSize(px(size))
    result.setWeight(QFont.Weight.DemiBold if bold else QFont.Weight.Normal)
    return result


def palette() -> QPalette:
    c, role = colours(), QPalette.ColorRole
    result = QPalette(QColor(c.card), QColor(c.ground))
    for roles, value in (
        ((role.WindowText, role.Text, role.ButtonText, role.ToolTipText), c.ink),
        ((role.Base, role.ToolTipBase), c.card),
        ((role.Highlight, role.Link, role.Accent), c.accent),
        ((role.HighlightedText,), c.on_accent),
        ((role.PlaceholderText,), c.muted),
        ((role.AlternateBase,), c.ground),
    ):
        for one in roles:
            result.setColor(one, QColor(value))
    for one in (role.WindowText, role.Text, role.ButtonText):
        result.setColor(QPalette.ColorGroup.Disabled, one, QColor(c.edge))
    return result
