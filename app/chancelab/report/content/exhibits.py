"""Pinned moments and the evidence for a prompt, as both the dialog and the report show them."""

from chancelab.report.content.blocks import Table
from chancelab.wording import phrases
from chancelab.wording.bin_table import bin_rows
from chancelab_core.data.dataset import Data
from chancelab_core.document import report_evidence, report_verdicts
from chancelab_core.document.document import Document
from chancelab_core.document.pinned_moment import PinnedMoment, bins_at
from chancelab_core.support.number_format import counted, in_full
from chancelab_core.support.translation import tr


def name(moment: PinnedMoment) -> str:
    return tr("Moment {number}", number=moment.number)


def summary(moment: PinnedMoment) -> str:
    threshold, bins = (
        in_full(moment.settings.threshold),
        counted("{count} bin", "{count} bins", moment.settings.bins),
    )
    return tr(
        "{describe_training}, threshold {threshold}, {bins}",
        describe_training=moment.model.describe_training(),
        threshold=threshold,
        bins=bins,
    )


def case_name(data: Data, case: report_evidence.Case) -> str:
    return phrases.case_at(data, case.line)


def exhibit(document: Document, prompt: str) -> Table | None:
    """The figures that a verdict rests on, if there are any."""
    response = report_evidence.with_suggestions(document, prompt)
    chosen = report_evidence.chosen(document, response)
    if prompt == "bin" and chosen:
        return Table(*bin_rows(chosen[0].data, chosen[0].model, bins_at(chosen[0])))
    if prompt not in report_evidence.COMPARISONS or len(chosen) < 2 or response.item is None:
        return None
    data, case = chosen[0].data, report_evidence.shared_cases(*chosen)[response.item]
    rows = [
        [
            name(one),
            one.model.describe_training(),
            p,
            in_full(one.settings.threshold),
            tr("acted on") if acted else tr("left alone"),
        ]
        for one, p, acted in zip(
            chosen,
            report_verdicts.told_apart(case, chosen[0].model.can_be_certain),
            case.acted,
            strict=True,
        )
    ]
    whose = f"{case_name(data, case)} ({phrases.classes(data)[case.label]})"
    return Table([whose, tr("Model"), tr("Probability"), tr("Threshold"), tr("Decision")], rows)


def moment_table(document: Document) -> Table:
    rows = [
        [
            name(one),
            phrases.source(one.data),
            one.model.describe_training(),
            one.model.describe(one.data),
            in_full(one.settings.threshold),
            str(one.settings.bins),
        ]
        for one in document.moments
    ]
    return Table(["", tr("Data"), tr("Model"), tr("Weights"), tr("Threshold"), tr("Bins")], rows)
