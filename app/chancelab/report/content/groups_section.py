"""The report's section on who bears the errors."""

from collections.abc import Iterator

from chancelab.report.content.blocks import Block, Table, Words
from chancelab.wording import group_table, phrases
from chancelab_core.experiment import groups
from chancelab_core.experiment.experiment import Experiment
from chancelab_core.metrics.groups import widest_gap
from chancelab_core.support.translation import tr

_SIDE_BY_SIDE = 3


def blocks(title: str, experiment: Experiment) -> Iterator[Block]:
    """Nothing, unless groups were named at import or on their page."""
    way, settings = groups.way_in_use(experiment), experiment.settings
    if way is None or not groups.are_asked_for(experiment):
        return
    column = groups.ways(experiment.data)[way]
    outcomes = group_table.titled(column, groups.outcomes(groups.of(experiment), settings))
    yield Words(tr("{title}: who bears the errors", title=title), "heading")
    if experiment.data.flatters:
        yield Words(phrases.FLATTERS(), "bad")
    for start in range(0, len(outcomes), _SIDE_BY_SIDE):
        some = outcomes[start : start + _SIDE_BY_SIDE]
        header = [
            phrases.named(phrases.input_name(column)),
            *(phrases.named(one.name) for one in some),
        ]
        yield Table(header, group_table.group_rows(some, settings.costs))
    yield Table(
        (),
        [
            [name(), "{}: {}".format(*group_table.gap_words(widest_gap(outcomes, rate)))]
            for rate, name in group_table.GAPS.items()
        ],
    )
    if settings.treats_groups_apart:
        yield Words(
            tr(
                "The groups’ own thresholds are used in this section alone. No final test has "
                "tried them."
            ),
            "bad",
        )
    yield Words(
        tr(
            "Where base rates differ, an imperfect rule cannot in general close all three gaps. "
            "The figures show the trade, and do not say what is fair."
        ),
        "note",
    )
