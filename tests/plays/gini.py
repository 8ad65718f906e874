from PySide6.QtWidgets import QComboBox

from plays import Play, clicking, in_turn


def repainting(**counts):
    """Clicks on balls of a colour that there is too much of, until the bag holds these."""
    wanted = list(counts.values())

    def act(lab):
        bag = lab.part("bag")
        while spare := [
            at for at, colour in enumerate(bag.balls) if bag.balls.count(colour) > wanted[colour]
        ]:
            before = list(bag.balls)
            lab.drag("bag", bag.centre(spare[0]))
            assert lab.settle() and bag.balls != before

    return act


def cutting(at):
    return lambda lab: lab.drag("chart", (1, -0.5), (at, -0.5))


PLAYS = {
    "two-draws": Play(
        nearly=repainting(black=6, white=4),
        do=in_turn(repainting(black=5, white=5), clicking("pairs", "Draw 100")),
    ),
    "how-mixed-bag": Play("0.32", "0.16", "White then black"),
    "mixed-can": Play(
        "2/3",
        "1/3",
        "they match",
        nearly=repainting(black=8, white=3, red=1),
        do=repainting(black=8, white=2, red=2),
    ),
    "scoring-question": Play(
        "3/8*0.444 + 5/8*0.480",
        "0.462",
        "plain mean",
        do=lambda lab: lab.choose(lab.part("split_column").findChild(QComboBox), "cough"),
    ),
    "drag-the-cut": Play(nearly=cutting(0.1), do=cutting(0.27)),
    "tiny-pure-group": Play("poor", "halfway", "plain mean"),
}
