"""Whether one model's lead over another could be luck, in words."""

from chancelab.wording import phrases
from chancelab_core.experiment.comparison import Contender
from chancelab_core.metrics import difference
from chancelab_core.support.number_format import plain
from chancelab_core.support.translation import Phrase, tr

_LUCK = Phrase("{better} has a lower loss than {worse}, but that could be luck")
_REAL = Phrase("{better} has a lower loss than {worse}, by more than luck would give")


def verdict(first: Contender, second: Contender) -> tuple[str, str]:
    better, worse = sorted((first, second), key=lambda one: one.estimates.loss or 0)
    gap, names = (
        difference.between(worse.estimates, better.estimates),
        {"better": better.name, "worse": worse.name},
    )
    if gap is None:
        return (
            tr("Luck cannot be judged for these two"),
            tr("It takes two cases or more, and no estimate that was certain and wrong."),
        )
    if not gap.mean:
        return tr("These two have the same loss"), tr(
            "Choose another row, or another model to set it against."
        )
    working = tr(
        "Case by case, its penalty is lower by {mean} on average. Luck could give up to 2 × "
        "{error} = {margin} (two standard errors).",
        mean=phrases.loss(gap.mean),
        error=plain(gap.standard_error, 3),
        margin=phrases.loss(gap.margin),
    )
    return (_LUCK if gap.could_be_luck else _REAL)(**names), working


def placing(found: list[Contender], chosen: Contender | None) -> tuple[str, str]:
    """How a model that was chosen by its map has done."""
    if chosen is None:
        return tr("Trust your eyes first"), tr("The losses appear when you have chosen.")
    ranked = sorted(found, key=lambda one: one.estimates.loss or 0)
    if chosen is ranked[0]:
        return tr("This model has the lowest loss"), verdict(chosen, ranked[1])[0]
    place = tr(
        "By loss, your model is in place {place} of {count}. You may choose again",
        place=ranked.index(chosen) + 1,
        count=len(ranked),
    )
    return place, verdict(chosen, ranked[0])[0]
