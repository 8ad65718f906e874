"""What the text of one cell means: nothing, a number or a word."""

import re
import unicodedata
from string import ascii_lowercase
from typing import NamedTuple

from chancelab_core.data.table import MISSING, fold
from chancelab_core.support.limits import LARGEST_VALUE

DASHES = frozenset(
    {"-", "--", "–", "—", "~", ".", "..", "missing", "unknown", "n.a.", "nd", "n.d."}
    | {f".{letter}" for letter in ascii_lowercase}  # as Stata and SAS tell kinds of gap apart
)
"""What people put for a number that they do not have. Among words, these are categories."""

_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")
_ACCENTS = re.compile("[\u0300-\u036f]")
_CAPITAL = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z])")
_WORD = re.compile(r"[^\W\d_]+|\d+|#")
_NUMBER = re.compile(
    r"(?P<sign>[-+(]?) ?[$€£¥₹]? ?(?P<second>-?)(?P<digits>[.,]?\d[\d.,' ]{0,400}?)"
    r"(?P<power>e[-+]?\d{1,3})? ?(?P<unit>[%$€£¥₹]?)(?P<close>\)?)",
    re.ASCII,
)
_DIGITS = {
    mark: re.compile(rf"(\d*|[1-9]\d{{0,2}}(?:[{other}' ]\d{{3}})+)(?:[{mark}](\d*))?")
    for mark, other in (".,", ",.")
}


class Number(NamedTuple):
    value: float
    mark: str
    """The decimal mark that this spelling implies, or "" if it implies none."""
    doubtful: bool
    """The mark could also part thousands, as in 1,234. `value` takes it as a decimal mark."""
    percent: bool


def tidy(cell: str) -> str:
    """Text without stray spaces or invisible marks, and with each accent stored in one way."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFC", _INVISIBLE.sub("", cell))
    return " ".join(cell.split())


def unaccented(text: str) -> str:
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text))


def words(text: str) -> list[str]:
    """The words and numbers in the likes of Nº_élève or HomeWin2, without case or accents."""
    return _WORD.findall(_CAPITAL.sub(" ", unaccented(text)).casefold())


def is_missing(cell: str) -> bool:
    return fold(cell) in MISSING


def number(cell: str) -> Number | None:
    """The number in 2.6, 2,6, 1 234,5, 73%, $1,200 or (4.5); None for anything else."""
    if not cell.isascii():
        cell = unicodedata.normalize("NFKC", cell)
        cell = cell.replace("−", "-").replace("–", "-").replace("’", "'")
    parts = _NUMBER.fullmatch(cell.strip().lower())
    if not parts:
        return None
    sign, second, digits, power, unit, close = parts.groups("")
    if (sign == "(") != bool(close) or (sign and second):
        return None
    minus = "-" if second or sign in ("-", "(") else ""
    exponent = int(power[1:] or 0) - 2 * (unit == "%")
    readings = {
        mark: float(f"{minus}{''.join(filter(str.isdigit, found[1]))}.{found[2] or 0}e{exponent}")
        for mark, form in _DIGITS.items()
        if (found := form.fullmatch(digits))
    }
    written = "," if "," in digits else "." if "." in digits else ""
    mark = next(iter(readings)) if len(readings) == 1 else written
    value = readings.get(mark or ".")
    if value is None or abs(value) > LARGEST_VALUE:
        return None
    return Number(value, mark, len(readings) == 2 and bool(written), unit == "%")


def quoted(cell: str) -> str:
    """A cell as a message shows it."""
    return f"“{cell if len(cell) <= 40 else cell[:39] + '…'}”"
