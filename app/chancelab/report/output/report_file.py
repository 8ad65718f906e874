"""From a document to a report file. The charts need the window's thread; the rest does not."""

import os
import re
from collections.abc import Mapping
from pathlib import Path
from zlib import crc32

from chancelab import __version__
from chancelab.report.content.blocks import Picture
from chancelab.report.content.contents import TITLE, contents
from chancelab.report.content.pictures import Plotted, pictures
from chancelab.report.output.pdf import pdf
from chancelab.report.output.webpage import webpage
from chancelab.widgets.text import markup
from chancelab_core.course.lessons.written_answers import subjects
from chancelab_core.document import report_evidence
from chancelab_core.document.document import Document
from chancelab_core.saving.overwriting import Recognises
from chancelab_core.support import atomic_write
from chancelab_core.support.errors import InputError
from chancelab_core.support.progress import Progress, part, unwatched
from chancelab_core.support.translation import tr

FORMATS = {".html": "html", ".htm": "html", ".pdf": "pdf"}


def write(document: Document, path: Path, source: Path | None = None) -> None:
    """HTML or PDF, by the suffix, all on this thread. Qt must have been started."""
    format_of(path)
    finish(document, dict(pictures(prepare(document))), path, source)


def format_of(path: Path) -> str:
    if path.suffix.lower() not in FORMATS:
        raise InputError(
            tr(
                "The name of a report must end in .html or .pdf, and “{name}” does not.",
                name=path.name,
            )
        )
    return FORMATS[path.suffix.lower()]


def recognises(document: Document, kind: str, source: Path | None) -> Recognises:
    """Knows an earlier report in this format: the same student's, or one of the same file."""

    def written(text: str) -> bytes:
        if kind == "html":
            return markup("{}", text).encode(errors="replace")
        return re.sub(rb"([()\\])", rb"\\\1", text.encode("utf-16-be", "replace"))

    before, after = (b"<title>", b"</title>") if kind == "html" else (b"/Title (\xfe\xff", b")")
    marks = [before + written(_title(document)) + after] * bool(document.record.student)
    marks += [written(_source_mark(source))] * bool(source)
    return lambda start: any(mark in start for mark in marks)


def _source_mark(source: Path | None) -> str:
    """A checksum, since the path itself may hold a name."""
    return (
        tr("from {crc32}", crc32=f"{crc32(os.fsencode(os.path.realpath(source))):08x}")
        if source
        else ""
    )


def _title(document: Document) -> str:
    student = " ".join(document.record.student.split())
    return f"{TITLE}: {student}" if student else TITLE()


def prepare(document: Document, progress: Progress = unwatched) -> list[Plotted]:
    report_evidence.prepare(document, part(progress, 0, 0.2))
    return [Plotted.of(one.experiment, part(progress, 0.2, 1)) for _, one in subjects(document)]


def finish(
    document: Document,
    charts: Mapping[tuple[int, str], Picture],
    path: Path,
    source: Path | None,
    progress: Progress = unwatched,
) -> Path:
    title, blocks = _title(document), contents(document, charts)
    maker = f"Chance Lab {__version__} {_source_mark(source)}".strip()
    is_pdf = format_of(path) == "pdf"
    content = pdf(title, maker, blocks, progress) if is_pdf else webpage(title, maker, blocks)
    with atomic_write.replacing(path) as file:
        file.write(content)
    return path
