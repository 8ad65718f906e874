"""Pinned moments and the evidence for a prompt, as both the dialog and the report show them."""

from chancelab import wording
from chancelab.report.blocks import Table
from chancelab.tabs.calibration.bin_rows import bin_rows
from chancelab_core import evidence
from chancelab_core.dataset import Data
from chancelab_core.document import Document
from chancelab_core.moment import Moment, bins_at
from chancelab_core.notation import counted, in_full


def name(moment: Moment) -> str:
    return f"Moment {moment.number}"


def training(moment: Moment) -> str:
    return "imported p" if moment.data.predictions else counted(moment.updates, "update")


def summary(moment: Moment) -> str:
    settings = moment.settings
    return f"{training(moment)}, threshold {in_full(settings.threshold)}, {counted(settings.bins, 'bin')}"


def case_name(data: Data, case: evidence.Case) -> str:
    return f"{'Row' if data.truth else 'Line'} {case.line:,}"


def exhibit(document: Document, prompt: str) -> Table | None:
    """The figures that a verdict rests on, if there are any."""
    response = evidence.completed(document, prompt)
    chosen = evidence.chosen(document, response)
    if prompt == "bin" and chosen:
        return Table(*bin_rows(chosen[0].data, bins_at(chosen[0])))
    if prompt not in evidence.COMPARISONS or len(chosen) < 2 or response.item is None:
        return None
    data, case = chosen[0].data, evidence.shared_cases(*chosen)[response.item]
    rows = [
        [
            name(one),
            training(one),
            p,
            in_full(one.settings.threshold),
            "acted on" if acted else "left alone",
        ]
        for one, p, acted in zip(
            chosen, evidence.told_apart(case, data.predictions), case.acted, strict=True
        )
    ]
    whose = f"{case_name(data, case)} (label {case.label:d})"
    return Table([whose, "Model", "Probability", "Threshold", "Decision"], rows)


def moment_table(document: Document) -> Table:
    rows = [
        [
            name(one),
            wording.source(one.data),
            training(one),
            "–" if one.data.predictions else wording.parameters(one),
            in_full(one.settings.threshold),
            str(one.settings.bins),
        ]
        for one in document.moments
    ]
    return Table(["", "Data", "Model", "Weights", "Threshold", "Bins"], rows)
