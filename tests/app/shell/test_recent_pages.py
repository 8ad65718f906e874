"""Pages that have not been shown for a while give their memory back."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from chancelab.page import catalogue
from chancelab.page.base import Page


def test_only_recent_pages_are_kept_and_an_old_one_comes_back_as_it_was(lab):
    lab.train().go("decide")
    lab.type("threshold", "0.3")
    cost = lab.figure("cost")
    for key in catalogue.pages():
        lab.go(key)
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    assert len(lab.window.findChildren(Page)) == 6 and "decide" not in lab.window.workspace.pages
    lab.go("decide")
    assert lab.figure("cost") == cost
