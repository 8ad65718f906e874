"""The debrief in words, for its page and the report."""

from chancelab.wording import phrases
from chancelab_core.experiment.debrief import Debrief, Rule
from chancelab_core.metrics.decision import Confusion
from chancelab_core.support.number_format import counted, fixed, grouped, plain
from chancelab_core.support.translation import tr


def name(rule: Rule) -> str:
    if rule.threshold is None:
        return rule.name
    return tr("{rule} (p ≥ {threshold})", rule=rule.name, threshold=plain(rule.threshold, 3))


def cost(debrief: Debrief, matrix: Confusion) -> str:
    total = phrases.amount(matrix.cost(debrief.costs))
    return f"{phrases.cost_working(matrix, debrief.costs)} = {total}"


def workload(debrief: Debrief, matrix: Confusion) -> str:
    acted, over = grouped(matrix.acted), debrief.overflow(matrix)
    if over:
        return tr("acts on {acted}: {over} too many", acted=acted, over=grouped(over))
    return tr("acts on {acted}", acted=acted)


def heading(debrief: Debrief, after: bool) -> str:
    if after:
        return tr("If the base rate becomes {rate}", rate=fixed(debrief.new_rate, 2))
    return tr("On the sealed rows")


def verdict(debrief: Debrief, after: bool) -> str:
    own = debrief.rules[0].after if after else debrief.rules[0].before
    if over := debrief.overflow(own):
        return tr("It goes over the capacity by {over}.", over=grouped(over))
    if cheaper := debrief.cheaper_that_fit(after):
        return counted(
            "{count} other rule fits and is cheaper.",
            "{count} other rules fit and are cheaper.",
            cheaper,
        )
    return tr("No other rule fits and is cheaper.")


def rows(debrief: Debrief) -> tuple[list[str], list[list[str]]]:
    def told(matrix: Confusion) -> str:
        return f"{cost(debrief, matrix)}; {workload(debrief, matrix)}"

    header = [tr("Rule"), heading(debrief, False), heading(debrief, True)]
    return header, [[name(one), told(one.before), told(one.after)] for one in debrief.rules]
