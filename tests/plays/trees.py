from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from plays import Play, clicking, in_turn, typing


def choosing(number):
    def act(lab):
        chart = lab.part("tree")
        spot = chart.boxes()[number].center().toPoint()
        QTest.mouseClick(chart, Qt.MouseButton.LeftButton, pos=spot)

    return act


def centring(number, along):
    """Takes hold of a node's line so far along it, and drags it to the middle of the map."""

    def act(lab):
        cut = lab.experiment.model[number].question.cut
        ends = [(cut, along), (0, along)] if number == 1 else [(along, cut), (along, 0)]
        lab.drag("regions", *ends)

    return act


def asking(number):
    """Unless that node has its question already."""
    ask = in_turn(choosing(number), clicking("ask_best"))
    return lambda lab: lab.experiment.model[number].question or ask(lab)


PLAYS = {
    "grow": Play(nearly=in_turn(asking(1), asking(2)), do=in_turn(asking(1), asking(2), asking(3))),
    "leaf-estimate": Play("1/8", "1/7", "two pretend"),
    "beat-greedy": Play(nearly=centring(1, 1.5), do=in_turn(centring(1, 1.5), centring(2, -1))),
    "deeper": Play(nearly=typing("depth", "5"), do=typing("depth", "7")),
    "best-depth": Play(
        "higher", "lower", "is a mean", nearly=typing("depth", "4"), do=typing("depth", "3")
    ),
    "best-degree": Play(
        "rises", "falls", "straight line", nearly=typing("degree", "3"), do=typing("degree", "2")
    ),
    "two-losses": Play(),
}
