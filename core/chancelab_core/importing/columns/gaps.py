"""Which cells mean that a value is missing."""

from collections.abc import Sequence

from chancelab_core.data.table import MISSING, fold
from chancelab_core.importing.cells import cell_text


class Gaps:
    """The usual list, or the cells named in its place. An empty cell is always missing."""

    def __init__(self, named: Sequence[str] | None, of_format: Sequence[str] | None) -> None:
        if of_format is not None:
            named = [*of_format, *(named or ())]
        cells = [cell_text.tidy(cell) for cell in named or ()]
        self.usual = named is None
        self.words = MISSING if self.usual else frozenset({"", *map(fold, cells)})
        """Folded."""
        self.among_numbers = cell_text.DASHES if self.usual else frozenset[str]()
        """Words that are missing only in a column that has numbers."""
        self.codes = {found.value: cell for cell in cells if (found := cell_text.number(cell))}
        """Numbers such as 999, which are missing however they are written."""
        words = [cell for cell in cells if cell and cell not in self.codes.values()]
        self.likeliest = ["NA", "?"] if self.usual else words
        """The spellings that the fast path looks for."""
        self.as_nan = {
            form: "nan"
            for word in (*self.words, *words)
            if not cell_text.number(word)
            for form in (word, word.upper(), f" {word.upper()}")
        }

    def includes(self, cell: str) -> bool:
        return fold(cell) in self.words
