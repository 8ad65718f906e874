"""What the report says of the final test: sealed, opened once, or spent."""

from collections.abc import Iterator

from chancelab.report.content.blocks import Block, Table, Words
from chancelab.wording.final_test_table import final_rows
from chancelab_core.document.document import Document
from chancelab_core.experiment import sealed_set
from chancelab_core.support.number_format import counted, in_full
from chancelab_core.support.translation import tr


def blocks(title: str, document: Document) -> Iterator[Block]:
    yield Words(tr("{title}: the final test", title=title), "heading")
    experiment, opening = document.experiment, document.opening
    if opening:
        if opening.shown_before:
            yield Words(tr("Spent. {shown}", shown=sealed_set.SHOWN()), "bad")
        elif document.spent:
            yield Words(
                tr(
                    "Spent. The model or the threshold has changed since the seal was opened, so "
                    "these figures cannot vouch for any rule chosen afterwards."
                ),
                "bad",
            )
        else:
            yield Words(tr("Opened once, for the present model and threshold."), "good")
        yield Words(
            counted(
                "The rule tested: act when p ≥ {threshold}, after {count} look at validation. "
                "The model: {describe_training}.",
                "The rule tested: act when p ≥ {threshold}, after {count} looks at validation. "
                "The model: {describe_training}.",
                opening.looks,
                threshold=in_full(opening.threshold),
                describe_training=opening.model.describe_training(),
            )
        )
        yield Table(*final_rows(opening.validation, opening.result, opening.costs))
    elif reason := sealed_set.why_none(experiment.data):
        yield Words(tr("There is no final test. {reason}", reason=reason))
    elif document.sealed_rows_shown:
        yield Words(tr("Not opened, but spent. {shown}", shown=sealed_set.SHOWN()), "bad")
    else:
        yield Words(tr("Still sealed. Nothing in this report comes from its rows."))
