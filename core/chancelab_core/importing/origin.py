"""Where a table comes from, and how the user has asked for it to be read."""

from dataclasses import dataclass
from pathlib import Path

from chancelab_core.importing import source
from chancelab_core.progress import Progress


@dataclass(frozen=True)
class Origin:
    content: Path | str
    """A file, or pasted text."""
    sheet: str | None = None
    encoding: str | None = None
    decimal: str | None = None

    def read(self, progress: Progress) -> source.Source:
        if isinstance(self.content, str):
            return source.read_text(self.content, progress=progress, decimal=self.decimal)
        return source.read_file(
            self.content,
            sheet=self.sheet,
            encoding=self.encoding,
            decimal=self.decimal,
            progress=progress,
        )
