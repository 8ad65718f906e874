"""Each group's counts and rates with their working, for the page and the report."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from chancelab.wording import phrases
from chancelab_core.metrics.decision import Costs
from chancelab_core.metrics.groups import Gap, Outcome, Rate
from chancelab_core.support.number_format import fixed, grouped, in_full, share
from chancelab_core.support.translation import Phrase, tr

GAPS = {
    "miss_rate": Phrase("Gap in miss rate"),
    "false_alarm_rate": Phrase("Gap in false-alarm rate"),
    "precision": Phrase("Gap in precision"),
}
RATES = {
    "miss_rate": Phrase("Miss rate"),
    "false_alarm_rate": Phrase("False-alarm rate"),
    "precision": Phrase("Precision"),
    "base_rate": Phrase("Base rate"),
}
INTERVAL_ROWS = range(3, 3 + 2 * len(RATES), 2)


def group_rows(outcomes: Sequence[Outcome], costs: Costs) -> list[list[str]]:
    """A row for each figure, the threshold first. After its name comes a cell for each group."""
    columns = [list(_figures(one, costs)) for one in outcomes]
    return [[row[0][0], *(text for _, text in row)] for row in zip(*columns, strict=True)]


def _figures(one: Outcome, costs: Costs) -> Iterator[tuple[str, str]]:
    matrix, rates = one.matrix, one.rates
    counts = (matrix.tp, matrix.fn, matrix.fp, matrix.tn)
    yield tr("Threshold"), in_full(one.threshold)
    yield tr("TP · FN · FP · TN"), " · ".join(map(grouped, counts))
    for name, title in RATES.items():
        interval = rates[name].interval
        yield title(), rate_working(rates[name])
        yield tr("95% interval"), phrases.between(*interval) if interval else "–"
    yield tr("Mean estimate"), share(one.mean_probability)
    cost = phrases.amount(matrix.cost(costs))
    yield tr("Cost"), f"{phrases.cost_working(matrix, costs)} = {cost}"
    each = fixed(matrix.cost(costs) / matrix.total)
    yield tr("Cost per case"), f"{cost} / {grouped(matrix.total)} = {each}"


def rate_working(rate: Rate, places: int = 3) -> str:
    if not rate.of:
        return tr("0 / 0, undefined")
    return f"{grouped(rate.count)} / {grouped(rate.of)} = {share(rate.value, places)}"


def gap_words(gap: Gap | None) -> tuple[str, str]:
    """The figure, and whom it is between or why there is none."""
    if gap is None:
        return tr("undefined"), tr("Fewer than two groups have this rate.")
    if not gap.size:
        return share(0), tr("the same in every group")
    working = " − ".join(
        f"{grouped(rate.count)}/{grouped(rate.of)} ({phrases.named(name)})"
        for rate, name in ((gap.high, gap.highest), (gap.low, gap.lowest))
    )
    return share(gap.size), (
        tr("{working}; the intervals overlap", working=working)
        if gap.intervals_overlap
        else tr("{working}; the intervals are apart", working=working)
    )


def titled(column: str, outcomes: Sequence[Outcome]) -> list[Outcome]:
    """Values such as 1 or yes get the name of their column. A number's halves hold it already."""
    names, shown = [one.name for one in outcomes], phrases.input_name(column)
    if all(name.startswith(f"{column} ") for name in names):
        names = [name.replace(column, shown, 1) for name in names]
    elif phrases.are_codes(names):
        names = [f"{shown} = {name}" for name in names]
    return [replace(one, name=name) for one, name in zip(outcomes, names, strict=True)]
