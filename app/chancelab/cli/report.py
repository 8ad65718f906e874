"""Write the report of a saved experiment, as one HTML file or a PDF."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from chancelab.cli import language_option
from chancelab.cli import options as shared
from chancelab_core.course.lessons import written_answers
from chancelab_core.document import report_evidence, report_verdicts
from chancelab_core.document.assignment import prompts_of
from chancelab_core.document.document import Document
from chancelab_core.saving import chancelab_file, json_results


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("experiment", type=Path, help="a saved experiment")
    parser.add_argument(
        "-o", "--output", required=True, type=Path, metavar="FILE", help="ends in .html or .pdf"
    )
    language_option.add(parser, "the report (en)")
    shared.add_force(parser)


def execute(options: Namespace) -> json_results.Plain:
    from chancelab.report.output import report_file
    from chancelab.shell import application

    kind = report_file.format_of(options.output)
    shared.refuse_to_replace("-o", options.output, [options.experiment])
    document = chancelab_file.load(options.experiment)
    shared.protect(
        options, "-o", options.output, report_file.recognises(document, kind, options.experiment)
    )
    application.headless()
    with language_option.in_use(options):
        report_file.write(document, options.output, options.experiment)
    return {
        "report": str(options.output),
        "format": kind,
        "student": document.record.student or None,
        "moments": len(document.moments),
        "prompts": {prompt: _state(document, prompt) for prompt in prompts_of(document.assignment)},
    }


def _state(document: Document, prompt: str) -> json_results.Plain:
    if written_answers.answering(document, prompt):
        return {"answered": True, "supported": None, "reason": None}
    verdict = report_verdicts.judge(document, prompt)
    return {
        "answered": report_evidence.with_suggestions(document, prompt).answered,
        "supported": verdict.supported if verdict else None,
        "reason": verdict.reason if verdict else None,
    }
