"""Compiled translations. A build carries them; a checkout compiles them as its .po files change."""

import io
import os
from contextlib import suppress
from pathlib import Path

FOLDER = Path(__file__).parent / "languages"


def compiled(code: str) -> bytes | None:
    """A language's .mo file, if it has one or one can be made."""
    source, target = FOLDER / f"{code}.po", FOLDER / f"{code}.mo"
    if source.exists() and not (target.exists() and _time(target) == _time(source)):
        with suppress(ImportError):  # without Babel, the last build's file has to do
            return _compile(source)
    return target.read_bytes() if target.exists() else None


def compile_all() -> None:
    for source in FOLDER.glob("*.po"):
        if _compile(source) != source.with_suffix(".mo").read_bytes():
            raise OSError(f"{source.with_suffix('.mo')} could not be written.")


def _time(path: Path) -> int:
    return path.stat().st_mtime_ns


def _compile(source: Path) -> bytes:
    """What is fuzzy or unfinished is left out, and so falls back to English."""
    from babel.messages import mofile, pofile

    changed, result = _time(source), io.BytesIO()
    catalogue = pofile.read_po(io.BytesIO(source.read_bytes()))
    for message in list(catalogue):
        if message.pluralizable and not all(message.string or ()):
            catalogue.delete(message.id[0], message.context)
    mofile.write_mo(result, catalogue)
    with suppress(OSError):
        partial = source.with_suffix(f".{os.getpid()}.mo")
        partial.write_bytes(result.getvalue())
        os.utime(partial, ns=(changed, changed))
        partial.replace(source.with_suffix(".mo"))
    return result.getvalue()
