"""Bring the template and every language's .po file up to date. `launch.py translations` runs it."""

import io
import re
from collections import Counter
from collections.abc import Iterator
from datetime import UTC, datetime
from pathlib import Path

from babel.messages import pofile
from babel.messages.catalog import Catalog, Message
from messages import messages

from chancelab_core.support.translation import ENGLISH, LANGUAGES
from chancelab_resources.catalogues import FOLDER

TEMPLATE = FOLDER / "chancelab.pot"
CODES = [code for code in LANGUAGES if code != ENGLISH.code]
_DATE = datetime(2027, 1, 1, tzinfo=UTC)  # fixed, so that a file changes only with its text
_PLACE = re.compile(r"\{\{|\}\}|\{[^{}]*\}|[{}]")
_MARKS = {
    "HTML tags": re.compile(r"</?[a-z]+\b[^<>]*>"),
    "** marks": re.compile(r"\*\*"),
    "& keys": re.compile(r"&(?!\w+;|#\d+;)(?=\w)"),
    "file patterns": re.compile(r"\*\.\w+|;;"),
}


def _empty(code: str | None = None) -> Catalog:
    return Catalog(
        locale=code,
        project="Chance Lab",
        version="2",
        header_comment="# Chance Lab. See docs/languages.md.",
        msgid_bugs_address="none",
        last_translator="none",
        language_team="none",
        creation_date=_DATE,
        revision_date=_DATE,
        fuzzy=False,
    )


def template() -> Catalog:
    result = _empty()
    for one in messages():
        if re.search(r"[^\W\d_]|\d[.,]\d|\}, \{", _PLACE.sub("{}", str(one.id))):
            comments = [one.comment] if one.comment else []
            result.add(one.id, None, [(one.file, 0)], auto_comments=comments, context=one.context)
    return result


def read(path: Path) -> Catalog:
    return pofile.read_po(io.BytesIO(path.read_bytes()), abort_invalid=True)


def written(catalogue: Catalog) -> bytes:
    for message in catalogue:
        # Babel guesses these, and editors would then refuse "50% of" and a lesson's {a - b}.
        message.flags -= {"python-format", "python-brace-format"}
    result = io.BytesIO()
    pofile.write_po(result, catalogue, width=0, include_lineno=False, ignore_obsolete=True)
    return result.getvalue().rstrip() + b"\n"


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def is_missing(message: Message) -> bool:
    return message.fuzzy or not all(forms(message.string))


def faults(message: Message) -> Iterator[str]:
    """What a translation has lost or gained of the marks that the lab fills in or acts on."""
    sources = forms(message.id)
    allowed = {place for source in sources for place in _PLACE.findall(source)}
    for number, text in enumerate(forms(message.string)):
        source, places = sources[min(number, len(sources) - 1)], set(_PLACE.findall(text))
        if lost := set(_PLACE.findall(source)) - places:
            yield f"lacks {' '.join(sorted(lost))}"
        if unknown := places - allowed - ({"{count}"} if message.pluralizable else set()):
            yield f"has the unknown {' '.join(sorted(unknown))}"
        for what, pattern in _MARKS.items():
            if Counter(pattern.findall(text)) != Counter(pattern.findall(source)):
                yield f"has other {what} than the English"


def main() -> None:
    fresh = template()
    TEMPLATE.write_bytes(written(fresh))
    for code in CODES:
        path = FOLDER / f"{code}.po"
        if not path.exists():
            path.write_bytes(written(_empty(code)))
        catalogue = read(path)
        catalogue.update(fresh, update_creation_date=False)
        path.write_bytes(written(catalogue))
        missing = sum(is_missing(one) for one in catalogue if one.id)
        print(f"{path.name}: {missing} of {len(catalogue)} are missing or fuzzy.")


if __name__ == "__main__":
    main()
