"""What a report is made of. Every text is plain: HTML and PDF each set it in their own way."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Style = Literal["title", "heading", "subheading", "body", "note", "answer", "good", "bad"]


@dataclass(frozen=True)
class Words:
    text: str
    style: Style = "body"


@dataclass(frozen=True)
class Table:
    """The first column names the rows. The header may be empty."""

    header: Sequence[str]
    rows: Sequence[Sequence[str]]


@dataclass(frozen=True)
class Picture:
    svg: bytes
    width: int
    height: int
    caption: str
    description: str
    """What it shows, for those who cannot see it."""


@dataclass(frozen=True)
class Pictures:
    """Side by side."""

    items: Sequence[Picture]
    wide: bool = False
    """One picture across the page, kept with what follows it."""


@dataclass(frozen=True)
class Lines:
    """Ruled room to write in."""

    count: int


Block = Words | Table | Pictures | Lines
Charts = Mapping[str, Picture]
"""The pictures of one experiment, by name."""
