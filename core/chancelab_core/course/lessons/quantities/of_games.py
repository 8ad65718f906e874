"""The figures of the first lessons' games."""

from chancelab_core.course.lessons.quantities.quantity import worked

QUANTITIES = {
    "bets_made": worked("the requests that have been bet on", lambda x: len(x.games.bets)),
    "bets_paid": worked("the total penalty of those bets", lambda x: x.games.paid),
    "coin_paid": worked("the total penalty of a bet of 0.5 on each", lambda x: x.games.coin_paid),
    "deals": worked("the deals of five cases so far", lambda x: x.games.deals),
    "weeks": worked("the new weeks that a threshold was tried on", lambda x: x.games.weeks),
}
