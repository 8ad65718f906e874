"""The settings of the problems. Each has two kinds of case, two inputs and two clues."""

from chancelab_core.course.practice.dice import Dice
from chancelab_core.course.practice.problem import Cell
from chancelab_core.support.translation import Phrase

OPENING = Phrase("{opening}")

_HELP_DESK: dict[str, Cell] = {
    "opening": Phrase("A help desk gets requests. Each is urgent or routine."),
    "case": Phrase("request"),
    "cases": Phrase("requests"),
    "yes": Phrase("urgent"),
    "no": Phrase("routine"),
    "first": Phrase("damage"),
    "second": Phrase("time left"),
    "clue": Phrase("sent at night"),
    "no_clue": Phrase("sent by day"),
    "other_clue": Phrase("very short"),
}
_PARCELS: dict[str, Cell] = {
    "opening": Phrase("A shop sends parcels. Each is late or on time."),
    "case": Phrase("parcel"),
    "cases": Phrase("parcels"),
    "yes": Phrase("late"),
    "no": Phrase("on time"),
    "first": Phrase("distance"),
    "second": Phrase("speed"),
    "clue": Phrase("heavy"),
    "no_clue": Phrase("light"),
    "other_clue": Phrase("sent by ship"),
}
_BIKES: dict[str, Cell] = {
    "opening": Phrase("A city lends bikes. Each is broken or fine."),
    "case": Phrase("bike"),
    "cases": Phrase("bikes"),
    "yes": Phrase("broken"),
    "no": Phrase("fine"),
    "first": Phrase("rust"),
    "second": Phrase("care"),
    "clue": Phrase("noisy"),
    "no_clue": Phrase("quiet"),
    "other_clue": Phrase("old"),
}

YES, NO = Phrase("{yes}"), Phrase("{no}")
FIRST, SECOND = Phrase("{first}"), Phrase("{second}")
CLUE, NO_CLUE, OTHER_CLUE = Phrase("{clue}"), Phrase("{no_clue}"), Phrase("{other_clue}")


def story(dice: Dice, **numbers: Cell) -> dict[str, Cell]:
    """The words of one setting, with a problem's numbers. The lessons' own comes up most."""
    return dice.pick((_HELP_DESK, _HELP_DESK, _PARCELS, _BIKES)) | numbers
