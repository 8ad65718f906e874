"""What the Chance page says: of a help desk's requests or, with a table, of its own outcome."""

from fractions import Fraction

from chancelab.widgets.text import Markup, label_glyph, markup
from chancelab.wording import phrases
from chancelab_core.data.dataset import Data
from chancelab_core.experiment.daily_draws import CASES, DailyDraws, Days
from chancelab_core.support import number_format
from chancelab_core.support.number_format import counted, fixed, plain
from chancelab_core.support.translation import tr


def story(data: Data, draws: DailyDraws) -> str:
    hidden = draws.is_guessing and not draws.draws_revealed
    chance = tr("hidden") if hidden else tr("{number}%", number=plain(draws.expected, 15))
    if data.truth:
        return tr("100 requests a day. Each one’s chance of being urgent: {chance}", chance=chance)
    one = phrases.outcomes(data)[1]
    return tr("100 cases a day. Each one’s chance of {one}: {chance}", one=one, chance=chance)


def todays_counts(data: Data, days: Days) -> tuple[str, str]:
    """What follows the large count, and the rest of the day's cases."""
    rest, day = CASES - days.count, number_format.grouped(days.number)
    if data.truth:
        return tr("urgent on day {day}", day=day), tr("and {rest} routine", rest=rest)
    zero, one = phrases.outcomes(data)
    return (
        tr("with {one} on day {day}", one=one, day=day),
        tr("and {rest} with {zero}", rest=rest, zero=zero),
    )


def with_glyph(label: bool, text: str) -> Markup:
    return markup("{} {}", label_glyph(label), text)


def axis_title(data: Data) -> str:
    if data.truth:
        return tr("urgent requests in a day")
    return tr("cases with {one} in a day", one=phrases.outcomes(data)[1])


def share_title(data: Data) -> str:
    if data.truth:
        return tr("Share urgent, over all days")
    return tr("Share with {one}, over all days", one=phrases.outcomes(data)[1])


def spread(days: Days) -> str:
    low, high = days.extremes
    return counted(
        "{count} day so far. The lowest count is {low}, and the highest is {high}.",
        "{count} days so far. The lowest count is {low}, and the highest is {high}.",
        days.number,
        low=low,
        high=high,
    )


def rounded_percent(share: Fraction) -> str:
    return tr("{number}%", number=fixed(100 * share, 1))


def binomial_working(draws: DailyDraws) -> Markup:
    p, k = Fraction(str(draws.chance)), draws.target
    power = len(str(draws.ways)) - 1
    ways = markup("{} × 10<sup>{}</sup>", fixed(Fraction(draws.ways, 10**power), 3), power)
    return markup(
        tr("{ways} ways × {p}<sup>{k}</sup> × {q}<sup>{rest}</sup>"),
        ways=ways if power > 5 else number_format.grouped(draws.ways),
        p=plain(p),
        k=k,
        q=plain(1 - p),
        rest=CASES - k,
    )
