"""The debrief in words, for its page and the report."""

from chancelab.wording import phrases
from chancelab_core.document.document import Document
from chancelab_core.experiment import comparison, results
from chancelab_core.experiment.debrief import (
    BREAK_EVEN,
    PLANNED,
    STRAIGHT_LINE,
    Debrief,
    Rule,
    late_hours,
)
from chancelab_core.metrics.decision import Confusion, Costs
from chancelab_core.support.number_format import counted, fixed, grouped, in_full, plain
from chancelab_core.support.translation import Phrase, tr

_MOST_PLACES = 6
YEARS = (Phrase("A busy year"), Phrase("A calm year"))
_IN_THE_STORY = {
    PLANNED[0]: Phrase("Aiming to fit a busy year"),
    PLANNED[1]: Phrase("Aiming to fit a calm year"),
    BREAK_EVEN: Phrase("The formula"),
    STRAIGHT_LINE: Phrase("The old model, aiming to fit a busy year"),
}


def name(debrief: Debrief, rule: Rule, years: bool = False) -> str:
    """With `years`, as the project's story knows it."""
    title = _IN_THE_STORY.get(rule.name, rule.name) if years else rule.name
    if rule.threshold is None:
        return title()
    others = {one.threshold for one in debrief.rules if one.threshold is not None} - {
        rule.threshold
    }
    places = 2
    while places < _MOST_PLACES and plain(rule.threshold, places) in {
        plain(one, places) for one in others
    }:
        places += 1  # so that two rules never read alike
    return tr("{rule} (p ≥ {threshold})", rule=title(), threshold=plain(rule.threshold, places))


def late_work(matrix: Confusion, capacity: int | None) -> str:
    if hours := late_hours(matrix, capacity):
        return tr("{hours} h of late work", hours=plain(hours))
    return tr("no late work")


def price(matrix: Confusion, costs: Costs, capacity: int | None) -> str:
    """Both things that a rule is paid for with."""
    if capacity is None:
        return tr("Cost {cost}", cost=phrases.amount(matrix.cost(costs)))
    return tr(
        "Cost {cost} · {late_work}",
        cost=phrases.amount(matrix.cost(costs)),
        late_work=late_work(matrix, capacity),
    )


def next_year(debrief: Debrief, calm: bool) -> tuple[str, str]:
    """Which year came, and what the learner's rule did in it."""
    own = debrief.rules[0].after if calm else debrief.rules[0].before
    caught = tr(
        "Your rule caught {caught} of {count}.",
        caught=grouped(own.tp),
        count=grouped(own.tp + own.fn),
    )
    hours = late_hours(own, debrief.capacity)
    team = (
        tr("The team paid with {hours} h of late work.", hours=plain(hours))
        if hours
        else tr("The team went home on time.")
    )
    return tr("It was calm") if calm else tr("It was busy"), f"{caught} {team}"


def cost(debrief: Debrief, matrix: Confusion) -> str:
    total = phrases.amount(matrix.cost(debrief.costs))
    return f"{phrases.cost_working(matrix, debrief.costs)} = {total}"


def workload(debrief: Debrief, matrix: Confusion) -> str:
    acted, over = grouped(matrix.acted), debrief.overflow(matrix)
    if over:
        return tr("acts on {acted}: {over} too many", acted=acted, over=grouped(over))
    return tr("acts on {acted}", acted=acted)


def check(matrix: Confusion, capacity: int | None) -> str:
    acted = grouped(matrix.acted)
    if capacity is None:
        return tr("It acts on {acted}.", acted=acted)
    if over := matrix.overflow(capacity):
        return tr(
            "It acts on {acted}. That is {over} over the capacity.", acted=acted, over=grouped(over)
        )
    spare = grouped(capacity - matrix.acted)
    return tr("It acts on {acted}, with room for {spare} more.", acted=acted, spare=spare)


def decision(document: Document) -> list[str]:
    """The rule, what validation promised, and what the final test showed."""
    experiment, opening = document.experiment, document.opening
    settings, model, matrix = experiment.settings, experiment.model, results.confusion(experiment)
    rule = tr(
        "Your rule: act when p ≥ {threshold}. Your model: {model}.",
        threshold=in_full(settings.threshold),
        model=comparison.short_name(model),
    )
    promise = tr(
        "On validation it costs {cost}. {check}",
        cost=phrases.amount(matrix.cost(settings.costs)),
        check=check(matrix, settings.capacity),
    )
    if opening is None:
        return [rule, promise, tr("The final test is still sealed.")]
    if document.spent:
        return [rule, promise, tr("The final test is spent, so it does not speak for this rule.")]
    tested = opening.result.confusion
    alike = tested.total == matrix.total  # a capacity is for as many cases as validation has
    result = tr(
        "In the final test it costs {cost}. {check}",
        cost=phrases.amount(tested.cost(opening.costs)),
        check=check(tested, settings.capacity if alike else None),
    )
    return [rule, promise, result]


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
    return header, [
        [name(debrief, one), told(one.before), told(one.after)] for one in debrief.rules
    ]
