"""Write the report of a saved experiment, as one HTML file or a PDF."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from chancelab.cli import options as shared
from chancelab_core import evidence, storage, summary
from chancelab_core.document import Document
from chancelab_core.response import PROMPTS


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("experiment", type=Path, help="a saved experiment")
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="FILE", help="ends in .html or .pdf"
    )
    shared.add_force(parser)


def execute(options: Namespace) -> summary.Plain:
    from chancelab import application
    from chancelab.report import writing

    kind = writing.format_of(options.output)
    shared.refuse_to_replace("-o", options.output, [options.experiment])
    document = storage.load(options.experiment)
    shared.protect(options, "-o", options.output, writing.recognises(document, kind))
    application.headless()
    writing.write(document, options.output)
    return {
        "report": str(options.output),
        "format": kind,
        "student": document.record.student or None,
        "moments": len(document.moments),
        "prompts": {prompt: _state(document, prompt) for prompt in PROMPTS},
    }


def _state(document: Document, prompt: str) -> summary.Plain:
    verdict = evidence.judge(document, prompt)
    return {
        "answered": evidence.completed(document, prompt).answered,
        "supported": verdict.supported if verdict else None,
        "reason": verdict.reason if verdict else None,
    }
