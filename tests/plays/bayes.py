from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QSlider

from plays import Play, clicking, in_turn, typing

AGAIN = clicking("next_clue")


def until_sure(lab):
    while len(lab.experiment.examples.stories.medical_earlier) < 3:
        AGAIN(lab)
        lab.settle()


def giving_beto(days):
    def slide(lab):
        slider = lab.part("beto_days").findChild(QSlider)
        for key in (Qt.Key.Key_Home, *[Qt.Key.Key_Right] * (days // 2)):
            QTest.keyClick(slider, key)

    return slide


PLAYS = {
    "count-again": Play("9/20", "0.9", "how many of the dogs", do=clicking("wings", "yes")),
    "two-clerks": Play(nearly=giving_beto(6), do=giving_beto(8)),
    "red-sweater": Play("6/8", "1/3", "her likelihood", do=clicking("seen", "no red sweater")),
    "good-test": Play(
        "small", "nearly-sure", "doctors too", do=clicking("medical_seen", "a positive test")
    ),
    "count-people": Play(
        "95/275",
        "0.95",
        "the reverse",
        nearly=typing("medical_alarms", "5%"),
        do=typing("medical_alarms", "3%"),
    ),
    "even-chance": Play(
        nearly=typing("medical_prior", "1 in 30"), do=typing("medical_prior", "1 in 20")
    ),
    "test-again": Play("four", "fifty", "multiply", nearly=in_turn(AGAIN, AGAIN), do=until_sure),
}
